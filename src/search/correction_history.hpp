#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>

#include "platform/large_memory.hpp"
#include "platform/prefetch.hpp"
#include "search/history_entry.hpp"
#include "search/node.hpp"
#include "search/tunable.hpp"

namespace ivory::search {

// Each table's weight in the correction, in 1024ths.
IVORY_TUNABLE(correction_by_pawns, 55, 0, 160);
IVORY_TUNABLE(correction_by_non_pawns, 47, 0, 160);
IVORY_TUNABLE(correction_by_minors, 37, 0, 160);
IVORY_TUNABLE(correction_by_moves, 39, 0, 160);
// And its share of a bonus.
IVORY_TUNABLE(correction_non_pawn_share, 1490, 600, 2200);
IVORY_TUNABLE(correction_minor_share, 1200, 600, 2200);
IVORY_TUNABLE(correction_older_move_share, 560, 200, 1400);

/// Correction history: how far searches have differed from the static evaluation in positions with the same
/// pawns, non-pawns or minor pieces, or the same last move after one of the mover's last two. All threads
/// share one. A race can only lose an update.
class CorrectionHistory {
public:
    static void* operator new(std::size_t bytes) { return allocate_large(bytes); }
    static void operator delete(void* memory) { free_large(memory, sizeof(CorrectionHistory)); }

    /// No search may be running.
    void clear() { std::memset(static_cast<void*>(this), 0, sizeof *this); }

    int correction(const Node& node) const {
        const auto by = [&](KeyGroup group) { return by_group_[group_index(node, group)].value(); };
        return (correction_by_pawns * by(KeyGroup::pawns) +
                correction_by_non_pawns * (by(KeyGroup::white_non_pawns) + by(KeyGroup::black_non_pawns)) +
                correction_by_minors * by(KeyGroup::minor_pieces) +
                correction_by_moves *
                    (by_moves_[moves_index(node, 2)].value() + by_moves_[moves_index(node, 4)].value())) /
               1024;
    }

    void update(const Node& node, int bonus) {
        const int bounded = std::clamp(bonus, -limit / 4, limit / 4);
        const auto by = [&](KeyGroup group) -> Entry& { return by_group_[group_index(node, group)]; };
        by(KeyGroup::pawns).update(bounded);
        by(KeyGroup::white_non_pawns).update(scaled(bounded, correction_non_pawn_share));
        by(KeyGroup::black_non_pawns).update(scaled(bounded, correction_non_pawn_share));
        by(KeyGroup::minor_pieces).update(scaled(bounded, correction_minor_share));
        if (node.before(1).piece_to == 0) return;
        by_moves_[moves_index(node, 2)].update(bounded);
        by_moves_[moves_index(node, 4)].update(scaled(bounded, correction_older_move_share));
    }

    void prefetch(const Node& node) const {
        for (const KeyGroup group : all_key_groups) ivory::prefetch(&by_group_[group_index(node, group)]);
        for (const int plies : {2, 4}) ivory::prefetch(&by_moves_[moves_index(node, plies)]);
    }

private:
    static constexpr int limit = 1024;
    static constexpr std::size_t keys = 16384;

    class Entry {
    public:
        int value() const { return value_.load(std::memory_order_relaxed); }
        void update(int bonus) {
            value_.store(static_cast<std::int16_t>(with_bonus(value(), bonus, limit)),
                         std::memory_order_relaxed);
        }

    private:
        std::atomic<std::int16_t> value_;
    };

    static std::size_t group_index(const Node& node, KeyGroup group) {
        return (static_cast<std::size_t>(group) * keys + node.position.key(group) % keys) * 2 +
               index(node.position.side_to_move());
    }
    static int moves_index(const Node& node, int plies) {
        return node.before(plies).piece_to * piece_to_count + node.before(1).piece_to;
    }

    std::array<Entry, all_key_groups.size() * keys * 2> by_group_;
    std::array<Entry, std::size_t{piece_to_count} * piece_to_count> by_moves_;
};

}  // namespace ivory::search
