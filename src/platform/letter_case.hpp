#pragma once

#include <string>

namespace ivory {

/// Gives the upper-case and lower-case forms of a letter one spelling, by the system's Unicode tables and
/// whatever the user's locale.
void fold_letters(std::wstring& letters);

}  // namespace ivory
