#include "review/error_lines.hpp"

#include <algorithm>
#include <vector>

namespace ivory::review {
namespace {

constexpr std::size_t longest_guessed_line = 12;

/// The best line from a position. A saved review has one only at an error, and the game's sound moves stand
/// in.
std::vector<Move> line_from(const Review& review, std::size_t position) {
    const std::vector<Move>& known = review.positions[position].best_line;
    if (review.saved.empty() || known.size() > 1) return known;
    std::vector<Move> line;
    for (; position < review.saved.size() && line.size() < longest_guessed_line; ++position) {
        if (review.verdict(position) != Verdict::sound) {
            const std::vector<Move>& better = review.positions[position].best_line;
            line.insert(line.end(), better.begin(), better.end());
            break;
        }
        if (!review.game.moves()[position]) break;
        line.push_back(review.game.moves()[position]);
    }
    return line;
}

int fall_of(const Review& review, std::size_t ply) {
    constexpr int decisive_lead = 600;
    const auto lead = [&](std::size_t position) {
        const double factor = review.scale == Scale::lichess ? lichess_centipawn_factor : 1;
        const int centipawns =
            static_cast<int>(review.score_for(review.mover(ply), position).value() / factor);
        return std::clamp(centipawns, -decisive_lead, decisive_lead);
    };
    return std::clamp(lead(ply) - lead(ply + 1), 1, ErrorLines::largest_fall);
}

}  // namespace

Game continued(Game game, std::span<const Move> moves) {
    for (const Move move : moves) game.play(move);
    return game;
}

ErrorLines::ErrorLines(const Review& review, std::size_t ply)
    : move(review.game.moves()[ply]),
      mover(review.mover(ply)),
      history(review.game.recent_at(ply + 1)),
      refutation(continued(Game{history.position()}, line_from(review, ply + 1))),
      played(continued(continued(Game{review.game.positions()[ply]}, {&move, 1}), refutation.moves())),
      better(continued(Game{played.start()}, review.positions[ply].best_line)),
      score_before(review.score_for(mover, ply)),
      score_after(review.score_for(mover, ply + 1)),
      fall(fall_of(review, ply)),
      is_mate_missed(review.positions[ply].is_mate_missed) {
    const Move previous = ply > 0 ? review.game.moves()[ply - 1] : Move{};
    if (previous) last_victim = review.game.positions()[ply - 1].captured_by(previous);
    if (last_victim != PieceType::none) last_capture = previous.to();
}

}  // namespace ivory::review
