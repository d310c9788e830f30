#include "train/fit/trainer.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "notation/fen.hpp"
#include "samples.hpp"
#include "support/networks.hpp"
#include "train/fit/first_weights.hpp"

namespace ivory::train {
namespace {

using eval::Head;
using testing::ladder;

constexpr Architecture plain = ladder.front();
constexpr Architecture six_buckets{eval::width_unit, 6};

/// The shared parts stay zero, so the weights lose nothing when the trainer packs them.
Model lively_model(const Architecture& architecture) {
    Model model{architecture};
    for (const Tensor tensor : eval::all_tensors) {
        const eval::TensorShape shape = shape_of(tensor, architecture);
        for (int row = 0; row < shape.rows; ++row) {
            for (int column = 0; column < shape.columns; ++column)
                model.own_part(tensor, row, column) = testing::lively_weight(tensor, row, column);
        }
    }
    return model;
}

double plain_logit(const Model& model, const Position& position) {
    const int width = model.architecture().width;
    const auto head = [&](Tensor tensor, int column) -> double {
        return model.weight(tensor, eval::output_bucket(position.men()), column);
    };
    const auto active = testing::plain_accumulators(
        model.architecture(), position, 1.0,
        [&](Tensor tensor, int row, int neuron) { return model.weight(tensor, row, neuron); });
    double logit = head(Tensor::output_biases, 0);
    if (model.architecture().head == Head::screlu) {
        for (int input = 0; input < 2 * width; ++input)
            logit += std::pow(active[input / width][input % width], 2) * head(Tensor::output_weights, input);
        return logit;
    }
    std::vector<double> hidden;
    for (int output = 0; output < 16; ++output) {
        double sum = head(Tensor::l1_biases, output);
        for (int input = 0; input < width; ++input) {
            sum += active[input % 2][input / 2] * active[input % 2][width / 2 + input / 2] *
                   head(Tensor::l1_weights, eval::weight_place(input, output, 16, 4));
        }
        hidden.insert(hidden.end(), {std::clamp(sum, 0.0, 1.0), std::min(sum * sum, 1.0)});
        if (output == 15) logit += 2 * sum;
    }
    for (int output = 0; output < 32; ++output) {
        double sum = head(Tensor::l2_biases, output);
        for (int input = 0; input < 32; ++input)
            sum += hidden[input] * head(Tensor::l2_weights, eval::weight_place(input, output, 32, 2));
        logit += std::clamp(sum, 0.0, 1.0) * head(Tensor::output_weights, output);
    }
    return logit;
}

/// One tier's kernels, run on one chunk.
struct Pass {
    Pass(Tier tier, const Model& subject, std::span<const Record> records)
        : kernels(kernels_for(tier)),
          model(subject),
          chunk(model.layout()),
          scratch(model.layout().rows_per_slice()) {
        chunk.records = records;
        kernels.find_features(model, chunk);
    }

    double loss(bool backward = false) {
        for (int slice = 0; slice < model.layout().slices(); ++slice)
            kernels.forward_slice(model, slice, chunk.used_rows, {&chunk, 1}, scratch);
        return kernels.run_head(model, {}, chunk, backward);
    }

    Model gradient() {
        loss(true);
        Model slopes{model.architecture()};
        const Layout& layout = model.layout();
        for (int slice = 0; slice < layout.slices(); ++slice)
            kernels.backward_slice(slice, {&chunk, 1}, slopes.rows().subspan(layout.slice_start(slice)));
        std::ranges::copy(chunk.head_gradient, &slopes.rows()[layout.head_start(0)]);
        return slopes;
    }

