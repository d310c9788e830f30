#include <doctest/doctest.h>
#include <fmt/format.h>

#include <string>

#include "search/tunable.hpp"
#include "uci/client.hpp"

namespace ivory::testing {
namespace {

#if defined(IVORY_TUNING)

/// The nodes of a search, once every tunable has one of the numbers of its declaration.
std::string nodes_with_all_at(Client& client, int search::Tunable::*number) {
    std::string commands;
    for (const search::Tunable& tunable : search::tunables())
        commands += fmt::format("setoption name {} value {}\n", tunable.name, tunable.*number);
    CHECK(client.ask(commands + "ucinewgame").count("info string") == 0);
    return field(client.search("go depth 8").last("info depth"), "nodes");
}

TEST_CASE("a tuning build offers each tunable as an option, and as a line of SPSA input") {
    Client client;
    const Transcript options = client.ask("uci");
    const Transcript input = client.ask("spsa");
    REQUIRE_FALSE(search::tunables().empty());
    for (const auto& [name, initial, min, max, copies] : search::tunables()) {
        CHECK(options.count(fmt::format("option name {} type spin default {} min {} max {}", name, initial,
                                        min, max)) == 1);
        CHECK(input.count(fmt::format("{}, int, {}, {}, {}, ", name, initial, min, max)) == 1);
    }
}

TEST_CASE("the tunables reach the search, which survives both ends of their ranges") {
    Client client;
    const std::string untouched = field(client.search("go depth 8").last("info depth"), "nodes");
    CHECK(nodes_with_all_at(client, &search::Tunable::min) != untouched);
    CHECK(nodes_with_all_at(client, &search::Tunable::max) != untouched);
    CHECK(nodes_with_all_at(client, &search::Tunable::initial) == untouched);
}

#else

TEST_CASE("an ordinary build says how to get the tunables") {
    CHECK(Client{}.ask("spsa").notes("-DIVORY_TUNING=ON"));
}

#endif

}  // namespace
}  // namespace ivory::testing
