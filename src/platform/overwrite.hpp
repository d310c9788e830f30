#pragma once

// Checks that keep an output from destroying a file.

#include <filesystem>
#include <functional>
#include <string_view>

namespace ivory {

/// Throws Error unless the file is absent, empty or of the kind that is about to be written, as
/// `is_that_kind` judges by its first 4 KiB. `kind` reads like "an SVG picture". The message offers --force.
void check_overwrite(const std::filesystem::path& file, std::string_view kind,
                     const std::function<bool(std::string_view first_bytes)>& is_that_kind);

/// Whether standard output or standard error is redirected to this ordinary file, under any name.
bool receives_output(const std::filesystem::path& file);

/// The same for the file that standard input is redirected from.
bool input_is_output();

}  // namespace ivory
