#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>

#include "tablebase/syzygy.hpp"
#include "train/data/record.hpp"
#include "train/data/teacher.hpp"

namespace ivory::train {

struct LabellerSettings {
    /// With a depth or a node limit, its search gives the scores. Without, its network alone does.
    TeacherSettings teacher;
    std::string program;     ///< One that speaks the binary protocol, in place of the teacher.
    std::string tablebases;  ///< Folders of Syzygy tables, which overrule the rest.

    bool searches() const { return teacher.depth != 0 || teacher.nodes != 0; }
    /// If not, the tables alone change scores; or, without any, the embedded network is the teacher.
    bool names_teacher() const {
        return searches() || !program.empty() || !teacher.program.empty() || !teacher.network.empty();
    }
};

/// Gives records new scores. It throws Error if its teacher fails.
using Scorer = std::function<void(std::span<Record> records)>;

/// Starts a program that speaks the binary protocol of docs/training.md. Throws Error.
Scorer make_program_scorer(const std::string& program);

/// Labels records that already exist, with a teacher for each thread.
class Labeller {
public:
    /// Throws Error if a teacher or a table cannot be used.
    Labeller(const LabellerSettings& settings, int threads);

    void label(std::span<Record> records, std::size_t thread) const;

private:
    std::vector<Scorer> scorers_;
    tablebase::Syzygy tables_;
};

}  // namespace ivory::train
