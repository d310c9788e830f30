#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "chess/position.hpp"
#include "chess/square_set.hpp"
#include "search/table.hpp"

namespace ivory::search {

enum class NodeKind : std::uint8_t {
    root,
    principal,  ///< Its exact score and its line are wanted.
    scout       ///< Only whether it reaches beta is wanted.
};

/// What a scout node is expected to do.
enum class Expect : std::uint8_t { fail_low, cutoff };

constexpr Expect operator~(Expect expect) {
    return expect == Expect::cutoff ? Expect::fail_low : Expect::cutoff;
}

/// A move as the histories know it: the man and its destination. Zero stands for a pass or no move.
using Arrival = int;
inline constexpr int arrival_count = Piece::code_count * 64;

inline Arrival arrival_of(const Position& position, Move move) {
    return position[move.from()].code() * 64 + move.to().index();
}

/// The best line from a node.
class Variation {
public:
    void clear() { size_ = 0; }
    void assign(Move first, const Variation& rest) {
        moves_[0] = first;
        std::copy_n(rest.moves_.begin(), rest.size_, moves_.begin() + 1);
        size_ = rest.size_ + 1;
    }
    std::span<const Move> moves() const { return {moves_.data(), size_}; }

private:
    std::size_t size_ = 0;
    std::array<Move, max_ply + 1> moves_;
};

/// A position on the path from the root. Nodes lie in one array, so each can see those before it.
struct Node {
    /// How far back a heuristic looks, and so how many blank nodes precede the root.
    static constexpr int longest_look_back = 6;

    Position position;
    SquareSet threatened;  ///< Known once its moves are searched.
    int ply = 0;
    int frame = 0;             ///< The evaluator's, which a pass shares with its parent.
    int reversible_plies = 0;  ///< How far back a repetition could lie.
    bool in_check = false;
    Value evaluation;    ///< Corrected, and meaningless in check.
    int correction = 0;  ///< How far the network has lately been wrong in like positions.
    bool was_principal = false;
    int cutoffs = 0;  ///< By this node and its siblings.
    Move killer;      ///< The quiet move that last cut off at one of them.

    // The move being searched from here.
    Move move;
    Arrival arrival = 0;
    bool move_is_noisy = false;
    int move_count = 0;
    Depth reduction = 0;

    Variation best_line;

    Node& child() { return *(this + 1); }
    Node& before(int plies) { return *(this - plies); }
    const Node& before(int plies) const { return *(this - plies); }
};

/// Moves that were searched and were not best. Those past the capacity tell little, and are dropped.
class Failures {
public:
    Failures() {}  // NOLINT(modernize-use-equals-default): the slots stay unwritten.
    void add(Move move) {
        if (size_ < capacity) moves_[size_++] = move;
    }
    std::span<const Move> moves() const { return {moves_.data(), size_}; }

private:
    static constexpr std::size_t capacity = 32;
    std::size_t size_ = 0;
    union {
        std::array<Move, capacity> moves_;
    };
};

/// One search of a node. A node can be searched again from within, to see how it does without its best move.
struct Visit {
    Visit(Node& visited, Window bounds, Depth plies, Expect expectation, Move left_out = {})
        : node(visited), window(bounds), depth(plies), expect(expectation), excluded(left_out) {}

    Node& node;
    Window window;
    Depth depth;
    Expect expect;
    Move excluded;

    Entry entry;
    Value raw_evaluation;
    Value estimate;  ///< The evaluation, or the table's score where that is better informed.
    bool improving = false;

    int move_count = 0;
    Value best_score = -Value::infinite();
    Move best_move;  ///< Only one that beat alpha.
    Failures quiet_failures;
    Failures noisy_failures;

    const Position& position() const { return node.position; }
    Failures& failures(bool quiet) { return quiet ? quiet_failures : noisy_failures; }
    Value table_score() const { return entry.score(node.ply); }
    bool expects_cutoff() const { return expect == Expect::cutoff; }
    bool table_move_is_noisy() const { return entry.move() && position().is_noisy(entry.move()); }
    Bound bound() const {
        return window.closes_on(best_score) ? Bound::lower : best_move ? Bound::exact : Bound::upper;
    }
};

}  // namespace ivory::search
