#include "train/fit/model.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "eval/network_file.hpp"
#include "platform/error.hpp"

namespace ivory::train {
namespace {

std::int16_t quantised(float weight, int one) {
    if (!std::isfinite(weight)) throw Error("the training has diverged: a weight is not a number");
    return static_cast<std::int16_t>(
        std::lround(std::clamp(weight, -largest_weight, largest_weight) * static_cast<float>(one)));
}

}  // namespace

Model Model::random(Shape shape, std::uint64_t seed) {
    constexpr double input_spread = 0.06;
    // A neuron that starts above zero has a gradient from the first step.
    constexpr float first_bias = 0.15F;
    const double output_spread = 1 / std::sqrt(shape.width);

    Random random{seed};
    const auto within = [&random](double spread) {
        return static_cast<float>((2 * random.fraction() - 1) * spread);
    };
    Model model{shape};
    for (int neuron = 0; neuron < shape.width; ++neuron) {
        for (int input = 0; input < bias_row; ++input) model.at(input, neuron) = within(input_spread);
        for (int input = 0; input < shape.inputs(); ++input)
            model.at(shape.input_row(input), neuron) = model.at(input % eval::inputs_per_zone, neuron);
        model.at(bias_row, neuron) = first_bias;
        for (const int side : {0, 1})
            model.at(output_row(shared_bucket, side), neuron) = within(output_spread);
    }
    return model;
}

Model Model::of(const eval::Network& network) {
    const Shape shape{network.width, network.zones};
    Model model{shape};
    for (int neuron = 0; neuron < shape.width; ++neuron) {
        const auto restored = [&](std::span<const std::int16_t> weights, int row, int one) {
            return static_cast<float>(weights[row * shape.width + neuron]) / static_cast<float>(one);
        };
        for (int input = 0; input < shape.inputs(); ++input) {
            const float weight = restored(network.input_weights, input, eval::hidden_one);
            model.at(input % eval::inputs_per_zone, neuron) += weight / static_cast<float>(shape.zones);
            model.at(shape.input_row(input), neuron) = weight;
        }
        model.at(bias_row, neuron) = restored(network.hidden_biases, 0, eval::hidden_one);
        for (int row = 0; row < 2 * eval::bucket_count; ++row)
            model.at(output_row(0, 0) + row, neuron) =
                restored(network.output_weights, row, eval::output_one);
    }
    for (int bucket = 0; bucket < eval::bucket_count; ++bucket) {
        model.output_bias(bucket) =
            static_cast<float>(network.output_biases[bucket]) / (eval::hidden_one * eval::output_one);
    }
    return model;
}

void Model::clip_output_weights() {
    for (int number = 0; number < slice_count(); ++number) {
        for (int row = output_row(0, 0); row < output_row(shared_bucket, 0); ++row) {
            const Row shared = slice(number)[output_row(shared_bucket, (row - output_row(0, 0)) % 2)];
            Row& own = slice(number)[row];
            for (int lane = 0; lane < slice_width; ++lane) {
                own.values[lane] = std::clamp(own.values[lane], -largest_weight - shared.values[lane],
                                              largest_weight - shared.values[lane]);
            }
        }
    }
}

void Model::adopt(const Model& earlier) {
    if (earlier.width() > width()) {
        throw Error(
            fmt::format("a network of width {} cannot start from one of width {}", width(), earlier.width()));
    }
    if (earlier.shape_.zones > shape_.zones) {
        throw Error(fmt::format("a network of {} king zones cannot start from one of {}", shape_.zones,
                                earlier.shape_.zones));
    }
    for (int number = 0; number < earlier.slice_count(); ++number) {
        std::copy_n(earlier.slice(number), common_rows, slice(number));
        for (int zone = 0; zone < shape_.zones; ++zone) {
            const int source = std::min(zone, earlier.shape_.zones - 1) * eval::inputs_per_zone;
            std::copy_n(earlier.slice(number) + earlier.shape_.input_row(source), eval::inputs_per_zone,
                        slice(number) + shape_.input_row(zone * eval::inputs_per_zone));
        }
    }
    rows_.back() = earlier.rows_.back();
    for (int number = earlier.slice_count(); number < slice_count(); ++number) {
        std::fill(slice(number) + output_row(0, 0), slice(number) + common_rows, Row{});
    }
}

std::string Model::to_network_file() const {
    std::vector<std::int16_t> hidden;
    for (int input = 0; input <= shape_.inputs(); ++input) {
        const int row = input < shape_.inputs() ? shape_.input_row(input) : bias_row;
        for (int neuron = 0; neuron < width(); ++neuron)
            hidden.push_back(quantised(at(row, neuron), eval::hidden_one));
    }
    eval::Network network;
    std::vector<std::int16_t> output;
    for (int bucket = 0; bucket < eval::bucket_count; ++bucket) {
        for (const int side : {0, 1}) {
            for (int neuron = 0; neuron < width(); ++neuron) {
                output.push_back(quantised(output_weight(bucket, side, neuron), eval::output_one));
            }
        }
        network.output_biases[bucket] = quantised(output_bias(bucket), eval::hidden_one * eval::output_one);
    }
    network.width = width();
    network.zones = shape_.zones;
    network.input_weights = std::span{hidden}.first(hidden.size() - width());
    network.hidden_biases = std::span{hidden}.last(width());
    network.output_weights = output;
    return eval::to_bytes(network);
}

}  // namespace ivory::train
