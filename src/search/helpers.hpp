#pragma once

#include <list>
#include <new>
#include <optional>
#include <vector>

#include "platform/error.hpp"
#include "platform/thread.hpp"
#include "search/worker.hpp"

namespace ivory::search {

/// The threads beside the leader's, which end with its search however that ends. One that the system has no
/// thread or memory for is done without: a move with fewer threads beats no move.
class Helpers {
public:
    explicit Helpers(Job& job) : job_(job) {}
    ~Helpers() { job_.finished = true; }
    Helpers(const Helpers&) = delete;
    Helpers& operator=(const Helpers&) = delete;

    bool start(Worker& worker) try {
        Helper& helper = helpers_.emplace_back();
        helper.thread.emplace([this, &helper, &worker] { helper.finisher = run(worker); });
        return true;
    } catch (const Error&) {
        return false;
    } catch (const std::bad_alloc&) {
        return false;
    }

    /// Stops them all, and returns those that searched until then.
    std::vector<const Worker*> finish() {
        job_.finished = true;
        std::vector<const Worker*> finishers;
        for (Helper& helper : helpers_) {
            helper.thread.reset();
            if (helper.finisher != nullptr) finishers.push_back(helper.finisher);
        }
        return finishers;
    }

private:
    struct Helper {
        const Worker* finisher = nullptr;
        std::optional<Thread> thread;
    };

    const Worker* run(Worker& worker) try {
        worker.run(job_);
        return &worker;
    } catch (const std::bad_alloc&) {
        return nullptr;
    }

    Job& job_;
    std::list<Helper> helpers_;
};

}  // namespace ivory::search
