#pragma once

#include <filesystem>
#include <iosfwd>
#include <vector>

#include "train/data/teacher.hpp"

namespace ivory::train {

struct RelabelSettings {
    std::vector<std::filesystem::path> data;
    std::filesystem::path output;  ///< A folder, apart from the data.
    TeacherSettings teacher;
    int threads = 1;
};

/// Writes each shard to the output folder with new scores, unless it is there already. Throws Error.
void relabel(const RelabelSettings& settings, std::ostream& out);

}  // namespace ivory::train
