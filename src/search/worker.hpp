#pragma once

#include <atomic>

#include "search/endings/root_ranking.hpp"
#include "search/search_core.hpp"
#include "search/time_manager.hpp"

namespace ivory::search {

/// What the threads of one search share.
struct SearchContext {
    const Game& game;
    const eval::Network& network;
    tablebase::Prober& prober;
    const Limits& limits;
    const Signals& signals;
    std::span<const Move> moves;
    RootRanking& ranking;
    TimeManager time;          ///< For the main worker alone.
    DetailListener details{};  ///< Likewise.
    Move preferred{};          ///< It is chosen over any that is no better.
    std::atomic<bool> finished{false};
    std::atomic<std::uint64_t> nodes{0};
};

/// When the main worker has something to report: within an iteration, or after each one but the last.
enum class Milestone : std::uint8_t { line, iteration };

/// One thread's iterative deepening. The main worker watches the limits, and the helpers run until it ends.
class Worker final : private Supervisor {
public:
    Worker(std::unique_ptr<SearchCore> core, bool is_main);

    void clear() { core_->clear(); }
    void iterative_deepening(SearchContext& context, const std::function<void(Milestone)>& on_milestone);

    /// As many as were asked for, best first. For an iteration, several lines all come from the last complete
    /// one. For a line, they are the latest.
    std::vector<Line> lines(Milestone milestone = Milestone::iteration) const;

private:
    std::uint64_t grant(std::uint64_t nodes, const Position& latest) override;
    void begin_root_move(Move move, int number) override;
    bool is_long_search() const;
    void report_lines() const;
    std::uint64_t add_to_total(std::uint64_t nodes);
    void set_root_moves();
    bool search_line(std::size_t pv_index, Depth depth);
    bool try_preferred_move(Depth depth);
    bool aspiration_search(std::span<RootMove> moves, Depth depth);
    void track_progress(Move previous_best, Depth depth);
    bool should_stop(Depth depth) const;

    std::unique_ptr<SearchCore> core_;
    bool is_main_;
    SearchContext* context_ = nullptr;
    const std::function<void(Milestone)>* on_milestone_ = nullptr;
    std::vector<RootMove> root_moves_;
    Depth depth_ = 0;           ///< Of the iteration under way.
    std::size_t pv_index_ = 0;  ///< The line under way, from 0.
    std::size_t multipv_ = 1;
    std::vector<RootMove> completed_;  ///< With several lines, those of the last complete iteration.
    std::uint64_t counted_nodes_ = 0;
    Progress progress_;
    int average_value_ = 0;
};

}  // namespace ivory::search
