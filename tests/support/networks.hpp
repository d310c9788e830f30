#pragma once

// Networks for tests, and their definition written plainly: nothing carried over and nothing vectorised.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "chess/rules.hpp"
#include "eval/network_file.hpp"
#include "platform/checked_file.hpp"
#include "platform/random.hpp"

namespace ivory::testing {

using eval::Architecture;
using eval::Head;
using eval::Tensor;

/// The plainest network, one with king buckets, one with threats, and a wider one with everything.
inline constexpr std::array ladder{
    Architecture{eval::width_unit, 1, false, Head::screlu},
    Architecture{eval::width_unit, eval::max_king_buckets, false, Head::pairwise},
    Architecture{eval::width_unit, 2, true, Head::screlu},
    Architecture{2 * eval::width_unit, 3, true, Head::pairwise},
};

/// With such weights, neurons fall below, within and above each activation's range. Each is a whole number of
/// 1,024ths, so the trainer loses nothing when it packs them.
inline float lively_weight(Tensor tensor, int row, int column) {
    Random random{static_cast<std::uint64_t>(index(tensor)) << 48 | static_cast<std::uint64_t>(row) << 24 |
                  column};
    const double spread = tensor == Tensor::l2_weights ? 0.5 : tensor == Tensor::threat_weights ? 0.1 : 0.2;
    return static_cast<float>(std::round(1024 * spread * (2 * random.fraction() - 1)) / 1024);
}

inline std::string lively_network_file(const Architecture& architecture) {
    return eval::to_bytes(architecture, [&](Tensor tensor, int row, int column) {
        return static_cast<int>(lively_weight(tensor, row, column) *
                                static_cast<float>(shape_of(tensor, architecture).one));
    });
}

inline std::string file_of(const eval::Network& network) {
    return eval::to_bytes(network.architecture(), [&](Tensor tensor, int row, int column) {
        return network.at(tensor, row, column);
    });
}

template <typename Number>
void append_number(std::string& bytes, Number number) {
    bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

/// As version 1 laid it out, which had no threats and only the SCReLU head.
inline std::string version_1_file_of(const eval::Network& network) {
    const Architecture& architecture = network.architecture();
    std::string checked;
    append_number<std::uint64_t>(checked, architecture.king_buckets - 1);
    for (int bucket = 0; bucket < 8; ++bucket)
        append_number<std::int32_t>(checked, network.at(Tensor::output_biases, bucket, 0));
    for (const Tensor tensor : {Tensor::piece_weights, Tensor::accumulator_biases, Tensor::output_weights})
        checked.append(static_cast<const char*>(network.data(tensor)),
                       2 * shape_of(tensor, architecture).size());
    std::string bytes = "IVORYNET";
    append_number<std::uint32_t>(bytes, 1);
    append_number<std::uint32_t>(bytes, architecture.width);
    append_number(bytes, checksum_of(checked));
    return bytes + checked;
}

/// The rows that add up to one side's accumulator.
inline std::set<std::pair<Tensor, int>> active_rows(const Architecture& architecture,
                                                    const Position& position, Colour side) {
    const eval::Perspective perspective{side, position.king(side), architecture.king_buckets};
    std::set<std::pair<Tensor, int>> rows{{Tensor::accumulator_biases, 0}};
    for (const Square square : all_squares) {
        const Piece man = position[square];
        if (man)
            rows.emplace(Tensor::piece_weights, perspective.piece_row(eval::piece_feature({man, square})));
        if (!architecture.has_threats || man.type() == PieceType::king) continue;
        for (const Colour attacking : both_colours) {
            const Square king = position.king(~attacking);
            const bool is_by_king =
                std::abs(king.file() - square.file()) <= 1 && std::abs(king.rank() - square.rank()) <= 1;
            if (!man && !is_by_king) continue;
            for (const Square from : attackers(position.board(), square, attacking)) {
                const int feature =
                    eval::threat_feature(position[from], man ? man : position[king], square.index());
                rows.emplace(Tensor::threat_weights, perspective.threat_row(feature));
            }
        }
    }
    return rows;
}

/// The mover's accumulator, then the opponent's, each clipped to `one`.
template <typename Number, typename Weights>
std::array<std::vector<Number>, 2> plain_accumulators(const Architecture& architecture,
                                                      const Position& position, Number one, Weights weight) {
    std::array<std::vector<Number>, 2> both;
    for (const int side : {0, 1}) {
        both[side].resize(architecture.width);
        Number* const sums = both[side].data();
        const Colour colour = side == 0 ? position.side_to_move() : ~position.side_to_move();
        for (const auto& [tensor, row] : active_rows(architecture, position, colour)) {
            for (int neuron = 0; neuron < architecture.width; ++neuron)
                sums[neuron] += weight(tensor, row, neuron);
        }
        for (Number& sum : both[side]) sum = std::clamp<Number>(sum, 0, one);
    }
    return both;
}

/// The quantised network's output, in units_per_logit.
inline int plain_evaluation(const eval::Network& network, const Position& position) {
    const Architecture& architecture = network.architecture();
    const int width = architecture.width;
    const auto head = [&](Tensor tensor, int column) -> std::int64_t {
        return network.at(tensor, eval::output_bucket(position.men()), column);
    };
    const auto active =
        plain_accumulators(architecture, position, 255, [&](Tensor tensor, int row, int neuron) {
            const void* const numbers = network.data(tensor);
            return tensor == Tensor::threat_weights
                       ? static_cast<const std::int8_t*>(numbers)[row * width + neuron]
                       : static_cast<const std::int16_t*>(numbers)[row * width + neuron];
        });
    std::int64_t total = 0;
    if (architecture.head == Head::screlu) {
        for (int input = 0; input < 2 * width; ++input) {
            const int neuron = active[input / width][input % width];
            total += head(Tensor::output_weights, input) * neuron * neuron;
        }
        return static_cast<int>((total / 255 + head(Tensor::output_biases, 0)) * 400 / 255 / 64);
    }
    std::vector<std::int64_t> hidden;
    for (int output = 0; output < 16; ++output) {
        std::int64_t sum = head(Tensor::l1_biases, output);
        for (int input = 0; input < width; ++input) {
            const std::vector<int>& side = active[input % 2];
            const int product = (side[input / 2] * side[width / 2 + input / 2] + 256) / 512;
            sum += product * head(Tensor::l1_weights, input / 4 * 64 + output * 4 + input % 4);
        }
        hidden.push_back(std::clamp<std::int64_t>(sum, 0, 1 << 14) >> 3);
        hidden.push_back(std::min<std::int64_t>(sum * sum, 1 << 28) >> 17);
        if (output == 15) total = 256 * sum;
    }
    for (int output = 0; output < 32; ++output) {
        std::int64_t sum = head(Tensor::l2_biases, output);
        for (int input = 0; input < 32; ++input)
            sum += hidden[input] * head(Tensor::l2_weights, input / 2 * 64 + output * 2 + input % 2);
        total += (std::clamp<std::int64_t>(sum, 0, 1 << 21) >> 9) * head(Tensor::output_weights, output);
    }
    return static_cast<int>((total + head(Tensor::output_biases, 0)) * 400 / (1 << 21));
}

}  // namespace ivory::testing
