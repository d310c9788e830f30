#pragma once

// The two functions of CityHash 1.0.3, by Geoff Pike and Jyrki Alakuijala, that make up a Syzygy checksum.
// Later versions and FarmHash give other values, so no current library has them.

#include <array>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "platform/tier.hpp"

namespace ivory::tablebase {

using Hash128 = std::array<std::uint64_t, 2>;
using Hash256 = std::array<std::uint64_t, 4>;

/// CityHashCrc256.
IVORY_IN_EACH_TIER(Hash256 city_hash_256(std::string_view bytes))

/// CityHashCrc128, of one or more whole Hash256.
Hash128 city_hash_128(std::string_view bytes);

/// The steps that both have.
namespace city {

inline constexpr std::uint64_t k0 = 0xC3A5C85C97CB3127;
inline constexpr std::uint64_t k1 = 0xB492B66FBE98F273;
inline constexpr std::uint64_t k3 = 0xC949D7C7509E6557;

inline std::uint64_t word_at(std::string_view bytes, std::size_t offset) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes.data() + offset, sizeof word);
    return word;
}

constexpr std::uint64_t fold(std::uint64_t word) { return word ^ word >> 47; }

constexpr std::uint64_t combine(std::uint64_t low, std::uint64_t high) {
    constexpr std::uint64_t factor = 0x9DDFEA08EB382D69;
    return fold((high ^ fold((low ^ high) * factor)) * factor) * factor;
}

}  // namespace city
}  // namespace ivory::tablebase
