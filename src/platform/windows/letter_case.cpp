#include "platform/letter_case.hpp"

#include <windows.h>

namespace ivory {

void fold_letters(std::wstring& letters) {
    // By way of the capital, since Greek has two small sigmas.
    CharUpperBuffW(letters.data(), static_cast<DWORD>(letters.size()));
    CharLowerBuffW(letters.data(), static_cast<DWORD>(letters.size()));
}

}  // namespace ivory
