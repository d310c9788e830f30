#include "train/data/label.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <optional>
#include <ostream>

#include "train/data/datagen_game.hpp"
#include "train/data/shards.hpp"
#include "train/progress.hpp"
#include "train/seeds.hpp"
#include "train/workers.hpp"

namespace ivory::train {
namespace {

/// One run of `label`, whose threads each take the next missing shard.
class Labelling {
public:
    Labelling(const LabelSettings& settings, std::ostream& out)
        : settings_(settings), promised_(count_saved()), progress_(promised_, settings.positions, out) {}

    void run() {
        Workers{settings_.threads}.for_each(settings_.threads, [this](auto, auto) { work(); });
    }

private:
    struct Task {
        std::uint64_t number;
        std::uint64_t size;
    };

    std::filesystem::path file_for(std::uint64_t number) const {
        return shard_path(settings_.folder, settings_.seed, number);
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
        if (has_failed_ || promised_ >= wanted) return std::nullopt;
        while (std::filesystem::exists(file_for(next_number_))) ++next_number_;
        const Task task{next_number_++, std::min<std::uint64_t>(settings_.shard_size, wanted - promised_)};
        promised_ += task.size;
        return task;
    }

    void work() try {
        std::unique_ptr<Teacher> teacher;
        while (const std::optional<Task> task = take_task()) {
            if (!teacher) teacher = make_teacher(settings_.teacher);
            const std::vector<Record> records = play_datagen_games(*teacher, task->size, settings_.pace,
                                                                   seed_for(settings_.seed, task->number));
            write_shard(file_for(task->number), records);
            progress_.add(records.size());
            const std::scoped_lock lock{mutex_};
            promised_ += records.size() - task->size;
        }
    } catch (...) {
        has_failed_ = true;
        throw;
    }

    const LabelSettings& settings_;
    std::mutex mutex_;
    std::uint64_t promised_;  ///< Done, or in the making.
    std::uint64_t next_number_ = 0;
    SharedProgress progress_;
    std::atomic<bool> has_failed_ = false;
};

}  // namespace

void label(const LabelSettings& settings, std::ostream& out) {
    std::filesystem::create_directories(settings.folder);
    Labelling{settings, out}.run();
}

}  // namespace ivory::train
