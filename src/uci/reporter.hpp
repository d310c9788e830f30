#pragma once

#include "player/player.hpp"
#include "uci/output.hpp"
#include "uci/settings.hpp"

namespace ivory::uci {

/// Writes one search's `info` lines and its `bestmove`.
class Reporter {
public:
    Reporter(Output& output, const Settings& settings, const player::Request& request);

    /// Drops reports that come too fast to be read.
    void write_progress(const search::Report& report);
    void write_current_move(const search::CurrentMove& current);
    void write_answer(const player::Answer& answer);

private:
    void write_report(const search::Report& report);
    std::string describe_score(const search::Line& line) const;

    Output& output_;
    Settings settings_;
    Position root_;
    int free_reports_;
    search::TimePoint start_;
    int written_ = 0;
    int written_moves_ = 0;
    Score last_score_;
};

}  // namespace ivory::uci
