// Both passes are sums of rows, held in registers: forward, the weights of a view's inputs; backward, the
// gradients of an input's views. They take one slice at a time, so that the rows come from the cache.

#include "train/fit/kernels.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "train/fit/packed_rows.hpp"

namespace ivory::train::IVORY_TIER {
namespace {

/// A loop over the runs prefetches the row of the one this far ahead.
constexpr std::size_t runs_ahead = 8;

void prefetch_ahead(const Chunk& chunk, std::size_t run, const Row* rows) {
    const Row& row = rows[chunk.runs[std::min(run + runs_ahead, chunk.runs.size() - 1)].input];
    for (int lane = 0; lane < slice_width; lane += 16) __builtin_prefetch(&row.values[lane]);
}

Vector output_weights(const Row* slice, int bucket, int side, std::size_t part) {
    return vectors(slice[output_row(bucket, side)])[part] +
           vectors(slice[output_row(shared_bucket, side)])[part];
}

void group_views_by_input(Chunk& chunk) {
    std::array<std::array<std::uint32_t, eval::inputs_per_zone>, eval::most_zones> places{};
    for (const Chunk::View& view : std::span{chunk.views}.first(2 * chunk.size)) {
        for (const std::uint16_t input : view.inputs()) ++places[view.zone][input];
    }
    chunk.runs.clear();
    Chunk::Run run{};
    for (auto& of_zone : places) {
        for (std::uint32_t& place : of_zone) {
            const std::uint32_t count = std::exchange(place, run.end);
            run.end += count;
            if (count != 0) chunk.runs.push_back(run);
            ++run.input;
        }
    }
    for (std::size_t number = 0; number < 2 * chunk.size; ++number) {
        const Chunk::View& view = chunk.views[number];
        for (const std::uint16_t input : view.inputs())
            chunk.views_by_input[places[view.zone][input]++] = static_cast<std::uint16_t>(number);
    }
}

void take_in(std::span<const Record> records, int zones, Chunk& chunk) {
    const auto group_of = [](eval::View view, int men) { return view.zone() * Chunk::most_men + men - 1; };
    std::array<std::size_t, eval::most_zones * Chunk::most_men + 1> places{};
    for (const Record& record : records) {
        for (const eval::View view : views_of(record, zones)) ++places[group_of(view, record.men()) + 1];
    }
    std::partial_sum(places.begin(), places.end(), places.begin());

    chunk.size = records.size();
    for (std::size_t number = 0; number < chunk.size; ++number) {
        const Record& record = records[number];
        const int men = record.men();
        chunk.samples[number] = {{}, record, men, 0};
        std::uint8_t side = 0;
        for (const eval::View view : views_of(record, zones)) {
            Chunk::View& entry = chunk.views[places[group_of(view, men)]++];
            entry = {{},
                     static_cast<std::uint16_t>(number),
                     static_cast<std::uint8_t>(view.zone()),
                     static_cast<std::uint8_t>(men),
                     side++};
            std::uint16_t* slot = entry.input_slots.data();
            record.for_each_man(
                [&](Placement man) { *slot++ = static_cast<std::uint16_t>(view.input_in_zone(man)); });
        }
    }
    group_views_by_input(chunk);
}

PackedRow packed_weights(const Row& weights) {
    PackedRow packed;
    unrolled<pairs_per_row>(
        [&](std::size_t pair) { pairs(packed)[pair] = pack_weights(pair_of(weights, pair)); });
    return packed;
}

/// Packs the zone's rows that the chunk uses, from `run` on, and returns the first run of a later zone.
std::size_t pack_zone(const Row* inputs, int zone, std::size_t run, Chunk& chunk) {
    const auto first_input = static_cast<std::uint32_t>(zone * eval::inputs_per_zone);
    for (; run < chunk.runs.size() && chunk.runs[run].input < first_input + eval::inputs_per_zone; ++run) {
        prefetch_ahead(chunk, run, inputs);
        chunk.weights[chunk.runs[run].input - first_input] = packed_weights(inputs[chunk.runs[run].input]);
    }
    return run;
}

void forward_slice(const Row* slice, const Row* inputs, Chunk& chunk, PackedRow* hidden) {
    const PackedRow biases = packed_weights(slice[bias_row]);
    const PackedRow* const weights = chunk.weights.data();
    std::size_t run = 0;
    for (const Chunk::View& view : std::span{chunk.views}.first(2 * chunk.size)) {
        run = pack_zone(inputs, view.zone, run, chunk);
        simd::Uint16s sums[pairs_per_row];
        unrolled<pairs_per_row>([&](std::size_t pair) { sums[pair] = simd::Uint16s(pairs(biases)[pair]); });
        for (const std::uint16_t input : view.inputs()) {
            unrolled<pairs_per_row>(
                [&](std::size_t pair) { sums[pair] += simd::Uint16s(pairs(weights[input])[pair]); });
        }

        const int bucket = eval::bucket_for(view.men);
        Vector output{};
        unrolled<pairs_per_row>([&](std::size_t pair) {
            const auto clipped = Packed(simd::clamp(simd::Int16s(sums[pair]), 0, packed_one));
            pairs(*hidden)[pair] = clipped;
            const auto [low, high] = unpack_activations(clipped);
            output += low * low * output_weights(slice, bucket, view.side, 2 * pair) +
                      high * high * output_weights(slice, bucket, view.side, 2 * pair + 1);
        });
        *reinterpret_cast<Vector*>(chunk.samples[view.sample].partial_sums.data()) += output;
        ++hidden;
    }
}

PackedRow* hidden_of_slice(Chunk& chunk, std::size_t slice) {
    return &chunk.hidden[slice * 2 * Chunk::capacity];
}

double forward(const Model& model, const Objective& objective, std::span<const Record> records,
               Chunk& chunk) {
    take_in(records, model.shape().zones, chunk);
    for (int slice = 0; slice < model.slice_count(); ++slice) {
        forward_slice(model.slice(slice), model.slice(slice) + model.shape().input_row(0), chunk,
                      hidden_of_slice(chunk, slice));
    }
    double total = 0;
    for (std::size_t number = 0; number < chunk.size; ++number) {
        Chunk::Sample& sample = chunk.samples[number];
        const float bias = model.output_bias(eval::bucket_for(sample.men));
        sample.logit = std::reduce(sample.partial_sums.begin(), sample.partial_sums.begin() + lanes, bias);
        const Objective::Loss loss = objective.of(sample.logit, sample.record);
        chunk.slopes[number] = loss.slope;
        total += loss.value;
    }
    return total;
}

void backward_output_layer(const Row* slice, const Chunk& chunk, PackedRow* hidden, Row* gradient) {
    for (const Chunk::View& view : std::span{chunk.views}.first(2 * chunk.size)) {
        const float slope = chunk.slopes[view.sample];
        const int bucket = eval::bucket_for(view.men);
        const int side = view.side;
        const auto gradient_of_sum = [&](Vector clipped, std::size_t part) {
            const Vector scaled = slope * clipped;
            vectors(gradient[output_row(bucket, side)])[part] += scaled * clipped;
            vectors(gradient[output_row(shared_bucket, side)])[part] += scaled * clipped;
            const Vector of_sum =
                clipped < 1 ? 2 * scaled * output_weights(slice, bucket, side, part) : Vector{};
            vectors(gradient[bias_row])[part] += of_sum;
            return of_sum;
        };
        unrolled<pairs_per_row>([&](std::size_t pair) {
            const auto [low, high] = unpack_activations(pairs(*hidden)[pair]);
            pairs(*hidden)[pair] =
                pack_gradients({gradient_of_sum(low, 2 * pair), gradient_of_sum(high, 2 * pair + 1)});
        });
        ++hidden;
    }
}

void backward_input_layer(const Chunk& chunk, const PackedRow* hidden, Row* gradient) {
    std::size_t place = 0;
    for (std::size_t number = 0; number < chunk.runs.size(); ++number) {
        prefetch_ahead(chunk, number, gradient);
        const Chunk::Run run = chunk.runs[number];
        Vector sums[vectors_per_row]{};
        for (; place < run.end; ++place) {
            unrolled<pairs_per_row>([&](std::size_t pair) {
                const auto [low, high] = unpack_gradients(pairs(hidden[chunk.views_by_input[place]])[pair]);
                sums[2 * pair] += low;
                sums[2 * pair + 1] += high;
            });
        }
        unrolled<vectors_per_row>(
            [&](std::size_t part) { vectors(gradient[run.input])[part] += sums[part]; });
    }
}

void backward(const Model& model, Chunk& chunk, Model& gradient) {
    for (std::size_t number = 0; number < chunk.size; ++number)
        gradient.output_bias(eval::bucket_for(chunk.samples[number].men)) += chunk.slopes[number];
    // The last slice of the forward pass is the likeliest to be in the cache still.
    for (int slice = model.slice_count() - 1; slice >= 0; --slice) {
        backward_output_layer(model.slice(slice), chunk, hidden_of_slice(chunk, slice),
                              gradient.slice(slice));
        backward_input_layer(chunk, hidden_of_slice(chunk, slice),
                             gradient.slice(slice) + model.shape().input_row(0));
    }
}

/// The moments of an idle weight decay into subnormal numbers, which are very slow.
float flushed(float moment) { return std::abs(moment) < 1e-30F ? 0 : moment; }

void update_row(Row& __restrict weights, Row& __restrict momentum, Row& __restrict variance,
                const Row& gradient, AdamStep step) {
    for (int lane = 0; lane < slice_width; ++lane) {
        const float slope = step.gradient_scale * gradient.values[lane];
        const float mean = slope + AdamStep::momentum_decay * (momentum.values[lane] - slope);
        const float square =
            slope * slope + AdamStep::variance_decay * (variance.values[lane] - slope * slope);
        const float moved = step.shrinkage * weights.values[lane] -
                            step.rate * mean / (std::sqrt(square) + AdamStep::epsilon);
        weights.values[lane] = moved > largest_weight    ? largest_weight
                               : moved < -largest_weight ? -largest_weight
                                                         : moved;
        momentum.values[lane] = flushed(mean);
        variance.values[lane] = flushed(square);
    }
}

/// One thread's share of a step of the optimiser.
struct Update {
    Parameters& parameters;
    std::span<Model> gradients;
    AdamStep adam;

