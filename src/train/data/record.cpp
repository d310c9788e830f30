#include "train/data/record.hpp"

#include <algorithm>

namespace ivory::train {

Record Record::of(const Position& position, int centipawns, std::uint32_t game_tag) {
    const Colour mover = position.side_to_move();
    const int flip = mover == Colour::black ? 56 : 0;
    Record record;
    int place = 0;
    for (int square = 0; square < 64; ++square) {
        const Piece piece = position[Square::from_index(square ^ flip)];
        if (!piece) continue;
        const int nibble = index(piece.type()) - 1 + (piece.colour() == mover ? 0 : 8);
        record.occupied |= std::uint64_t{1} << square;
        record.pieces[place / 2] |= static_cast<std::uint8_t>(nibble << 4 * (place % 2));
        ++place;
    }
    record.score = static_cast<std::int16_t>(std::clamp(centipawns, -largest_score, largest_score));
    record.king = static_cast<std::uint8_t>(position.king(mover).index() ^ flip);
    record.opponent_king = static_cast<std::uint8_t>(position.king(~mover).index() ^ flip ^ 56);
    for (int byte = 0; byte < 3; ++byte) record.spare[byte] = static_cast<std::uint8_t>(game_tag >> 8 * byte);
    return record;
}

bool Record::is_sound() const {
    if (men() > 32 || outcome > Wdl::win || king > 63 || opponent_king > 63) return false;
    const auto nibble_on = [this](int square) {
        const int place = std::popcount(occupied & ((std::uint64_t{1} << square) - 1));
        return (occupied >> square & 1) != 0 ? pieces[place / 2] >> 4 * (place % 2) & 15 : 0;
    };
    // The types 6 and 7, which do not exist, are those with both of these bits.
    constexpr std::uint64_t twos = 0x2222222222222222;
    const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(pieces);
    const bool has_unknown_type = (((low & low >> 1) | (high & high >> 1)) & twos) != 0;
    return !has_unknown_type && nibble_on(king) == 5 && nibble_on(opponent_king ^ 56) == 8 + 5;
}

}  // namespace ivory::train
