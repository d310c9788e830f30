#pragma once

// One thread's move histories. history_updates.hpp says when they are updated.

#include <algorithm>
#include <array>
#include <cstring>

#include "platform/prefetch.hpp"
#include "search/history_entry.hpp"
#include "search/node.hpp"
#include "search/tunable.hpp"

namespace ivory::search {

// Each table's share of a quiet move's bonus, in 1024ths.
IVORY_TUNABLE(low_ply_history_share, 712, 300, 1400);
IVORY_TUNABLE(continuation_history_share, 880, 300, 1400);
IVORY_TUNABLE(pawn_history_bonus_share, 1104, 400, 1800);
IVORY_TUNABLE(pawn_history_malus_share, 459, 200, 1200);
IVORY_TUNABLE(countermove_drift, 73, 0, 150);
IVORY_TUNABLE(low_ply_history_weight, 64, 0, 128);
IVORY_TUNABLE(history_kept_share, 729, 400, 1000);

/// The history heuristic: how often moves have caused a cutoff. A quiet move is indexed by its squares and
/// whether they are attacked (main history), by its ply near the root (low-ply history), by earlier moves
/// (continuation history) and by the pawn structure (pawn history). A noisy one is indexed by its victim
/// (capture history).
class MoveHistory {
    // Most moves never cause a cutoff, so some tables start a little below zero.
    using MainRow = std::array<HistoryEntry<7183>, std::size_t{64} * 4 * 64>;
    using LowPlyRow = std::array<HistoryEntry<7183>, piece_to_count>;
    using ContinuationRow = std::array<HistoryEntry<30000, -586>, piece_to_count>;
    using PawnRow = std::array<HistoryEntry<8192, -1338>, piece_to_count>;
    using CaptureRow = std::array<HistoryEntry<10692, -742>, 8>;

    /// The earlier moves that a continuation looks back to, each with its share of a bonus in 1024ths.
    struct Lookback {
        int plies;
        int share;
    };
    static constexpr std::array<Lookback, 5> lookbacks{{{1, 894}, {2, 670}, {3, 249}, {4, 431}, {6, 359}}};

public:
    void clear() { std::memset(static_cast<void*>(this), 0, sizeof *this); }

    /// History ageing: what earlier searches learnt of a move's squares fits a new root less well.
    void age() {
        for (MainRow& side : main_) {
            for (auto& entry : side) entry.fade(history_kept_share);
        }
        low_ply_ = {};
    }

    /// What pruning and reductions know of a quiet move.
    struct QuietScores {
        int main;
        int continuations;  ///< After the last two moves.
        int pawns;
    };

    QuietScores quiet_scores(const Node& node, Move move) const {
        const PieceTo piece_to = piece_to_of(node.position, move);
        return {main_[index(node.position.side_to_move())][main_index(node.threatened, move)].value(),
                continuation(node, 1)[piece_to].value() + continuation(node, 2)[piece_to].value(),
                pawns_[pawn_index(node)][piece_to].value()};
    }

    /// The score that orders one node's quiet moves, from all the tables.
    class Ordering {
    public:
        [[gnu::always_inline]] Ordering(const MoveHistory& history, const Node& node)
            : main_(history.main_[index(node.position.side_to_move())]),
              pawns_(history.pawns_[pawn_index(node)]),
              low_ply_(history.low_ply_[std::min(node.ply, low_plies - 1)]),
              low_ply_eighths_(node.ply < low_plies ? low_ply_history_weight / (1 + node.ply) : 0),
              threatened_(node.threatened) {
#pragma GCC unroll 8
            for (std::size_t row = 0; row < lookbacks.size(); ++row)
                continuations_[row] = &history.continuation(node, lookbacks[row].plies);
        }

        int score(Move move, PieceTo piece_to) const {
            int sum = 2 * (main_[main_index(threatened_, move)].value() + pawns_[piece_to].value());
#pragma GCC unroll 8
            for (const ContinuationRow* row : continuations_) sum += (*row)[piece_to].value();
            return low_ply_eighths_ == 0 ? sum : sum + (low_ply_eighths_ * low_ply_[piece_to].value() >> 3);
        }

    private:
        const MainRow& main_;
        const PawnRow& pawns_;
        const LowPlyRow& low_ply_;
        int low_ply_eighths_;
        SquareSet threatened_;
        std::array<const ContinuationRow*, lookbacks.size()> continuations_{};
    };

    /// The rows for the pawns and the last move differ from a sibling's, so they are seldom in the cache.
    [[gnu::always_inline]] void prefetch_for_quiets(const Node& node) const {
        constexpr int entries_per_line = 32;
        const int first = index(node.position.side_to_move()) * piece_tos_per_side;
        for (int at = 0; at < piece_tos_per_side; at += entries_per_line) {
            prefetch(&pawns_[pawn_index(node)][first + at]);
            prefetch(&continuation(node, 1)[first + at]);
        }
    }

    int noisy_score(const Node& node, Move move) const {
        return captures_[piece_to_of(node.position, move)][index(node.position.captured_by(move))].value();
    }

    void update_quiet(const Node& node, Move move, int bonus) {
        update_main(node, move, bonus);
        if (node.ply < low_plies)
            low_ply_[node.ply][piece_to_of(node.position, move)].update(scaled(bonus, low_ply_history_share));
        update_continuations(node, move, scaled(bonus, continuation_history_share));
        update_pawns(node, move,
                     scaled(bonus, bonus > 0 ? pawn_history_bonus_share : pawn_history_malus_share));
    }

    void update_main(const Node& node, Move move, int bonus) {
        main_[index(node.position.side_to_move())][main_index(node.threatened, move)].update(bonus);
    }

    void update_pawns(const Node& node, Move move, int bonus) {
        pawns_[pawn_index(node)][piece_to_of(node.position, move)].update(bonus);
    }

    void update_continuations(const Node& node, Move move, int bonus) {
        const PieceTo piece_to = piece_to_of(node.position, move);
#pragma GCC unroll 8
        for (const auto [plies, share] : lookbacks) {
            // An evasion answers the check, not the moves before it.
            if (node.in_check && plies > 2) break;
            const Node& earlier = node.before(plies);
            if (earlier.piece_to != 0)
                continuations_[earlier.continuation][piece_to].update(scaled(bonus, share) +
                                                                      (plies == 1 ? countermove_drift : 0));
        }
    }

    void update_noisy(const Node& node, Move move, int bonus) {
        captures_[piece_to_of(node.position, move)][index(node.position.captured_by(move))].update(bonus);
    }

private:
    static constexpr int pawn_structures = 512;
    static constexpr int low_plies = 5;

    static int pawn_index(const Node& node) { return node.position.key(KeyGroup::pawns) % pawn_structures; }
    static int main_index(SquareSet threatened, Move move) {
        const int threats = 2 * int{threatened.contains(move.from())} + int{threatened.contains(move.to())};
        return (move.from().index() * 4 + threats) * 64 + move.to().index();
    }
    const ContinuationRow& continuation(const Node& node, int plies) const {
        return continuations_[node.before(plies).continuation];
    }

    alignas(64) std::array<MainRow, 2> main_;
    std::array<LowPlyRow, low_plies> low_ply_;
    std::array<CaptureRow, piece_to_count> captures_;
    std::array<ContinuationRow, Node::continuation_count> continuations_;
    std::array<PawnRow, pawn_structures> pawns_;
};

}  // namespace ivory::search
