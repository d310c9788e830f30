#include "train/fit/shuffler.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "platform/error.hpp"
#include "train/seeds.hpp"

namespace ivory::train {
namespace {

/// A random order of the numbers below a power of two, worked out one at a time. Reading records in this
/// order is much quicker than moving them into it.
class Permutation {
public:
    Permutation(std::uint64_t least_size, std::uint64_t seed)
        : mask_(std::bit_ceil(least_size) - 1), shift_(std::popcount(mask_) / 2 + 1) {
        Random random{seed};
        for (std::uint64_t& key : keys_) key = random.next();
    }

    std::uint64_t size() const { return mask_ + 1; }

    std::uint64_t operator[](std::uint64_t number) const {
        // Adding, multiplying by an odd number and folding the high bits down can each be undone.
        for (const std::uint64_t key : keys_) {
            number = (number + (key >> 32)) * (key | 1) & mask_;
            number ^= number >> shift_;
        }
        return number;
    }

private:
    std::uint64_t mask_;
    int shift_;
    std::array<std::uint64_t, 3> keys_{};
};

std::vector<Block> shuffled(std::vector<Block> blocks, std::uint64_t seed) {
    Random random{seed};
    for (std::size_t left = blocks.size(); left > 1; --left)
        std::swap(blocks[left - 1], blocks[random.below(left)]);
    return blocks;
}

}  // namespace

std::vector<Record> held_out_records(std::span<const Shard> shards, HoldOut hold_out, std::size_t most) {
    std::vector<Record> records;
    for (const Block& block : shuffled(blocks_of(shards), 0)) {
        if (records.size() >= most || hold_out.one_game_in == 0) break;
        for (const Record& record : block.read()) {
            if (hold_out.contains(record)) records.push_back(record);
        }
    }
    return records;
}

Shuffler::Shuffler(std::span<const Shard> shards, HoldOut hold_out, std::size_t pool_bytes,
                   std::uint64_t seed, Place start)
    : blocks_(blocks_of(shards)), hold_out_(hold_out), seed_(seed), place_(start) {
    const std::size_t blocks_per_pool =
        std::max<std::size_t>(pool_bytes / (Block::capacity * sizeof(Record)), 1);
    pools_per_epoch_ = (blocks_.size() + blocks_per_pool - 1) / blocks_per_pool;
    pool_.reserve(std::min(blocks_per_pool, blocks_.size()) * Block::capacity);
    fill_pool();
}

void Shuffler::fill_pool() {
    // A pool that is kept from epoch to epoch must be the one that a resumed run would read.
    const std::uint64_t epoch = pools_per_epoch_ == 1 ? 0 : place_.pool / pools_per_epoch_;
    const std::vector<Block> order = shuffled(blocks_, seed_for(seed_, epoch));
    pool_.clear();
    for (std::size_t place = place_.pool % pools_per_epoch_; place < order.size();
         place += pools_per_epoch_) {
        for (const Record& record : order[place].read()) {
            if (!hold_out_.contains(record)) pool_.push_back(record);
        }
    }
}

void Shuffler::next_pool() {
    for (std::size_t tries = 0; tries < 2 * pools_per_epoch_; ++tries) {
        place_ = {place_.pool + 1, 0};
        if (pools_per_epoch_ > 1) fill_pool();
        if (!pool_.empty()) return;
    }
    throw Error("every game is held out, which leaves nothing to learn from");
}

void Shuffler::deal(std::span<Record> batch) {
    std::vector<std::uint64_t> chosen(batch.size());
    while (!batch.empty()) {
        const Permutation order{pool_.size(), seed_for(~seed_, place_.pool)};
        // Choosing first leaves a copying loop without branches, whose cache misses overlap.
        std::size_t count = 0;
        while (count < batch.size() && place_.draw < order.size()) {
            chosen[count] = order[place_.draw++];
            count += chosen[count] < pool_.size() ? 1 : 0;
        }
        for (std::size_t place = 0; place < count; ++place) batch[place] = pool_[chosen[place]];
        batch = batch.subspan(count);
        if (!batch.empty()) next_pool();
    }
}

}  // namespace ivory::train
