#pragma once

#include <atomic>

#include "search/search_core.hpp"
#include "search/time_keeper.hpp"

namespace ivory::search {

/// What the threads of one search share.
struct Job {
    const Game& game;
    const eval::Network& network;
    tablebase::Oracle& oracle;
    const Limits& limits;
    const Signals& signals;
    std::span<const Move> moves;
    std::span<const tablebase::RankedMove> ranking;  ///< Empty unless the tables cover the root.
    TimeKeeper clock;                                ///< For the leader alone.
    std::atomic<bool> finished{false};
    std::atomic<std::uint64_t> nodes{0};
};

/// One thread's iterative deepening. The leader watches the limits; the others only fill the shared table
/// until it finishes (Lazy SMP).
class Worker final : private Supervisor {
public:
    enum class Role : std::uint8_t { leader, helper };

    Worker(Tier tier, Table& table, Role role);

    void forget() { walker_->forget(); }
    /// `on_iteration` is called after each one but the last.
    void run(Job& job, const std::function<void()>& on_iteration = {});

    /// Best first.
    std::span<const RootMove> root_moves() const { return root_moves_; }

private:
    std::uint64_t grant(std::uint64_t nodes) override;
    std::uint64_t publish(std::uint64_t nodes);
    bool search_line(std::size_t number, Depth depth);
    void track_progress(Move previous_best, Depth depth);
    bool is_done(Depth depth);

    std::unique_ptr<Walker> walker_;
    Role role_;
    Job* job_ = nullptr;
    std::vector<RootMove> root_moves_;
    std::uint64_t published_nodes_ = 0;
    Progress progress_;
    int average_score_ = 0;
};

}  // namespace ivory::search
