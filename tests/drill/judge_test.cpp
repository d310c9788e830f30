#include "drill/judge.hpp"

#include <doctest/doctest.h>

#include <string>
#include <string_view>

#include "notation/fen.hpp"
#include "notation/san.hpp"
#include "notation/words.hpp"

namespace ivory::drill {
namespace {

Problem posed(Kind kind, std::string_view fen, std::string_view solution) {
    Problem problem{.kind = kind, .lead_in = Game{notation::parse_fen(fen)}};
    Position position = problem.lead_in.position();
    for (const std::string_view move : notation::split_words(solution))
        position = position.after(problem.solution.emplace_back(notation::find_san(position, move)));
    return problem;
}

std::string verdict_on(const Problem& problem, std::string_view move) {
    search::Searcher searcher{best_tier()};
    const Move played = notation::find_san(problem.lead_in.position(), move);
    return describe(judge(problem, problem.lead_in, problem.solution, played, searcher).value(),
                    problem.kind);
}

TEST_CASE("any move that is as good counts, and another is refuted without naming the solution") {
    const Problem problem = posed(Kind::mistake, "6k1/5ppp/8/8/8/8/1Q3PPP/R5K1 w - -", "Ra8#");
    CHECK(verdict_on(problem, "Ra8#") == "Ra8# is good.");
    CHECK(verdict_on(problem, "Qb8#") == "Qb8# is good.");
    CHECK(verdict_on(problem, "Qf6") == "Qf6 hangs the queen (1... gxf6).");

    search::Searcher searcher{best_tier()};
    search::Signals signals;
    signals.stop = true;
    CHECK(!judge(problem, problem.lead_in, problem.solution, problem.solution[0], searcher, signals));
}

TEST_CASE("the reply is played while the line is forced") {
    CHECK(verdict_on(posed(Kind::mistake, "2r3k1/5ppp/8/8/8/8/3R1PPP/3R2K1 w - -", "Rd8+"), "Rd8+") ==
          "Rd8+ is good. Black replies Rxd8.");
    CHECK(verdict_on(posed(Kind::mistake, "r3k2r/ppp2ppp/8/3q4/4P3/8/PPP2PPP/R1BQK2R w - -", "exd5"),
                     "exd5") == "exd5 is good.");
}

TEST_CASE("the game's own move is never the better one") {
    Problem problem = posed(Kind::mistake, "6k1/5ppp/8/8/8/8/1Q3PPP/R5K1 w - -", "Ra8#");
    problem.mistake = notation::find_san(problem.lead_in.position(), "Qb8#");
    CHECK(verdict_on(problem, "Qb8#") == "Qb8# is not the best.");
}

TEST_CASE("a repertoire asks for its own move, and does not hold another good one against the player") {
    Problem line = posed(Kind::line, notation::to_fen(Position{}), "e4 c5 Nf3");
    CHECK(verdict_on(line, "e4") == "e4 is good. Black replies c5.");
    CHECK(verdict_on(line, "d4") == "d4 is playable, but this line has another move.");
    CHECK(verdict_on(line, "g4").find("playable") == std::string::npos);
    line.alternatives.push_back({0, notation::find_san(Position{}, "g4")});
    CHECK(verdict_on(line, "g4") == "g4 is playable, but this line has another move.");
}

}  // namespace
}  // namespace ivory::drill
