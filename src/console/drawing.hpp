#pragma once

#include <array>
#include <string>
#include <vector>

#include "chess/board.hpp"
#include "chess/square_set.hpp"
#include "console/style.hpp"
#include "formats/shapes.hpp"

namespace ivory::console {

/// What stands beside the board for one side.
struct PlayerPanel {
    std::string player;
    std::string clock;  ///< Empty without one.
    std::vector<Piece> captures;
    int lead = 0;  ///< In pawns of material.
    bool on_move = false;
};

/// All that one picture shows.
struct Scene {
    Board board;
    Colour bottom = Colour::white;
    SquareSet last_move;
    Square check;
    Square picked;
    SquareSet targets;
    std::vector<formats::Shape> shapes;  ///< Each colours the square that it circles or points at.
    std::array<PlayerPanel, 2> players;
    /// Between the players; where room is short, the first ones are left out.
    std::vector<std::string> notes;
};

/// The board of plain output, in ten lines, without the last one's end.
std::string plain_board(const Board& board, Colour bottom);

/// The largest picture that fits a terminal and leaves room for a prompt.
std::string picture(const Scene& scene, const Style& style, terminal::Size size);

}  // namespace ivory::console
