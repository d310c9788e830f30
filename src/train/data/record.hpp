#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "chess/position.hpp"
#include "chess/score.hpp"

namespace ivory::train {

/// How the game ended for the side to move. No file holds `unknown`.
enum class Wdl : std::uint8_t { loss, draw, win, unknown };

/// A labelled position in the layout of bulletformat's ChessBoard. The board is turned so that the side to
/// move is White.
struct Record {
    static constexpr int largest_score = 10'000;
    static constexpr std::uint32_t largest_game_tag = 0xFFFFFF;

    /// The scale of the scores that Ivory's own teachers give, which is that of Stockfish 15.1.
    static constexpr int centipawns_per_logit = 160;

    std::uint64_t occupied = 0;  ///< A bit per square, from a1.
    /// A nibble per occupied square, low one first: 0 to 5 for pawn to king, plus 8 for the opponent's.
    std::array<std::uint8_t, 16> pieces{};
    std::int16_t score = 0;  ///< Centipawns for the side to move.
    Wdl outcome = Wdl::draw;
    std::uint8_t king = 0;
    std::uint8_t opponent_king = 0;       ///< As the opponent sees it, from its own back rank.
    std::array<std::uint8_t, 3> spare{};  ///< Free in bulletformat. Here, the game's tag.

    /// The outcome is left a draw.
    static Record of(const Position& position, int centipawns, std::uint32_t game_tag);

    /// An evaluation or a search's value, on the scale of the scores.
    static std::int16_t score_of(Value value);

    /// With White to move, and no castling or en passant. Throws Error if it cannot be played.
    Position position() const;
    /// Of a sound record.
    Board board() const;

    int men() const { return std::popcount(occupied); }
    /// A random number that the records of one game share, or 0 in data from other programs.
    std::uint32_t game_tag() const { return spare[0] | spare[1] << 8 | spare[2] << 16; }
    /// Whether the fields are in range and agree, so that the record is safe to use.
    bool is_sound() const;

    template <typename Visitor>
    void for_each_man(Visitor visit) const {
        int place = 0;
        for (std::uint64_t rest = occupied; rest != 0; rest &= rest - 1, ++place) {
            const int nibble = pieces[place / 2] >> 4 * (place % 2) & 15;
            const Piece piece = Piece::from_code(2 * (nibble & 7) + 2 + (nibble >> 3));
            visit(Placement{piece, Square::from_index(std::countr_zero(rest))});
        }
    }

    bool operator==(const Record&) const = default;
};

static_assert(sizeof(Record) == 32 && std::endian::native == std::endian::little);

}  // namespace ivory::train
