#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "chess/position.hpp"
#include "chess/square_set.hpp"
#include "search/transposition_table.hpp"

namespace ivory::search {

enum class NodeType : std::uint8_t {
    root,
    pv,     ///< Searched with a full window, for its exact value and its line.
    non_pv  ///< Searched with a null window.
};

/// The alpha-beta window. Only values strictly between its ends are exact.
struct Window {
    Value alpha = -Value::infinite();
    Value beta = Value::infinite();

    /// The null windows that test whether `value` is beaten, and whether it is reached.
    static constexpr Window null_above(Value value) { return {value, value + 1}; }
    static constexpr Window null_below(Value value) { return {value - 1, value}; }

    /// As the opponent sees it.
    constexpr Window operator-() const { return {-beta, -alpha}; }
    constexpr bool is_valid() const {
        return -Value::infinite() <= alpha && alpha < beta && beta <= Value::infinite();
    }
    constexpr bool is_null() const { return beta == alpha + 1; }
    constexpr bool fails_high(Value value) const { return value >= beta; }
    constexpr Bound bound_of(Value value) const {
        return value >= beta ? Bound::lower : value > alpha ? Bound::exact : Bound::upper;
    }
};

/// A move as the histories index it: the mover, the kind of man and its destination. Zero, which would be a
/// white pawn's move to a1, stands for a null move.
using PieceTo = int;
inline constexpr int piece_tos_per_side = 6 * 64;
inline constexpr int piece_to_count = 2 * piece_tos_per_side;

inline PieceTo piece_to_of(const Position& position, Move move) {
    const Piece piece = position[move.from()];
    assert(piece);
    return index(piece.colour()) * piece_tos_per_side + (index(piece.type()) - 1) * 64 + move.to().index();
}

/// A key in the TT. A value fades as the fifty-move counter grows, so once that has run for a while the key
/// changes with every few plies of it. Otherwise a fortress would keep the value that it had at first.
constexpr Key tt_key(Key key, int halfmove_clock) {
    constexpr int first_counted_ply = 16;
    constexpr int plies_alike = 8;
    constexpr Key scramble = 0x9E3779B97F4A7C15;
    return halfmove_clock < first_counted_ply ? key : key ^ scramble * (halfmove_clock / plies_alike);
}

inline Key tt_key(const Position& position) { return tt_key(position.key(), position.halfmove_clock()); }

/// It is wrong where Position::likely_key_after() is.
inline Key likely_tt_key_after(const Position& position, Move move) {
    const bool resets_clock = position[move.to()] || position[move.from()].type() == PieceType::pawn;
    return tt_key(position.likely_key_after(move), resets_clock ? 0 : position.halfmove_clock() + 1);
}

inline Key likely_tt_key_after_null_move(const Position& position) {
    return tt_key(position.key() ^ zobrist::black_to_move, position.halfmove_clock() + 1);
}

/// The best line from a node.
class PrincipalVariation {
public:
    void clear() { size_ = 0; }
    void assign(Move first, const PrincipalVariation& rest) {
        assert(rest.size_ < moves_.size());
        moves_[0] = first;
        std::copy_n(rest.moves_.begin(), rest.size_, moves_.begin() + 1);
        size_ = rest.size_ + 1;
    }
    std::span<const Move> moves() const { return {moves_.data(), size_}; }

private:
    std::size_t size_ = 0;
    std::array<Move, max_ply + 1> moves_;
};

/// The static evaluation. A position in check has none, and all of this is zero.
struct StaticEval {
    Value raw;              ///< As the evaluator gave it. This is what the transposition table stores.
    int correction = 0;     ///< From the correction history.
    Value value;            ///< Scaled for the fifty-move counter, and corrected.
    bool is_known = false;  ///< Whether an endgame rule gave it, in place of the network.
};

/// One ply of the search stack. Nodes lie in one array, so each can see its ancestors and its child.
struct Node {
    /// How far back a heuristic looks, and so how many blank nodes precede the root.
    static constexpr int max_look_back = 6;
    static constexpr int continuation_count = 4 * piece_to_count;

