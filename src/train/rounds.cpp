#include "train/rounds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <ostream>
#include <utility>

#include "platform/error.hpp"
#include "train/progress.hpp"
#include "train/seeds.hpp"

namespace ivory::train {
namespace {

constexpr std::uint64_t megabyte = 1 << 20;
constexpr std::string_view maker_prefix = "rounds ";

/// What is left of a budget once `needed` bytes are set aside. Throws Error unless that holds `least` more.
std::uint64_t bytes_left(std::string_view flag, std::int64_t megabytes, std::uint64_t needed,
                         std::uint64_t least) {
    if (megabytes * megabyte >= needed + least) return megabytes * megabyte - needed;
    throw Error(fmt::format("{} must be at least {} for this network and --shard-size", flag,
                            (needed + least) / megabyte + 1));
}

/// Estimates the time left from the pace of making data and of learning, each as far as it has been seen.
class Forecast {
public:
    enum Work : std::uint8_t { making, learning };

    /// The time since the last call went into this many positions.
    void add(Work work, std::uint64_t positions) {
        const Clock::time_point now = Clock::now();
        seconds_[work] += std::chrono::duration<double>(now - std::exchange(last_, now)).count();
        positions_[work] += static_cast<double>(positions);
    }

    std::string describe(std::uint64_t to_make, std::uint64_t to_learn) const {
        // Until one kind of work has been timed, the other stands in for it.
        const auto pace = [this](Work work) {
            const int timed = positions_[work] > 0 ? work : 1 - work;
            return seconds_[timed] / positions_[timed];
        };
        return describe_time_left(static_cast<double>(to_make) * pace(making) +
                                  static_cast<double>(to_learn) * pace(learning));
    }

private:
    using Clock = std::chrono::steady_clock;

    Clock::time_point last_ = Clock::now();
    std::array<double, 2> seconds_{};
    std::array<double, 2> positions_{};
};

class Rounds {
public:
    Rounds(const RoundsSettings& settings, std::ostream& out)
        : settings_(settings),
          training_(settings.training),
          out_(out),
          shard_size_(settings.shard_size),
          total_(training_.steps() * training_.batch),
          shards_per_round_(count_shards_per_round()),
          pool_bytes_(count_pool_bytes()),
          workers_(training_.threads),
          sampler_(settings.sampler),
          teachers_(settings.teacher, training_.threads),
          run_(training_, {}, workers_),
          origin_{.maker = fmt::format("{}{} {} --shard-size {}", maker_prefix, sampler_.description(),
                                       teachers_.description(), shard_size_),
                  .has_scores = true},
          // No shard has this number, so these games are never learnt from.
          validation_(
              training_.validation.empty()
                  ? scored_records(~std::uint64_t{0}, std::min(max_validation_records, shard_size_), 0)
                  : read_validation(training_.validation)) {}

    void run() {
        out_ << fmt::format("{} at {} of {} positions, in rounds of {}{}",
                            run_.positions_done() == 0 ? "starting" : "resuming", run_.positions_done(),
                            total_, shards_per_round_ * shard_size_, run_.describe_validation(validation_))
             << std::endl;
        forecast_ = {};
        RunState& state = run_.state();
        while (!run_.is_finished()) {
            if (state.step >= last_step_of_round()) begin_round();
            const std::vector<Shard> shards = make_shards();
            Shuffler shuffler{
                shards, {}, pool_bytes_, seed_for(training_.seed, state.first_shard), state.place};
            std::uint64_t learnt = run_.positions_done();
            run_.learn(shuffler, last_step_of_round(), [&](double loss) {
                forecast_.add(Forecast::learning,
                              run_.positions_done() - std::exchange(learnt, run_.positions_done()));
                report(fmt::format(", loss {:.6f}{}", loss, run_.describe_validation(validation_)));
            });
        }
        run_.finish(validation_, out_);
        remove_shards_of_round();
    }

private:
    std::uint64_t shard_bytes() const { return shard_size_ * sizeof(Record); }

