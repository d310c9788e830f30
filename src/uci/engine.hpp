#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iosfwd>

#include "player/player.hpp"
#include "uci/output.hpp"
#include "uci/position_command.hpp"
#include "uci/settings.hpp"

namespace ivory::uci {

/// What the commands act on. They run on the thread that reads the input and hand all slow work to the
/// player's thread, which does it in order. So the next line can always be read and answered.
class Engine {
public:
    /// Throws Error if the system has no thread to give.
    Engine(Tier tier, std::uint64_t seed, std::ostream& stream);

    Output& output() { return output_; }
    Settings& settings() { return settings_; }
    CurrentGame& current() { return current_; }
    player::Player& player() { return player_; }
    /// Zero goes back to the constructor's seed.
    void set_seed(std::uint64_t seed) { player_.set_seed(seed != 0 ? seed : first_seed_); }

    /// Throws Error while EvalFile is bad, so that no match or test runs on the wrong network.
    void require_network() const;

    /// Searches, and writes the `info` lines and the `bestmove`.
    void think(player::Request request);
    /// Queues short work, which `isready` waits for. What it throws becomes an `info string`.
    /// `bytes` is the size of any input that it holds.
    void post(player::Player::Task task, std::size_t bytes = 0);
    /// Queues work that, like a search, stops an open-ended one and is not waited for by `isready`.
    void post_long(player::Player::Task task, std::size_t bytes = 0);

    void stop();
    void answer_ready();
    /// Lets bounded work run to its end and stops the rest; or stops all, once nobody is listening.
    void finish(const std::function<bool()>& is_abandoned);

private:
    /// Counts memory that queued work holds. Past a limit, it lets the queue drain.
    void account_for(std::size_t bytes);

    Output output_;
    Settings settings_;
    CurrentGame current_;
    std::uint64_t first_seed_;
    std::size_t backlog_bytes_ = 0;
    // Searches and other long work are numbered in order. These are the latest given, stopped and ended.
    std::uint64_t last_given_ = 0;
    std::uint64_t last_stopped_ = 0;
    std::atomic<std::uint64_t> last_ended_ = 0;
    player::Player player_;  // Last, because its thread uses the rest until it is destroyed.
};

}  // namespace ivory::uci
