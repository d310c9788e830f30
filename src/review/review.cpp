#include "review/review.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>

#include "search/win_model.hpp"

namespace ivory::review {
namespace {

struct VerdictInfo {
    double threshold;
    std::string_view name;
    std::string_view mark;
};

/// By Verdict.
constexpr std::array verdicts{VerdictInfo{0.0, "", ""}, VerdictInfo{0.1, "inaccuracy", "?!"},
                              VerdictInfo{0.2, "mistake", "?"}, VerdictInfo{0.3, "blunder", "??"}};

/// Accuracy is 100 with no loss, and halves for each such step in the mean loss of a move.
constexpr double loss_that_halves_accuracy = 0.1;

PositionScore position_score(const Position& position, Score score, std::vector<Move> line) {
    const double expected = search::expected_score(score, position);
    if (position.side_to_move() == Colour::white) return {score, expected, std::move(line)};
    return {-score, 1 - expected, std::move(line)};
}

search::Limits limits_for(const Effort& effort, search::TimePoint began, std::size_t positions_left) {
    search::Limits limits;
    limits.nodes = effort.nodes;
    limits.depth = effort.depth;
    if (effort.time_per_game) {
        const auto spent = std::chrono::duration_cast<search::Milliseconds>(limits.start - began);
        const auto share = (*effort.time_per_game - spent) / static_cast<std::int64_t>(positions_left);
        limits.move_time = std::max(share, search::Milliseconds{1});
    }
    return limits;
}

}  // namespace

std::string_view name_of(Verdict verdict) { return verdicts[static_cast<std::size_t>(verdict)].name; }

std::string_view mark_of(Verdict verdict) { return verdicts[static_cast<std::size_t>(verdict)].mark; }

double Review::loss(std::size_t ply) const {
    const Move played = game.moves()[ply];
    const std::vector<Move>& best = positions[ply].best_line;
    if (!played || best.empty() || best.front() == played) return 0;
    const double whites_gain = positions[ply + 1].expected - positions[ply].expected;
    return std::max(0.0, mover(ply) == Colour::white ? -whites_gain : whites_gain);
}

Verdict Review::verdict(std::size_t ply) const {
    const auto reached = std::ranges::count_if(
        verdicts, [lost = loss(ply)](const VerdictInfo& info) { return lost >= info.threshold; });
    const auto graded = static_cast<Verdict>(reached - 1);
    // Any error that allows a forced mate is a blunder.
    const Score after = mover(ply) == Colour::white ? positions[ply + 1].score : -positions[ply + 1].score;
    return graded != Verdict::sound && after.is_mate() && after.is_loss() ? Verdict::blunder : graded;
}

int Review::count(Colour colour, Verdict kind) const {
    int found = 0;
    for (std::size_t ply = 0; ply < game.moves().size(); ++ply) {
        if (mover(ply) == colour && verdict(ply) == kind) ++found;
    }
    return found;
}

std::optional<double> Review::accuracy(Colour colour) const {
    double lost = 0;
    int moves = 0;
    for (std::size_t ply = 0; ply < game.moves().size(); ++ply) {
        if (mover(ply) != colour || !game.moves()[ply]) continue;
        lost += loss(ply);
        ++moves;
    }
    if (moves == 0) return std::nullopt;
    return 100 * std::exp2(-lost / moves / loss_that_halves_accuracy);
}

std::optional<Review> review_game(search::Searcher& searcher, const Game& game, const Effort& effort,
                                  const search::Signals& signals, const Progress& progress) {
    const std::size_t total = game.positions().size();
    Review review{game, std::vector<PositionScore>(total)};
    searcher.clear();
    searcher.prepare();
    const search::TimePoint began = std::chrono::steady_clock::now();

    // Last position first, so that each search finds its successors in the transposition table.
    Game so_far = game;
    for (std::size_t left = total; left > 0; --left) {
        const Ending ending = left == total ? so_far.ending() : Ending::none;
        if (ending == Ending::none || ending == Ending::checkmate) {
            const search::Line best =
                searcher.search(so_far, limits_for(effort, began, left), signals).best();
            review.positions[left - 1] = position_score(so_far.position(), best.score, best.moves);
        }
        if (signals.stop) return std::nullopt;
        if (progress) progress(total - left + 1, total);
        if (left > 1) so_far.undo();
    }
    return review;
}

}  // namespace ivory::review
