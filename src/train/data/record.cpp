#include "train/data/record.hpp"

#include <algorithm>

#include "eval/network.hpp"

namespace ivory::train {

Record Record::of(const Position& position, int centipawns, std::uint32_t game_tag) {
    const Colour mover = position.side_to_move();
    const int flip = mover == Colour::black ? 56 : 0;
    Record record;
    int place = 0;
    // Finding the men first spares the second loop a branch that cannot be predicted.
    for (int square = 0; square < 64; ++square)
        record.occupied |= std::uint64_t{position[all_squares[square ^ flip]] ? 1U : 0U} << square;
    for (std::uint64_t rest = record.occupied; rest != 0; rest &= rest - 1) {
        const Piece piece = position[all_squares[std::countr_zero(rest) ^ flip]];
        const int nibble = index(piece.type()) - 1 + 8 * (index(piece.colour()) ^ index(mover));
        record.pieces[place / 2] |= static_cast<std::uint8_t>(nibble << 4 * (place % 2));
        ++place;
    }
    record.score = static_cast<std::int16_t>(std::clamp(centipawns, -largest_score, largest_score));
    record.king = static_cast<std::uint8_t>(position.king(mover).index() ^ flip);
    record.opponent_king = static_cast<std::uint8_t>(position.king(~mover).index() ^ flip ^ 56);
    for (int byte = 0; byte < 3; ++byte) record.spare[byte] = static_cast<std::uint8_t>(game_tag >> 8 * byte);
    return record;
}

std::int16_t Record::score_of(Value value) {
    const int centipawns = value.value() * centipawns_per_logit / eval::units_per_logit;
    return static_cast<std::int16_t>(std::clamp(centipawns, -largest_score, largest_score));
}

Board Record::board() const {
    Board board;
    for_each_man([&](Placement man) { board[man.square] = man.piece; });
    return board;
}

Position Record::position() const {
    Setup setup;
    setup.board = board();
    return Position{setup};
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
