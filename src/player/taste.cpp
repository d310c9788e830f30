#include "player/taste.hpp"

#include <algorithm>
#include <limits>

#include "chess/see.hpp"

namespace ivory::player {
namespace {

/// What capturing the man would win: all of it if it is undefended, or else its lead over a cheaper attacker.
int exposure(const Board& board, Square square) {
    const Piece man = board[square];
    const SquareSet enemies = attackers(board, square, ~man.colour());
    if (enemies && !attackers(board, square, man.colour())) return piece_value(man.type());
    int loss = 0;
    for (const Square enemy : enemies) {
        const PieceType type = board[enemy].type();
        if (type != PieceType::king) loss = std::max(loss, piece_value(man.type()) - piece_value(type));
    }
    return loss;
}

/// For each of the mover's men that the move leaves open to capture. The king, worth nothing, never is.
std::vector<int> exposures(const Position& position, Move move) {
    const Position after = position.after(move);
    std::vector<int> losses;
    for (const Square square : all_squares) {
        if (!after[square].belongs_to(position.side_to_move())) continue;
        if (const int loss = exposure(after.board(), square); loss > 0) losses.push_back(loss);
    }
    return losses;
}

}  // namespace

int for_aggression(const Position& position, Move move) {
    return (position.is_capture(move) ? 2 : 0) + (in_check(position.after(move)) ? 1 : 0);
}

int for_safety(const Position& position, Move move) {
    return -static_cast<int>(exposures(position, move).size());
}

int for_profit(const Position& position, Move move) {
    const std::vector<int> losses = exposures(position, move);
    return immediate_gain(position, move) - (losses.empty() ? 0 : std::ranges::max(losses));
}

std::vector<Move> favourites(const Position& position, const std::vector<Move>& moves, Taste taste) {
    std::vector<Move> kept;
    int most = std::numeric_limits<int>::min();
    for (const Move move : moves) {
        const int liking = taste(position, move);
        if (liking > most) {
            most = liking;
            kept.clear();
        }
        if (liking == most) kept.push_back(move);
    }
    return kept;
}

}  // namespace ivory::player
