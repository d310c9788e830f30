#include "review/review.hpp"

#include <algorithm>
#include <chrono>

#include "chess/rules.hpp"
#include "review/material_causes.hpp"

namespace ivory::review {
namespace {

bool is_best_or_null(const Review& review, std::size_t ply) {
    const Move played = review.game.moves()[ply];
    const std::vector<Move>& best = review.positions[ply].best_line;
    if (best.empty()) return !played || review.saved.empty();
    return !played || best.front() == played;
}

search::Limits limits_for(const Effort& effort, search::TimePoint began, std::size_t positions_left) {
    search::Limits limits;
    limits.nodes = effort.nodes;
    limits.depth = effort.depth;
    if (effort.time_per_game) {
        const auto spent = std::chrono::duration_cast<search::Milliseconds>(limits.start - began);
        // A twentieth is kept for extend_lines(). With no time at all, a search still takes a hundred nodes.
        limits.move_time =
            (*effort.time_per_game * 19 / 20 - spent) / static_cast<std::int64_t>(positions_left);
    }
    return limits;
}

}  // namespace

Score Review::score_for(Colour colour, std::size_t position) const {
    return colour == Colour::white ? positions[position].score : -positions[position].score;
}

double Review::expected(std::size_t position) const {
    return expected_score(scale, positions[position].score, game.positions()[position]);
}

double Review::loss(std::size_t ply) const {
    if (is_best_or_null(*this, ply)) return 0;
    const double whites_gain = expected(ply + 1) - expected(ply);
    return std::max(0.0, mover(ply) == Colour::white ? -whites_gain : whites_gain);
}

Verdict Review::verdict(std::size_t ply) const {
    if (!saved.empty()) return saved[ply].verdict;
    if (is_best_or_null(*this, ply)) return Verdict::sound;
    const Verdict by_score = verdict_on(scale, score_for(mover(ply), ply), score_for(mover(ply), ply + 1),
                                        loss(ply), positions[ply].is_mate_missed);
    if (ply >= book_plies || by_score == Verdict::sound || by_score == Verdict::blunder) return by_score;
    // A pawn that costs no more than an inaccuracy is a gambit, and is not lost.
    const int allowance = by_score == Verdict::inaccuracy ? piece_value(PieceType::pawn) : 0;
    return material_lost({*this, ply}) > allowance ? by_score : Verdict::sound;
}

std::vector<std::size_t> Review::mistakes(Colour colour) const {
    std::vector<std::size_t> plies;
    for (std::size_t ply = 0; ply < game.moves().size(); ++ply)
        if (mover(ply) == colour && verdict(ply) >= Verdict::mistake) plies.push_back(ply);
    return plies;
}

std::vector<std::size_t> Review::worth_retrying(Colour colour) const {
    std::vector<std::size_t> plies;
    for (std::size_t ply = 0; ply < game.moves().size(); ++ply) {
        const bool misses_short_mate =
            positions[ply].is_mate_missed && score_for(colour, ply).moves_to_mate() <= short_mate_moves;
        if (mover(ply) == colour && (verdict(ply) >= Verdict::mistake || misses_short_mate))
            plies.push_back(ply);
    }
    return plies;
}

PositionScore score_position(search::Searcher& searcher, const Game& game, const search::Limits& limits,
                             const search::Signals& signals) {
    const search::Line best = searcher.search(game, limits, signals).best();
    return {game.position().side_to_move() == Colour::white ? best.score : -best.score, best.moves};
}

PositionScore score_last_position(search::Searcher& searcher, const Game& game, const search::Limits& limits,
                                  const search::Signals& signals) {
    const bool is_drawn = game.ending() != Ending::none && game.ending() != Ending::checkmate;
    return is_drawn ? PositionScore{} : score_position(searcher, game, limits, signals);
}

void check_missed_mate(search::Searcher& searcher, Review& review, std::size_t ply,
                       const search::Signals& signals) {
    const Colour mover = review.mover(ply);
    const Score before = review.score_for(mover, ply);
    const Score after = review.score_for(mover, ply + 1).nearer_by(-1);
    if (!before.is_mate() || !before.is_win() || after >= before || is_best_or_null(review, ply)) return;
    const bool is_short = before.moves_to_mate() <= short_mate_moves;
    if (after.is_win() && !is_short) return;

    const Move played = review.game.moves()[ply];
    search::Limits limits;
    limits.mate = before.moves_to_mate();
    limits.search_moves = {played};
    limits.nodes = is_short ? 1'000'000 : 100'000;
    const search::Report report = searcher.search(review.game.recent_at(ply), limits, signals);
    const search::Line& line = report.best();
    if (line.score.is_mate() && line.score.is_win() && line.bound == search::Bound::exact &&
        line.score > after) {
        const Score score = mover == Colour::white ? line.score : -line.score;
        review.positions[ply + 1] = {score.nearer_by(1), {line.moves.begin() + 1, line.moves.end()}};
        if (line.score >= before) review.positions[ply] = {score, line.moves};
        if (!is_short) return;
    }
    review.positions[ply].is_mate_missed =
        report.mate_proof && report.mate_proof->result == search::MateProof::Result::no_mate;
}

void extend_lines(search::Searcher& searcher, Review& review, std::size_t ply, const search::Signals& signals,
                  search::Limits limits) {
    constexpr std::size_t enough_plies = 10;
    limits.depth = 7;
    for (const std::size_t position : {ply + 1, ply}) {
        std::vector<Move>& line = review.positions[position].best_line;
        if (line.empty() || line.size() >= enough_plies) continue;
        Game game = review.game.recent_at(position);
        for (const Move move : line) game.play(move);
        const std::vector<Move> more = score_last_position(searcher, game, limits, signals).best_line;
        line.insert(line.end(), more.begin(), more.end());
    }
}

std::optional<Review> review_game(search::Searcher& searcher, const Game& game, const Effort& effort,
                                  const search::Signals& signals, const Progress& progress, Scale scale) {
    const std::size_t total = game.positions().size();
    Review review{game, std::vector<PositionScore>(total), scale};
    searcher.clear();
    searcher.prepare();
    const search::TimePoint began = std::chrono::steady_clock::now();

    // Last position first, so that each search finds its successors in the transposition table.
    Game so_far = game;
    for (std::size_t left = total; left > 0; --left) {
        const auto score = left == total ? score_last_position : score_position;
        review.positions[left - 1] = score(searcher, so_far, limits_for(effort, began, left), signals);
        if (left < total) check_missed_mate(searcher, review, left - 1, signals);
        if (signals.stop) return std::nullopt;
        if (progress) progress(total - left + 1, total);
        if (left > 1) so_far.undo();
    }
    search::Limits extension;
    extension.start = began;
    extension.move_time = effort.time_per_game;
    for (std::size_t ply = 0; ply + 1 < total; ++ply) {
        if (extension.move_time && std::chrono::steady_clock::now() >= began + *extension.move_time) break;
        if (review.verdict(ply) != Verdict::sound) extend_lines(searcher, review, ply, signals, extension);
    }
    if (signals.stop) return std::nullopt;
    return review;
}

}  // namespace ivory::review
