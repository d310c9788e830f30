#include "review/review.hpp"

#include <algorithm>
#include <chrono>

namespace ivory::review {
namespace {

bool is_best_or_null(const Review& review, std::size_t ply) {
    const Move played = review.game.moves()[ply];
    const std::vector<Move>& best = review.positions[ply].best_line;
    return !played || best.empty() || best.front() == played;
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
    if (is_best_or_null(*this, ply)) return Verdict::sound;
    return verdict_on(scale, score_for(mover(ply), ply), score_for(mover(ply), ply + 1), loss(ply));
}

std::vector<std::size_t> Review::mistakes(Colour colour) const {
    std::vector<std::size_t> plies;
    for (std::size_t ply = 0; ply < game.moves().size(); ++ply)
        if (mover(ply) == colour && verdict(ply) >= Verdict::mistake) plies.push_back(ply);
    return plies;
}

std::optional<double> Review::accuracy(Colour colour) const { return MoveStats{*this, colour}.accuracy(); }

MoveStats::MoveStats(const Review& review, Colour colour) {
    for (std::size_t ply = 0; ply < review.game.moves().size(); ++ply)
        if (review.mover(ply) == colour) add(review, ply);
}

void MoveStats::add(const Review& review, std::size_t ply) {
    if (!review.game.moves()[ply]) return;
    scale_ = review.scale;
    ++moves_;
    ++counts_[static_cast<std::size_t>(review.verdict(ply))];
    total_loss_ += review.loss(ply);
    total_accuracy_ += human_accuracy(review.loss(ply));
}

std::optional<double> MoveStats::accuracy() const {
    if (moves_ == 0) return std::nullopt;
    return scale_ == Scale::human ? total_accuracy_ / moves_ : engine_accuracy(total_loss_ / moves_);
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

void extend_lines(search::Searcher& searcher, Review& review, std::size_t ply, const search::Signals& signals,
                  search::Limits limits) {
    constexpr std::size_t enough_plies = 6;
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
