#include "train/fit/trainer.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "eval/network_file.hpp"
#include "notation/fen.hpp"
#include "samples.hpp"
#include "support/files.hpp"

namespace ivory::train {
namespace {

constexpr Shape plain{eval::width_unit, 1};
constexpr Shape zoned{eval::width_unit, eval::most_zones};

/// Its neurons fall below, within and above the activation's range, and its buckets and zones differ. Its
/// weights lose nothing when the trainer packs them to 16 bits.
Model lively_model(Shape shape = plain) {
    Random random{3};
    Model model{shape};
    for (Row& row : model.rows()) {
        for (float& weight : row.values)
            weight = static_cast<float>(std::round(1024 * (0.4 * random.fraction() - 0.2)) / 1024);
    }
    return model;
}

constexpr int the_bias = -1;

/// The sum of each squared activation times its output weight, straight from the network's definition.
template <typename Number, typename Hidden, typename Output>
Number weighted_sum(const Position& position, int zones, Number one, Hidden hidden, Output output) {
    Number total = 0;
    for (const int side : {0, 1}) {
        const Colour colour = side == 0 ? position.side_to_move() : ~position.side_to_move();
        const eval::View view{colour, position.king(colour), zones};
        std::vector<int> rows{the_bias};
        for (const Square square : all_squares) {
            if (position[square]) rows.push_back(view.input({position[square], square}));
        }
        for (int neuron = 0; neuron < eval::width_unit; ++neuron) {
            Number sum = 0;
            for (const int row : rows) sum += hidden(row, neuron);
            const Number clipped = std::clamp<Number>(sum, 0, one);
            total += clipped * clipped * output(side, neuron);
        }
    }
    return total;
}

double float_logit(const Model& model, const Position& position) {
    const int bucket = eval::bucket_for(position.men());
    const auto hidden = [&](int row, int neuron) {
        return model.at(row == the_bias ? bias_row : model.shape().input_row(row), neuron);
    };
    const auto output = [&](int side, int neuron) { return model.output_weight(bucket, side, neuron); };
    return weighted_sum(position, model.shape().zones, 1.0, hidden, output) + model.output_bias(bucket);
}

double quantised_logit(const eval::Network& network, const Position& position) {
    const int bucket = eval::bucket_for(position.men());
    const auto hidden = [&](int row, int neuron) {
        return row == the_bias ? network.hidden_biases[neuron]
                               : network.input_weights[row * network.width + neuron];
    };
    const auto output = [&](int side, int neuron) {
        return network.output_weights[(2 * bucket + side) * network.width + neuron];
    };
    const int sum = weighted_sum(position, network.zones, eval::hidden_one, hidden, output);
    return 1.0 * eval::to_units(sum, network.output_biases[bucket]) / eval::units_per_logit;
}

TEST_CASE("each tier's forward pass follows the network's definition") {
    const Model model = lively_model(zoned);
    const std::vector<Position> positions = sample_positions(40);
    const std::vector<Record> records = material_records(positions);
    const auto chunk = std::make_unique<Chunk>(model.width());
    for (std::size_t number = 0; number < records.size(); ++number) {
        const double expected = float_logit(model, positions[number]);
        for (const Tier tier : testing::runnable_tiers()) {
            kernels_for(tier).forward(model, {}, std::span{records}.subspan(number, 1), *chunk);
            CHECK(std::abs(chunk->samples[0].logit - expected) < 1e-4);
        }
    }
}

TEST_CASE("each tier's gradient is within 1% of finite differences") {
    constexpr float nudge = 1.0F / 1024;
    Model model = lively_model(zoned);
    constexpr std::size_t rows_per_slice = zoned.rows_per_slice();
    const std::vector<Record> records = material_records(sample_positions(40));
    const auto chunk = std::make_unique<Chunk>(model.width());
    const std::size_t last_row = model.rows().size() - 1;
    const std::array<std::pair<std::size_t, std::size_t>, 5> kinds_of_row{
        {{common_rows, rows_per_slice},
         {rows_per_slice + bias_row, rows_per_slice + bias_row + 1},
         {output_row(0, 0), output_row(shared_bucket, 0)},
         {output_row(shared_bucket, 0), common_rows},
         {last_row, last_row + 1}}};

    for (const Tier tier : testing::runnable_tiers()) {
        const Kernels kernels = kernels_for(tier);
        const auto loss = [&] { return kernels.forward(model, {}, records, *chunk); };
        Model gradient{model.shape()};
        loss();
        kernels.backward(model, *chunk, gradient);

        Random random{5};
        for (const auto& [first, end] : kinds_of_row) {
            double squared_errors = 0;
            double squared_slopes = 0;
            for (int lane = 0; lane < slice_width; ++lane) {
                const std::size_t row = first + random.below(end - first);
                float& weight = model.rows()[row].values[lane];
                const float original = std::exchange(weight, weight + nudge);
                const double above = loss();
                weight = original - nudge;
                const double slope = (above - loss()) / (2 * nudge);
                weight = original;
                squared_errors += std::pow(slope - gradient.rows()[row].values[lane], 2);
                squared_slopes += slope * slope;
            }

            CHECK(std::sqrt(squared_errors) < 0.01 * std::sqrt(squared_slopes));
        }
    }
}

TEST_CASE("AdamW's first step moves a weight by the rate, after its decay") {
    const std::vector<Record> records = material_records(sample_positions(40));
    for (const Tier tier : testing::runnable_tiers()) {
        Parameters parameters{lively_model()};
        const Model before = parameters.weights;
        Trainer{tier, plain, 1, {}}.learn(parameters, records, 1, 0.01, {0.5, 0});
        const int bucket = eval::bucket_for(32);
        const double moved = parameters.weights.output_bias(bucket) - 0.995 * before.output_bias(bucket);
        CHECK(std::abs(std::abs(moved) - 0.01) < 1e-5);
        // No pawn stands on a1, so this weight only decays.
        CHECK(std::abs(parameters.weights.at(0, 0) - 0.995 * before.at(0, 0)) < 1e-6);
    }
}

TEST_CASE("threads share a batch without changing the result") {
    const std::vector<Record> records = material_records(sample_positions(2 * Chunk::capacity + 77));
    const auto loss_after_a_step = [&](int threads) {
        Parameters parameters{lively_model(zoned)};
        Trainer trainer{best_tier(), zoned, threads, {}};
        const double before = trainer.learn(parameters, records, 1, 0.001, {0, 0});
        const double after = trainer.mean_loss(parameters.weights, records);
        CHECK(after < before);
        return after;
    };
    CHECK(std::abs(loss_after_a_step(1) - loss_after_a_step(3)) < 1e-6);
}

TEST_CASE("a trained network, quantised, is within 0.03 logits on average and 0.15 at worst") {
    std::vector<Position> positions = sample_positions(256);
    const std::vector<Record> records = material_records(positions);
    Parameters parameters{Model::random(zoned, 1)};
    Trainer trainer{best_tier(), zoned, 1, {}};
    for (int step = 1; step <= 40; ++step) trainer.learn(parameters, records, step, 0.003, {});
    const testing::ScratchFolder folder;
    testing::write_file(folder / "net", parameters.weights.to_network_file());
    const eval::LoadedNetwork loaded{folder / "net"};

    positions.resize(80);
    double errors = 0;
    double sizes = 0;
    for (const Position& position : positions) {
        const double exact = float_logit(parameters.weights, position);
        const double error = std::abs(exact - quantised_logit(loaded.network(), position));
        CHECK(error < 0.15);
        errors += error / 80;
        sizes += std::abs(exact) / 80;
    }
    CHECK(errors < 0.03);
    CHECK(sizes > 0.5);
}

TEST_CASE("output weights are clipped to what can be quantised") {
    Model model{plain};
    model.at(output_row(shared_bucket, 1), 70) = 1.5F;
    model.at(output_row(2, 1), 70) = 1.5F;
    model.clip_output_weights();
    CHECK(model.output_weight(2, 1, 70) == largest_weight);
    CHECK(model.output_weight(3, 1, 70) == 1.5F);
}

TEST_CASE("a larger model that adopts another gives the same outputs") {
    const std::vector<Record> records = material_records(sample_positions(40));
    const auto loss_of = [&](const Model& model) {
        return Trainer{best_tier(), model.shape(), 1, {}}.mean_loss(model, records);
    };
    for (const int zones : {1, 3}) {
        Model narrow = lively_model({eval::width_unit, zones});
        Model wide = Model::random({2 * narrow.width(), eval::most_zones}, 1);
        wide.adopt(narrow);
        // The zones decide the order in which the two sides are added up.
        CHECK(std::abs(loss_of(wide) - loss_of(narrow)) < 1e-7);
        CHECK_THROWS_WITH(narrow.adopt(wide), "a network of width 128 cannot start from one of width 256");
    }
    CHECK_THROWS_WITH(Model{plain}.adopt(Model{zoned}),
                      "a network of 1 king zones cannot start from one of 6");
}

TEST_CASE("a model made from a network quantises to the same file") {
    const testing::ScratchFolder folder;
    for (const Shape shape : {plain, zoned}) {
        const std::string bytes = lively_model(shape).to_network_file();
        testing::write_file(folder / "net", bytes);
        CHECK((Model::of(eval::LoadedNetwork{folder / "net"}.network()).to_network_file() == bytes));
    }
}

TEST_CASE("a zone learns from the positions of other zones, and twice as fast from its own") {
    // Both kings are at home, in the second zone, and the mover is a queen up.
    const Record record = Record::of(notation::parse_fen("4k3/8/8/8/8/8/8/Q3K3 w - -"), 900, 1);
    const Placement queen{Piece{Colour::white, PieceType::queen}, Square::from_index(0)};
    const int input = views_of(record, 1)[0].input(queen);
    Parameters parameters{Model::random(zoned, 1)};
    const Model before = parameters.weights;
    Trainer{best_tier(), zoned, 1, {}}.learn(parameters, {&record, 1}, 1, 0.01, {0, 0});
    for (int zone = 0; zone < zoned.zones; ++zone) {
        const int row = zoned.input_row(zone * eval::inputs_per_zone + input);
        float largest_step = 0;
        for (int neuron = 0; neuron < zoned.width; ++neuron)
            largest_step =
                std::max(largest_step, std::abs(parameters.weights.at(row, neuron) - before.at(row, neuron)));
        CHECK(std::abs(largest_step - (zone == 1 ? 0.02F : 0.01F)) < 1e-4F);
    }
}

}  // namespace
}  // namespace ivory::train
