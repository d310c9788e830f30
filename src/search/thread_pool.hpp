#pragma once

#include <filesystem>

#include "platform/thread.hpp"
#include "search/trace/tracer.hpp"
#include "search/worker.hpp"

namespace ivory::search {

/// Lazy SMP: all threads search the same root, and help each other only through the transposition table and
/// the correction history. The main worker runs on the caller's thread. The helpers' threads sleep between
/// searches, until the pool shrinks.
class ThreadPool {
public:
    explicit ThreadPool(Tier tier) : tier_(tier) {}

    const TranspositionTable& tt() const { return tt_; }
    bool empty() const { return workers_.empty(); }
    std::size_t size() const { return workers_.size(); }

    // Each throws Error, and changes nothing, if the memory cannot be had.
    void resize(std::size_t count);
    void resize_tt(std::uint64_t megabytes);

    /// Starts the helpers' threads that are not running yet. Any that the system refuses is done without.
    void start_threads();
    /// Clears the transposition table and the histories, in parallel.
    void clear();
    /// The same, but it keeps a loaded table that no search has used: clients start a new game before they
    /// analyse.
    void new_game();
    // See hash_file.hpp.
    void save_tt(const std::filesystem::path& file, const eval::Network& network) const;
    std::uint64_t load_tt(const std::filesystem::path& file, const eval::Network& network);

    Report search(SearchContext& context, const Listener& listener);
    /// Stores the result of a search of all moves, so that a search of the position before it knows that
    /// line.
    void remember_root(const Position& root, const Line& best);
    /// A repeatable search on the traced core, which records what its last iteration does along `line`.
    Trace trace(SearchContext& context, std::span<const Move> line, const Listener& listener = {});

private:
    enum class Contents : std::uint8_t { none, loaded, searched };

    void clear_part(std::size_t thread_number);
    /// Clears the tables if the search must not use what they hold.
    void begin_search(const SearchContext& context);
    void run(Worker& worker, SearchContext& context, const Listener& listener) const;
    /// Calls `task` on every thread at once, and waits. It gets the thread's number, which is 0 for the
    /// caller's, and must not throw.
    void run_on_each_thread(const std::function<void(std::size_t)>& task);
    Report report(const Worker& worker, const SearchContext& context,
                  Milestone milestone = Milestone::iteration) const;

    Tier tier_;
    TranspositionTable tt_;
    std::unique_ptr<CorrectionHistory> corrections_;  ///< Made with the first worker.
    std::vector<std::unique_ptr<Worker>> workers_;    ///< The main one first.
    std::vector<std::unique_ptr<Thread>> threads_;    ///< For the other workers, in order.
    Contents contents_ = Contents::none;
};

/// Thread voting: which of the threads' lines to play. Each votes for its first move, weighted by depth and
/// value, but a proven win needs no vote. The first line, the main thread's, wins ties.
std::size_t best_thread(std::span<const Line> lines);

}  // namespace ivory::search
