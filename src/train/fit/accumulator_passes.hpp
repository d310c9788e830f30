#pragma once

// Both passes are sums of rows, held in registers: forward, the weights of an accumulator's features;
// backward, the gradients of a feature's accumulators. They take one slice at a time, so the rows come from
// the cache.

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "eval/threats.hpp"
#include "train/fit/packed_rows.hpp"

namespace ivory::train::IVORY_TIER {

inline void list_rows_by_accumulator(const Model& model, Chunk& chunk) {
    const Architecture& architecture = model.architecture();
    const int first_threat_row = model.layout().first_threat_row();
    auto& [numbers, starts] = chunk.rows_by_accumulator;
    starts.assign(1, 0);
    eval::ThreatChange from_empty_board;
    for (const Record& record : chunk.records) {
        const std::array kings{Square::from_index(record.king),
                               Square::from_index(record.opponent_king ^ 56)};
        Board board;
        eval::FeatureList<32> pieces;
        record.for_each_man([&](Placement man) {
            board[man.square] = man.piece;
            pieces.push_back(eval::piece_feature(man));
        });
        if (architecture.has_threats)
            eval::Threats{board, kings}.find_change(board, {}, {}, from_empty_board);
        const std::span threats = from_empty_board.added();

        const std::size_t count = 1 + pieces.size() + threats.size();
        numbers.resize(std::max(numbers.size(), starts.back() + 2 * count + Lists::padding));
        for (const Colour side : both_colours) {
            const eval::Perspective perspective{side, kings[index(side)], architecture.king_buckets};
            std::uint16_t* next = &numbers[starts.back()];
            *next++ = static_cast<std::uint16_t>(model.layout().bias_row());
            for (const int feature : pieces)
                *next++ = static_cast<std::uint16_t>(perspective.piece_row(feature));
            for (const int feature : threats)
                *next++ = static_cast<std::uint16_t>(first_threat_row + perspective.threat_row(feature));
            starts.push_back(static_cast<std::uint32_t>(starts.back() + count));
        }
    }
}

/// A counting sort.
inline void list_accumulators_by_row(const Layout& layout, Chunk& chunk) {
    const Lists& by_accumulator = chunk.rows_by_accumulator;
    std::vector<std::uint32_t> places(layout.bias_row() + 1);
    for (const int row : std::span{by_accumulator.numbers}.first(by_accumulator.starts.back())) ++places[row];

    auto& [numbers, starts] = chunk.accumulators_by_row;
    starts.assign(1, 0);
    chunk.used_rows.clear();
    for (std::size_t row = 0; row < places.size(); ++row) {
        if (places[row] == 0) continue;
        chunk.used_rows.push_back(static_cast<std::uint16_t>(row));
        const std::uint32_t count = std::exchange(places[row], starts.back());
        starts.push_back(starts.back() + count);
    }
    numbers.resize(by_accumulator.numbers.size());
    for (std::size_t accumulator = 0; accumulator < by_accumulator.size(); ++accumulator) {
        for (const int row : by_accumulator[accumulator])
            numbers[places[row]++] = static_cast<std::uint16_t>(accumulator);
    }
}

inline void find_features(const Model& model, Chunk& chunk) {
    list_rows_by_accumulator(model, chunk);
    list_accumulators_by_row(model.layout(), chunk);
}

/// Each as Model::weight() gives it.
inline void pack_slice(const Model& model, int slice, std::span<const std::uint16_t> used_rows,
                       std::span<PackedRow> packed) {
    const Layout& layout = model.layout();
    const Row* const rows = &model.rows()[layout.slice_start(slice)];
    for (std::size_t place = 0; place < used_rows.size(); ++place) {
        prefetch_row(rows[row_ahead(used_rows, place)]);
        const int row = used_rows[place];
        const std::optional<int> shared_row = layout.shared_row(row);
        const Row& shared = shared_row ? rows[*shared_row] : zero_row;
        const float limit = shape_of(layout.tensor_of(row), model.architecture()).float_limit();
        const auto weights = [&](std::size_t part) {
            return clamped(vectors(rows[row])[part] + vectors(shared)[part], -limit, limit);
        };
        unrolled<pairs_per_row>([&](std::size_t pair) {
            pairs(packed[row])[pair] = pack_weights({weights(2 * pair), weights(2 * pair + 1)});
        });
    }
}

using RowSum = std::array<simd::Uint16s, pairs_per_row>;

/// For rows of whole numbers. The prefetches run on into the next list.
[[gnu::always_inline]] inline RowSum sum_of_listed(std::span<const std::uint16_t> list,
                                                   const PackedRow* rows) {
    RowSum sums{};
#pragma GCC unroll 2
    for (const std::uint16_t& number : list) {
        const PackedRow& ahead = rows[(&number)[Lists::padding]];
        prefetch(&ahead.front());
        prefetch(&ahead.back());
        unrolled<pairs_per_row>(
            [&](std::size_t pair) { sums[pair] += simd::Uint16s(pairs(rows[number])[pair]); });
    }
    return sums;
}

inline void forward_slice(const Model& model, int slice, std::span<const std::uint16_t> used_rows,
                          std::span<Chunk> chunks, std::span<PackedRow> scratch) {
    pack_slice(model, slice, used_rows, scratch);
    for (Chunk& chunk : chunks) {
        PackedRow* const activations = chunk.activations_of(slice);
        for (std::size_t accumulator = 0; accumulator < 2 * chunk.records.size(); ++accumulator) {
            const RowSum sums = sum_of_listed(chunk.rows_by_accumulator[accumulator], scratch.data());
            unrolled<pairs_per_row>([&](std::size_t pair) {
                pairs(activations[accumulator])[pair] =
                    Packed(simd::clamp(simd::Int16s(sums[pair]), std::int16_t{0}, std::int16_t{packed_one}));
            });
        }
    }
}

/// So many whole gradients can be summed in 16 bits.
inline constexpr std::size_t gradients_per_sum = 32;

/// Turns gradients into whole numbers, which are faster to sum. Neurons' gradients differ much in
/// size, so each has its own unit; those are returned.
inline Row make_whole(std::span<PackedRow> slopes) {
    constexpr int largest_whole = std::numeric_limits<std::int16_t>::max() / gradients_per_sum;
    RowSum largest{};
    for (const PackedRow& row : slopes) {
        unrolled<pairs_per_row>([&](std::size_t pair) {
            const auto sizes = simd::Uint16s(without_signs(pairs(row)[pair]));
            largest[pair] = sizes > largest[pair] ? sizes : largest[pair];
        });
    }
    Row units;
    Row scales;
    unrolled<pairs_per_row>([&](std::size_t pair) {
        const auto [low, high] = unpack_gradients(Packed(largest[pair]));
        vectors(units)[2 * pair] = low / float{largest_whole};
        vectors(units)[2 * pair + 1] = high / float{largest_whole};
    });
    for (int lane = 0; lane < slice_width; ++lane)
        scales.values[lane] = 1 / std::max(units.values[lane], std::numeric_limits<float>::min());
    for (PackedRow& row : slopes) {
        unrolled<pairs_per_row>([&](std::size_t pair) {
            const auto [low, high] = unpack_gradients(pairs(row)[pair]);
            pairs(row)[pair] =
                pack_whole({low * vectors(scales)[2 * pair], high * vectors(scales)[2 * pair + 1]});
        });
    }
    return units;
}

inline void backward_slice(int slice, std::span<Chunk> chunks, std::span<Row> gradient) {
    for (Chunk& chunk : chunks) {
        const std::span slopes{chunk.activations_of(slice), 2 * chunk.records.size()};
        const Row units = make_whole(slopes);
        for (std::size_t place = 0; place < chunk.used_rows.size(); ++place) {
            prefetch_row(gradient[row_ahead(chunk.used_rows, place)]);
            Vector* const total = vectors(gradient[chunk.used_rows[place]]);
            for (auto rest = chunk.accumulators_by_row[place]; !rest.empty();) {
                const std::size_t count = std::min(rest.size(), gradients_per_sum);
                const RowSum sums = sum_of_listed(rest.first(count), slopes.data());
                rest = rest.subspan(count);
                unrolled<pairs_per_row>([&](std::size_t pair) {
                    const auto [low, high] = unpack_whole(Packed(sums[pair]));
                    total[2 * pair] += low * vectors(units)[2 * pair];
                    total[2 * pair + 1] += high * vectors(units)[2 * pair + 1];
                });
            }
        }
    }
}

}  // namespace ivory::train::IVORY_TIER
