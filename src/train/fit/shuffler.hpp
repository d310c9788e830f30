#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "train/data/shards.hpp"

namespace ivory::train {

/// Which games are kept from training, to measure it by.
struct HoldOut {
    std::uint32_t one_game_in = 0;  ///< 0 holds out none.

    bool contains(const Record& record) const {
        return one_game_in != 0 && record.game_tag() != 0 && record.game_tag() % one_game_in == 0;
    }
};

/// Up to about `most` held-out records, from all over the data.
std::vector<Record> held_out_records(std::span<const Shard> shards, HoldOut hold_out, std::size_t most);

/// Deals the records that are not held out, each once an epoch, without end. An epoch shares the blocks out
/// at random among pools that fit in memory, and deals each pool in a random order.
class Shuffler {
public:
    /// With the data and the settings, this fixes all that follows.
    struct Place {
        std::uint64_t pool = 0;  ///< Counted over all epochs.
        std::uint64_t draw = 0;
    };

    /// The shards must outlive it.
    Shuffler(std::span<const Shard> shards, HoldOut hold_out, std::size_t pool_bytes, std::uint64_t seed,
             Place start);

    Place place() const { return place_; }
    /// Throws Error if a record is damaged, or all are held out.
    void deal(std::span<Record> batch);

private:
    void fill_pool();
    void next_pool();

    std::vector<Block> blocks_;
    HoldOut hold_out_;
    std::size_t pools_per_epoch_;
    std::uint64_t seed_;
    Place place_;
    std::vector<Record> pool_;
};

}  // namespace ivory::train
