#include "train/fit/fit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "eval/network_file.hpp"
#include "platform/atomic_file.hpp"
#include "platform/error.hpp"
#include "train/fit/checkpoint.hpp"
#include "train/fit/trainer.hpp"
#include "train/progress.hpp"
#include "train/seeds.hpp"

namespace ivory::train {
namespace {

constexpr std::size_t most_validation_records = 200'000;

/// A hash of the settings that a resumed run must share. The data may grow, and the machine may change.
std::uint64_t recipe_of(const FitSettings& settings) {
    const std::string text =
        fmt::format("{} {} {} {} {} {} {} {} {} {}", settings.shape.width, settings.positions, settings.batch,
                    settings.rate, settings.decay.of_weights, settings.decay.of_zones,
                    settings.objective.centipawns_per_logit, settings.objective.result_share,
                    settings.hold_out, settings.seed);
    std::uint64_t hash = 0;
    for (const char letter : text) hash = seed_for(hash, letter);
    return hash;
}

Model weights_in(const std::filesystem::path& file) {
    if (eval::looks_like_network(file)) return Model::of(eval::LoadedNetwork{file}.network());
    return load_checkpoint(file).parameters.weights;
}

Checkpoint first_or_saved_state(const FitSettings& settings, const std::filesystem::path& file) {
    if (std::filesystem::exists(file)) {
        Checkpoint saved = load_checkpoint(file);
        if (saved.recipe == recipe_of(settings) && saved.parameters.weights.shape() == settings.shape)
            return saved;
        throw Error(fmt::format("{} is from a run with other settings: remove it, or choose another --output",
                                file.string()));
    }
    Model weights = Model::random(settings.shape, settings.seed);
    if (!settings.start_from.empty()) weights.adopt(weights_in(settings.start_from));
    return {recipe_of(settings), 0, {}, {std::move(weights)}};
}

std::vector<Record> validation_records(const FitSettings& settings, std::span<const Shard> shards,
                                       HoldOut hold_out) {
    if (settings.validation.empty()) return held_out_records(shards, hold_out, most_validation_records);
    std::vector<Record> records;
    const std::vector<Shard> named = find_shards(settings.validation);
    for (const Block& block : blocks_of(named)) {
        if (records.size() >= most_validation_records) break;
        const std::vector<Record> more = block.read();
        records.insert(records.end(), more.begin(), more.end());
    }
    return records;
}

/// One run of `fit`.
class Fitting {
public:
    explicit Fitting(const FitSettings& settings)
        : settings_(settings),
          checkpoint_file_(std::filesystem::path{settings.output} += ".checkpoint"),
          state_(first_or_saved_state(settings, checkpoint_file_)),
          shards_(find_shards(settings.data)),
          hold_out_{static_cast<std::uint32_t>(settings.hold_out)},
          validation_(validation_records(settings, shards_, hold_out_)),
          shuffler_(shards_, hold_out_, static_cast<std::size_t>(settings.memory_megabytes) << 20,
                    settings.seed, state_.place),
          trainer_(settings.tier, settings.shape, settings.threads, settings.objective),
          steps_((settings.positions + settings.batch - 1) / settings.batch) {}

    void run(std::ostream& out) {
        out << fmt::format("{} positions in {} shards, {} for validation; width {}, {}\n",
                           total_size(shards_), shards_.size(), validation_.size(), settings_.shape.width,
                           name_of(settings_.tier));
        // Saving at once shows a bad output path before any work is lost to it.
        save();
        const Progress progress{positions_done(), static_cast<std::uint64_t>(steps_ * settings_.batch)};
        out << (state_.step == 0 ? "starting at " : "resuming at ") << progress.describe(positions_done())
            << validation_text() << std::endl;
        while (state_.step < steps_) {
            const double loss = learn_until_checkpoint();
            save();
            out << fmt::format("{}, loss {:.6f}{}", progress.describe(positions_done()), loss,
                               validation_text())
                << std::endl;
        }
        write_atomically(settings_.output, state_.parameters.weights.to_network_file());
        out << "wrote " << settings_.output.string() << '\n';
    }

private:
    std::uint64_t positions_done() const { return state_.step * settings_.batch; }

    /// Returns the mean loss on the way.
    double learn_until_checkpoint() {
        const std::int64_t count =
            std::clamp<std::int64_t>(settings_.checkpoint_every / settings_.batch, 1, steps_ - state_.step);
        std::vector<Record> batch(settings_.batch);
        double loss = 0;
        for (std::int64_t done = 0; done < count; ++done) {
            shuffler_.deal(batch);
            const double rate = settings_.rate * rate_share(++state_.step, steps_);
            loss += trainer_.learn(state_.parameters, batch, state_.step, rate, settings_.decay);
        }
        return loss / static_cast<double>(count);
    }

    void save() {
        state_.place = shuffler_.place();
        save_checkpoint(checkpoint_file_, state_);
    }

    std::string validation_text() {
        if (validation_.empty()) return {};
        return fmt::format(", validation {:.6f}", trainer_.mean_loss(state_.parameters.weights, validation_));
    }

    const FitSettings& settings_;
    std::filesystem::path checkpoint_file_;
    Checkpoint state_;
    std::vector<Shard> shards_;
    HoldOut hold_out_;
    std::vector<Record> validation_;
    Shuffler shuffler_;
    Trainer trainer_;
    std::int64_t steps_;
};

}  // namespace

double rate_share(std::int64_t step, std::int64_t steps) {
    constexpr double warm_up = 0.02;
    const double part = (static_cast<double>(step) - 0.5) / static_cast<double>(steps);
    return std::min(part / warm_up, (1 - part) / (1 - warm_up));
}

void fit(const FitSettings& settings, std::ostream& out) {
    if (!eval::is_valid_width(settings.shape.width)) {
        throw Error(fmt::format("the width must be a multiple of {} up to {}", eval::width_unit,
                                eval::largest_width));
    }
    if (std::filesystem::exists(settings.output) && !eval::looks_like_network(settings.output)) {
        throw Error(fmt::format("the output {} exists and is not a network", settings.output.string()));
    }
    Fitting{settings}.run(out);
}

}  // namespace ivory::train
