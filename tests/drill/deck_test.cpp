#include "drill/deck.hpp"

#include <doctest/doctest.h>

#include <chrono>
#include <string>
#include <vector>

#include "notation/san.hpp"
#include "support/files.hpp"

namespace ivory::drill {
namespace {

using std::chrono::days;

struct DeckFile {
    testing::ScratchFolder folder;
    std::filesystem::path file = folder / "drill.pgn";
    Day day = parse_date("2028.02.27").value();
    Problem line = lines_of(formats::load_pgn_text("[Event \"Open\"] 1. e4 e5 (1... c5) 2. Nf3 Nc6 *").tree,
                            Colour::black)
                       .at(0);
};

TEST_CASE_FIXTURE(DeckFile, "a position comes back at growing intervals, and at once after a miss") {
    std::vector<std::string> dates;
    for (const bool is_solved : {true, true, false, true, true, true, true}) {
        REQUIRE(Deck{file, day}.is_new_or_due(line));
        Deck{file, day}.record(line, is_solved);
        day = Deck{file, day}.next_day().value_or(day);
        dates.push_back(date_text(day));
    }
    CHECK(dates == std::vector<std::string>{"2028.03.01", "2028.03.09", "2028.03.09", "2028.03.10",
                                            "2028.03.13", "2028.03.21", "2028.04.10"});
    CHECK(Deck{file, day - days{1}}.due().empty());
    CHECK(Deck{file, day}.due().size() == 1);
}

TEST_CASE_FIXTURE(DeckFile, "a success before its day changes nothing, but a miss does") {
    Deck{file, day}.record(line, true);
    const std::string once = testing::read_file(file);
    Deck{file, day + days{1}}.record(line, true);
    CHECK(testing::read_file(file) == once);
    Deck{file, day + days{1}}.record(line, false);
    CHECK(Deck{file, day + days{1}}.due().size() == 1);
}

TEST_CASE_FIXTURE(DeckFile, "a problem comes back from the file as it went in") {
    Problem mistake{.kind = Kind::mistake,
                    .lead_in = formats::load_pgn_text("1. f3 e5 *").tree.game(),
                    .verdict = review::Verdict::blunder,
                    .source = "Ann \"A\" - Bo"};
    mistake.solution = {notation::find_san(mistake.lead_in.position(), "Nc3")};
    mistake.mistake = notation::find_san(mistake.lead_in.position(), "g4");
    Deck{file, day}.record(line, false);
    Deck{file, day}.record(mistake, false);

    const std::vector<Problem> due = Deck{file, day}.due();
    REQUIRE(due.size() == 2);
    CHECK(due[0].lead_in.moves().size() == 1);
    CHECK(due[0].solution == line.solution);
    CHECK(due[0].alternatives.size() == 1);
    CHECK(due[0].alternatives == line.alternatives);
    CHECK(due[1].identity() == mistake.identity());
    CHECK(due[1].mistake == mistake.mistake);
    CHECK(due[1].verdict == review::Verdict::blunder);
    CHECK(due[1].source == mistake.source);
}

TEST_CASE_FIXTURE(DeckFile, "other games in the file stay, and a date that cannot be read is due") {
    const std::string others =
        "[Event \"a\"]\n\n1. e4 e4 *\n\n[Drill \"line\"]\n[LeadIn \"7\"]\n\n1. e4 *\n\n"
        "[Drill \"puzzle\"]\n[LeadIn \"0\"]\n[Due \"2028.02.31\"]\n\n1. d4 *\n\n";
    testing::write_file(file, others);
    Deck deck{file, day};
    CHECK(deck.damage().size() == 1);
    CHECK(deck.due().size() == 1);
    deck.record(line, true);
    CHECK(testing::read_file(file).starts_with(others));
}

}  // namespace
}  // namespace ivory::drill
