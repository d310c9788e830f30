#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "tablebase/syzygy.hpp"
#include "train/data/analyser.hpp"
#include "train/data/record.hpp"

namespace ivory::train {

struct TeacherSettings {
    /// With a depth or a node limit, its search gives the scores. Without, its network alone does.
    AnalyserSettings analyser;
    std::string program;     ///< One that speaks the binary protocol, in place of the analyser.
    std::string tablebases;  ///< Folders of Syzygy tables, which overrule the rest.

    bool searches() const { return analyser.depth != 0 || analyser.nodes != 0; }
    /// If not, the tables alone change scores; or, without any, the embedded network is the teacher.
    bool names_teacher() const {
        return searches() || !program.empty() || !analyser.program.empty() || analyser.network;
    }
    bool scores_every_record() const { return names_teacher() || tablebases.empty(); }
};

/// Gives records new scores. It throws Error if it fails.
using Teacher = std::function<void(std::span<Record> records)>;

/// Starts a program that speaks the binary protocol of docs/training-formats.md. Throws Error.
Teacher make_program_teacher(const std::string& program);

/// A teacher for each thread, and the tables that overrule them.
class Teachers {
public:
    /// Throws Error if a teacher or a table cannot be used.
    Teachers(const TeacherSettings& settings, int threads);

    void score(std::span<Record> records, std::size_t thread) const;
    /// What decides the scores, as flags.
    const std::string& description() const { return description_; }

private:
    std::vector<Teacher> teachers_;
    tablebase::Syzygy tables_;
    std::string description_;
};

}  // namespace ivory::train
