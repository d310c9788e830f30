#pragma once

#include "search/worker.hpp"

namespace ivory::search {

/// The workers, and the hash table that they share.
class Team {
public:
    explicit Team(Tier tier) : tier_(tier) {}

    Table& table() { return table_; }
    bool empty() const { return workers_.empty(); }
    /// Throws Error, and stays as it was, if there is no memory for them.
    void resize(std::size_t count);
    void forget();

    /// Runs the leader on this thread, and each helper on its own until the leader is done.
    Report run(Job& job, const Listener& listener);

private:
    Report report(const Worker& worker, const Job& job) const;

    Tier tier_;
    Table table_;
    std::vector<std::unique_ptr<Worker>> workers_;
    bool is_blank_ = true;  ///< Nothing has been learned since the last forget().
};

}  // namespace ivory::search