    Row& weights(std::size_t row) const { return parameters.weights.rows()[row]; }

    Row take_gradient(std::size_t row) const {
        Row sum;
        for (Model& gradient : gradients) {
            unrolled<vectors_per_row>([&](std::size_t part) {
                vectors(sum)[part] += std::exchange(vectors(gradient.rows()[row])[part], Vector{});
            });
        }
        return sum;
    }

    void step(std::size_t row, const Row& gradient, const AdamStep& how) const {
        update_row(weights(row), parameters.momentum.rows()[row], parameters.variance.rows()[row], gradient,
                   how);
    }

    /// A zone's weight is stored as the sum of the shared one and its own part. Each learns separately.
    void step_zones(std::size_t shared_row, int zones) const {
        const auto row_of = [&](std::size_t zone) {
            return shared_row + common_rows + zone * eval::inputs_per_zone;
        };
        const Row& shared = weights(shared_row);
        const AdamStep own{adam.gradient_scale, adam.rate, adam.zone_shrinkage, 0};
        Row total;
        for (int zone = 0; zone < zones; ++zone) {
            const Row gradient = take_gradient(row_of(zone));
            unrolled<vectors_per_row>([&](std::size_t part) {
                vectors(total)[part] += vectors(gradient)[part];
                vectors(weights(row_of(zone)))[part] -= vectors(shared)[part];
            });
            step(row_of(zone), gradient, own);
        }
        step(shared_row, total, adam);
        for (int zone = 0; zone < zones; ++zone)
            unrolled<vectors_per_row>(
                [&](std::size_t part) { vectors(weights(row_of(zone)))[part] += vectors(shared)[part]; });
    }
};

void update(Parameters& parameters, std::span<Model> gradients, const AdamStep& step, int part, int parts) {
    const Update update{parameters, gradients, step};
    const Shape shape = parameters.weights.shape();
    const int rows = shape.slice_count() * common_rows + 1;
    for (int number = rows * part / parts; number < rows * (part + 1) / parts; ++number) {
        const int row = number / common_rows * shape.rows_per_slice() + number % common_rows;
        if (shape.zones > 1 && number % common_rows < bias_row && number + 1 < rows) {
            update.step_zones(row, shape.zones);
        } else {
            update.step(row, update.take_gradient(row), step);
        }
    }
}

}  // namespace

Kernels kernels() { return {forward, backward, update}; }

}  // namespace ivory::train::IVORY_TIER
