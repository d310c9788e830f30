#pragma once

#include <filesystem>
#include <string>

namespace ivory::tablebase {

/// Whether Fathom would open a file of this name, such as KQvKR.rtbw.
bool is_table_name(const std::filesystem::path& file);

/// What is wrong with a table, such as "is cut short", or empty. Fathom trusts a table's header, and crashes
/// on a file that is shorter than that says. Only the header and the end are read.
std::string table_fault(const std::filesystem::path& file);

/// Whether a sound table is for DTZ and maps its values to 16 bits, as the longest seven-man endings need.
bool has_wide_maps(const std::filesystem::path& file);

}  // namespace ivory::tablebase
