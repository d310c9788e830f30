#include "review/retry.hpp"

#include <fmt/format.h>

#include "notation/san.hpp"
#include "review/reasons.hpp"

namespace ivory::review {

std::optional<Attempt> judge_attempt(search::Searcher& searcher, const Review& review, std::size_t ply,
                                     Move move, const search::Signals& signals) {
    const std::vector<Move>& best = review.positions[ply].best_line;
    if (!best.empty() && move == best.front())
        return Attempt{move, true, review.positions[ply].score.nearer_by(1)};

    Review trial = review;
    if (move != review.game.moves()[ply]) {
        // Both positions are searched alike, since the review's own search may have been much shorter.
        search::Limits limits;
        limits.nodes = 200'000;
        while (trial.game.moves().size() > ply) trial.game.undo();
        const Game before = trial.game;
        trial.game.play(move);
        trial.positions.resize(ply + 2);
        trial.positions[ply + 1] = score_last_position(searcher, trial.game, limits, signals);
        trial.positions[ply] = score_position(searcher, before, limits, signals);
        check_missed_mate(searcher, trial, ply, signals);
        extend_lines(searcher, trial, ply, signals);
        if (signals.stop) return std::nullopt;
    }
    const Score score = trial.positions[ply + 1].score;
    if (trial.verdict(ply) == Verdict::sound) return Attempt{move, true, score};
    Reason reason = refutation_of(trial, ply);
    return Attempt{move, false, score, std::move(reason.line), std::move(reason.words)};
}

std::string describe(const Position& position, const Attempt& attempt) {
    const std::string text =
        attempt.accepted ? "is good"
                         : Reason{attempt.reason, position.after(attempt.move), attempt.refutation}.text();
    return fmt::format("{} {}.", notation::to_san(position, attempt.move),
                       text.empty() ? "is not the best" : text);
}

}  // namespace ivory::review
