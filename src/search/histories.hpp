#pragma once

// What one thread has learned about moves and evaluations, in the hope that like positions behave alike.

#include <cstdlib>

#include "search/node.hpp"
#include "search/tunable.hpp"

namespace ivory::search {

/// A running average of rewards, which stays within the limit by weighing each less as it nears it.
template <int limit>
class Merit {
public:
    int value() const { return value_; }
    void reward(int bonus) {
        value_ = static_cast<std::int16_t>(value_ + bonus - value_ * std::abs(bonus) / limit);
    }

private:
    std::int16_t value_;
};

/// How often moves have caused a cutoff. All zero bytes are a blank history.
class MoveHistory {
    using Counter = Merit<16384>;
    using ByArrival = std::array<Counter, arrival_count>;
    using BySquares = std::array<Counter, std::size_t{64} * 4 * 64>;

public:
    /// By the move itself and its safety, and by how it has answered the last few moves.
    int of_quiet(const Node& node, Move move) const {
        const Arrival arrival = arrival_of(node.position, move);
        return main_[index(node.position.side_to_move())][main_index(node.threatened, move)].value() +
               after(node, 1)[arrival].value() + after(node, 2)[arrival].value() +
               after(node, 4)[arrival].value();
    }

    /// The rows that order one node's quiet moves. They include what is too faint to prune by.
    class Ordering {
    public:
        Ordering(const MoveHistory& history, const Node& node)
            : main_(history.main_[index(node.position.side_to_move())]),
              threatened_(node.threatened),
              rows_{&history.by_pawns_[pawn_index(node)], &history.after(node, 1), &history.after(node, 2),
                    &history.after(node, 4), &history.after(node, 6)} {}

        int of(Move move, Arrival arrival) const {
            const auto in = [&](int row) { return (*rows_[row])[arrival].value(); };
            return main_[main_index(threatened_, move)].value() + in(0) + in(1) + in(2) + in(3) +
                   (in(4) >> 1);
        }

        /// The rows for the pawns and the last move differ from a sibling's, so they are seldom in the cache.
        void prefetch(Colour mover) const {
            for (const ByArrival* row : {rows_[0], rows_[1]}) {
                for (int code = 2 + index(mover); code < Piece::code_count; code += 2) {
                    for (const int square : {0, 32}) __builtin_prefetch(&(*row)[code * 64 + square]);
                }
            }
        }

    private:
        const BySquares& main_;
        SquareSet threatened_;
        std::array<const ByArrival*, 5> rows_;
    };

    int of_noisy(const Node& node, Move move) const {
        return captures_[arrival_of(node.position, move)][index(node.position.captured_by(move))].value();
    }

    void reward_quiet(const Node& node, Move move, int bonus) {
        reward_main(node, move, bonus);
        reward_continuations(node, move, bonus);
        by_pawns_[pawn_index(node)][arrival_of(node.position, move)].reward(bonus);
    }

    void reward_main(const Node& node, Move move, int bonus) {
        main_[index(node.position.side_to_move())][main_index(node.threatened, move)].reward(bonus);
    }

    void reward_continuations(const Node& node, Move move, int bonus) {
        const Arrival arrival = arrival_of(node.position, move);
        for (const int plies : {1, 2, 4, 6}) {
            if (const Arrival earlier = node.before(plies).arrival) {
                continuations_[earlier][arrival].reward(plies <= 2 ? bonus : bonus / 2);
            }
        }
    }

    void reward_noisy(const Node& node, Move move, int bonus) {
        captures_[arrival_of(node.position, move)][index(node.position.captured_by(move))].reward(bonus);
    }

private:
    static constexpr int pawn_structures = 512;

    static int pawn_index(const Node& node) { return node.position.key(KeyGroup::pawns) % pawn_structures; }
    static int main_index(SquareSet threatened, Move move) {
        const int threats = 2 * int{threatened.contains(move.from())} + int{threatened.contains(move.to())};
        return (move.from().index() * 4 + threats) * 64 + move.to().index();
    }
    const ByArrival& after(const Node& node, int plies) const {
        return continuations_[node.before(plies).arrival];
    }

    std::array<BySquares, 2> main_;
    std::array<std::array<Counter, 8>, arrival_count> captures_;
    alignas(64) std::array<ByArrival, arrival_count> continuations_;
    std::array<ByArrival, pawn_structures> by_pawns_;
};

IVORY_TUNABLE(correction_by_pawns, 36, 0, 100);
IVORY_TUNABLE(correction_by_pieces, 36, 0, 100);
IVORY_TUNABLE(correction_by_minors, 24, 0, 100);
IVORY_TUNABLE(correction_by_moves, 30, 0, 100);

/// How far searches have differed from the evaluation, by groups of men and by the last two moves. All zero
/// bytes are a blank history.
class CorrectionHistory {
public:
    int correction(const Node& node) const {
        const auto by = [&](KeyGroup group) { return by_structure_[place(node, group)].value(); };
        return (correction_by_pawns * by(KeyGroup::pawns) +
                correction_by_pieces * (by(KeyGroup::white_non_pawns) + by(KeyGroup::black_non_pawns)) +
                correction_by_minors * by(KeyGroup::minor_pieces) +
                correction_by_moves * by_moves_[place_by_moves(node)].value()) /
               512;
    }

    void learn(const Node& node, int error, Depth depth) {
        const int bonus = std::clamp(error * depth / 8, -limit / 4, limit / 4);
        for (const KeyGroup group : all_key_groups) by_structure_[place(node, group)].reward(bonus);
        if (node.before(1).arrival != 0) by_moves_[place_by_moves(node)].reward(bonus);
    }

    void prefetch(const Node& node) const {
        for (const KeyGroup group : all_key_groups) __builtin_prefetch(&by_structure_[place(node, group)]);
        __builtin_prefetch(&by_moves_[place_by_moves(node)]);
    }

private:
    static constexpr int limit = 1024;
    static constexpr std::size_t keys = 16384;

    static std::size_t place(const Node& node, KeyGroup group) {
        return (static_cast<std::size_t>(group) * keys + node.position.key(group) % keys) * 2 +
               index(node.position.side_to_move());
    }
    static int place_by_moves(const Node& node) {
        return node.before(2).arrival * arrival_count + node.before(1).arrival;
    }

    std::array<Merit<limit>, all_key_groups.size() * keys * 2> by_structure_;
    std::array<Merit<limit>, std::size_t{arrival_count} * arrival_count> by_moves_;
};

}  // namespace ivory::search
