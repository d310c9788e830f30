#include "uci/engine.hpp"

#include <algorithm>
#include <exception>
#include <future>
#include <memory>
#include <utility>

#include "platform/error.hpp"
#include "uci/reporter.hpp"

namespace ivory::uci {

Engine::Engine(Tier tier, std::uint64_t seed, std::ostream& stream)
    : output_(stream), first_seed_(seed), player_(tier) {
    player_.set_seed(seed);
    // This starts the player's thread. An engine without it could never answer, so it must not begin.
    player_.post([](search::Searcher&, const search::Signals&) {});
}

void Engine::require_network() const {
    if (!settings_.network_refusal.empty())
        throw Error("there is no network to search with: " + settings_.network_refusal);
}

void Engine::think(player::Request request) {
    const auto reporter = std::make_shared<Reporter>(output_, settings_, request);
    request.on_report = [reporter](const search::Report& report) { reporter->write_progress(report); };
    request.details.on_lines = request.on_report;
    request.details.on_move = [reporter](const search::CurrentMove& current) {
        reporter->write_current_move(current);
    };
    request.on_answer = [this, reporter, number = last_given_ + 1](const player::Answer& answer) {
        // First, because a client may answer `bestmove` with new options and an `isready` that must wait.
        last_ended_ = number;
        reporter->write_answer(answer);
    };
    account_for(request.game.positions().size_bytes());
    player_.go(std::move(request));
    ++last_given_;
}

void Engine::post(player::Player::Task task, std::size_t bytes) {
    account_for(bytes);
    player_.post([this, task = std::move(task)](search::Searcher& searcher, const search::Signals& signals) {
        try {
            task(searcher, signals);
        } catch (const std::exception& error) {
            output_.info_string(cause_of(error));
        }
    });
}

void Engine::post_long(player::Player::Task task, std::size_t bytes) {
    player_.stop_open_ended();
    post(std::move(task), bytes);
    post([this, number = ++last_given_](search::Searcher&, const search::Signals&) { last_ended_ = number; });
}

void Engine::account_for(std::size_t bytes) {
    constexpr std::size_t bytes_per_task = 4096;  // An overestimate, which keeps the queue short.
    constexpr std::size_t largest_backlog = std::size_t{64} << 20;
    if (backlog_bytes_ > largest_backlog) player_.wait();
    if (!player_.busy()) backlog_bytes_ = 0;
    backlog_bytes_ += bytes_per_task + bytes;
}

void Engine::stop() {
    player_.stop();
    last_stopped_ = last_given_;
}

void Engine::answer_ready() {
    if (last_given_ > std::max(last_stopped_, last_ended_.load())) {
        output_.line("readyok");
        return;
    }
    post([this](search::Searcher& searcher, const search::Signals&) {
        try {
            searcher.prepare();
        } catch (const std::exception& error) {
            output_.info_string(cause_of(error));
        }
        output_.line("readyok");
    });
}

void Engine::finish(const std::function<bool()>& is_abandoned) {
    constexpr search::Milliseconds time_between_looks{50};
    player_.stop_open_ended();
    if (!player_.busy()) return;
    std::promise<void> done;
    const std::future<void> end = done.get_future();
    player_.post([&done](search::Searcher&, const search::Signals&) { done.set_value(); });
    while (end.wait_for(time_between_looks) != std::future_status::ready) {
        if (output_.has_failed() || is_abandoned()) stop();
    }
    player_.wait();
}

}  // namespace ivory::uci
