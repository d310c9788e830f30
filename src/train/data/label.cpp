#include "train/data/label.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <exception>
#include <list>
#include <mutex>
#include <optional>
#include <ostream>

#include "platform/thread.hpp"
#include "train/data/datagen_game.hpp"
#include "train/data/shards.hpp"
#include "train/progress.hpp"
#include "train/seeds.hpp"

namespace ivory::train {
namespace {

/// One run of `label`, whose threads each take the next missing shard.
class Labelling {
public:
    Labelling(const LabelSettings& settings, std::ostream& out)
        : settings_(settings),
          out_(out),
          done_(count_saved()),
          promised_(done_),
          progress_(done_, settings.positions) {}

    void run() {
        if (done_ != 0) out_ << "resuming at " << progress_.describe(done_) << std::endl;
        std::list<Thread> threads;
        for (int thread = 0; thread < settings_.threads; ++thread) threads.emplace_back([this] { work(); });
        threads.clear();
        if (failure_) std::rethrow_exception(failure_);
    }

private:
    struct Task {
        std::uint64_t number;
        std::uint64_t size;
    };

    std::filesystem::path file_for(std::uint64_t number) const {
        return settings_.folder / fmt::format("{}-{:06}{}", settings_.seed, number, shard_extension);
    }

    std::uint64_t count_saved() const {
        const std::string prefix = fmt::format("{}-", settings_.seed);
        std::uint64_t count = 0;
        for (const auto& entry : std::filesystem::directory_iterator{settings_.folder}) {
            const std::filesystem::path name = entry.path().filename();
            if (name.string().starts_with(prefix) && name.extension() == shard_extension)
                count += entry.file_size() / sizeof(Record);
        }
        return count;
    }

    std::optional<Task> take_task() {
        const std::scoped_lock lock{mutex_};
        const auto wanted = static_cast<std::uint64_t>(settings_.positions);
        if (failure_ || promised_ >= wanted) return std::nullopt;
        while (std::filesystem::exists(file_for(next_number_))) ++next_number_;
        const Task task{next_number_++, std::min<std::uint64_t>(settings_.shard_size, wanted - promised_)};
        promised_ += task.size;
        return task;
    }

    void work() try {
        std::unique_ptr<Teacher> teacher;
        while (const std::optional<Task> task = take_task()) {
            if (!teacher)
                teacher = settings_.teacher.program.empty() ? make_own_teacher(settings_.teacher)
                                                            : make_uci_teacher(settings_.teacher);
            const std::vector<Record> records = play_datagen_games(*teacher, task->size, settings_.pace,
                                                                   seed_for(settings_.seed, task->number));
            write_shard(file_for(task->number), records);

            const std::scoped_lock lock{mutex_};
            done_ += records.size();
            promised_ += records.size() - task->size;
            out_ << progress_.describe(done_) << std::endl;
        }
    } catch (...) {
        const std::scoped_lock lock{mutex_};
        if (!failure_) failure_ = std::current_exception();
    }

    const LabelSettings& settings_;
    std::ostream& out_;
    std::mutex mutex_;
    std::uint64_t done_;
    std::uint64_t promised_;  ///< Done, or in the making.
    std::uint64_t next_number_ = 0;
    Progress progress_;
    std::exception_ptr failure_;
};

}  // namespace

void label(const LabelSettings& settings, std::ostream& out) {
    std::filesystem::create_directories(settings.folder);
    Labelling{settings, out}.run();
}

}  // namespace ivory::train
