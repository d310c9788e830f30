#include "search/thread_pool.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <utility>

#include "chess/rules.hpp"
#include "platform/available_memory.hpp"
#include "platform/error.hpp"
#include "search/hash_file.hpp"
#include "search/tunable.hpp"

namespace ivory::search {
namespace {

IVORY_TUNABLE(vote_base, 14, 1, 50);

/// The system may grant more memory than it has, and then kill the process when the pages are touched.
void require_memory(std::uint64_t megabytes, std::uint64_t freed_megabytes) {
    if (megabytes <= freed_megabytes) return;
    const std::optional<std::uint64_t> available = available_memory();
    if (!available) return;
    // Some is left for page tables, and for the rest of the program.
    constexpr std::uint64_t spare = 16;
    const std::uint64_t room = (*available >> 20) + freed_megabytes;
    const std::uint64_t usable = room - std::min(room / 64 + spare, room / 2);
    if (megabytes > usable)
        throw Error(fmt::format("{} MB of memory cannot be had: {} MB are available", megabytes, usable));
}

/// The first of the workers is the main one.
const Worker& best_worker(std::span<const Worker* const> workers, const SearchContext& context) {
    const Limits& limits = context.limits;
    // Only the main worker is sure to have met these limits, and votes know nothing of ranks.
    if (workers.size() == 1 || limits.multipv > 1 || limits.depth || limits.mate ||
        !context.ranking.moves().empty())
        return *workers.front();
    std::vector<Line> lines;
    for (const Worker* worker : workers) lines.push_back(worker->lines().front());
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
    constexpr std::uint64_t megabytes_per_worker = 9;
    require_memory(count * megabytes_per_worker, workers_.size() * megabytes_per_worker);
    if (!corrections_) corrections_ = std::make_unique<CorrectionHistory>();
    std::vector<std::unique_ptr<Worker>> added;
    for (std::size_t number = workers_.size(); number < count; ++number) {
        added.push_back(std::make_unique<Worker>(IVORY_FOR_TIER(tier_, make_search_core)(tt_, *corrections_),
                                                 number == 0));
    }
    std::ranges::move(added, std::back_inserter(workers_));
    workers_.resize(count);
    threads_.resize(std::min(threads_.size(), count - 1));
}

void ThreadPool::resize_tt(std::uint64_t megabytes) {
    require_memory(megabytes, tt_.megabytes());
    tt_.resize(megabytes);
    contents_ = Contents::none;
    // The new pages are zero already, but touching them now keeps the page faults out of the first search.
    run_on_each_thread([this](std::size_t number) { clear_part(number); });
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
    if (std::exchange(contents_, Contents::none) == Contents::none) return;
    run_on_each_thread([this](std::size_t number) { clear_part(number); });
}

void ThreadPool::clear_part(std::size_t thread_number) {
    tt_.clear(thread_number, threads_.size() + 1);
    if (thread_number == 0 && corrections_) corrections_->clear();
    if (thread_number < workers_.size()) workers_[thread_number]->clear();
}

void ThreadPool::new_game() {
    if (contents_ != Contents::loaded) clear();
}

void ThreadPool::save_tt(const std::filesystem::path& file, const eval::Network& network) const {
    // An empty table could only replace a file that somebody meant to load.
    if (contents_ == Contents::none) throw Error("the hash is empty, so it is not saved");
    save_hash_file(file, tt_, network.checksum());
}

std::uint64_t ThreadPool::load_tt(const std::filesystem::path& file, const eval::Network& network) {
    const std::uint64_t megabytes = load_hash_file(file, tt_, network.checksum());
    contents_ = Contents::loaded;
    return megabytes;
}

void ThreadPool::begin_search(const SearchContext& context) {
    const Limits& limits = context.limits;
    const bool is_white = context.game.position().side_to_move() == Colour::white;
    const Score white_contempt = is_white ? limits.contempt : -limits.contempt;
    if (limits.is_repeatable || white_contempt != tt_.white_contempt()) clear();
    contents_ = Contents::searched;
    tt_.new_search(white_contempt);
}

void ThreadPool::run(Worker& worker, SearchContext& context, const Listener& listener) const {
    worker.iterative_deepening(context, [&](Milestone milestone) {
        const Listener& hearer = milestone == Milestone::iteration ? listener : context.details.on_lines;
        if (hearer) hearer(report(worker, context, milestone));
    });
}

void ThreadPool::remember_root(const Position& root, const Line& best) {
    const TTEntry entry = tt_.probe(tt_key(root));
    // An entry needs the evaluation, of which there is none in check.
    if (best.bound != Bound::exact || best.moves.empty() || !(entry || in_check(root))) return;
    tt_.store(tt_key(root), {best.moves.front(), best.value, entry.raw_eval(),
                             std::min(best.depth, max_ply - 1), Bound::exact, true});
}

Report ThreadPool::search(SearchContext& context, const Listener& listener) {
    if (context.limits.disabled_rules.any()) return trace(context, {}, listener).report;
    begin_search(context);
    if (context.limits.is_repeatable) {
        run(*workers_.front(), context, listener);
        return report(*workers_.front(), context);
    }
    // A helper that runs out of memory is done without. Only the main worker's failure is the search's.
    std::vector<const Worker*> finished(workers_.size());
    std::exception_ptr failure;
    run_on_each_thread([&](std::size_t number) {
        try {
            run(*workers_[number], context, listener);
            finished[number] = workers_[number].get();
        } catch (const std::exception&) {
            if (number == 0) failure = std::current_exception();
        }
        if (number == 0) context.finished = true;
    });
    if (failure) std::rethrow_exception(failure);

    const std::size_t missing = std::erase(finished, nullptr);
    Report result = report(best_worker(finished, context), context);
    result.missing_threads = missing;
    return result;
}

Trace ThreadPool::trace(SearchContext& context, std::span<const Move> line, const Listener& listener) {
    clear();
    begin_search(context);
    Tracer tracer{line, context.limits.disabled_rules};
    Worker worker{traced::make_search_core(tt_, *corrections_), true};
    run(worker, context, [&](const Report& iteration) {
        tracer.next_iteration(iteration.nodes);
        if (listener) listener(iteration);
    });
    return tracer.take_trace(report(worker, context));
}

Report ThreadPool::report(const Worker& worker, const SearchContext& context, Milestone milestone) const {
    std::vector<Line> lines = worker.lines(milestone);
    context.ranking.complete(lines);
    const std::uint64_t hits = context.ranking.tablebase_hits() + context.prober.hits();
    Report result{{}, context.nodes, hits, context.time.elapsed(), tt_.hashfull()};
    for (Line& line : lines) result.lines.push_back(for_display(std::move(line), context.game));
    return result;
}

}  // namespace ivory::search
