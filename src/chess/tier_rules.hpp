#pragma once

// The fastest move generator, SEE and make-move for the tier being compiled.

#include <type_traits>
#include <utility>

#include "chess/classic_generator.hpp"
#include "chess/make_move.hpp"
#include "chess/ray_generator.hpp"
#include "chess/ray_see.hpp"
#include "chess/see.hpp"
#include "simd/lanes.hpp"

namespace ivory::fast::inline IVORY_TIER {

/// Edits a board in registers. A wide load soon after a one-byte store would stall until that store retired.
class RegisterBoardEditor {
public:
    RegisterBoardEditor(const Board& source, Board& target)
        : target_(target), cells_(loaded(source, std::make_index_sequence<parts>{})) {}

    void put(Square square, Piece piece) {
        for (std::size_t part = 0; part < parts; ++part) {
            const auto here =
                simd::load<simd::Int8s>(&marker[sizeof(Board) - square.code() + part * simd::register_bytes]);
            cells_[part] = (cells_[part] & ~here) | (here & static_cast<std::int8_t>(piece.code()));
        }
    }

    void finish() {
        for (std::size_t part = 0; part < parts; ++part) {
            simd::store(target_.data() + part * simd::register_bytes, cells_[part]);
        }
    }

private:
    static constexpr std::size_t parts = sizeof(Board) / simd::register_bytes;
    /// Read from the right offset, this is a board with one square marked.
    static constexpr auto marker = [] {
        std::array<std::int8_t, 2 * sizeof(Board)> bytes{};
        bytes[sizeof(Board)] = -1;
        return bytes;
    }();

    /// GCC would turn a loop into a copy by half registers, on whose stores each whole load then stalls.
    template <std::size_t... part>
    static std::array<simd::Int8s, parts> loaded(const Board& board, std::index_sequence<part...> /*parts*/) {
        return {simd::load<simd::Int8s>(board.data() + part * simd::register_bytes)...};
    }

    Board& target_;
    std::array<simd::Int8s, parts> cells_;
};

using Generator = std::conditional_t<simd::has_byte_permutes, rays::Generator, classic::Generator>;
using SeeState = std::conditional_t<simd::has_byte_permutes, rays::SeeState, classic::SeeState>;
using BoardEditor = std::conditional_t<simd::has_byte_permutes, RegisterBoardEditor, PlainBoardEditor>;

/// SEE: whether the exchange that `move` begins wins at least `threshold` centipawns.
inline bool see_ge(const Position& position, Move move, int threshold) {
    return see_ge_with<SeeState>(position, move, threshold);
}

inline SquareSet differing_squares(const Board& one, const Board& other) {
    return SquareSet{
        simd::Bytes::without_padding(one.data()).differing_from(simd::Bytes::without_padding(other.data()))};
}

}  // namespace ivory::fast::inline IVORY_TIER
