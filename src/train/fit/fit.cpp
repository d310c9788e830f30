#include "train/fit/fit.hpp"

#include <fmt/format.h>

#include <ostream>

#include "train/progress.hpp"

namespace ivory::train {

void fit(const FitSettings& settings, std::ostream& out) {
    const TrainingSettings& training = settings.training;
    const std::vector<Shard> shards = find_scored_shards(settings.data);
    Workers workers{training.threads};
    TrainingRun run{training, shards, workers};
    const HoldOut hold_out{static_cast<std::uint32_t>(training.hold_out)};
    const std::vector<Record> validation = training.validation.empty()
                                               ? held_out_records(shards, hold_out, max_validation_records)
                                               : read_validation(training.validation);
    Shuffler shuffler{shards, hold_out, static_cast<std::size_t>(training.memory_megabytes) << 20,
                      static_cast<std::uint64_t>(training.seed), run.state().place};

    out << fmt::format("{} positions in {} shards, {} for validation; width {}, {}\n", total_size(shards),
                       shards.size(), validation.size(), training.architecture.width, name_of(training.tier));
    // Saving at once shows a bad output path before any work is lost to it.
    run.save();
    const Progress progress{run.positions_done(),
                            static_cast<std::uint64_t>(training.steps() * training.batch)};
    out << (run.positions_done() == 0 ? "starting at " : "resuming at ")
        << progress.describe(run.positions_done()) << run.describe_validation(validation) << std::endl;
    run.learn(shuffler, training.steps(), [&](double loss) {
        out << fmt::format("{}, loss {:.6f}{}", progress.describe(run.positions_done()), loss,
                           run.describe_validation(validation))
            << std::endl;
    });
    run.finish(validation, out);
}

}  // namespace ivory::train