    Position position;
    SquareSet threatened;  ///< The squares that the opponent attacks. Set before the move loop.
    int ply = 0;
    int frame = 0;             ///< The index of its accumulator. A null move keeps its parent's.
    int reversible_plies = 0;  ///< How far back a repetition could lie.
    Depth extended_plies = 0;  ///< The sum of the extensions on the way from the root.
    bool in_check = false;
    StaticEval eval;
    bool tt_pv = false;    ///< Whether it is a PV node, or was one in an earlier search.
    int cutoff_count = 0;  ///< Beta cutoffs at this ply since the grandparent was entered.
    bool has_tt_entry = false;
    bool follows_pv = false;  ///< Whether it lies on the PV of the last search of the root.

    // The move being searched from here.
    Move move;
    PieceTo piece_to = 0;
    int continuation = 0;  ///< Its row of the continuation history.
    bool move_is_noisy = false;
    int move_count = 0;
    int move_history = 0;
    Depth reduction = 0;

    PrincipalVariation pv;

    void set_move(Move made) {
        move = made;
        piece_to = piece_to_of(position, made);
        move_is_noisy = position.is_noisy(made);
        // A capture or an evasion calls for other replies than a quiet move to the same square does.
        continuation = (2 * int{in_check} + int{move_is_noisy}) * piece_to_count + piece_to;
    }
    void set_null_move() {
        move = Move{};
        piece_to = continuation = 0;
        move_is_noisy = false;
    }

    Node& child() { return *(this + 1); }
    const Node& child() const { return *(this + 1); }
    Node& before(int plies) { return *(this - plies); }
    const Node& before(int plies) const { return *(this - plies); }
};

/// Moves that were searched and were not best, to be given a history malus. Any past the capacity are
/// dropped.
class TriedMoves {
public:
    TriedMoves() {}  // NOLINT(modernize-use-equals-default): the slots stay unwritten.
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

/// The local state of one call of search(). It is apart from the Node because singular extensions and null
/// move verification search the same node again from within.
struct Visit {
    Visit(Node& visited, Window bounds, Depth plies, bool expects_cutoff = false, Move left_out = {})
        : node(visited), window(bounds), depth(plies), cut_node(expects_cutoff), excluded(left_out) {}

    Node& node;
    Window window;
    Depth depth;
    bool cut_node;  ///< A non-PV node that is expected to fail high.
    Move excluded;  ///< The move that a singular search leaves out.

    TTEntry tt;
    bool improving = false;

    int move_count = 0;
    Value best_value = -Value::infinite();
    Value max_value = Value::infinite();  ///< Lowered by a tablebase loss.
    Move best_move;                       ///< Only one that beat alpha.
    TriedMoves quiets_tried;
    TriedMoves noisies_tried;

    const Position& position() const { return node.position; }
    /// A non-PV node that is expected to fail low.
    template <NodeType type>
    bool is_all_node() const {
        return type == NodeType::non_pv && !cut_node;
    }
    Value tt_value() const { return tt.value(node.ply); }
    bool tt_move_is_noisy() const { return tt.move() && position().is_noisy(tt.move()); }
    /// The static evaluation, or the TT's value if its bound shows that to be closer to the truth.
    Value tt_adjusted_eval() const {
        return tt.bounds(node.eval.value, node.ply) && !tt_value().is_decisive() ? tt_value()
                                                                                 : node.eval.value;
    }
    Bound bound() const {
        return window.fails_high(best_value) ? Bound::lower : best_move ? Bound::exact : Bound::upper;
    }
    /// A move that was searched in vain loses history when a later one proves best.
    void note_tried(Move move, bool is_quiet) {
        if (move != best_move) (is_quiet ? quiets_tried : noisies_tried).add(move);
    }
};

}  // namespace ivory::search
