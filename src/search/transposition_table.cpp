#include "search/transposition_table.hpp"

#include <algorithm>
#include <cstring>

namespace ivory::search {

void TranspositionTable::resize(std::uint64_t megabytes) {
    const std::size_t bytes = megabytes << 20;
    buckets_ = {static_cast<Bucket*>(allocate_large(bytes)), LargeDeleter{bytes}};
    bucket_count_ = bytes / sizeof(Bucket);
    generation_ = 0;
}

void TranspositionTable::clear(std::size_t part, std::size_t parts) {
    assert(part < parts && bucket_count_ > 0);
    const std::size_t first = bucket_count_ * part / parts;
    const std::size_t end = bucket_count_ * (part + 1) / parts;
    std::memset(static_cast<void*>(buckets_.get() + first), 0, (end - first) * sizeof(Bucket));
    if (part == 0) generation_ = 0;
}

int TranspositionTable::hashfull() const {
    constexpr int sample = 333;
    int used = 0;
    for (int place = 0; place < sample; ++place) {
        for (const auto& word : buckets_.get()[place].entries) {
            const TTEntry entry{word.load(relaxed)};
            if (entry && entry.age(generation_) == 0) ++used;
        }
    }
    return used * 1000 / (sample * slots);
}

std::string_view TranspositionTable::bytes() const {
    static_assert(sizeof(Bucket) == sizeof(SavedBucket));
    return {reinterpret_cast<const char*>(buckets_.get()),
            static_cast<std::size_t>(bucket_count_ * sizeof(Bucket))};
}

void TranspositionTable::restore(std::span<const SavedBucket> saved, std::uint64_t first,
                                 std::uint64_t total) {
    if (total == bucket_count_) {
        std::memcpy(static_cast<void*>(buckets_.get() + first), saved.data(), saved.size_bytes());
        return;
    }
    for (std::uint64_t number = first; const SavedBucket& bucket : saved) {
        // Only the range of an entry's key is known, so it goes into each bucket that serves part of that
        // range.
        const auto lowest = static_cast<std::uint64_t>(Wide{number} * bucket_count_ / total);
        const auto highest = static_cast<std::uint64_t>((Wide{++number} * bucket_count_ - 1) / total);
        for (int slot = 0; slot < slots; ++slot) {
            const TTEntry entry{bucket[1 + slot]};
            for (std::uint64_t place = lowest; entry && place <= highest; ++place)
                restore_entry(buckets_.get()[place], bucket[0] >> slot * tag_bits, entry);
        }
    }
}

void TranspositionTable::restore_entry(Bucket& bucket, Key tag, TTEntry entry) {
    const auto is_empty = [](const auto& word) { return !TTEntry{word.load(relaxed)}; };
    auto slot = static_cast<int>(std::ranges::find_if(bucket.entries, is_empty) - bucket.entries.begin());
    if (slot == slots) {
        slot = replacement_slot(bucket);
        if (aged_depth(TTEntry{bucket.entries[slot].load(relaxed)}) >= aged_depth(entry)) return;
    }
    bucket.tags.store(with_tag(bucket.tags.load(relaxed), slot, tag), relaxed);
    bucket.entries[slot].store(entry.bits(), relaxed);
}

}  // namespace ivory::search
