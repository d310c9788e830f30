#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "session/game_tree.hpp"
#include "session/part.hpp"

namespace ivory::session {

enum class Flip : std::uint8_t { white_below, black_below, human_below };

/// What is on view: a node of the game tree, or the next game's start. Moving the cursor changes nothing in
/// the game. A command that changes the game returns it to the present, but a computer's move does not.
class Cursor : Part {
public:
    using Part::Part;

    NodeId node() const;
    /// The moves that lead to the position on view.
    const Game& game() const;
    const Position& position() const { return game().position(); }
    /// What to draw: during set-up, the board that is being edited.
    const Board& board() const;
    /// The move that led to the position, or no move.
    Move last_move() const { return ply() > 0 ? game().moves().back() : Move{}; }
    int ply() const { return static_cast<int>(game().moves().size()); }
    /// Whether any node is on view but the present, which is the main line's end.
    bool looking_back() const { return node_.has_value(); }
    bool shows_next_start() const { return shows_next_start_; }
    /// The men of `owner` that were captured on the way, dearest first.
    std::vector<PieceType> captured(Colour owner) const;

    void go_to(NodeId node);
    /// To the position after so many moves of the main line, or the nearest that there is.
    void go_to_ply(int ply);

    /// The side at the bottom of the board.
    Colour bottom() const;
    Flip flip_mode() const { return flip_; }
    void set_flip_mode(Flip mode);
    /// Turns the board, and leaves it that way up.
    void flip();

    // For the other parts, which send the event.
    void show_present();
    void show_next_start();

private:
    std::optional<NodeId> node_;  ///< Absent at the present.
    Game moves_to_node_;
    bool shows_next_start_ = false;
    Flip flip_ = Flip::white_below;
};

}  // namespace ivory::session
