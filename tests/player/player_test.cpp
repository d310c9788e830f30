#include <doctest/doctest.h>

#include <array>
#include <chrono>
#include <future>
#include <memory>

#include "chess/rules.hpp"
#include "player/asking.hpp"

namespace ivory::testing {
namespace {

using namespace std::chrono_literals;
using player::Strength;

constexpr std::array every_strength{Strength::of_level(1), Strength::of_level(2), Strength::of_level(3),
                                    Strength::of_level(4), Strength::of_level(5), Strength::of_elo(900)};
constexpr std::string_view rook_mates_fen = "k7/8/1K6/8/8/8/8/7R w";
constexpr std::string_view mated_fen = "k6R/8/1K6/8/8/8/8/8 b";

search::Limits to_depth(int depth) {
    search::Limits limits;
    limits.depth = depth;
    return limits;
}

/// Sends a request without waiting. A second answer would throw from the promise and end the test program.
std::future<player::Answer> send(player::Player& player, player::Request request) {
    const auto promise = std::make_shared<std::promise<player::Answer>>();
    request.on_answer = [promise](const player::Answer& answer) { promise->set_value(answer); };
    auto future = promise->get_future();
    player.go(std::move(request));
    return future;
}

player::Request request_for(search::Limits limits, const Game& game = Game{}) {
    player::Request request;
    request.game = game;
    request.limits = std::move(limits);
    return request;
}

bool arrives(const std::future<player::Answer>& answer) {
    return answer.wait_for(60s) == std::future_status::ready;
}
bool is_withheld(const std::future<player::Answer>& answer) {
    return answer.wait_for(10ms) == std::future_status::timeout;
}

TEST_CASE("every strength keeps the contract") {
    Asker asker{1};
    for (const Strength strength : every_strength) {
        INFO("level ", strength.level, ", rating ", strength.elo.value_or(0));
        asker.player.set_strength(strength);

        search::Limits limits = to_depth(2);
        limits.search_moves = {notation::find_uci_move(notation::parse_fen(rook_mates_fen), "h1h2")};
        const player::Answer restricted = asker.ask(game_at(rook_mates_fen), limits);
        CHECK(restricted.move == limits.search_moves.front());
        CHECK(restricted.report.best_move() == restricted.move);
        CHECK(restricted.report.best().score > Score::draw());
        CHECK(restricted.failure.empty());

        const player::Answer mated = asker.ask(game_at(mated_fen), to_depth(2));
        CHECK_FALSE(mated.move);
        CHECK(mated.report.best().score == Score::mated_in(0));
        CHECK(asker.ask(game_at("k7/2Q5/1K6/8/8/8/8/8 b"), to_depth(2)).report.best().score == Score::draw());
        CHECK(asker.ask(game_at("k7/8/1K6/8/8/8/8/8 b"), to_depth(2)).move);

        search::Limits overdue;
        overdue.time_left = -5ms;
        CHECK(is_legal(Position{}, asker.ask(Game{}, overdue).move));
    }
}

TEST_CASE("an infinite or pondering answer waits, even with mate found or no move") {
    Asker asker{1};
    for (const Strength strength : every_strength) {
        asker.player.set_strength(strength);
        for (const std::string_view fen : {rook_mates_fen, mated_fen}) {
            player::Request request = request_for(to_depth(1), game_at(fen));
            request.infinite = true;
            const auto infinite = send(asker.player, request);
            asker.player.ponder_hit();
            CHECK(is_withheld(infinite));
            asker.player.stop();
            CHECK(arrives(infinite));

            request.infinite = false;
            request.ponder = true;
            const auto pondering = send(asker.player, request);
            CHECK(is_withheld(pondering));
            asker.player.ponder_hit();
            CHECK(arrives(pondering));
        }
    }
}

TEST_CASE("a stop is never lost and never leaks") {
    Asker asker{5};
    for (int round = 0; round < 20; ++round) {
        auto stopped = send(asker.player, request_for(to_depth(100)));
        asker.player.stop();
        auto next = send(asker.player, request_for(to_depth(3)));
        REQUIRE(arrives(next));
        CHECK(is_legal(Position{}, stopped.get().move));
        CHECK(next.get().report.best().depth == 3);
    }
}

TEST_CASE("a request ends an unbounded search, and waits for a bounded one") {
    Asker asker{5};
    const auto unbounded = send(asker.player, request_for({}));
    auto first = send(asker.player, request_for(to_depth(4)));
    auto second = send(asker.player, request_for(to_depth(2)));
    REQUIRE(arrives(second));
    CHECK(arrives(unbounded));
    CHECK(first.get().report.best().depth == 4);
}

TEST_CASE("tasks and settings keep their place in the order of work") {
    Asker asker{4};
    std::promise<void> gate;
    const std::future<void> opened = gate.get_future();
    bool saw_stop = false;
    asker.player.post([&](search::Searcher&, const search::Signals&) { opened.wait(); });
    auto answer = send(asker.player, request_for({}));
    asker.player.post([&](search::Searcher&, const search::Signals& signals) { saw_stop = signals.stop; });
    asker.player.set_strength(Strength::of_level(1));
    asker.player.stop();
    CHECK(asker.player.busy());
    gate.set_value();
    asker.player.wait();
    CHECK_FALSE(asker.player.busy());
    CHECK(saw_stop);
    CHECK(answer.get().report.best().depth == 2);
}

TEST_CASE("a player that is destroyed still answers") {
    std::future<player::Answer> answer;
    {
        Asker asker{5};
        player::Request request;
        request.infinite = true;
        answer = send(asker.player, request);
    }
    REQUIRE(answer.wait_for(0s) == std::future_status::ready);
    CHECK(is_legal(Position{}, answer.get().move));
}

TEST_CASE("the ponder move is legal, and never ends the game") {
    Asker asker{4};
    const player::Answer opening = asker.ask(Game{}, to_depth(4));
    CHECK(is_legal(Position{}.after(opening.move), opening.ponder));

    const player::Answer doomed = asker.ask(game_at("k7/2K5/8/8/8/8/8/1R6 b"), to_depth(4));
    CHECK(doomed.report.best().moves.size() == 2);
    CHECK(doomed.ponder);
    CHECK(doomed.ponder != doomed.report.best().moves[1]);
    CHECK_FALSE(asker.ask(game_at("k7/8/8/8/8/8/8/KR6 w - - 98 80"), to_depth(4)).ponder);
    for (const Strength strength : every_strength) CHECK(Asker{strength}.ask(Game{}, to_depth(1)).ponder);
}

TEST_CASE("a strength out of range is clamped") {
    CHECK(Asker{0}.player.strength() == Strength::of_level(1));
    CHECK(Asker{Strength{9, 9999}}.player.strength() == Strength::of_elo(2800));
}

}  // namespace
}  // namespace ivory::testing