    /// While a checkpoint is replaced there are two, and the network takes a sixth of one at most.
    std::uint64_t count_shards_per_round() const {
        const std::uint64_t checkpoint = checkpoint_bytes(training_.architecture);
        const std::uint64_t least = (training_.batch + shard_size_ - 1) / shard_size_ * shard_bytes();
        return bytes_left("--disk", settings_.disk_megabytes, 2 * checkpoint + checkpoint / 5, least) /
               shard_bytes();
    }

    /// Set aside are the model, as much again to start and end the run, a batch's accumulators and each
    /// thread's shard.
    std::uint64_t count_pool_bytes() const {
        const std::uint64_t accumulators = std::uint64_t{5} * training_.batch * training_.architecture.width;
        const std::uint64_t needed =
            2 * checkpoint_bytes(training_.architecture) + accumulators + training_.threads * shard_bytes();
        return bytes_left("--memory", training_.memory_megabytes, needed, shard_bytes());
    }

    std::vector<Record> scored_records(std::uint64_t number, std::size_t size, std::size_t thread) const {
        std::vector<Record> records = sampler_.sample(size, seed_for(training_.seed, number));
        teachers_.score(records, thread);
        return records;
    }

    /// No other command gives a shard such a name.
    std::filesystem::path file_of(std::uint64_t number) const {
        return settings_.folder / ("round-" + shard_name(training_.seed, number));
    }

    /// Positions that do not fill a batch are left out, so a round ends a little before its shards do.
    std::int64_t last_step_of_round() {
        const RunState& state = run_.state();
        const auto steps =
            static_cast<std::int64_t>((state.end_shard - state.first_shard) * shard_size_ / training_.batch);
        return std::min(state.first_step + steps, training_.steps());
    }

    void remove_shards_of_round() {
        for (std::uint64_t number = run_.state().first_shard; number < run_.state().end_shard; ++number) {
            const std::filesystem::path file = file_of(number);
            const std::optional<Origin> origin =
                std::filesystem::exists(file) ? read_origin(file) : std::nullopt;
            if (origin && origin->maker.starts_with(maker_prefix)) remove_with_origin(file);
        }
    }

    void begin_round() {
        remove_shards_of_round();
        RunState& state = run_.state();
        const std::uint64_t wanted = (total_ - run_.positions_done() + shard_size_ - 1) / shard_size_;
        state.first_shard = state.end_shard;
        state.end_shard += std::min(shards_per_round_, wanted);
        state.first_step = state.step;
        state.place = {};
        run_.save();
    }

    std::vector<Shard> make_shards() {
        std::vector<Shard> shards;
        std::vector<ShardJob> jobs;
        for (std::uint64_t number = run_.state().first_shard; number < run_.state().end_shard; ++number) {
            shards.push_back({.file = file_of(number), .size = shard_size_, .has_results = false});
            jobs.push_back({file_of(number), origin_, shard_size_, [this, number](std::size_t thread) {
                                return scored_records(number, shard_size_, thread);
                            }});
        }
        const std::uint64_t before_round = run_.state().first_step * training_.batch;
        made_ = before_round + positions_done(jobs);
        run_jobs(jobs, workers_, [&](std::uint64_t done) {
            made_ = before_round + done;
            forecast_.add(Forecast::making, shard_size_);
            report("");
        });
        return shards;
    }

    void report(std::string_view losses) {
        const std::uint64_t made = std::min(made_, total_);
        const std::uint64_t learnt = run_.positions_done();
        out_ << fmt::format("{} labelled and {} learnt of {} positions ({}%), {}{}", made, learnt, total_,
                            50 * (made + learnt) / total_, forecast_.describe(total_ - made, total_ - learnt),
                            losses)
             << std::endl;
    }

    const RoundsSettings& settings_;
    const TrainingSettings& training_;
    std::ostream& out_;
    std::size_t shard_size_;
    std::uint64_t total_;
    std::uint64_t shards_per_round_;
    std::uint64_t pool_bytes_;
    Workers workers_;
    Sampler sampler_;
    Teachers teachers_;
    TrainingRun run_;
    Origin origin_;
    std::vector<Record> validation_;
    std::uint64_t made_ = 0;
    Forecast forecast_;
};

}  // namespace

void run_rounds(const RoundsSettings& settings, std::ostream& out) {
    std::filesystem::create_directories(settings.folder);
    Rounds{settings, out}.run();
}

}  // namespace ivory::train
