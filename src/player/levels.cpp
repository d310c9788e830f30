#include "player/levels.hpp"

#include <algorithm>
#include <array>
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

/// How much a level likes a move; only the order matters.
using MovePreference = int (*)(const Position&, Move);

/// A capture that checks, then a capture, then a check.
int prefer_aggression(const Position& position, Move move) {
    return (position.is_capture(move) ? 2 : 0) + (in_check(position.after(move)) ? 1 : 0);
}

/// The fewest men left open to capture.
int prefer_safety(const Position& position, Move move) {
    return -static_cast<int>(exposures(position, move).size());
}

int prefer_profit(const Position& position, Move move) {
    const std::vector<int> losses = exposures(position, move);
    return immediate_gain(position, move) - (losses.empty() ? 0 : std::ranges::max(losses));
}

std::vector<Move> most_preferred(const Position& position, const std::vector<Move>& moves,
                                 MovePreference preference) {
    std::vector<Move> kept;
    int most = std::numeric_limits<int>::min();
    for (const Move move : moves) {
        const int rank = preference(position, move);
        if (rank > most) {
            most = rank;
            kept.clear();
        }
        if (rank == most) kept.push_back(move);
    }
    return kept;
}

/// Each preference in turn narrows the choice, and the move is drawn from what is left.
template <MovePreference... preferences>
search::Report by_preference(const Turn& turn) {
    std::vector<Move> moves = turn.choices();
    ((moves = most_preferred(turn.position(), moves, preferences)), ...);
    return turn.report(turn.any_of(moves));
}

constexpr std::array<search::Report (*)(const Turn&), 4> levels{
    by_preference<>,
    by_preference<prefer_aggression>,
    by_preference<prefer_safety, prefer_aggression>,
    look_ahead,
};

}  // namespace

search::Report play_level(int level, const Turn& turn) { return levels.at(level - 1)(turn); }

std::vector<Move> most_profitable(const Position& position, const std::vector<Move>& moves) {
    return most_preferred(position, moves, prefer_profit);
}

}  // namespace ivory::player
