#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "chess/move.hpp"
#include "chess/zobrist.hpp"
#include "platform/large_memory.hpp"

namespace ivory::search {

/// What is known of a position with the attacker to move.
struct ProofEntry {
    Key key = 0;                 ///< All of it, since a collision would spoil a proof.
    std::int16_t min_plies = 1;  ///< No mate is shorter.
    Move move;                   ///< If there is one, it mates in `min_plies`.
};

/// The mate search's transposition table. The ordinary search's will not do: its bounds rest on pruning.
class ProofTable {
public:
    /// From 1 KB to 16 MB, so that a short proof does not wait for pages that it would never fill.
    explicit ProofTable(int max_plies) : buckets_(std::size_t{1} << std::clamp(2 * max_plies, 5, 19)) {}

    ProofEntry probe(Key key) const {
        for (const ProofEntry& entry : buckets_[place_of(key)]) {
            if (entry.key == key) return entry;
        }
        return {key, 1, {}};
    }

    /// A bucket's first entry is replaced only by one as deep, and its second always.
    void store(const ProofEntry& entry) {
        auto& [deepest, latest] = buckets_[place_of(entry.key)];
        if (entry.min_plies < deepest.min_plies) {
            latest = entry;
        } else {
            if (deepest.key != entry.key) latest = deepest;
            deepest = entry;
        }
    }

private:
    std::size_t place_of(Key key) const { return static_cast<std::size_t>(key) & (buckets_.size() - 1); }

    LargeVector<std::array<ProofEntry, 2>> buckets_;
};

}  // namespace ivory::search
