#pragma once

#include <string_view>

namespace ivory::cli {

/// The commit that was built, with "-dirty" if files had changed; empty outside a git checkout. The build
/// writes its definition: see scripts/cmake/commit.cmake.
std::string_view source_commit();

}  // namespace ivory::cli
