#include "train/human/learner.hpp"

#include "human/forward.hpp"
#include "platform/random.hpp"

// The backward pass shares the forward pass's namespace, since the network's trainer has rows and vectors
// too.
namespace ivory::human::IVORY_TIER {
namespace {

using train::Agreement, train::Choice, train::Learner;

/// The gradient passes a ReLU only where its output was positive.
void pass_relu(float* gradient, const float* outputs, int count) {
    for (int at = 0; at < count; at += lanes)
        simd::store(gradient + at, load(outputs + at) > 0 ? load(gradient + at) : Floats{});
}

/// The backward pass of a dense layer whose inputs come from a ReLU.
template <Layer layer>
class DenseBackward {
public:
    Rows<layer.inputs> input_gradient;

    void set_weights(const float* weights) {
        transposed_.reserve(layer.outputs);
        for (int input = 0; input < layer.inputs; ++input) {
            for (int output = 0; output < layer.outputs; ++output)
                transposed_[output][input] = weights[layer.row(input) + output];
        }
    }

    void run(float* gradient, const Rows<layer.inputs>& inputs, const Rows<layer.outputs>& output_gradient,
             int count) {
        for (int row = 0; row < count; ++row)
            add_scaled<layer.outputs>(gradient + layer.biases(), output_gradient[row], 1);
        multiply_add<layer.outputs>(gradient + layer.start, {inputs[0], 1, layer.inputs}, output_gradient[0],
                                    layer.inputs, count);
        input_gradient.reserve(count);
        std::fill_n(input_gradient[0], count * layer.inputs, 0);
        multiply_add<layer.inputs>(input_gradient[0], {output_gradient[0], layer.outputs}, transposed_[0],
                                   count, layer.outputs);
        pass_relu(input_gradient[0], inputs[0], count * layer.inputs);
    }

private:
    Rows<layer.inputs> transposed_;
};

template <int width>
void add_to_rows(float* table, std::span<const Row> rows, const float* gradient) {
    constexpr int parts = 4;
    for (int at = 0; at < width; at += parts * lanes) {
        std::array<Floats, parts> slopes;
        unrolled<parts>([&](int part) { slopes[part] = load(gradient + at + part * lanes); });
        for (const Row row : rows) {
            float* const target = table + row * width + at;
            unrolled<parts>([&](int part) {
                simd::store(target + part * lanes, load(target + part * lanes) + slopes[part]);
            });
        }
    }
}

class TierLearner final : public Learner {
public:
    explicit TierLearner(Weights& weights) : weights_(weights.data()) {}

    void learn(std::span<const Choice* const> batch, float rate, Agreement& agreement) override {
        context_backward_.set_weights(weights_);
        first_backward_.set_weights(weights_);
        second_backward_.set_weights(weights_);
        const int count = padded(batch.size());
        for (std::size_t place = 0; place < batch.size(); ++place)
            contexts_.set(place, weights_, batch[place]->inputs, batch[place]->conditions);
        contexts_.run(weights_, batch.size());
        modulation_gradient_.reserve(count);
        std::fill_n(modulation_gradient_[0], count * context_layer.outputs, 0);

        for (std::size_t place = 0; place < batch.size(); ++place) {
            moves_.set(weights_, batch[place]->inputs);
            moves_.run(weights_, contexts_.modulations[place]);
            agreement.add(moves_.chances, batch[place]->played);
            choose_moves(batch[place]->played);
            if (chosen_.empty()) continue;
            back_through_dense_layers();
            back_through_moves(batch[place]->inputs, contexts_.modulations[place],
                               modulation_gradient_[place]);
        }

        context_backward_.run(gradient_.data(), contexts_.contexts, modulation_gradient_, count);
        for (std::size_t place = 0; place < batch.size(); ++place) {
            const float* const slopes = context_backward_.input_gradient[place];
            add_to_rows<context_width>(&gradient_[position_layer.start], batch[place]->inputs.of_position(),
                                       slopes);
            for (const auto [row, weight] : rows_of(batch[place]->conditions))
                add_scaled<context_width>(&gradient_[position_layer.row(row)], slopes, weight);
        }
        step<position_layer>(rate);
        step<move_layer>(rate);
        // A dense weight acts on every move, and needs smaller steps than a row that few moves select.
        constexpr float dense_share = 0.3F;
        step<context_layer>(dense_share * rate);
        step<first_layer>(dense_share * rate);
        step<second_layer>(dense_share * rate);
        step<logit_layer>(dense_share * rate);
    }

private:
    struct ChosenMove {
        std::size_t move;
        float slope;  ///< Of the loss, by its logit.
    };