    Kernels kernels;
    const Model& model;
    Chunk chunk;
    std::vector<PackedRow> scratch;
};

double loss_of(const Model& model, std::span<const Record> records) {
    Workers workers{1};
    return Trainer{best_tier(), model.architecture(), workers, {}}.mean_loss(model, records);
}

void learn(Parameters& parameters, std::span<const Record> records, int steps, double rate, Decay decay,
           Tier tier = best_tier(), int threads = 1) {
    Workers workers{threads};
    Trainer trainer{tier, parameters.weights.architecture(), workers, {}};
    for (int step = 1; step <= steps; ++step) trainer.learn(parameters, records, step, rate, decay);
}

TEST_CASE("each tier's forward pass follows the network's definition") {
    std::vector<Position> positions = sample_positions(40);
    std::ranges::sort(positions, {}, &Position::men);
    const std::vector<Record> records = material_records(positions);
    for (const Architecture& architecture : ladder) {
        const Model model = lively_model(architecture);
        std::vector<double> expected;
        expected.reserve(positions.size());
        for (const Position& position : positions) expected.push_back(plain_logit(model, position));
        for (const Tier tier : testing::runnable_tiers()) {
            Pass pass{tier, model, records};
            pass.loss();
            for (std::size_t number = 0; number < records.size(); ++number)
                CHECK(std::abs(pass.chunk.logits[number] - expected[number]) < 1e-4);
        }
    }
}

/// The size of the error in some of a tensor's slopes, as a share of the size of those slopes.
double gradient_error(Model& model, Pass& pass, Model& gradient, Tensor tensor, const Position& position) {
    // Layer 2's slopes are so small that a finer nudge would drown in rounding.
    const float nudge = tensor == Tensor::l2_weights ? 1.0F / 256 : 1.0F / 1024;
    std::vector<int> rows;
    for (const auto& [kind, row] :
         testing::active_rows(model.architecture(), position, position.side_to_move())) {
        if (kind == tensor) rows.push_back(row);
    }
    if (is_in_head(tensor)) rows.push_back(eval::output_bucket(position.men()));
    Random random{5};
    double squared_errors = 0;
    double squared_slopes = 0;
    for (int tries = 0; tries < 24; ++tries) {
        const int row = rows[random.below(rows.size())];
        const auto column = static_cast<int>(random.below(shape_of(tensor, model.architecture()).columns));
        float& weight = model.own_part(tensor, row, column);
        const float original = std::exchange(weight, weight + nudge);
        const double above = pass.loss();
        weight = original - nudge;
        const double slope = (above - pass.loss()) / (2 * nudge);
        weight = original;
        squared_errors += std::pow(slope - gradient.own_part(tensor, row, column), 2);
        squared_slopes += slope * slope;
    }
    return std::sqrt(squared_errors / squared_slopes);
}

TEST_CASE("each tier's gradient is within 1% of finite differences") {
    const std::vector<Position> positions{
        notation::parse_fen("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w - -"),
        notation::parse_fen("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/1R3RK1 b - -")};
    const std::vector<Record> records{Record::of(positions[0], 300, 1), Record::of(positions[1], 500, 1)};
    for (const Architecture& architecture : ladder) {
        Model model = lively_model(architecture);
        for (const Tier tier : testing::runnable_tiers()) {
            Pass pass{tier, model, records};
            Model gradient = pass.gradient();
            for (const Tensor tensor : eval::all_tensors) {
                if (shape_of(tensor, architecture).rows == 0) continue;
                INFO(shape_of(tensor, architecture).name, " at width ", architecture.width, " on ",
                     name_of(tier));
                CHECK(gradient_error(model, pass, gradient, tensor, positions[0]) < 0.01);
            }
        }
    }
}

TEST_CASE("AdamW's first step moves a weight by the rate, after its decay") {
    const std::vector<Record> records = material_records(sample_positions(40));
    Model before = lively_model(plain);
    for (const Tier tier : testing::runnable_tiers()) {
        Parameters parameters{before};
        learn(parameters, records, 1, 0.01, {0.5, 0}, tier);
        const auto bias = [](Model& model) {
            return model.own_part(Tensor::output_biases, eval::output_bucket(32), 0);
        };
        CHECK(std::abs(std::abs(bias(parameters.weights) - 0.995 * bias(before)) - 0.01) < 1e-5);
        // No pawn stands on a1, so this weight rests.
        CHECK(parameters.weights.weight(Tensor::piece_weights, 0, 0) ==
              before.weight(Tensor::piece_weights, 0, 0));
    }
}

TEST_CASE("threads share a batch without changing the result") {
    const std::vector<Record> records = material_records(sample_positions(Chunk::capacity + 77));
    const Model before = lively_model({eval::width_unit, 2, false, Head::pairwise});
    Parameters alone{before};
    Parameters together{before};
    learn(alone, records, 2, 0.001, {0, 0});
    learn(together, records, 2, 0.001, {0, 0}, best_tier(), 3);
    CHECK(loss_of(alone.weights, records) < loss_of(before, records));
    CHECK((alone.weights == together.weights));
}

TEST_CASE("a trained network, quantised, is within 0.03 logits on average and 0.15 at worst") {
    const std::vector<Position> positions = sample_positions(256);
    const std::vector<Record> records = material_records(positions);
    for (const Architecture architecture :
         {six_buckets, Architecture{eval::width_unit, 1, true, Head::pairwise}}) {
        Parameters parameters{random_model(architecture, 1)};
        learn(parameters, records, 40, 0.003, {});
        const std::string file = parameters.weights.to_network_file();
        const eval::LoadedNetwork loaded{std::span{file}};

        double errors = 0;
        double sizes = 0;
        for (const Position& position : std::span{positions}.first(40)) {
            const double exact = plain_logit(parameters.weights, position);
            const double error = std::abs(
                exact - 1.0 * testing::plain_evaluation(loaded.network(), position) / eval::units_per_logit);
            CHECK(error < 0.15);
            errors += error / 40;
            sizes += std::abs(exact) / 40;
        }
        CHECK(errors < 0.03);
        CHECK(sizes > 0.5);
    }
}

TEST_CASE("a weight whose parts add up to more than its limit is the same in training as in the file") {
    const std::vector<Position> positions = sample_positions(40);
    Model model = lively_model(six_buckets);
    for (int neuron = 0; neuron < six_buckets.width; ++neuron) {
        // The opponent's king and the side's own pull a neuron far apart, so it is in range only if one is
        // clipped.
        for (int row = 0; row < six_buckets.piece_features(); ++row) {
            const int kind = row % eval::piece_features_per_bucket / 64;
            if (kind < 10) continue;
            model.own_part(Tensor::piece_weights, row, neuron) = kind == 10 ? 1.5F : -0.75F;
            *model.shared_part(Tensor::piece_weights, row, neuron) = kind == 10 ? 1.5F : -0.75F;
        }
    }
    const std::string file = model.to_network_file();
    const Model exported{eval::LoadedNetwork{std::span{file}}.network()};
    CHECK(exported.weight(Tensor::piece_weights, 10 * 64, 0) == doctest::Approx(506.0 / 255));
    const std::vector<Record> records = material_records(positions);
    CHECK(loss_of(model, records) == doctest::Approx(loss_of(exported, records)).scale(0).epsilon(0.05));
}

TEST_CASE("a larger model that grows from another gives the same outputs") {
    const std::vector<Record> records = material_records(sample_positions(40));
    for (const Head head : {Head::screlu, Head::pairwise}) {
        const Model small = lively_model({eval::width_unit, 3, false, head});
        const Model large = grown_model(small, {2 * eval::width_unit, 8, true, head}, 1);
        CHECK(std::abs(loss_of(large, records) - loss_of(small, records)) < 1e-6);
        CHECK_THROWS_WITH(grown_model(large, small.architecture(), 1),
                          "a network of width 128 cannot start from one of width 256");
    }
    const Model squares = lively_model(plain);
    const Model products = grown_model(squares, {2 * plain.width, 1, false, Head::pairwise}, 1);
    CHECK(loss_of(products, records) == doctest::Approx(loss_of(squares, records)).scale(0).epsilon(0.05));

    CHECK_THROWS_WITH(grown_model(Model{six_buckets}, plain, 1),
                      "a network of 1 king zones cannot start from one of 6");
    CHECK_THROWS_WITH(grown_model(Model{{128, 1, true}}, plain, 1), doctest::Contains("has threat inputs"));
    CHECK_THROWS_WITH(grown_model(Model{{128, 1, false, Head::pairwise}}, plain, 1),
                      doctest::Contains("has hidden layers"));
}

TEST_CASE("a model made from a network quantises to the same file") {
    for (const Architecture architecture :
         {six_buckets, Architecture{eval::width_unit, 1, true, Head::pairwise}}) {
        const std::string file = testing::lively_network_file(architecture);
        CHECK((Model{eval::LoadedNetwork{std::span{file}}.network()}.to_network_file() == file));
    }
}

TEST_CASE("a king bucket learns from the positions of other buckets, and twice as fast from its own") {
    // Both kings are at home, in the second bucket, and the mover is a queen up.
    const Position position = notation::parse_fen("4k3/8/8/8/8/8/8/Q3K3 w - -");
    const Record record = Record::of(position, 900, 1);
    const Placement queen{Piece{Colour::white, PieceType::queen}, Square::from_index(0)};
    const int feature = eval::Perspective{Colour::white, position.king(Colour::white), 1}.piece_row(
        eval::piece_feature(queen));
    Parameters parameters{random_model(six_buckets, 1)};
    const Model before = parameters.weights;
    learn(parameters, {&record, 1}, 1, 0.01, {0, 0});
    for (int bucket = 0; bucket < six_buckets.king_buckets; ++bucket) {
        const int row = bucket * eval::piece_features_per_bucket + feature;
        float largest_step = 0;
        for (int neuron = 0; neuron < six_buckets.width; ++neuron) {
            largest_step = std::max(largest_step,
                                    std::abs(parameters.weights.weight(Tensor::piece_weights, row, neuron) -
                                             before.weight(Tensor::piece_weights, row, neuron)));
        }
        CHECK(std::abs(largest_step - (bucket == 1 ? 0.02F : 0.01F)) < 1e-4F);
    }
}

}  // namespace
}  // namespace ivory::train
