#include "train/fit/training_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <iterator>
#include <ostream>

#include "eval/embedded.hpp"
#include "eval/network_file.hpp"
#include "platform/atomic_file.hpp"
#include "platform/error.hpp"
#include "train/fit/first_weights.hpp"
#include "train/seeds.hpp"

namespace ivory::train {
namespace {

std::filesystem::path checkpoint_file(const TrainingSettings& settings) {
    return std::filesystem::path{settings.output} += ".checkpoint";
}

/// The settings that a resumed run must share. The data may grow, and the machine may change.
std::uint64_t recipe_of(const TrainingSettings& settings) {
    return hash_of(fmt::format("{} {} {} {} {} {} {} {} {} {}", settings.architecture.width,
                               settings.positions, settings.batch, settings.rate, settings.decay.of_weights,
                               settings.decay.of_king_buckets, settings.objective.centipawns_per_logit,
                               settings.objective.result_share, settings.hold_out, settings.seed));
}

std::string name_size_and_date(const std::filesystem::path& file) {
    if (!std::filesystem::is_regular_file(file)) return {};
    const auto date =
        static_cast<std::int64_t>(std::filesystem::last_write_time(file).time_since_epoch().count());
    return fmt::format("{} {} {}\n", file.filename().string(), std::filesystem::file_size(file), date);
}

RunState first_state(const TrainingSettings& settings, std::span<const Shard> data) {
    std::string sources = "from " + name_size_and_date(settings.start_from);
    for (const Shard& shard : data) sources += name_size_and_date(shard.file);
    RunState state;
    state.recipe = recipe_of(settings);
    state.origin = hash_of("from " + settings.start_from.filename().string());
    state.sources = hash_of(sources);
    return state;
}

bool has_start(const TrainingSettings& settings) {
    return settings.start_from == builtin_network || std::filesystem::exists(settings.start_from);
}

Model weights_in(const std::filesystem::path& file) {
    if (file == builtin_network) return Model{eval::embedded_network()};
    return eval::looks_like_network(file) ? Model{eval::LoadedNetwork{file}.network()}
                                          : load_checkpoint(file).parameters.weights;
}

Model first_weights(const TrainingSettings& settings) {
    if (settings.start_from.empty()) return random_model(settings.architecture, settings.seed);
    return grown_model(weights_in(settings.start_from), settings.architecture, settings.seed);
}

bool holds_exactly(const std::filesystem::path& file, std::string_view bytes) {
    std::ifstream in{file, std::ios::binary};
    return std::equal(bytes.begin(), bytes.end(), std::istreambuf_iterator<char>{in}, {});
}

Checkpoint first_or_saved(const TrainingSettings& settings, std::span<const Shard> data) {
    const RunState first = first_state(settings, data);
    const std::filesystem::path file = checkpoint_file(settings);
    if (std::filesystem::exists(file)) {
        Checkpoint saved = load_checkpoint(file);
        const bool is_finished = saved.run.step == settings.steps();
        const bool has_other_origin =
            saved.run.origin != first.origin && saved.run.origin != 0 && !settings.start_from.empty();
        if (saved.run.recipe != first.recipe ||
            saved.parameters.weights.architecture() != settings.architecture ||
            (has_other_origin && !is_finished)) {
            throw Error(
                fmt::format("{} is from a run with other settings: remove it, or choose another --output",
                            file.string()));
        }
        if (!is_finished || saved.run.sources == first.sources) {
            saved.run.sources = first.sources;
            return saved;
        }
    }
    return {first, {first_weights(settings)}};
}

}  // namespace

Architecture shape_of_start(const TrainingSettings& settings) {
    if (settings.start_from.empty()) return {};
    // A run that has begun does not need the file that it started from.
    const bool goes_on = !has_start(settings) && std::filesystem::exists(checkpoint_file(settings));
    return weights_in(goes_on ? checkpoint_file(settings) : settings.start_from).architecture();
}

std::vector<Record> read_validation(std::span<const std::filesystem::path> paths) {
    std::vector<Record> records;
    const std::vector<Shard> shards = find_scored_shards(paths);
    for (const Block& block : blocks_of(shards)) {
        if (records.size() >= max_validation_records) break;
        const std::vector<Record> more = block.read();
        records.insert(records.end(), more.begin(), more.end());
    }
    return records;
}

double rate_share(std::int64_t step, std::int64_t steps) {
    constexpr double warm_up = 0.02;
    const double part = (static_cast<double>(step) - 0.5) / static_cast<double>(steps);
    return std::min(part / warm_up, (1 - part) / (1 - warm_up));
}

TrainingRun::TrainingRun(const TrainingSettings& settings, std::span<const Shard> data, Workers& workers)
    : settings_(settings),
      checkpoint_(first_or_saved(settings, data)),
      trainer_(settings.tier, settings.architecture, workers, settings.objective) {
    check_output();
    remove_drafts_of(settings.output);
    remove_drafts_of(checkpoint_file(settings));
}

void TrainingRun::check_output() const {
    if (settings_.force || !std::filesystem::exists(settings_.output)) return;
    if (is_finished() && holds_exactly(settings_.output, checkpoint_.parameters.weights.to_network_file()))
        return;
    throw Error(fmt::format("the output {} exists, and this run did not write it; add --force to replace it",
                            settings_.output.string()));
}

void TrainingRun::learn(Shuffler& shuffler, std::int64_t last_step,
                        const std::function<void(double)>& report) {
    RunState& run = checkpoint_.run;
    std::vector<Record> batch(settings_.batch);
    while (run.step < last_step) {
        const std::int64_t count =
            std::clamp<std::int64_t>(settings_.checkpoint_every / settings_.batch, 1, last_step - run.step);
        double loss = 0;
        for (std::int64_t done = 0; done < count; ++done) {
            shuffler.deal(batch);
            const double rate = settings_.rate * rate_share(++run.step, settings_.steps());
            loss += trainer_.learn(checkpoint_.parameters, batch, run.step, rate, settings_.decay);
        }
        run.place = shuffler.place();
        save();
        report(loss / static_cast<double>(count));
    }
}

std::string TrainingRun::describe_validation(std::span<const Record> records) {
    if (records.empty()) return {};
    return fmt::format(", validation {:.6f}", trainer_.mean_loss(checkpoint_.parameters.weights, records));
}

void TrainingRun::save() const { save_checkpoint(checkpoint_file(settings_), checkpoint_); }

void TrainingRun::finish(std::span<const Record> validation, std::ostream& out) {
    const Model& weights = checkpoint_.parameters.weights;
    if (has_start(settings_) && !validation.empty()) {
        const double before = trainer_.mean_loss(first_weights(settings_), validation);
        const double after = trainer_.mean_loss(weights, validation);
        if (after > before) {
            out << fmt::format(
                "this run ended worse than it began: the validation loss rose from {:.6f} to {:.6f}; try a "
                "lower --rate, or more data\n",
                before, after);
        }
    }
    // Hours may have passed since the last look.
    check_output();
    write_atomically(settings_.output, weights.to_network_file());
    out << "wrote " << settings_.output.string() << '\n';
}

}  // namespace ivory::train
