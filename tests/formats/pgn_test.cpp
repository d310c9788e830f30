#include <doctest/doctest.h>

#include <sstream>

#include "formats/pgn_helpers.hpp"
#include "formats/text_reader.hpp"
#include "notation/fen.hpp"
#include "notation/words.hpp"
#include "support/files.hpp"
#include "support/games.hpp"

namespace ivory::formats {
namespace {

std::string nested(std::size_t depth) {
    std::string text = "1. e4 ";
    for (std::size_t level = 0; level < depth; ++level) text += "(d4 ";
    return text + std::string(depth, ')');
}

TEST_CASE("the sample of saved PGN loads, and saves to the same bytes") {
    const std::string sample =
        testing::read_file(testing::source_file("tests/formats/samples/annotated.pgn"));
    const GameTree record = first_game(sample);
    CHECK(record.tag("Event") == R"(The "Café" Open \ 1)");
    CHECK(record.result() == Result::white_wins);
    CHECK(notation::to_fen(record.game().position()) ==
          "r1N1kb1r/pp1qpppp/5n2/8/8/5b2/PPPP1PPP/RNBQ1RK1 b kq - 0 9");
    CHECK(record.variations(record.variations(record.main_line_node(1)).front()).size() == 1);
    CHECK(to_pgn(record) == sample);
    for (const std::string& bytes : testing::saved_forms(sample)) CHECK(first_game(bytes) == record);
}

TEST_CASE("moves are read in the forms that people write") {
    for (const std::string text :
         {"1.e4 e5 2.Nf3", "e4 e5 Nf3 *", "1 e4 1...e5 2 Nf3*", "1. e2-e4, e7-e5 2. Ng1-f3", "e2e4 e7e5 g1f3",
          "1. E4 E5 2. NF3", "1.\u00A0e4\u00A0e5 2. ♘f3", "1. e4\n1… e5 () {} 2. Nf3\x1A"}) {
        CHECK_MESSAGE(outcomes(text) == Texts{"1. e4 e5 2. Nf3 *"}, text);
    }
    CHECK(outcomes("1. e4!? Z0 2. Bb5?$13 -- 3. Bxd7+! +- ; why\n1/2") ==
          Texts{"1. e4 $5 -- 2. Bb5 $2 $13 -- 3. Bxd7+ $1 $18 {why} 1/2-1/2"});
    CHECK(outcomes("1. e4 ($142 1. d4± 1-0) ({only words}) e5= 0-1 {resigns}") ==
          Texts{"1. e4 (1. d4 $142 $16 {1-0}) {only words} 1... e5 $10 {resigns} 0-1"});
}

TEST_CASE("tag values survive careless escaping") {
    CHECK(first_game(R"([Event "The "Big" Open"] *)").tag("Event") == R"(The "Big" Open)");
    CHECK(first_game("[Site \"C:\\games\\\"]\n*").tag("Site") == R"(C:\games\)");
    CHECK(first_game(R"([ event  "]{;" ] 1. e4)").tag("Event") == "]{;");
    CHECK(to_pgn(first_game(R"([Result "+/-"] *)")).find(R"([Result "+/-"])") != std::string::npos);
}

TEST_CASE("users' text stays text when it is written") {
    GameTree record = first_game("1. e4 e5");
    record.set_tag("White", "a\"] [Black \"b\\\n\x1B");
    record[record.main_line_node(1)].comments = {"} 1-0 [Event \"x\"]", "(\x1B;"};
    const GameTree again = first_game(to_pgn(record));
    CHECK(again.tag("White") == "a\"] [Black \"b\\ ?");
    CHECK(again[again.main_line_node(1)].comments == Texts{"} 1-0 [Event \"x\"]", "(?;"});
    CHECK(again.main_line().size() == 2);
}

TEST_CASE("long comments are wrapped at spaces, once") {
    std::string sentence;
    for (int word = 0; word < 60; ++word) sentence += "a wörd [%emt 0:01:02] 5 % [Event \"x\"]  ";
    sentence += "end";
    for (const std::string& comment : {sentence, "short\n\n" + sentence, "} " + sentence + " }"}) {
        GameTree record = first_game("1. e4 (1. d4) e5");
        record[record.main_line_node(1)].comments =
            record[record.variations(GameTree::root)[0]].comments_before = {comment};
        const std::string saved = to_pgn(record);
        const std::string moves = move_text(record);
        for (const std::string_view line : notation::split_at(moves, '\n')) {
            CHECK(line.size() < 80);
            CHECK(!(line.starts_with('%') || line.starts_with("[E") || line.ends_with("[%emt")));
        }
        const GameTree again = first_game(saved);
        CHECK(to_pgn(again) == saved);
        std::string kept;
        for (const std::string& piece : again[again.main_line_node(1)].comments) kept += piece + ' ';
        CHECK(notation::split_words(kept) == notation::split_words(comment));
    }
    const std::string fits =
        "1. e4\n{" + testing::replaced(std::string(25, 'x'), "x", "ab ") + "cd\nshort} *";
    CHECK(move_text(first_game(fits)) == fits);
}

TEST_CASE("Chess960 keeps its spelling, unless another is asked for") {
    const std::string fen = "[FEN \"bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1\"]";
    const auto saved_variant = [](const std::string& text, const std::string& variant) {
        return std::string{first_game(to_pgn(first_game(text), {variant})).tag("Variant")};
    };
    CHECK(saved_variant(fen, "") == "Chess960");
    CHECK(saved_variant(fen + "[Variant \"fischerandom\"]", "") == "fischerandom");
    CHECK(saved_variant(fen + "[Variant \"Chess960\"]", "fischerandom") == "fischerandom");
    CHECK(saved_variant("1. e4", "fischerandom").empty());
    CHECK_THROWS_WITH(saved_variant(fen, "atomic"),
                      "'atomic' is not a name of Chess960, such as Chess960 or fischerandom");
}

TEST_CASE("games are told apart without line breaks, results or tags") {
    const Texts two{"1. e4 1-0", "1. d4 *"};
    CHECK(outcomes(R"([Event "a"] 1. e4 1-0 [Event "b"] 1. d4 *)") == two);
    CHECK(outcomes(R"([Result "1-0"]1.e4[Site "b"]1.d4)") == two);
    CHECK(outcomes("1. e4 1-0 1-0 1. d4") == two);
    CHECK(outcomes("My games\n\n[Event \"a\"]\n1. e4 1-0\nRound two:\n\xEF\xBB\xBF[Event \"b\"]\n1. d4") ==
          two);
    CHECK(outcomes("[Event \"a\"]\n\n[Event \"b\"]\n1. d4") == Texts{"*", "1. d4 *"});
    CHECK(outcomes("1. e4 {1-0 [Event \"b\"]} *") == Texts{"1. e4 {1-0 [Event \"b\"]} *"});
    CHECK(outcomes("Dear diary\n").empty());
}

TEST_CASE("a game is found wherever the window on the file happens to end") {
    const std::string game = R"([Event "a\"]"] [Site "b"] 1. e4 {[%clk 1]} (1. d4 *) 1/2-1/2 )";
    const testing::ScratchFolder folder;
    std::string collection;
    for (int copy = 0; copy < 9000; ++copy) collection += game + '\n';
    testing::write_file(folder / "a.pgn", collection + "1. e5");
    std::ifstream in = open_input(folder / "a.pgn");
    PgnReader reader{in, "f"};
    while (reader.game_number() <= 9000) REQUIRE(reader.next_game());
    CHECK(testing::refusal_of([&] { reader.read(); }).starts_with("f:9001: move 1. 'e5'"));
    CHECK(!reader.next_game());
}

