// CityHashCrc256, which reads every byte of a table, compiled for each tier.

#include "tablebase/city_hash.hpp"

#include <algorithm>
#include <bit>

#include "simd/crc32c.hpp"

namespace ivory::tablebase::IVORY_TIER {
namespace {

using city::combine;
using city::fold;
using city::k0;
using city::word_at;

constexpr std::size_t row_bytes = 40;
constexpr std::size_t block_bytes = 6 * row_bytes;

/// A row of five words goes into a ring of six, and each of the five lanes keeps a CRC.
struct Lanes {
    std::array<std::uint64_t, 6> ring;
    std::array<std::uint64_t, 5> crcs;

    /// A light row has no multiplication, and other rotations.
    template <bool is_light>
    [[gnu::always_inline]] void add_row(std::string_view bytes, std::size_t offset) {
        constexpr std::array rotations{41, 27, 41, 33, 25};
        const std::uint64_t first = ring[0];
#pragma GCC unroll 5
        for (std::size_t lane = 0; lane < 5; ++lane) {
            ring[lane] = std::rotr(ring[lane + 1], rotations[lane] ^ int{is_light}) * (is_light ? 1 : k0) +
                         word_at(bytes, offset + 8 * lane);
            crcs[lane] = simd::crc32c(crcs[lane], ring[lane]);
        }
        ring[5] = first;
    }

    /// `start` is the ring as it was before the first row.
    Hash256 digest(const std::array<std::uint64_t, 6>& start) const {
        const std::uint64_t late_crcs = crcs[4] + (crcs[3] << 32);
        const std::uint64_t early_crcs = crcs[2] + (crcs[1] << 32);
        const std::uint64_t first = combine(ring[0], late_crcs);
        const std::uint64_t second = ring[1] + early_crcs;
        const std::uint64_t third = combine(ring[2], crcs[0]) + crcs[3];
        const std::uint64_t fourth = combine(ring[3], ring[4] + start[2]);
        const std::uint64_t fifth = late_crcs + ring[4];

        const std::uint64_t outer = combine(first, fourth) + fifth;
        const std::uint64_t middle = combine(second, third) + first;
        const std::uint64_t inner = combine(fifth, crcs[3] + combine(early_crcs, ring[5])) + third;
        const auto scramble = [](std::uint64_t word) { return fold(word * k0) * k0; };
        const std::uint64_t step1 = scramble(first + inner) + second;
        const std::uint64_t step2 = scramble(step1) + third;
        const std::uint64_t step3 = scramble(step2 + outer);
        const std::uint64_t base = outer + middle + inner + early_crcs;
        const std::uint64_t next = base + start[3] + step1;
        return {base, next, next + step2, next + step2 + step3};
    }
};

/// There must be a whole block.
Hash256 hash_blocks(std::string_view bytes, std::uint32_t seed) {
    const std::uint64_t size = bytes.size();
    std::array<std::uint64_t, 6> start{word_at(bytes, 56) + k0, word_at(bytes, 96) + k0};
    start[2] = combine(start[1], size);
    start[3] = word_at(bytes, 120) * k0 + size;
    start[4] = word_at(bytes, 184) + seed;
    start[5] = start[2] + start[3];

    Lanes lanes{start, {seed}};
    std::size_t offset = 0;
    for (; offset < size - size % block_bytes; offset += 2 * row_bytes) {
        lanes.add_row<true>(bytes, offset);
        lanes.add_row<false>(bytes, offset + row_bytes);
    }
    // The last row may overlap the one before.
    for (; offset < size; offset += row_bytes)
        lanes.add_row<false>(bytes, std::min(offset, bytes.size() - row_bytes));
    return lanes.digest(start);
}

}  // namespace

Hash256 city_hash_256(std::string_view bytes) {
    if (bytes.size() >= block_bytes) return hash_blocks(bytes, 0);
    std::array<char, block_bytes> padded{};
    std::ranges::copy(bytes, padded.begin());
    return hash_blocks({padded.data(), padded.size()}, ~static_cast<std::uint32_t>(bytes.size()));
}

}  // namespace ivory::tablebase::IVORY_TIER
