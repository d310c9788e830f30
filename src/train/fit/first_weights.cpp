#include "train/fit/first_weights.hpp"

#include <fmt/format.h>

#include <cmath>

#include "platform/error.hpp"
#include "train/seeds.hpp"

namespace ivory::train {
namespace {

using eval::Head;

/// A function of its place alone, so all buckets start alike.
float random_weight(const Architecture& architecture, std::uint64_t seed, Tensor tensor, int row,
                    int column) {
    const int shared_row = is_in_head(tensor)                ? 0
                           : tensor == Tensor::piece_weights ? row % eval::piece_features_per_bucket
                                                             : row;
    const auto within = [&](double spread) {
        Random random{seed_for(seed_for(seed_for(seed, index(tensor)), shared_row), column)};
        return static_cast<float>((2 * random.fraction() - 1) * spread);
    };
    const bool is_pairwise = architecture.head == Head::pairwise;
    switch (tensor) {
        case Tensor::piece_weights: return within(0.06);
        case Tensor::threat_weights: return within(0.02);
        // A neuron that starts above zero has a gradient from the first step.
        case Tensor::accumulator_biases:
        case Tensor::l1_biases:
        case Tensor::l2_biases: return 0.15F;
        case Tensor::l1_weights: return within(std::sqrt(3.0 / architecture.width));
        case Tensor::l2_weights: return within(std::sqrt(3.0 / eval::l2_inputs));
        case Tensor::output_weights:
            return within(1 / std::sqrt(is_pairwise ? eval::l2_size : architecture.width));
        case Tensor::output_biases: break;
    }
    return 0;
}

void check_fit(const Architecture& earlier, const Architecture& later) {
    if (earlier.width > later.width) {
        throw Error(fmt::format("a network of width {} cannot start from one of width {}", later.width,
                                earlier.width));
    }
    if (earlier.king_buckets > later.king_buckets) {
        throw Error(fmt::format("a network of {} king zones cannot start from one of {}", later.king_buckets,
                                earlier.king_buckets));
    }
    if (earlier.has_threats && !later.has_threats)
        throw Error("the network to start from has threat inputs, which cannot be taken away");
    if (earlier.head > later.head)
        throw Error("the network to start from has hidden layers, which cannot be taken away");
}

/// The weights of a larger model, one at a time.
struct Growth {
    const Model& earlier;
    Architecture later;
    std::uint64_t seed;
    Architecture old = earlier.architecture();

    float random(Tensor tensor, int row, int column) const {
        return random_weight(later, seed, tensor, row, column);
    }

    /// A square becomes a product of two copies of its neuron.
    std::optional<int> old_neuron(int neuron) const {
        const int half = later.width / 2;
        const int old_half = old.width / 2;
        if (old.head == Head::pairwise) {
            if (neuron % half >= old_half) return std::nullopt;
            return neuron / half * old_half + neuron % half;
        }
        if (later.head == Head::pairwise) neuron %= half;
        return neuron < old.width ? std::optional{neuron} : std::nullopt;
    }

    float accumulator_weight(Tensor tensor, int row, int neuron) const {
        const std::optional<int> source = old_neuron(neuron);
        if (!source) return random(tensor, row, neuron);
        if (tensor == Tensor::threat_weights && !old.has_threats) return 0;
        if (tensor != Tensor::piece_weights) return earlier.weight(tensor, row, *source);

        constexpr int per_bucket = eval::piece_features_per_bucket;
        const int bucket = eval::nearest_king_bucket(row / per_bucket, old.king_buckets);
        const float weight = earlier.weight(tensor, bucket * per_bucket + row % per_bucket, *source);
        if (old.head == later.head) return weight;
        // Exact copies would learn alike for ever. Opposite nudges hardly change their product.
        const float nudge = random(tensor, row, *source) / 4;
        return neuron < later.width / 2 ? weight + nudge : weight - nudge;
    }

    float l1_weight(int bucket, int place) const {
        const int output = place / eval::l1_group % eval::l1_size;
        const int input = place / (eval::l1_group * eval::l1_size) * eval::l1_group + place % eval::l1_group;
        if (old.head == Head::pairwise)
            return input < old.width ? earlier.weight(Tensor::l1_weights, bucket, place) : 0;
        if (output != eval::l1_size - 1) return random(Tensor::l1_weights, bucket, place);
        // The skip connection does the old output's work.
        const int side = input % 2;
        const int neuron = input / 2;
        if (neuron >= old.width) return 0;
        return earlier.weight(Tensor::output_weights, bucket, side * old.width + neuron) / eval::skip_weight;
    }

    float operator()(Tensor tensor, int row, int column) const {
        if (!is_in_head(tensor)) return accumulator_weight(tensor, row, column);
        if (tensor == Tensor::l1_weights) return l1_weight(row, column);
        if (tensor == Tensor::output_weights && later.head == Head::screlu) {
            const int neuron = column % later.width;
            return neuron < old.width ? earlier.weight(tensor, row, column / later.width * old.width + neuron)
                                      : 0;
        }
        if (old.head == later.head || tensor == Tensor::output_biases)
            return earlier.weight(tensor, row, column);
        const bool reaches_output =
            tensor == Tensor::output_weights || (tensor == Tensor::l1_biases && column == eval::l1_size - 1);
        return reaches_output ? 0 : random(tensor, row, column);
    }
};

}  // namespace

Model random_model(const Architecture& architecture, std::uint64_t seed) {
    return {architecture, [&](Tensor tensor, int row, int column) {
                return random_weight(architecture, seed, tensor, row, column);
            }};
}

Model grown_model(const Model& earlier, const Architecture& architecture, std::uint64_t seed) {
    check_fit(earlier.architecture(), architecture);
    return {architecture, Growth{earlier, architecture, seed}};
}

}  // namespace ivory::train
