#pragma once

// A game with all that PGN can say about it. Its text is UTF-8, as the file had it: pass it through
// terminal_safe before showing it in a terminal.

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "chess/game.hpp"
#include "formats/outcome.hpp"

namespace ivory::formats {

/// In bytes, for one game of a PGN collection and for an XML file.
inline constexpr std::size_t largest_game = std::size_t{16} << 20;
inline constexpr std::size_t deepest_variation = 200;

/// Whether this is one of the spellings of Chess960 in `Variant` tags.
bool names_chess960(std::string_view variant);

/// PGN's numeric annotation glyph, from 0 to 255. The first six are `!`, `?`, `!!`, `??`, `!?` and `?!`.
enum class Nag : std::uint8_t {
    good = 1,
    mistake,
    brilliant,
    blunder,
    interesting,
    dubious,
    novelty = 146,
    diagram = 201
};

struct Tag {
    std::string name;
    std::string value;

    bool operator==(const Tag&) const = default;
};

/// Names a node for as long as its tree lives, in copies of the tree too.
using NodeId = std::uint32_t;

/// A node is the position after a move. Its first child continues its line and the others start variations.
/// At the main line's end all of them are variations, such as moves that were taken back.
class GameTree {
public:
    struct Node {
        NodeId parent = 0;
        Move move{};  ///< Legal, or no move for a pass.
        std::vector<NodeId> children{};
        std::vector<Nag> nags{};
        std::vector<std::string> comments{};         ///< See comments.hpp for the commands in them.
        std::vector<std::string> comments_before{};  ///< Those that open the variation that starts here.
        std::vector<std::string> comments_after{};   ///< Those that follow its closing bracket.
        std::optional<std::chrono::milliseconds>
            clock{};                       ///< The mover's time left, which is `[%clk]` in PGN.
        std::optional<Outcome> outcome{};  ///< That of the main line's end is the game's result.
        /// The sibling whose brackets hold this variation, as in `1. e4 (1. d4 (1. c4))`; otherwise the root.
        NodeId written_inside = 0;

        bool has_notes() const;
        bool operator==(const Node&) const = default;
    };

    /// The start. It has no move, and its comments open the game.
    static constexpr NodeId root = 0;

    GameTree() = default;
    explicit GameTree(const Position& start) : start_(start) {}
    explicit GameTree(const Game& game);

    /// In the file's order. On saving, the tree overrules `Result`, `SetUp` and `FEN`.
    std::vector<Tag> tags{};

    /// The value of a tag, or empty. Names match in any letter case.
    std::string_view tag(std::string_view name) const;
    void set_tag(std::string_view name, std::string_view value);
    void erase_tag(std::string_view name);
    /// From the `WhiteElo` or `BlackElo` tag, if that is a rating. Lichess's `?` after a provisional one is
    /// ignored.
    std::optional<int> rating(Colour side) const;
    /// Whether the `Variant` tag or the start's castling rights call for Chess960.
    bool is_chess960() const;

    Result result() const { return result_of(nodes_[end()].outcome); }
    /// Gives the main line's end an outcome whose cause is `recorded`, or none.
    void set_result(Result result);

    const Position& start() const { return start_; }
    /// Adding a node moves the others in memory, so keep ids and not references.
    const Node& operator[](NodeId id) const { return nodes_[id]; }
    Node& operator[](NodeId id) { return nodes_[id]; }
    /// The id that the next new node gets.
    NodeId size() const { return static_cast<NodeId>(nodes_.size()); }
    /// The node of each move of the main line, so without the root.
    std::span<const NodeId> main_line() const { return std::span{main_line_}.subspan(1); }
    /// The main line's last node.
    NodeId end() const { return main_line_.back(); }
    /// The node after so many moves of the main line, or the nearest that there is.
    NodeId main_line_node(int ply) const;
    /// The node that continues a line, if one does.
    std::optional<NodeId> next(NodeId id) const;
    /// The children that do not.
    std::span<const NodeId> variations(NodeId id) const;
    /// The first child with that move.
    std::optional<NodeId> child(NodeId parent, Move move) const;
    /// Every node that has not been removed, each after its parent.
    std::vector<NodeId> nodes() const;
    /// False once the node, or one before it, has been removed.
    bool contains(NodeId id) const;

    std::vector<Move> moves_to(NodeId id) const;
    Game game_to(NodeId id) const;
    /// The main line's moves, and those with the start.
    std::vector<Move> moves() const { return moves_to(end()); }
    Game game() const { return game_to(end()); }

    /// The first node of the innermost variation that holds this one; nothing in the main line.
    std::optional<NodeId> variation_start(NodeId id) const;
    bool on_main_line(NodeId id) const { return !variation_start(id); }
    /// How many variations hold this node.
    std::size_t depth(NodeId id) const;

    /// The child with that move, which is added as the last one if it is new.
    NodeId add(NodeId parent, Move move);
    /// A new last child, even if another has the same move.
    NodeId append(NodeId parent, Move move);
    /// Returns the new end, which is a known child of the old one if that has the move.
    NodeId extend_main_line(Move move);
    /// Ends the main line after so many moves. The rest stays as a variation if it has notes or variations.
    void shorten_main_line(std::size_t plies);
    /// Puts back the way to a node that was removed, as the last of its variations.
    void restore(NodeId id);
    /// Makes the way to this node the main line, which ends there. Nothing is removed, and the way is put
    /// back if it was.
    void set_end(NodeId id);
    // Each takes a variation's first node.
    /// Swaps the variation with the line that it branches from, which may be the main line.
    void promote(NodeId first);
    /// The comments after its closing bracket stay in the game.
    void remove(NodeId first);

    /// Whether the start, moves, variations, notes and clocks are the same, whatever the nodes' ids.
    bool has_same_movetext(const GameTree& other) const;
    /// That, the tags and the result.
    bool operator==(const GameTree& other) const;

private:
    void make_first_child(NodeId id);

    Position start_;
    std::vector<Node> nodes_ = std::vector<Node>(1);  ///< A removed node keeps its place, so that ids hold.
    std::vector<NodeId> main_line_{root};
};

}  // namespace ivory::formats
