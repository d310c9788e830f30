#include "tablebase/city_hash.hpp"

#include <bit>
#include <cassert>
#include <utility>

namespace ivory::tablebase {
namespace city {
namespace {

/// For 16 to 127 bytes.
Hash128 hash_short(std::string_view bytes, Hash128 seed) {
    const std::uint64_t size = bytes.size();
    const std::uint64_t last = word_at(bytes, size - 8);
    const std::uint64_t before_last = word_at(bytes, size - 16);
    // Each half is a running word, and the exclusive or of all its values.
    Hash128 low = seed;
    Hash128 high{};
    if (size == 16) {
        low[0] = fold(seed[0] * k1) * k1;
        high = {seed[1] * k1 + (combine(before_last, std::rotr(last + size, 16)) ^ last),
                fold(low[0] + before_last)};
    } else {
        high[0] = combine(last + k1, seed[0]);
        high[1] = combine(seed[1] + size, high[0] + before_last);
        low[0] += high[1];
        const auto add = [&](Hash128& half, std::size_t offset) {
            half[0] = (half[0] ^ fold(word_at(bytes, offset) * k1) * k1) * k1;
            half[1] ^= half[0];
        };
        for (std::size_t offset = 0; offset + 16 < size; offset += 16) {
            add(low, offset);
            add(high, offset + 8);
        }
    }
    const std::uint64_t words = combine(low[0], high[0]);
    const std::uint64_t sums = combine(high[1], low[1]);
    return {words ^ sums, combine(sums, words)};
}

/// Mixes the 32 bytes at `offset` into two words.
Hash128 stir(std::string_view bytes, std::size_t offset, Hash128 seed) {
    const std::uint64_t head = seed[0] + word_at(bytes, offset);
    const std::uint64_t body = head + word_at(bytes, offset + 8) + word_at(bytes, offset + 16);
    const std::uint64_t tail = word_at(bytes, offset + 24);
    return {body + tail, std::rotr(seed[1] + head + tail, 21) + std::rotr(body, 44) + head};
}

/// For 128 bytes or more. The letters are those of CityHash's definition.
Hash128 hash_long(std::string_view bytes, Hash128 seed) {
    const auto word = [&](std::size_t offset) { return word_at(bytes, offset); };
    auto [x, y] = seed;
    std::uint64_t z = bytes.size() * k1;
    const std::uint64_t opening = std::rotr(y ^ k1, 49) * k1 + word(0);
    Hash128 v{opening, std::rotr(opening, 42) * k1 + word(8)};
    Hash128 w{std::rotr(y + z, 35) * k1 + x, std::rotr(x + word(88), 53) * k1};

    const std::size_t whole = bytes.size() - bytes.size() % 128;
    for (std::size_t offset = 0; offset < whole; offset += 64) {
        const std::uint64_t mixed = std::rotr(x + y + v[0] + word(offset + 8), 37) * k1 ^ w[1];
        y = std::rotr(y + v[1] + word(offset + 48), 42) * k1 + v[0] + word(offset + 40);
        x = std::rotr(std::exchange(z, mixed) + w[0], 33) * k1;
        v = stir(bytes, offset, {v[1] * k1, z + w[0]});
        w = stir(bytes, offset + 32, {x + w[1], y + word(offset + 16)});
    }
    x += std::rotr(v[0] + z, 49) * k0;
    z += std::rotr(w[0], 37) * k0;
    // What is left is read backwards.
    for (std::size_t end = bytes.size(); end > whole; end -= 32) {
        y = std::rotr(x + y, 42) * k0 + v[1];
        z += w[1] + word(end - 32);
        w = {w[0] + word(end - 16), w[1] + v[0]};
        x = x * k0 + w[0];
        v = stir(bytes, end - 32, {v[0] + z, v[1]});
    }
    x = combine(x, v[0]);
    y = combine(y + z, w[0]);
    return {combine(x + v[1], w[1]) + y, combine(x + w[1], y + v[1])};
}

}  // namespace
}  // namespace city

Hash128 city_hash_128(std::string_view bytes) {
    assert(!bytes.empty() && bytes.size() % sizeof(Hash256) == 0);
    if (bytes.size() > 900) {
        const Hash256 wide = baseline::city_hash_256(bytes);
        return {wide[2], wide[3]};
    }
    const Hash128 seed{city::word_at(bytes, 0) ^ city::k3, city::word_at(bytes, 8)};
    bytes.remove_prefix(sizeof seed);
    return bytes.size() < 128 ? city::hash_short(bytes, seed) : city::hash_long(bytes, seed);
}

}  // namespace ivory::tablebase
