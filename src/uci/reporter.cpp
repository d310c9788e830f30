#include "uci/reporter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <string>

#include "search/win_model.hpp"

namespace ivory::uci {
namespace {

/// An analyst wants to see each early depth. In a game, writing them would cost more than searching them.
constexpr int free_reports_in_analysis = 30;
constexpr search::Milliseconds time_per_report{20};
constexpr search::Milliseconds time_per_current_move{5};

/// A tablebase result has no UCI form. By custom it is 200 pawns, less the plies to reach it.
int centipawns_of(Score score) {
    constexpr int tb_win_centipawns = 20'000;
    if (!score.is_decisive()) return score.value();
    const int excess = Score::tb_win_in(0).value() - tb_win_centipawns;
    return score.value() + (score.is_win() ? -excess : excess);
}

void write_mate_proof(const search::MateProof& proof, Output& output) {
    using enum search::MateProof::Result;
    if (proof.result == no_mate) output.info_string(fmt::format("no mate in {}", proof.searched_moves));
    if (proof.result == cut_short) {
        output.info_string(fmt::format("the proof was cut short after {} nodes; it is complete up to move {}",
                                       proof.nodes, proof.searched_moves));
    }
}

}  // namespace

Reporter::Reporter(Output& output, const Settings& settings, const player::Request& request)
    : output_(output),
      settings_(settings),
      root_(request.game.position()),
      free_reports_(request.limits.time_left ? 0 : free_reports_in_analysis),
      start_(request.limits.start) {}

void Reporter::write_progress(const search::Report& report) {
    // A search that finds mate may run out of depth at once and then wait in silence, so a new mate is always
    // sent.
    const search::Line& best = report.best();
    const bool is_new_mate =
        best.score.is_mate() && best.bound == search::Bound::exact && best.score != last_score_;
    if (is_new_mate || written_ < free_reports_ + report.elapsed / time_per_report) write_report(report);
}

void Reporter::write_current_move(const search::CurrentMove& current) {
    if (written_moves_ >= (std::chrono::steady_clock::now() - start_) / time_per_current_move) return;
    ++written_moves_;
    output_.line(fmt::format("info depth {} currmove {} currmovenumber {}", current.depth,
                             notation::to_uci(current.move, settings_.castling), current.number));
}

void Reporter::write_answer(const player::Answer& answer) {
    if (!answer.failure.empty()) output_.info_string(answer.failure);
    if (const std::size_t missing = answer.report.missing_threads)
        output_.info_string(
            fmt::format("{} of the threads cannot be had, so the search did without", missing));
    if (answer.report.mate_proof) write_mate_proof(*answer.report.mate_proof, output_);
    if (answer.move) {
        write_report(answer.report);
    } else {
        output_.line(answer.report.best().score.is_mate() ? "info depth 0 score mate 0"
                                                          : "info depth 0 score cp 0");
    }
    std::string text = "bestmove " + notation::to_uci(answer.move, settings_.castling);
    if (answer.ponder) text += " ponder " + notation::to_uci(answer.ponder, settings_.castling);
    output_.line(text);
}

void Reporter::write_report(const search::Report& report) {
    const std::int64_t milliseconds = report.elapsed.count();
    const std::uint64_t speed = report.nodes * 1000 / std::max<std::uint64_t>(milliseconds, 1);
    int rank = 0;
    for (const search::Line& line : report.lines) {
        std::string text = fmt::format(
            "info depth {} seldepth {} multipv {} score {} nodes {} nps {} hashfull {} tbhits {} time {} pv",
            line.depth, line.selective_depth, ++rank, describe_score(line), report.nodes, speed,
            report.hashfull, report.tablebase_hits, milliseconds);
        for (const Move move : line.moves) text += ' ' + notation::to_uci(move, settings_.castling);
        output_.line(text);
    }
    ++written_;
    if (report.best().bound == search::Bound::exact) last_score_ = report.best().score;
}

std::string Reporter::describe_score(const search::Line& line) const {
    std::string text = line.score.is_mate() ? fmt::format("mate {}", line.score.moves_to_mate())
                                            : fmt::format("cp {}", centipawns_of(line.score));
    if (line.bound == search::Bound::lower) text += " lowerbound";
    if (line.bound == search::Bound::upper) text += " upperbound";
    if (settings_.shows_wdl) {
        const search::Chances chances = search::chances(line, root_);
        text += fmt::format(" wdl {} {} {}", chances.win, chances.draw, chances.loss);
    }
    return text;
}

}  // namespace ivory::uci
