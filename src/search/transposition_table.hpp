#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "chess/zobrist.hpp"
#include "platform/large_memory.hpp"
#include "platform/prefetch.hpp"
#include "search/report.hpp"

namespace ivory::search {

/// Plies still to search.
using Depth = int;

/// Whether a value with `bound` is also a bound of the kind `wanted`. An exact value is both.
constexpr bool includes(Bound bound, Bound wanted) {
    return (static_cast<int>(bound) & static_cast<int>(wanted)) != 0;
}

/// A transposition table entry, packed into one word. A default one is empty, and tests false.
class TTEntry {
public:
    static constexpr int generation_count = 32;

    constexpr TTEntry() = default;
    constexpr explicit TTEntry(std::uint64_t bits) : bits_(bits) {}
    /// A decisive value counts its plies from this position, not from the root.
    constexpr TTEntry(Move move, Value value, Value raw_eval, Depth depth, Bound bound, bool tt_pv)
        : bits_(field(move.bits(), move_at) | field(static_cast<std::uint16_t>(value.value()), value_at) |
                field(static_cast<std::uint16_t>(raw_eval.value()), eval_at) |
                field(static_cast<std::uint8_t>(depth + 1), depth_at) |
                field(static_cast<int>(bound), bound_at) | field(tt_pv ? 1 : 0, tt_pv_at)) {
        assert(value.is_valid() && !raw_eval.is_decisive() && depth >= 0 && depth < 255);
    }

    constexpr std::uint64_t bits() const { return bits_; }
    constexpr explicit operator bool() const { return depth() >= 0; }

    constexpr Move move() const { return Move::from_bits(static_cast<std::uint16_t>(bits_ >> move_at)); }
    constexpr Value value(int ply) const { return signed_at(value_at).nearer_by(-ply); }
    constexpr Value raw_eval() const { return signed_at(eval_at); }
    constexpr Depth depth() const { return static_cast<std::uint8_t>(bits_ >> depth_at) - 1; }
    constexpr Bound bound() const { return static_cast<Bound>((bits_ >> bound_at) & 3); }
    /// Whether the position has been on a principal variation.
    constexpr bool tt_pv() const { return ((bits_ >> tt_pv_at) & 1) != 0; }
    constexpr int age(int generation) const {
        return (generation - static_cast<int>(bits_ >> generation_at)) & (generation_count - 1);
    }

    /// Whether the entry shows on which side of `threshold` the true value lies.
    constexpr bool bounds(Value threshold, int ply) const {
        return includes(bound(), value(ply) >= threshold ? Bound::lower : Bound::upper);
    }

    constexpr TTEntry with_generation(int generation) const {
        return TTEntry{bits_ | field(generation, generation_at)};
    }
    constexpr TTEntry with_move(Move move) const {
        return TTEntry{(bits_ & ~field(0xFFFF, move_at)) | field(move.bits(), move_at)};
    }

private:
    static constexpr int move_at = 0;
    static constexpr int value_at = 16;
    static constexpr int eval_at = 32;
    static constexpr int depth_at = 48;
    static constexpr int bound_at = 56;
    static constexpr int tt_pv_at = 58;
    static constexpr int generation_at = 59;

    static constexpr std::uint64_t field(std::uint64_t value, int place) { return value << place; }
    constexpr Value signed_at(int place) const { return Value{static_cast<std::int16_t>(bits_ >> place)}; }

    std::uint64_t bits_ = 0;
};

/// The transposition table (TT), shared by all threads without locks. A data race, like a key collision, can
/// pair an entry with the wrong position, so the move picker checks that the TT move is legal.
class TranspositionTable {
public:
    /// Throws Error, and stays as it was, if the memory cannot be had.
    void resize(std::uint64_t megabytes);
    std::uint64_t megabytes() const { return bucket_count_ * sizeof(Bucket) >> 20; }
    /// Clears one of `parts` equal parts, so that threads can share the work.
    void clear(std::size_t part = 0, std::size_t parts = 1);
    void new_search(Score white_contempt = {}) { resume(generation_ + 1, white_contempt); }
    /// What a draw by rule costs White in the values that the table holds.
    Score white_contempt() const { return white_contempt_; }
    /// How much of the table this search has written, per mille.
    int hashfull() const;

