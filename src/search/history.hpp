#pragma once

// One thread's history tables. history_updates.hpp says when they are updated.

#include <cstdlib>

#include "search/node.hpp"
#include "search/tunable.hpp"

namespace ivory::search {

/// History gravity: a bonus counts for less as the entry nears the limit, so it never passes it.
template <int limit>
class HistoryEntry {
public:
    int value() const { return value_; }
    void update(int bonus) {
        assert(std::abs(bonus) <= limit);
        value_ = static_cast<std::int16_t>(value_ + bonus - value_ * std::abs(bonus) / limit);
    }
    void age() { value_ = static_cast<std::int16_t>(value_ * 2 / 3); }

private:
    std::int16_t value_;
};

/// The history heuristic: how often moves have caused a cutoff. A quiet move is indexed by its squares and
/// whether they are attacked (main history), by the moves 1, 2, 4 and 6 plies earlier (continuation history)
/// and by the pawn structure (pawn history). A noisy one is indexed by its victim (capture history). All zero
/// bytes are a blank history.
class MoveHistory {
    using Counter = HistoryEntry<16384>;
    using PieceToHistory = std::array<Counter, piece_to_count>;
    using ButterflyHistory = std::array<Counter, std::size_t{64} * 4 * 64>;

public:
    /// The score that pruning and reductions use.
    int quiet_score(const Node& node, Move move) const {
        const PieceTo piece_to = piece_to_of(node.position, move);
        return main_[index(node.position.side_to_move())][main_index(node.threatened, move)].value() +
               continuation(node, 1)[piece_to].value() + continuation(node, 2)[piece_to].value() +
               (continuation(node, 4)[piece_to].value() >> 1);
    }

    /// The score that orders one node's quiet moves. It adds the pawn history and the move 6 plies earlier.
    class Ordering {
    public:
        Ordering(const MoveHistory& history, const Node& node)
            : main_(history.main_[index(node.position.side_to_move())]),
              threatened_(node.threatened),
              rows_{&history.pawn_history_[pawn_index(node)], &history.continuation(node, 1),
                    &history.continuation(node, 2), &history.continuation(node, 4),
                    &history.continuation(node, 6)} {}

        int score(Move move, PieceTo piece_to) const {
            const auto in = [&](int row) { return (*rows_[row])[piece_to].value(); };
            return main_[main_index(threatened_, move)].value() + in(0) + in(1) + in(2) +
                   ((in(3) + in(4)) >> 1);
        }

        /// The rows for the pawns and the last move differ from a sibling's, so they are seldom in the cache.
        void prefetch(Colour mover) const {
            for (const PieceToHistory* row : {rows_[0], rows_[1]}) {
                for (int code = 2 + index(mover); code < Piece::code_count; code += 2) {
                    for (const int square : {0, 32}) __builtin_prefetch(&(*row)[code * 64 + square]);
                }
            }
        }

    private:
        const ButterflyHistory& main_;
        SquareSet threatened_;
        std::array<const PieceToHistory*, 5> rows_;
    };

    int noisy_score(const Node& node, Move move) const {
        return captures_[piece_to_of(node.position, move)][index(node.position.captured_by(move))].value();
    }

    void update_quiet(const Node& node, Move move, int bonus) {
        update_main(node, move, bonus);
        update_continuations(node, move, bonus);
        pawn_history_[pawn_index(node)][piece_to_of(node.position, move)].update(bonus / 2);
    }

    void update_main(const Node& node, Move move, int bonus) {
        main_[index(node.position.side_to_move())][main_index(node.threatened, move)].update(bonus);
    }

    void update_continuations(const Node& node, Move move, int bonus) {
        const PieceTo piece_to = piece_to_of(node.position, move);
        for (const int plies : {1, 2, 4, 6}) {
            if (const PieceTo earlier = node.before(plies).piece_to) {
                continuations_[earlier][piece_to].update(plies <= 2 ? bonus : bonus / 2);
            }
        }
    }

    void update_noisy(const Node& node, Move move, int bonus) {
        captures_[piece_to_of(node.position, move)][index(node.position.captured_by(move))].update(bonus);
    }

    /// History ageing: what earlier searches learnt of a move's squares fits a new root less well.
    void age() {
        for (ButterflyHistory& side : main_) {
            for (Counter& counter : side) counter.age();
        }
    }

private:
    static constexpr int pawn_structures = 512;

    static int pawn_index(const Node& node) { return node.position.key(KeyGroup::pawns) % pawn_structures; }
    static int main_index(SquareSet threatened, Move move) {
        const int threats = 2 * int{threatened.contains(move.from())} + int{threatened.contains(move.to())};
        return (move.from().index() * 4 + threats) * 64 + move.to().index();
    }
    const PieceToHistory& continuation(const Node& node, int plies) const {
        return continuations_[node.before(plies).piece_to];
    }

    std::array<ButterflyHistory, 2> main_;
    std::array<std::array<Counter, 8>, piece_to_count> captures_;
    alignas(64) std::array<PieceToHistory, piece_to_count> continuations_;
    std::array<PieceToHistory, pawn_structures> pawn_history_;
};

IVORY_TUNABLE(correction_by_pawns, 31, 0, 100);
IVORY_TUNABLE(correction_by_non_pawns, 38, 0, 100);
IVORY_TUNABLE(correction_by_minors, 21, 0, 100);
IVORY_TUNABLE(correction_by_moves, 30, 0, 100);

/// Correction history: how far searches have differed from the static evaluation in positions with the same
/// pawns, non-pawns, minor pieces or last two moves. All zero bytes are a blank history.
class CorrectionHistory {
public:
    int correction(const Node& node) const {
        const auto by = [&](KeyGroup group) { return by_group_[group_index(node, group)].value(); };
        return (correction_by_pawns * by(KeyGroup::pawns) +
                correction_by_non_pawns * (by(KeyGroup::white_non_pawns) + by(KeyGroup::black_non_pawns)) +
                correction_by_minors * by(KeyGroup::minor_pieces) +
                correction_by_moves * by_moves_[moves_index(node)].value()) /
               512;
    }

    void update(const Node& node, int error, Depth depth) {
        const int bonus = std::clamp(error * depth / 8, -limit / 5, limit / 5);
        for (const KeyGroup group : all_key_groups) by_group_[group_index(node, group)].update(bonus);
        if (node.before(1).piece_to != 0) by_moves_[moves_index(node)].update(bonus);
    }

    void prefetch(const Node& node) const {
        for (const KeyGroup group : all_key_groups) __builtin_prefetch(&by_group_[group_index(node, group)]);
        __builtin_prefetch(&by_moves_[moves_index(node)]);
    }

private:
    static constexpr int limit = 1024;
    static constexpr std::size_t keys = 16384;

    static std::size_t group_index(const Node& node, KeyGroup group) {
        return (static_cast<std::size_t>(group) * keys + node.position.key(group) % keys) * 2 +
               index(node.position.side_to_move());
    }
    static int moves_index(const Node& node) {
        return node.before(2).piece_to * piece_to_count + node.before(1).piece_to;
    }

    std::array<HistoryEntry<limit>, all_key_groups.size() * keys * 2> by_group_;
    std::array<HistoryEntry<limit>, std::size_t{piece_to_count} * piece_to_count> by_moves_;
};

}  // namespace ivory::search
