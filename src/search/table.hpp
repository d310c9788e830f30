#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <memory>

#include "chess/zobrist.hpp"
#include "platform/large_memory.hpp"
#include "search/window.hpp"

namespace ivory::search {

/// What is known of one position, in one word. A default entry knows nothing.
class Entry {
public:
    static constexpr int generation_count = 32;

    constexpr Entry() = default;
    constexpr explicit Entry(std::uint64_t bits) : bits_(bits) {}
    /// A decisive score counts its plies from this position, not from the root.
    constexpr Entry(Move move, Value score, Value evaluation, Depth depth, Bound bound, bool was_principal)
        : bits_(field(move.bits(), move_at) | field(static_cast<std::uint16_t>(score.value()), score_at) |
                field(static_cast<std::uint16_t>(evaluation.value()), evaluation_at) |
                field(static_cast<std::uint8_t>(depth + 1), depth_at) |
                field(static_cast<int>(bound), bound_at) | field(was_principal ? 1 : 0, principal_at)) {}

    constexpr std::uint64_t bits() const { return bits_; }
    constexpr explicit operator bool() const { return depth() >= 0; }

    constexpr Move move() const { return Move::from_bits(static_cast<std::uint16_t>(bits_ >> move_at)); }
    constexpr Value score(int ply) const { return signed_at(score_at).nearer_by(-ply); }
    constexpr Value evaluation() const { return signed_at(evaluation_at); }
    constexpr Depth depth() const { return static_cast<std::uint8_t>(bits_ >> depth_at) - 1; }
    constexpr Bound bound() const { return static_cast<Bound>((bits_ >> bound_at) & 3); }
    /// Whether the position has been on a principal variation.
    constexpr bool was_principal() const { return ((bits_ >> principal_at) & 1) != 0; }
    constexpr int age(int generation) const {
        return (generation - static_cast<int>(bits_ >> generation_at)) & (generation_count - 1);
    }

    /// Whether the entry shows on which side of `mark` the true score lies.
    constexpr bool decides(Value mark, int ply) const {
        return includes(bound(), score(ply) >= mark ? Bound::lower : Bound::upper);
    }

    constexpr Entry stamped(int generation) const { return Entry{bits_ | field(generation, generation_at)}; }
    constexpr Entry with_move(Move move) const {
        return Entry{(bits_ & ~field(0xFFFF, move_at)) | field(move.bits(), move_at)};
    }

private:
    static constexpr int move_at = 0;
    static constexpr int score_at = 16;
    static constexpr int evaluation_at = 32;
    static constexpr int depth_at = 48;
    static constexpr int bound_at = 56;
    static constexpr int principal_at = 58;
    static constexpr int generation_at = 59;

    static constexpr std::uint64_t field(std::uint64_t value, int place) { return value << place; }
    constexpr Value signed_at(int place) const { return Value{static_cast<std::int16_t>(bits_ >> place)}; }

    std::uint64_t bits_ = 0;
};

/// The hash table, shared by all threads without locks. A race can pair an entry with the wrong position, as
/// a clash of keys can, so the search checks each move that it reads.
class Table {
public:
    /// Throws Error, and stays as it was, if the memory cannot be had.
    void resize(std::uint64_t megabytes);
    std::uint64_t megabytes() const { return bucket_count_ * sizeof(Bucket) >> 20; }
    void clear();
    void start_search() { generation_ = (generation_ + 1) % Entry::generation_count; }
    /// How much of the table this search has written, per mille.
    int permille_used() const;

    void prefetch(Key key) const { __builtin_prefetch(&bucket_of(key)); }

    Entry find(Key key) const {
        const Bucket& bucket = bucket_of(key);
        const int slot = slot_of(key, bucket.tags.load(relaxed));
        return slot < slots ? Entry{bucket.entries[slot].load(relaxed)} : Entry{};
    }

    void store(Key key, Entry entry) {
        Bucket& bucket = bucket_of(key);
        const std::uint64_t tags = bucket.tags.load(relaxed);
        int slot = slot_of(key, tags);
        entry = entry.stamped(generation_);
        if (slot < slots) {
            entry = merged(Entry{bucket.entries[slot].load(relaxed)}, entry);
        } else {
            slot = least_useful(bucket);
            const int place = slot * tag_bits;
            bucket.tags.store((tags & ~(tag_mask << place)) | (key & tag_mask) << place, relaxed);
        }
        bucket.entries[slot].store(entry.bits(), relaxed);
    }

private:
    static constexpr auto relaxed = std::memory_order_relaxed;
    static constexpr int slots = 3;
    static constexpr int tag_bits = 21;
    static constexpr std::uint64_t tag_mask = (std::uint64_t{1} << tag_bits) - 1;

    struct alignas(32) Bucket {
        std::atomic<std::uint64_t> tags;  ///< The low bits of each entry's key.
        std::array<std::atomic<std::uint64_t>, slots> entries;
    };

    /// The key's high bits choose the bucket, by a multiplication that suits a table of any size.
    Bucket& bucket_of(Key key) const {
        __extension__ using Wide = unsigned __int128;
        return buckets_.get()[static_cast<std::size_t>(Wide{key} * bucket_count_ >> 64)];
    }

    /// Compares all three tags at once: only a field that is zero borrows its top bit. `slots` if none match.
    static int slot_of(Key key, std::uint64_t tags) {
        constexpr std::uint64_t ones = 1 | std::uint64_t{1} << tag_bits | std::uint64_t{1} << 2 * tag_bits;
        const std::uint64_t differences = tags ^ (key & tag_mask) * ones;
        return std::countr_zero((differences - ones) & ~differences & ones << (tag_bits - 1)) / tag_bits;
    }

    /// A much deeper result of this search outlives a shallow bound, and a move outlives the lack of one.
    Entry merged(Entry old, Entry fresh) const {
        const Move move = fresh.move() ? fresh.move() : old.move();
        const bool replaces = fresh.bound() == Bound::exact || old.age(generation_) != 0 ||
                              fresh.depth() + 4 + (fresh.was_principal() ? 2 : 0) > old.depth();
        return (replaces ? fresh : old).with_move(move);
    }

    int least_useful(const Bucket& bucket) const {
        const auto use = [&](int slot) {
            const Entry entry{bucket.entries[slot].load(relaxed)};
            return 4 * (entry.depth() - 4 * entry.age(generation_)) + slot;
        };
        return std::min({use(0), use(1), use(2)}) & 3;
    }

    std::unique_ptr<Bucket, LargeDeleter> buckets_;
    std::uint64_t bucket_count_ = 0;
    int generation_ = 0;
};

}  // namespace ivory::search
