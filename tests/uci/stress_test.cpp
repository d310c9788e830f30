#include <doctest/doctest.h>
#include <fmt/format.h>

#include <array>
#include <cstdlib>
#include <string>
#include <thread>

#include "platform/random.hpp"
#include "uci/client.hpp"

namespace ivory::testing {
namespace {

std::string random_command(Random& random) {
    constexpr std::array commands{"go",
                                  "go infinite",
                                  "go depth 3",
                                  "go nodes 200",
                                  "go movetime 12",
                                  "go wtime 50 btime 50",
                                  "go ponder wtime 50 btime 50",
                                  "go ponder depth 2",
                                  "stop",
                                  "stop",
                                  "ponderhit",
                                  "ponderhit",
                                  "isready",
                                  "isready",
                                  "ucinewgame",
                                  "position startpos moves e2e4",
                                  "position fen 7k/5Q2/8/8/8/8/8/K7 b",
                                  "position startpos",
                                  "position fen 7k/8/8/8/8/8/R7/1R2K3 w",
                                  "position nowhere",
                                  "setoption name Clear Hash"};
    switch (random.below(25)) {
        case 0:
        case 1: return fmt::format("setoption name Threads value {}", 1 + random.below(8));
        case 2: return fmt::format("setoption name Hash value {}", 1 + random.below(2));
        case 3: return fmt::format("setoption name MultiPV value {}", 1 + random.below(3));
        case 4:
            return fmt::format("setoption name Skill Level value {}",
                               random.below(3) == 0 ? 1 + random.below(4) : 5);
        default: return commands[random.below(commands.size())];
    }
}

/// Most often none, so that commands arrive in one read; sometimes longer than a short search.
void pause_at_random(Random& random) {
    constexpr std::array longest_pauses{1, 1, 1, 100, 100, 2000, 2000, 15000};
    std::this_thread::sleep_for(
        std::chrono::microseconds{random.below(longest_pauses[random.below(longest_pauses.size())])});
}

/// IVORY_STRESS_ROUNDS asks for a longer run.
std::uint64_t stress_rounds() {
    const char* const rounds = std::getenv("IVORY_STRESS_ROUNDS");
    return rounds != nullptr ? std::stoull(rounds) : 8;
}

void check_answers(const Transcript& sent, const Transcript& output) {
    CHECK(output.count("bestmove") == sent.count("go"));
    CHECK(output.count("readyok") == sent.count("isready"));
    CHECK(output.count("bestmove") + output.count("readyok") + output.count("info ") ==
          std::ssize(output.lines));
}

}  // namespace

TEST_CASE("in any order of commands, each go gets one bestmove and each isready one readyok") {
    for (std::uint64_t round = 0; round < stress_rounds(); ++round) {
        CAPTURE(round);
        Random random{round};
        Client client;
        client.ask(
            fmt::format("setoption name Hash value 1\nsetoption name Threads value {}", 1 + round % 8));
        Transcript sent;
        const auto send_some = [&] {
            for (std::size_t steps = 1 + random.below(40); steps > 0; --steps) {
                client.send(sent.lines.emplace_back(random_command(random)));
                pause_at_random(random);
            }
        };

        // An answer that only `quit` would shake loose must not pass, so these are awaited. `d` comes after
        // them.
        send_some();
        client.send("stop\nposition startpos\nd");
        Transcript answers = client.until("8 ");
        answers.lines.pop_back();
        check_answers(sent, answers);
        client.until("Key: ");

        sent = {};
        send_some();
        if (random.below(3) == 0) {
            client.process().close_input();
        } else {
            client.send("quit");
        }
        check_answers(sent, client.until_exit());
    }
}

}  // namespace ivory::testing
