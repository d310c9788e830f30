#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "platform/tier.hpp"
#include "train/fit/checkpoint.hpp"
#include "train/fit/trainer.hpp"

namespace ivory::train {

inline constexpr std::size_t max_validation_records = 200'000;
/// Stands for the embedded network where a flag takes a file.
inline constexpr std::string_view builtin_network = "builtin";

struct TrainingSettings {
    std::filesystem::path output;  ///< The checkpoint is this with ".checkpoint" added.
    bool force = false;            ///< Replace an output that this run did not write.
    /// A checkpoint, a network or "builtin", whose weights replace the random ones.
    std::filesystem::path start_from;
    std::vector<std::filesystem::path>
        validation;  ///< Shards to measure on. Without any, some games are set aside.
    Architecture architecture;
    std::int64_t positions = 100'000'000;  ///< How many to learn from, repeats included.
    int batch = 4096;
    double rate = 0.002;
    Decay decay;
    Objective objective;
    int hold_out = 200;
    std::int64_t seed = 1;
    std::int64_t checkpoint_every = 10'000'000;  ///< In positions.
    int memory_megabytes = 1024;
    int threads = 1;
    Tier tier = best_tier();

    std::int64_t steps() const { return (positions + batch - 1) / batch; }
};

/// The shape of the weights that the run starts from, or the default shape without any. Throws Error.
Architecture shape_of_start(const TrainingSettings& settings);

/// Up to about max_validation_records from the start of these shards. Throws Error.
std::vector<Record> read_validation(std::span<const std::filesystem::path> paths);

/// The learning rate's share of its peak at a step counted from 1: a short rise, then a line down to zero.
double rate_share(std::int64_t step, std::int64_t steps);

/// One schedule of the learning rate, from its first step or its checkpoint to the finished network.
class TrainingRun {
public:
    /// Goes on from the checkpoint, unless that is a finished run on other `data` or from another start.
    /// Throws Error, also if an unfinished one has other settings.
    TrainingRun(const TrainingSettings& settings, std::span<const Shard> data, Workers& workers);

    RunState& state() { return checkpoint_.run; }
    bool is_finished() const { return checkpoint_.run.step == settings_.steps(); }
    std::uint64_t positions_done() const { return checkpoint_.run.step * settings_.batch; }

    /// Learns up to `last_step`. At each checkpoint on the way, `report` gets the mean loss since the last.
    void learn(Shuffler& shuffler, std::int64_t last_step, const std::function<void(double loss)>& report);
    /// Such as ", validation 0.004321", or nothing if there are no records.
    std::string describe_validation(std::span<const Record> records);

    void save() const;
    /// Writes the network, and says so; also if it does worse on `validation` than its start did.
    void finish(std::span<const Record> validation, std::ostream& out);

private:
    void check_output() const;

    const TrainingSettings& settings_;
    Checkpoint checkpoint_;
    Trainer trainer_;
};

}  // namespace ivory::train
