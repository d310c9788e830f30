#pragma once

// A game tree as people read it. Comments are the file's own text: make them safe before a terminal sees
// them.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "formats/game_tree.hpp"

namespace ivory::session {

using formats::GameTree;
using formats::NodeId;

/// The glyph that judges the move, such as `?!`, or empty.
std::string_view mark_of(const GameTree::Node& node);
/// The node's other glyphs, each after a space: ` +-`.
std::string signs_of(const GameTree::Node& node, bool unicode);

/// The node's comments as one text, without the commands in them that are meant for programs: `[%eval 0.3]`.
std::string comment_of(const GameTree::Node& node);

struct MoveToken {
    /// `open` and `close` are the brackets of a variation.
    enum class Kind : std::uint8_t { move, comment, open, close };

    Kind kind;
    std::string text;  ///< A move has its mark, and its number where PGN would: `12... Nf6?!`.
    NodeId node;
    int depth;            ///< 0 in the main line.
    std::string signs{};  ///< Those that follow a move: see signs_of().
};

/// The whole tree in PGN's order.
std::vector<MoveToken> movetext(const GameTree& tree, bool unicode = false);
/// `1. e4 {Best by test.} (1. d4 d5) 1... e5`, on one line.
std::string to_text(const std::vector<MoveToken>& tokens);

}  // namespace ivory::session
