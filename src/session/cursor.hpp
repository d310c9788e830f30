#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "formats/eco.hpp"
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
    bool in_variation() const { return !tree().on_main_line(node()); }
    bool shows_next_start() const { return shows_next_start_; }
    /// The men of `owner` that were captured on the way, dearest first.
    std::vector<PieceType> captured(Colour owner) const;
    /// That of the last position on the way that has a name, or null.
    const formats::Opening* opening() const;

    // Each brings the game back on view, if the next one's start is there instead.
    void go_to(NodeId node);
    /// To the position after so many moves of the main line, or the nearest that there is.
    void go_to_ply(int ply);
    void go_to_present() { go_to(tree().end()); }
    /// As far as the line on view goes.
    void back(int plies = 1);
    void forward(int plies = 1);

    // Each edits the node on view, and is refused without a game there.
    void add_comment(std::string_view text);
    /// Replaces the node's comments, but keeps commands such as `[%eval]`. The text may be empty.
    void set_comment(std::string_view text);
    void set_mark(std::optional<formats::Nag> mark);
    /// Raises the variation by one level. If it becomes the main line, the game's outcome is that line's.
    void promote();
    /// Deletes the variation from its first move on.
    void prune();

    /// The side at the bottom of the board.
    Colour bottom() const;
    Flip flip_mode() const { return flip_; }
    void set_flip_mode(Flip mode);
    /// Turns the board, and leaves it that way up.
    void flip();

    // For the session and its other parts, which commit.
    /// Follows a legal move, which starts a variation if it is new.
    void follow(Move move);
    void show(NodeId node);
    /// Keeps the same moves on view in a tree that has been built anew.
    void restore(const std::vector<Move>& moves);
    void show_present();
    void show_next_start();

private:
    void require_game_on_view() const;
    NodeId variation_on_view() const;
    void place_at(NodeId node);
    void finish_edit();

    std::optional<NodeId> node_;  ///< Absent at the present.
    Game moves_to_node_;
    bool shows_next_start_ = false;
    Flip flip_ = Flip::white_below;
};

}  // namespace ivory::session
