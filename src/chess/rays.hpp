#pragma once

// The board as seen from one square, in 64 lanes: eight rays of eight, in the order of king_steps. A ray's
// first seven lanes run outward, and its last holds a knight's square. One permute gathers them all, and one
// subtraction finds the first man on every ray. The idea is from the engines Rose and Clockwork.

#include <bit>

#include "chess/board.hpp"
#include "chess/differences.hpp"
#include "chess/square_set.hpp"
#include "simd/bytes.hpp"

namespace ivory::rays::inline IVORY_TIER {

/// A bit for each lane.
using Lanes = std::uint64_t;

inline constexpr Lanes nearest_lanes = 0x0101010101010101;
inline constexpr Lanes knight_lanes = nearest_lanes << 7;

/// The two halves of the lanes.
enum class Lines : std::uint8_t { straight, diagonal };

constexpr Step step_to(int lane) {
    return lane % 8 == 7 ? knight_steps[lane / 8] : king_steps[lane / 8] * (lane % 8 + 1);
}

/// The lanes of each ray up to and including its first man. Subtracting one borrows through the empty lanes,
/// and the knight's lane keeps the borrow from the next ray.
template <typename Bits>
constexpr Bits up_to_blocker(Bits occupied) {
    const Bits stops = occupied | static_cast<Bits>(knight_lanes);
    return stops ^ (stops - static_cast<Bits>(nearest_lanes));
}

/// The lanes with no man between them and the centre.
constexpr Lanes unobstructed(Lanes occupied) { return up_to_blocker(occupied) | knight_lanes; }

/// Precomputed for each square: its rays, and a knight's and a king's attacks from it.
struct SquareRays {
    simd::Route route{};
    std::array<SquareSet, 8> rays{};
    std::array<std::uint32_t, 2> on_board{};  ///< The lanes of the rays that have a square, by Lines.
    SquareSet knight_attacks;
    SquareSet king_attacks;
    simd::Table8 knight_targets{};
    simd::Table8 king_targets{};
};

inline constexpr auto square_rays = [] {
    std::array<SquareRays, 64> table;
    for (const Square centre : all_squares) {
        SquareRays& origin = table[centre.index()];
        origin.route.padded.fill(simd::Route::padded_nowhere);
        origin.route.dense.fill(simd::Route::dense_nowhere);
        for (int lane = 0; lane < 64; ++lane) {
            const Square square = centre + step_to(lane);
            if (!square) continue;
            origin.route.padded[lane] = square.code();
            origin.route.dense[lane] = static_cast<std::uint8_t>(square.index());
            if (lane % 8 == 7) {
                origin.knight_attacks |= SquareSet{square};
                continue;
            }
            if (lane % 8 == 0) origin.king_attacks |= SquareSet{square};
            origin.rays[lane / 8] |= SquareSet{square};
            origin.on_board[lane / 32] |= 1U << lane % 32;
        }
        for (std::size_t ray = 0; ray < 8; ++ray) {
            origin.king_targets[ray] = origin.route.padded[8 * ray];
            origin.knight_targets[ray] = origin.route.padded[8 * ray + 7];
        }
    }
    return table;
}();

constexpr const SquareRays& rays_from(Square centre) { return square_rays[centre.index()]; }

inline constexpr auto lanes_by_difference = [] {
    std::array<std::uint8_t, 2 * max_difference + 1> lanes{};
    for (int lane = 0; lane < 64; ++lane)
        lanes[max_difference + step_to(lane)] = static_cast<std::uint8_t>(lane);
    return lanes;
}();

/// The lane of `square`, which must be on a ray of `centre` or a knight's move from it.
constexpr Lanes lane_of(Square square, Square centre) {
    return Lanes{1} << lanes_by_difference[max_difference + (square - centre)];
}

/// A bit for each way of attacking. The pawns have one each, since they attack opposite ways.
constexpr std::uint8_t attack_bit(Piece piece) {
    return static_cast<std::uint8_t>(
        piece == Piece{Colour::white, PieceType::pawn} ? 1 : 1 << index(piece.type()));
}

/// For each lane, the attack bits of the men that would attack the centre from there.
alignas(64) inline constexpr simd::Table64 attack_bits_by_lane = [] {
    simd::Table64 bits{};
    for (int lane = 0; lane < 64; ++lane) {
        for (int code = 2; code < Piece::code_count; ++code) {
            const Piece piece = Piece::from_code(code);
            if (relations[max_difference - step_to(lane)].allows(piece)) bits[lane] |= attack_bit(piece);
        }
    }
    return bits;
}();

/// The attack bit of each piece code: for White's men alone, for Black's alone, and for both.
inline constexpr auto attack_bits_by_piece = [] {
    std::array<simd::Table16, 3> bits{};
    for (int code = 2; code < Piece::code_count; ++code) {
        const Piece piece = Piece::from_code(code);
        bits[index(piece.colour())][code] = bits[2][code] = attack_bit(piece);
    }
    return bits;
}();

/// The men on the rays of one square.
class RayView {
public:
    RayView(const Board& board, Square centre)
        : route_(rays_from(centre).route), men_(simd::Bytes::gathered(board.data(), route_)) {}

    const simd::Bytes& men() const { return men_; }
    Lanes occupied() const { return men_.nonzero(); }
    Square square_in(int lane) const { return Square::from_code(route_.padded[lane]); }

    /// The men that would attack the centre if nothing stood between.
    Lanes xray_attackers() const { return xray_attackers(attack_bits_by_piece[2]); }
    Lanes xray_attackers(Colour side) const { return xray_attackers(attack_bits_by_piece[index(side)]); }
    Lanes attackers(Colour side) const { return xray_attackers(side) & unobstructed(occupied()); }

private:
    Lanes xray_attackers(const simd::Table16& bits) const {
        return men_.translated(bits).sharing_bits_with(attack_bits_by_lane);
    }

    const simd::Route& route_;
    simd::Bytes men_;
};

}  // namespace ivory::rays::inline IVORY_TIER