TEST_CASE("a fault names its line and cause, and spoils no other game") {
    const std::initializer_list<std::pair<std::string, std::string>> faults{
        {"1. e4 e5\n2. Ke3", "f:3: move 2. 'Ke3' cannot be played: a king does not move that way"},
        {"1. e4 \x1B[2J", "f:2: '?' is not a move"},
        {"1. e4 {never\nclosed", "f:2: the comment that opens here has no closing '}'"},
        {"1. e4 (1. d4\n1-0", "f:3: the game ends inside a variation: a ')' is missing"},
        {"1. e4 )", "f:2: this ')' closes no variation"},
        {"1. e4 }", "f:2: this '}' closes no comment"},
        {"(1. d4) 1. e4", "f:2: a variation opens before any move that it could replace"},
        {"1. e4 $256", "f:2: '$256' is not a glyph from $0 to $255"},
        {"1. e4 f5 2. Qh5+ --", "f:2: a null move cannot be made in check"},
        {"[Site \"open\n1. e4", "f:2: the tag 'Site' does not end with \"]"},
        {"[Site home]\n1. e4", "f:2: '[Site home]' is not a tag like [Event \"Name\"]"},
        {"[Variant \"Atomic\"]\n1. e4", "f:2: the variant 'Atomic' is not chess or Chess960"},
        {"[FEN \"8/8/8/8/8/8/8/K7 w\"]\n*", "f:2: Black has no king"},
        {"[FEN \"8/P6k/8/8/8/8/8/K7 w\"] a8",
         "f:2: move 1. 'a8' cannot be played: it does not say what the pawn becomes"},
        {nested(deepest_variation + 1), "f:2: variations nest deeper than the limit of 200"},
    };
    for (const auto& [text, message] : faults) {
        CHECK(outcomes("[Event \"a\"]\n" + text + "\n\n[Event \"b\"]\n1. d4 *") == Texts{message, "1. d4 *"});
    }
    const GameTree deepest = first_game(nested(deepest_variation));
    CHECK(first_game(to_pgn(deepest)).has_same_movetext(deepest));
}

TEST_CASE("a game over the limit is refused, yet its text is handed over whole") {
    const std::string huge = "1. e4 {" + std::string(largest_game, 'x') + "é} *\n";
    std::istringstream in{huge + "1. d4 *"};
    PgnReader reader{in, "f"};
    REQUIRE(reader.next_game());
    CHECK_THROWS_WITH(reader.read(), "f:1: the game is larger than the limit of 16 MiB");
    CHECK((reader.text() == notation::trimmed(huge)));
    REQUIRE(reader.next_game());
    CHECK(move_text(reader.read()) == "1. d4 *");
}

TEST_CASE("damaged text is read or refused, and what is read can be saved and read again") {
    const std::string sample =
        testing::read_file(testing::source_file("tests/formats/samples/annotated.pgn"));
    const std::string_view damage = "{}()[]\";%$*-.!\\\n 01e\xC2\xA0";
    Random random{3};
    for (int round = 0; round < 200; ++round) {
        std::string text = sample;
        for (int edit = 0; edit < 2; ++edit)
            text[random.below(text.size())] = damage[random.below(damage.size())];
        std::istringstream in{text};
        for (PgnReader reader{in, "f"}; reader.next_game();) {
            GameTree record;
            if (!testing::refusal_of([&] { record = reader.read(); }).empty()) continue;
            CHECK(first_game(to_pgn(record)).has_same_movetext(record));
        }
    }
}

}  // namespace
}  // namespace ivory::formats