    // For hash files. No search may be running.
    using SavedBucket = std::array<std::uint64_t, 4>;
    std::string_view bytes() const;
    int generation() const { return generation_; }
    void resume(int generation, Score white_contempt) {
        generation_ = generation & (TTEntry::generation_count - 1);
        white_contempt_ = white_contempt;
    }
    /// Takes in the entries of a table of `total` buckets, from its bucket `first` on. If this table is
    /// smaller, it keeps the deepest.
    void restore(std::span<const SavedBucket> saved, std::uint64_t first, std::uint64_t total);

    void prefetch(Key key) const { ivory::prefetch(&bucket_of(key)); }

    TTEntry probe(Key key) const {
        const Bucket& bucket = bucket_of(key);
        const int slot = slot_of(key, bucket.tags.load(relaxed));
        return slot < slots ? TTEntry{bucket.entries[slot].load(relaxed)} : TTEntry{};
    }

    void store(Key key, TTEntry entry) {
        Bucket& bucket = bucket_of(key);
        const std::uint64_t tags = bucket.tags.load(relaxed);
        int slot = slot_of(key, tags);
        entry = entry.with_generation(generation_);
        if (slot < slots) {
            entry = replacement_for(TTEntry{bucket.entries[slot].load(relaxed)}, entry);
        } else {
            slot = replacement_slot(bucket);
            bucket.tags.store(with_tag(tags, slot, key), relaxed);
        }
        bucket.entries[slot].store(entry.bits(), relaxed);
    }

private:
    __extension__ using Wide = unsigned __int128;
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
        assert(bucket_count_ > 0);
        return buckets_.get()[static_cast<std::size_t>(Wide{key} * bucket_count_ >> 64)];
    }

    /// Compares all three tags at once: only a field that is zero borrows its top bit. `slots` if none match.
    static int slot_of(Key key, std::uint64_t tags) {
        constexpr std::uint64_t ones = 1 | std::uint64_t{1} << tag_bits | std::uint64_t{1} << 2 * tag_bits;
        const std::uint64_t differences = tags ^ (key & tag_mask) * ones;
        return std::countr_zero((differences - ones) & ~differences & ones << (tag_bits - 1)) / tag_bits;
    }

    static std::uint64_t with_tag(std::uint64_t tags, int slot, Key key) {
        const int place = slot * tag_bits;
        return (tags & ~(tag_mask << place)) | (key & tag_mask) << place;
    }

    /// Replacement rule for the same position: the new entry wins, unless it is only a bound and the old one
    /// is from this search and much deeper. The old move is kept if the new entry has none.
    TTEntry replacement_for(TTEntry old, TTEntry fresh) const {
        const Move move = fresh.move() ? fresh.move() : old.move();
        const bool replaces = fresh.bound() == Bound::exact || old.age(generation_) != 0 ||
                              fresh.depth() + 4 + (fresh.tt_pv() ? 2 : 0) > old.depth();
        return (replaces ? fresh : old).with_move(move);
    }

    /// An entry from an earlier search counts as shallower for each search since.
    int aged_depth(TTEntry entry) const {
        constexpr int plies_per_search = 4;
        return entry.depth() - plies_per_search * entry.age(generation_);
    }

    /// Replacement rule for a new position: evict the shallowest entry.
    int replacement_slot(const Bucket& bucket) const {
        // The slot is kept in the two low bits, so that one minimum finds it.
        const auto worth = [&](int slot) {
            return aged_depth(TTEntry{bucket.entries[slot].load(relaxed)}) * 4 + slot;
        };
        return std::min({worth(0), worth(1), worth(2)}) & 3;
    }

    void restore_entry(Bucket& bucket, Key tag, TTEntry entry);

    std::unique_ptr<Bucket, LargeDeleter> buckets_;
    std::uint64_t bucket_count_ = 0;
    int generation_ = 0;
    Score white_contempt_;
};

}  // namespace ivory::search
