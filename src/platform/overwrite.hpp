#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

namespace ivory {

/// Throws Error unless the file is absent, empty or of the kind that is about to be written, as
/// `is_that_kind` judges by its first 4 KiB. `kind` reads like "an SVG picture". The message offers --force.
void check_overwrite(const std::filesystem::path& file, std::string_view kind,
                     const std::function<bool(std::string_view first_bytes)>& is_that_kind);

}  // namespace ivory
