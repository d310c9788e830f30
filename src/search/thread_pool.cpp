#include "search/thread_pool.hpp"

#include <algorithm>
#include <exception>
#include <utility>

#include "search/tunable.hpp"

namespace ivory::search {
namespace {

IVORY_TUNABLE(vote_base, 14, 1, 50);

/// At a root that the tablebases cover, their scores and order replace the search's, except for a mate.
void apply_tablebase_ranking(std::vector<Line>& lines, std::span<const tablebase::RankedMove> ranking) {
    const auto entry = [&](const Line& line) {
        return *std::ranges::find(ranking, line.moves.front(), &tablebase::RankedMove::move);
    };
    for (Line& line : lines) {
        if (line.score.is_mate() && entry(line).value.is_decisive()) continue;
        line.value = entry(line).value;
        line.score = Score{line.value.value()};
        line.bound = Bound::exact;
    }
    std::ranges::stable_sort(lines, std::greater{}, [&](const Line& line) { return entry(line).rank; });
}

/// The first of the workers is the main one.
const Worker& best_worker(std::span<const Worker* const> workers, const Limits& limits) {
    // Only the main worker is sure to have met these limits.
    if (workers.size() == 1 || limits.multipv > 1 || limits.depth || limits.mate) return *workers.front();
    std::vector<Line> lines;
    for (const Worker* worker : workers) lines.push_back(worker->root_moves().front().line);
    return *workers[best_thread(lines)];
}

}  // namespace

std::size_t best_thread(std::span<const Line> lines) {
    Value lowest = Value::infinite();
    for (const Line& line : lines) {
        if (line.depth > 0) lowest = std::min(lowest, line.value);
    }
    const auto votes_for = [&](const Line& candidate) {
        std::int64_t votes = 0;
        for (const Line& voter : lines) {
            if (voter.moves.front() != candidate.moves.front()) continue;
            votes += std::int64_t{voter.value - lowest + vote_base} * voter.depth;
        }
        return votes;
    };

    std::size_t winner = 0;
    for (std::size_t place = 1; place < lines.size(); ++place) {
        const Line& line = lines[place];
        const Line& best = lines[winner];
        if (line.depth == 0 || line.bound == Bound::upper) continue;
        const bool is_proven = line.value.is_decisive() || best.value.is_decisive();
        if (is_proven ? line.value.is_win() && line.value > best.value : votes_for(line) > votes_for(best))
            winner = place;
    }
    return winner;
}

void ThreadPool::resize(std::size_t count) {
    std::vector<std::unique_ptr<Worker>> added;
    for (std::size_t number = workers_.size(); number < count; ++number) {
        added.push_back(std::make_unique<Worker>(tier_, tt_, number == 0));
    }
    std::ranges::move(added, std::back_inserter(workers_));
    workers_.resize(count);
    threads_.resize(std::min(threads_.size(), count - 1));
}

void ThreadPool::resize_tt(std::uint64_t megabytes) {
    tt_.resize(megabytes);
    // The new pages are zero already, but touching them now keeps the page faults out of the first search.
    run_on_each_thread([this](std::size_t number) { tt_.clear(number, threads_.size() + 1); });
}

void ThreadPool::start_threads() try {
    while (threads_.size() + 1 < workers_.size()) threads_.push_back(std::make_unique<Thread>());
} catch (const std::exception&) {
    // The next search reports how many are missing.
}

void ThreadPool::run_on_each_thread(const std::function<void(std::size_t)>& task) {
    start_threads();
    for (std::size_t number = 1; number <= threads_.size(); ++number) {
        threads_[number - 1]->post([&task, number] { task(number); });
    }
    task(0);
    for (const auto& thread : threads_) thread->wait();
}

void ThreadPool::clear() {
    if (std::exchange(is_clear_, true)) return;
    run_on_each_thread([this](std::size_t number) {
        tt_.clear(number, threads_.size() + 1);
        workers_[number]->clear();
    });
}

Report ThreadPool::search(SearchContext& context, const Listener& listener) {
    is_clear_ = false;
    tt_.new_search();
    const std::function<void()> on_iteration = [&] {
        if (listener) listener(report(*workers_.front(), context));
    };
    // A helper that runs out of memory is done without. Only the main worker's failure is the search's.
    std::vector<const Worker*> finished(workers_.size());
    std::exception_ptr failure;
    run_on_each_thread([&](std::size_t number) {
        try {
            workers_[number]->iterative_deepening(context, on_iteration);
            finished[number] = workers_[number].get();
        } catch (const std::exception&) {
            if (number == 0) failure = std::current_exception();
        }
        if (number == 0) context.finished = true;
    });
    if (failure) std::rethrow_exception(failure);

    const std::size_t missing = std::erase(finished, nullptr);
    Report result = report(best_worker(finished, context.limits), context);
    result.missing_threads = missing;
    return result;
}

Report ThreadPool::report(const Worker& worker, const SearchContext& context) const {
    Report result{{}, context.nodes, context.prober.hits(), context.time.elapsed(), tt_.hashfull()};
    for (const RootMove& move : worker.root_moves()) {
        if (!result.lines.empty() &&
            (std::ssize(result.lines) >= context.limits.multipv || move.line.depth == 0))
            break;
        result.lines.push_back(for_display(move.line, context.game));
    }
    if (!context.ranking.empty()) apply_tablebase_ranking(result.lines, context.ranking);
    return result;
}

}  // namespace ivory::search
