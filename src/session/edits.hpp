#pragma once

// Changing the game's variations and notes. Unless it is given a node, each acts on the one on view.

#include <optional>
#include <string_view>

#include "formats/shapes.hpp"
#include "session/state.hpp"

namespace ivory::session {

/// Follows a legal move, which starts a variation if it is new.
Events follow_move(State& state, Move move);
Events add_comment(State& state, std::string_view text);
/// Replaces the node's comments, but keeps commands such as `[%eval]`. The text may be empty.
Events set_comment(State& state, NodeId node, std::string_view text);
/// Adds any glyph, in place of those that it contradicts. Without one it removes the move's mark, or if there
/// is none, the other glyphs.
Events set_mark(State& state, std::optional<formats::Nag> mark);
/// Draws an arrow or a circle, or removes it if it is there.
Events toggle_shape(State& state, formats::Shape shape);
Events remove_shapes(State& state, bool circles);
/// An empty value removes the tag.
Events set_tag(State& state, std::string_view name, std::string_view value);
/// Raises the variation by one level. If it becomes the main line, the game's outcome is that line's, and the
/// computers wait until they are asked.
Events promote(State& state);
/// Deletes the variation from its first move on.
Events prune(State& state);
/// Writes marks, reasons and better lines into the game.
Events add_review(State& state, review::Review review);

/// Takes back the last of those edits that has not been taken back. Moves that were made since stay.
Events revert(State& state);
/// Ctrl+Z: reverts an edit that came after the last move, and otherwise undoes that move. In a variation
/// it only steps back, and leaves the game alone.
Events revert_or_undo(State& state);

}  // namespace ivory::session
