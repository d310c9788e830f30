#pragma once

#include <string>

#include "search/limits.hpp"
#include "tools/print.hpp"

namespace ivory::tools {

/// Checks every Syzygy table in `folders`, which are separated as in PATH, against its checksum. Prints a
/// line for each table, one every few seconds within a large one, and a summary. Returns whether all is
/// sound, and throws Error if there is no table at all.
bool verify_tables(const std::string& folders, const Print& print, const search::Signals& signals);

}  // namespace ivory::tools