    /// Most moves are so unlikely that they teach little. A sample stands for them, with more weight. The
    /// activations of the chosen moves are closed up.
    void choose_moves(std::size_t played) {
        constexpr float least_slope = 0.02F;
        chosen_.clear();
        for (std::size_t move = 0; move < moves_.chances.size(); ++move) {
            float slope = moves_.chances[move] - (move == played ? 1.0F : 0.0F);
            if (std::abs(slope) < least_slope) {
                if (random_.fraction() * least_slope >= std::abs(slope)) continue;
                slope = std::copysign(least_slope, slope);
            }
            moves_.modulated.copy(move, chosen_.size());
            moves_.first.copy(move, chosen_.size());
            moves_.second.copy(move, chosen_.size());
            chosen_.push_back({move, slope});
        }
    }

    void back_through_dense_layers() {
        constexpr int width = second_layer.outputs;
        const int count = padded(chosen_.size());
        second_gradient_.reserve(count);
        std::fill_n(second_gradient_[0], count * width, 0);
        for (std::size_t place = 0; place < chosen_.size(); ++place) {
            add_scaled<width>(&gradient_[logit_layer.start], moves_.second[place], chosen_[place].slope);
            add_scaled<width>(second_gradient_[place], weights_ + logit_layer.start, chosen_[place].slope);
        }
        pass_relu(second_gradient_[0], moves_.second[0], count * width);
        second_backward_.run(gradient_.data(), moves_.first, second_gradient_, count);
        first_backward_.run(gradient_.data(), moves_.modulated, second_backward_.input_gradient, count);
    }

    void back_through_moves(const Inputs& inputs, const float* modulation, float* modulation_gradient) {
        for (std::size_t place = 0; place < chosen_.size(); ++place) {
            const std::size_t move = chosen_[place].move;
            float* const slopes = first_backward_.input_gradient[place];
            add_scaled<move_width>(modulation_gradient + move_width, slopes, 1);
            for (int at = 0; at < move_width; at += lanes) {
                const Floats slope = load(slopes + at);
                simd::store(modulation_gradient + at,
                            load(modulation_gradient + at) + slope * load(moves_.sums[move] + at));
                simd::store(slopes + at, slope * (1 + load(modulation + at)));
            }
            add_to_rows<move_width>(&gradient_[move_layer.start], inputs.of_move(move), slopes);
        }
    }

    /// Adam with weight decay. A row that the batch did not select rests, moments and all.
    template <Layer layer>
    void step(float rate) {
        constexpr float momentum_decay = 0.9F;
        constexpr float variance_decay = 0.997F;
        constexpr float weight_decay = 0.03F;
        constexpr float epsilon = 1e-4F;
        // It keeps the moments of an idle weight from becoming subnormal, which is very slow.
        constexpr float tiny = 1e-12F;
        for (int start = layer.start; start < layer.end(); start += layer.outputs) {
            float* __restrict const gradient = &gradient_[start];
            const auto bytes = std::as_bytes(std::span<const float>(gradient, layer.outputs));
            if (std::memcmp(bytes.data(), zeros_.data(), bytes.size()) == 0) continue;
            float* __restrict const weights = weights_ + start;
            float* __restrict const momentum = &momentum_[start];
            float* __restrict const variance = &variance_[start];
            for (int at = 0; at < layer.outputs; ++at) {
                const float slope = gradient[at] + tiny;
                momentum[at] = slope + momentum_decay * (momentum[at] - slope);
                variance[at] = slope * slope + variance_decay * (variance[at] - slope * slope);
                weights[at] -=
                    rate * (momentum[at] / (std::sqrt(variance[at]) + epsilon) + weight_decay * weights[at]);
                gradient[at] = 0;
            }
        }
    }

    float* weights_;
    Weights gradient_ = Weights(weight_count, 0);
    Weights momentum_ = Weights(weight_count, 0);
    Weights variance_ = Weights(weight_count, 0);
    std::array<std::byte, context_layer.outputs * sizeof(float)> zeros_{};
    Random random_{1};
    std::vector<ChosenMove> chosen_;
    ContextPass contexts_;
    MovePass moves_;
    Rows<context_layer.outputs> modulation_gradient_;
    Rows<second_layer.outputs> second_gradient_;
    DenseBackward<context_layer> context_backward_;
    DenseBackward<first_layer> first_backward_;
    DenseBackward<second_layer> second_backward_;
};

}  // namespace
}  // namespace ivory::human::IVORY_TIER

namespace ivory::train::IVORY_TIER {

std::unique_ptr<Learner> make_learner(human::Weights& weights) {
    return std::make_unique<human::IVORY_TIER::TierLearner>(weights);
}

}  // namespace ivory::train::IVORY_TIER
