#include "search/transposition_table.hpp"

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

}  // namespace ivory::search
