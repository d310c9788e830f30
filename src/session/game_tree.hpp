#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/game_record.hpp"

namespace ivory::session {

using NodeId = std::uint32_t;

/// A game's moves, with their variations and notes. A node is the position after a move. Its first child
/// continues its line and the others start variations; at the main line's end, all of them are variations.
class GameTree {
public:
    struct Node {
        NodeId parent = 0;
        Move move{};
        std::vector<NodeId> children{};
        std::vector<formats::Nag> nags{};
        std::vector<std::string> comments{};
        std::vector<std::string> comments_before{};  ///< Those that open a variation.
    };

    /// The start. It has no move, and its comments open the game.
    static constexpr NodeId root = 0;

    explicit GameTree(const Position& start = {}, const formats::Variation& main_line = {});

    const Position& start() const { return start_; }
    /// The main line with its variations, as PGN nests them.
    formats::Variation to_pgn_line() const;

    const Node& operator[](NodeId id) const { return nodes_[id]; }
    Node& operator[](NodeId id) { return nodes_[id]; }
    /// The main line's last node.
    NodeId end() const { return main_line_.back(); }
    /// The node after so many moves of the main line, or the nearest that there is.
    NodeId main_line_node(int ply) const;
    /// The node that continues a line, if one does.
    std::optional<NodeId> next(NodeId id) const;
    /// The children that do not.
    std::span<const NodeId> variations(NodeId id) const;
    std::vector<Move> moves_to(NodeId id) const;
    Game game_to(NodeId id) const;
    /// The first node of the innermost variation that holds this one; nothing in the main line.
    std::optional<NodeId> variation_start(NodeId id) const;
    bool on_main_line(NodeId id) const { return !variation_start(id); }
    /// How many variations hold this node.
    std::size_t depth(NodeId id) const;

    /// The child with that move, which is added as the last one if it is new.
    NodeId add(NodeId parent, Move move);
    void extend_main_line(Move move);
    /// Ends the main line after so many moves. The rest stays as a variation if it has notes or variations.
    void shorten_main_line(std::size_t plies);
    // Each takes a variation's first node.
    /// Swaps the variation with the line that it branches from, which may be the main line.
    void promote(NodeId first);
    void remove(NodeId first);

private:
    NodeId append(NodeId parent, Move move);
    void make_first_child(NodeId id);
    void attach_continuations();
    std::vector<NodeId> add_line(NodeId parent, const formats::Variation& line);
    formats::Variation line_from(NodeId first) const;

    Position start_;
    std::vector<Node> nodes_{Node{}};  ///< A removed node keeps its place, so that the other ids hold.
    std::vector<NodeId> main_line_{root};
};

}  // namespace ivory::session
