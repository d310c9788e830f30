#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "chess/board.hpp"

namespace ivory::eval {

// The shape of the network: 768 inputs a side for each zone that its king may be in, one hidden layer with
// SCReLU, and eight output buckets.

inline constexpr int inputs_per_zone = 768;
inline constexpr int most_zones = 6;
inline constexpr int bucket_count = 8;
/// The hidden layer's width is a multiple of this, so that every tier works in whole groups of registers.
inline constexpr int width_unit = 128;
inline constexpr int largest_width = 2048;

/// The integer that stands for 1.0 in the hidden layer, and in the output weights.
inline constexpr int hidden_one = 255;
inline constexpr int output_one = 64;
/// An activation times an output weight must fit in 16 bits.
inline constexpr int largest_output_weight = 127;
/// The output is the logit of the expected result. This is one logit in the search's units.
inline constexpr int units_per_logit = 400;

/// How one side sees the board: from its own back rank, mirrored so that its king is on files a to d, and
/// through the inputs of that king's zone. A network with fewer zones takes the further ones as its last.
class View {
public:
    static constexpr int count = 2 * most_zones;

    constexpr View(Colour side, Square king, int zones)
        : side_(side),
          flip_((side == Colour::black ? 56 : 0) | (king.file() >= 4 ? 7 : 0)),
          zone_(std::min(zone_of(king.index() ^ flip_), zones - 1)) {}

    constexpr int zone() const { return zone_; }
    /// Tells one side's views apart, and is below `count`.
    constexpr int number() const { return 2 * zone_ + (flip_ & 1); }

    /// Own pawn, enemy pawn, own knight and so on to the enemy king, 64 squares each.
    constexpr int input_in_zone(Placement man) const {
        return ((man.piece.code() ^ index(side_)) - 2) * 64 + (man.square.index() ^ flip_);
    }
    constexpr int input(Placement man) const { return zone_ * inputs_per_zone + input_in_zone(man); }

private:
    /// The wing and the centre of each of the first two ranks, the rest of its own half, and the other half.
    static constexpr int zone_of(int king) {
        const int rank = king / 8;
        return rank < 2 ? 2 * rank + king % 8 / 2 : 4 + rank / 4;
    }

    Colour side_;
    int flip_;
    int zone_;
};

/// `men` counts both sides, kings too.
constexpr int bucket_for(int men) { return (men - 1) / 4; }

/// The quantised weights. They belong to whoever made this view, and each array is aligned to 64 bytes.
struct Network {
    int width = 0;
    int zones = 1;
    std::span<const std::int16_t> input_weights;   ///< [input][width], times hidden_one.
    std::span<const std::int16_t> hidden_biases;   ///< [width], times hidden_one.
    std::span<const std::int16_t> output_weights;  ///< [bucket][mover, opponent][width], times output_one.
    std::array<std::int32_t, bucket_count> output_biases{};  ///< Times hidden_one * output_one.
};

/// The last step of inference, from the sum of each squared activation times its output weight.
constexpr int to_units(std::int32_t weighted_sum, std::int32_t bias) {
    const std::int64_t logit = std::int64_t{weighted_sum} / hidden_one + bias;
    return static_cast<int>(logit * units_per_logit / (std::int64_t{hidden_one} * output_one));
}

}  // namespace ivory::eval
