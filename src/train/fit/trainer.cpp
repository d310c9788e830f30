#include "train/fit/trainer.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace ivory::train {
namespace {

/// Positions with as many men and the same king use the same head and much the same rows.
void sort_for_locality(std::span<const Record> batch, std::vector<Record>& sorted) {
    const auto key_of = [](const Record& record) { return 64 * record.men() + record.king; };
    std::array<std::uint32_t, 64 * 33 + 1> places{};
    for (const Record& record : batch) ++places[key_of(record) + 1];
    std::partial_sum(places.begin(), places.end(), places.begin());
    sorted.resize(batch.size());
    for (const Record& record : batch) sorted[places[key_of(record)]++] = record;
}

}  // namespace

Trainer::Trainer(Tier tier, const Architecture& architecture, Workers& workers, const Objective& objective)
    : kernels_(kernels_for(tier)), objective_(objective), workers_(workers) {
    const int rows = Layout{architecture}.rows_per_slice();
    scratch_.assign(workers.size(), {LargeVector<PackedRow>(rows), LargeVector<Row>(rows)});
}

void Trainer::split_into_chunks(const Model& model, std::span<const Record> batch) {
    sort_for_locality(batch, sorted_);
    const std::size_t count = (batch.size() + Chunk::capacity - 1) / Chunk::capacity;
    while (chunk_store_.size() < count) chunk_store_.emplace_back(model.layout());
    chunks_ = std::span{chunk_store_}.first(count);
    workers_.for_each(count, [&](std::size_t number, std::size_t /*thread*/) {
        const std::size_t first = number * Chunk::capacity;
        chunks_[number].records =
            std::span{sorted_}.subspan(first, std::min(Chunk::capacity, batch.size() - first));
        kernels_.find_features(model, chunks_[number]);
    });

    std::vector<char> is_used(model.layout().rows_per_slice());
    for (const Chunk& chunk : chunks_) {
        for (const int row : chunk.used_rows) is_used[row] = 1;
    }
    used_rows_.clear();
    for (std::size_t row = 0; row < is_used.size(); ++row) {
        if (is_used[row] != 0) used_rows_.push_back(static_cast<std::uint16_t>(row));
    }
}

double Trainer::run_to_head(const Model& model, std::span<const Record> batch, bool backward) {
    split_into_chunks(model, batch);
    workers_.for_each(model.layout().slices(), [&](std::size_t slice, std::size_t thread) {
        kernels_.forward_slice(model, static_cast<int>(slice), used_rows_, chunks_, scratch_[thread].weights);
    });
    std::vector<double> losses(chunks_.size());
    workers_.for_each(chunks_.size(), [&](std::size_t number, std::size_t /*thread*/) {
        losses[number] = kernels_.run_head(model, objective_, chunks_[number], backward);
    });
    return std::accumulate(losses.begin(), losses.end(), 0.0);
}

double Trainer::mean_loss(const Model& model, std::span<const Record> records) {
    constexpr std::size_t most_at_once = 8 * Chunk::capacity;
    double total = 0;
    for (std::size_t first = 0; first < records.size(); first += most_at_once)
        total +=
            run_to_head(model, records.subspan(first, std::min(most_at_once, records.size() - first)), false);
    return total / static_cast<double>(records.size());
}

double Trainer::learn(Parameters& parameters, std::span<const Record> batch, std::int64_t step, double rate,
                      Decay decay) {
    const double loss = run_to_head(parameters.weights, batch, true);
    const double correction = std::sqrt(1 - std::pow(AdamStep::variance_decay, step)) /
                              (1 - std::pow(AdamStep::momentum_decay, step));
    const AdamStep adam{.gradient_scale = 1 / static_cast<float>(batch.size()),
                        .rate = static_cast<float>(rate * correction),
                        .shrinkage = static_cast<float>(1 - rate * decay.of_weights),
                        .king_bucket_shrinkage = static_cast<float>(1 - rate * decay.of_king_buckets)};
    const std::size_t slices = parameters.weights.layout().slices();
    workers_.for_each(slices + 1, [&](std::size_t task, std::size_t thread) {
        if (task == slices) return kernels_.update_head(parameters, chunks_, adam);
        kernels_.backward_slice(static_cast<int>(task), chunks_, scratch_[thread].gradient);
        kernels_.update_slice(parameters, static_cast<int>(task), used_rows_, scratch_[thread].gradient,
                              adam);
    });
    return loss / static_cast<double>(batch.size());
}

}  // namespace ivory::train
