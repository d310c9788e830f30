#pragma once

// The rules, for code outside the search.

#include <vector>

#include "chess/move_list.hpp"
#include "chess/position.hpp"
#include "chess/square_set.hpp"

namespace ivory {

MoveList legal_moves(const Position& position);
bool is_legal(const Position& position, Move move);
bool in_check(const Position& position);

/// The men of `side` that attack `target`, pinned or not.
SquareSet attackers(const Board& board, Square target, Colour side);

inline constexpr std::array<int, piece_type_count> piece_values{0, 100, 300, 300, 500, 900, 0};

/// What a man is worth in an exchange, in centipawns.
constexpr int piece_value(PieceType type) { return piece_values[index(type)]; }

/// The captures on one square, each side using its cheapest man. Pins and later promotions are ignored.
struct Exchange {
    struct Capture {
        Placement by;
        PieceType victim;
        int balance;  ///< For the side that began, if the exchange stopped here.
    };
    std::vector<Capture> captures;  ///< The first is the move itself, whose victim may be none.
    int value;                      ///< For the side that began, if each side stops when it should.
};

Exchange play_out_exchange(const Position& position, Move move);

}  // namespace ivory
