#include "review/player_report.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "notation/fen.hpp"
#include "notation/words.hpp"
#include "review/phase.hpp"
#include "review/reviews.hpp"
#include "review/saved_review.hpp"

namespace ivory::review {
namespace {

/// The rest of the line that starts with the label, with single spaces.
std::string row_of(const std::vector<std::string>& lines, std::string_view label) {
    const auto found =
        std::ranges::find_if(lines, [&](const std::string& line) { return line.starts_with(label); });
    if (found == lines.end()) return {};
    return fmt::format("{}",
                       fmt::join(notation::split_words(std::string_view{*found}.substr(label.size())), " "));
}

TEST_CASE("a player's games are summed up by phase, colour, opening and time left") {
    formats::GameTree tree = tree_of(
        "[White \"Polgar, Judit\"][Black \"Polgar, Sofia\"] 1. f3 {[%clk 0:05:00]} e5 2. g4 {[%clk 0:00:20]} "
        "Qh4# 0-1");
    PlayerReport report;
    Review review = fools_mate();
    report.add(7, tree, review, Colour::white);
    tree.set_tag("Black", "Judit");
    review.opening.name = "Barnes Opening: Fool's Mate";
    report.add(8, tree, review, Colour::black);
    const std::vector<std::string> lines = report.lines("my games.pgn", "Judit");
    CHECK(lines.front() == "Games of Judit (1); Polgar, Judit (1)");
    CHECK(row_of(lines, "All").ends_with("% 1 0 1 50%"));
    CHECK(row_of(lines, "  Opening").starts_with("2 4 "));
    CHECK(row_of(lines, "  Endgame").empty());
    CHECK(row_of(lines, "  Black") == "1 2 100% 0 0 0 100%");
    CHECK(row_of(lines, "  Barnes Opening") == "1 2 100% 0 0 0 100%");
    CHECK(row_of(lines, "  1. f3").ends_with("% 1 0 1 0%"));
    CHECK(row_of(lines, "  Over half").ends_with("% 1 0 0"));
    CHECK(row_of(lines, "  Under a fifth").ends_with("% 0 0 1"));
    CHECK(row_of(lines, "  Game 7 against Polgar, Sofia: 2. g4??").ends_with("to 0%"));
    CHECK(row_of(lines, "  Mates allowed or missed") == "1 0.5");
    CHECK(row_of(lines, "Won games not won:") == "0 of 1");
    CHECK(lines.back() == "       drill \"my games.pgn\" Judit mate");
    CHECK(std::ranges::all_of(lines, [](const std::string& line) { return line.size() < 80; }));
}

TEST_CASE("a won game that was not won is listed with the move that let it go") {
    const formats::GameTree tree = tree_of(
        "[White \"Ann\"][Black \"Bo\"] 1. e4 {[%eval 0.3]} e5 {[%eval 0.2]} 2. Qh5 {[%eval 0]} g6?? {[%eval "
        "6]} "
        "3. Qh4?? {[%eval -9]} Qxh4 {[%eval -9]} 1/2-1/2");
    for (const auto& [side, line] : {std::pair{Colour::white, "Bo: drawn after 3. Qh4??, from 90% to 4%"},
                                     std::pair{Colour::black, "Ann: drawn in a won position"}}) {
        PlayerReport report;
        report.add(1, tree, read_review(tree).value(), side);
        const std::vector<std::string> lines = report.lines("a.pgn", "");
        CHECK(row_of(lines, "Won games not won:") == "1 of 1");
        CHECK(std::ranges::count(lines, std::string{"  Game 1 against "} + line) == 1);
    }
}

TEST_CASE("openings with few games are grouped by their first moves") {
    std::vector<OpeningPlayed> games(3, {"Sicilian", "1. e4"});
    games.push_back({"Sicilian Defense", "1. e4"});
    for (const char* family : {"Italian", "Scotch", "Vienna", "Ruy Lopez", "Ruy Lopez"})
        games.push_back({family, "1. e4 e5"});
    games.insert(games.end(), {{"French", "1. e4"}, {"", "1. a3"}, {"English", "1. c4"}});
    std::vector<std::string> groups;
    for (const OpeningGroup& group : group_openings(games))
        groups.push_back(fmt::format("{} {}", group.name, group.games.size()));
    CHECK(groups == std::vector<std::string>{"1. e4 e5, others 5", "Sicilian Defense 4", "Others 3"});
}

TEST_CASE("the phase of the game goes by the pieces that are left") {
    CHECK(phase_of(notation::parse_fen("r1b1kb2/8/8/8/8/8/8/R1B1KB2 w - -")) == GamePhase::endgame);
    CHECK(phase_of(notation::parse_fen("rnb1kb2/8/8/8/8/8/8/R1B1KB2 w - -")) == GamePhase::middlegame);
}

}  // namespace
}  // namespace ivory::review
