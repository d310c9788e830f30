#include "train/fit/trainer.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ivory::train {

Trainer::Trainer(Tier tier, Shape shape, int threads, const Objective& objective)
    : kernels_(kernels_for(tier)),
      objective_(objective),
      chunks_(threads, Chunk{shape.width}),
      gradients_(threads, Model{shape}),
      barrier_(threads) {
    for (int thread = 1; thread < threads; ++thread) {
        helpers_.emplace_back([this, thread] {
            for (barrier_.arrive_and_wait(); job_; barrier_.arrive_and_wait()) {
                job_(thread);
                barrier_.arrive_and_wait();
            }
        });
    }
}

Trainer::~Trainer() {
    job_ = nullptr;
    barrier_.arrive_and_wait();
    for (std::thread& helper : helpers_) helper.join();
}

void Trainer::on_each_thread(std::function<void(std::size_t)> job) {
    job_ = std::move(job);
    barrier_.arrive_and_wait();
    job_(0);
    barrier_.arrive_and_wait();
}

double Trainer::pass(const Model& model, std::span<const Record> records, bool with_gradient) {
    const std::size_t threads = chunks_.size();
    std::vector<double> losses(threads);
    on_each_thread([&](std::size_t thread) {
        const std::size_t end = records.size() * (thread + 1) / threads;
        for (std::size_t first = records.size() * thread / threads; first < end; first += Chunk::capacity) {
            const auto share = records.subspan(first, std::min(Chunk::capacity, end - first));
            losses[thread] += kernels_.forward(model, objective_, share, chunks_[thread]);
            if (with_gradient) kernels_.backward(model, chunks_[thread], gradients_[thread]);
        }
    });
    return std::accumulate(losses.begin(), losses.end(), 0.0) / static_cast<double>(records.size());
}

double Trainer::mean_loss(const Model& model, std::span<const Record> records) {
    return pass(model, records, false);
}

double Trainer::learn(Parameters& parameters, std::span<const Record> batch, std::int64_t step, double rate,
                      Decay decay) {
    const double loss = pass(parameters.weights, batch, true);
    const double correction = std::sqrt(1 - std::pow(AdamStep::variance_decay, step)) /
                              (1 - std::pow(AdamStep::momentum_decay, step));
    const AdamStep adam{.gradient_scale = 1 / static_cast<float>(batch.size()),
                        .rate = static_cast<float>(rate * correction),
                        .shrinkage = static_cast<float>(1 - rate * decay.of_weights),
                        .zone_shrinkage = static_cast<float>(1 - rate * decay.of_zones)};
    on_each_thread([&](std::size_t thread) {
        kernels_.update(parameters, gradients_, adam, static_cast<int>(thread),
                        static_cast<int>(chunks_.size()));
    });
    parameters.weights.clip_output_weights();
    return loss;
}

}  // namespace ivory::train
