// PGN as people type, paste and export it.

#include <utility>

#include "formats/pgn_helpers.hpp"

namespace ivory::formats {
namespace {

using testing::replaced;

std::string joined(const Texts& texts) {
    std::string all;
    for (const std::string& text : texts) all += (all.empty() ? "" : " | ") + replaced(text, "\n", " ");
    return all;
}

/// Each input, also with other line ends and spacing, against its outcomes joined by bars.
void check_all(std::initializer_list<std::pair<std::string, std::string>> cases) {
    for (const auto& row : cases) {
        const std::string& text = row.first;
        for (const std::string& form :
             {text, text + "\n", "\uFEFF" + replaced(text, "\n", "\r\n"), replaced(text, "\n", " \r")}) {
            INFO(form);
            CHECK(joined(outcomes(form)) == row.second);
        }
    }
}

TEST_CASE("a result is read however it is written, after the moves or in the tag") {
    const std::initializer_list<std::pair<std::string, std::string>> results{{"1–0", "1-0"},
                                                                             {"1 - 0", "1-0"},
                                                                             {"1:0", "1-0"},
                                                                             {"1 : 0", "1-0"},
                                                                             {"1−0", "1-0"},
                                                                             {"0‑1", "0-1"},
                                                                             {"0\u00A0—\u00A01", "0-1"},
                                                                             {"1--0", "1-0"},
                                                                             {"½ – ½", "1/2-1/2"},
                                                                             {"½:½", "1/2-1/2"},
                                                                             {"1/2 - 1/2", "1/2-1/2"},
                                                                             {"0.5-0.5", "1/2-1/2"},
                                                                             {"½", "1/2-1/2"},
                                                                             {"Drawn", "1/2-1/2"},
                                                                             {"draw agreed", "1/2-1/2"},
                                                                             {"White resigns", "0-1"},
                                                                             {"black resigns", "1-0"},
                                                                             {"WHITE\u00A0WINS", "1-0"}};
    for (const auto& [written, clean] : results) {
        check_all({{"1. e4 e5 " + written, "1. e4 e5 " + clean},
                   {"1. e4 e5 " + written + ".\nNext\nd4 d5", "1. e4 e5 " + clean + " | 1. d4 d5 *"},
                   {"1. e4 (1. d4 " + written + ") e5", "1. e4 (1. d4 {" + written + "}) 1... e5 *"}});
        CHECK(first_game("[Result \"" + written + "\"] 1. e4") ==
              first_game("[Result \"" + clean + "\"] 1. e4"));
    }
    check_all({{"1. e4 e5 (1-0)", "1. e4 e5 1-0"},
               {"1. e4 White wins a pawn", "f:1: 'White' is not a move"},
               {"[Result \"1-0\"] 1. e4 0–1",
                "1. e4 1-0 | warning: f:1: the result is given as both 1-0 and '0–1'; the first is kept"}});
    CHECK(outcomes("1. e4 \xBD\x96\xBD").front() == "1. e4 1/2-1/2");
}

TEST_CASE("a closing 0-0 is a double forfeit only if the tag says so") {
    const std::string moves = "1. e4 e5 2. Nf3 Nf6 3. Be2 Be7 ";
    const std::string tag = "[Result \"0-0\"]\n";
    check_all({{tag + moves + "0-0", moves + "*"},
               {tag + moves + "0–0 {both absent}", moves + "{both absent} *"},
               {tag + moves + "4. 0-0 0-0", moves + "4. O-O *"},
               {tag + moves + "4. 0-0 0-0 0-0", moves + "4. O-O O-O *"},
               {tag + "\n0-0\n\n1. d4", "* | 1. d4 *"},
               {"[Result \"+/-\"] 1. e4 +/-", "1. e4 *"},
               {moves + "0-0", moves + "4. O-O *"}});
    CHECK(to_pgn(first_game("[Result \"0–0\"] 0:0")).find("[Result \"0-0\"]") != std::string::npos);
}

TEST_CASE("typography among the moves changes nothing") {
    const std::string clean = "1. e4 e5 2. Nf3 Nf6 3. Be2 Be7 4. O-O $18 O-O *";
    for (const std::string space :
         {"\u00A0", "\u2009", "\u202F", "\u3000", "\u2028", "\t", " \u200B", "\u200B", "\u2060 "})
        check_all({{replaced(clean, " ", space), clean}});
    for (const std::string dash : {"\u2010", "\u2011", "\u2012", "–", "—", "−", "\uFF0D"})
        check_all({{replaced("1. e2-e4 e5 2. Ng1-f3 Nf6 3. Be2 Be7 4. O-O+- 0 - 0", "-", dash), clean}});
    check_all(
        {{"1. e4 e5 2. N\u00ADf3 N\u200Bf6", "1. e4 e5 2. Nf3 Nf6 *"},
         {"1) e4 e5 2)Nf3 (2) d4 exd4) 2)... Nc6.", "1. e4 e5 2. Nf3 (2. d4 exd4) 2... Nc6 *"},
         {"1) e4 (1) d4 1-0) e5 1-0 1) d4", "1. e4 (1. d4 {1-0}) 1... e5 1-0 | 1. d4 *"},
         {"1 . e4 1. . . e5", "1. e4 e5 *"},
         {"1. e4 e5 2. Ke1–e3", "f:1: move 2. 'Ke1–e3' cannot be played: a king does not move that way"},
         {"1. e4 2–0", "f:1: '2–0' is not a move"}});
}

TEST_CASE("en passant, promotions, checks, novelties and diagrams are read as books print them") {
    for (const std::string mark : {" ep", "ep", " e.p.", "e.p.", " e. p.", " (ep)", " e.p", " EP"})
        check_all({{"1. e4 a6 2. e5 d5 3. exd6" + mark + " e6", "1. e4 a6 2. e5 d5 3. exd6 e6 *"}});
    const std::string fen = "[FEN \"8/P7/7k/8/8/8/8/K3R3 w - - 0 1\"] 1. ";
    for (const std::string move : {"a8(Q)", "a8 (Q)", "a8=(Q)", "a8 = Q", "a8Q", "a8=D", "a8D", "a8(D)"})
        check_all({{fen + move + " Kg5", "1. a8=Q Kg5 *"}});
    check_all({{fen + "a8N", "1. a8=N *"},
               {fen + "a8=NN", "1. a8=N $146 *"},
               {fen + "a8(Q)!D", "1. a8=Q $1 $201 *"},
               {fen + "Re8N", "1. Re8 $146 *"},
               {fen + "Re8D", "1. Re8 $201 *"},
               {fen + "Re8 = D", "1. Re8 $10 $201 *"},
               {"1. e4 f5 2. Qh5† g6", "1. e4 f5 2. Qh5+ g6 *"},
               {"1. e4 f5 2. Qh5 + g6", "1. e4 f5 2. Qh5+ g6 *"},
               {"1. e4 f5 2. Qh5†!N g6", "1. e4 f5 2. Qh5+ $1 $146 g6 *"},
               {"1. Nf3N e5D 2. e4 N d6 D", "1. Nf3 $146 e5 $201 2. e4 $146 d6 $201 *"},
               {"1. Nf3 (D) e5 (?!)", "1. Nf3 $201 e5 $6 *"},
               {"1. e4 e5 2. N f3", "f:1: 'N' is not a move"},
               {"1. d4 d5 2. D d3", "f:1: 'D' is not a move"},
               {"1. e4 AND", "f:1: 'AND' is not a move"}});
}

TEST_CASE("piece letters are read in the language that makes the whole game legal") {
    const std::string english = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Qe7 4. Ke2 Rb8 (4... Nd4+ 5. Nxd4) *";
    const std::initializer_list<std::pair<std::string, std::string>> alphabets{
        {"german", "KDTLS"}, {"fr", "RDTFC"}, {"Spanish", "RDTAC"}, {"it", "RDTAC"}, {"dutch", "KDTLP"}};
    for (const auto& [name, letters] : alphabets) {
        std::string text = english;
        for (char& letter : text) {
            if (const std::size_t piece = std::string_view{"KQRBN"}.find(letter); piece != std::string::npos)
                letter = letters[piece];
        }
        check_all({{text, english}});
        CHECK(outcomes(text, {parse_language(name)}) == Texts{english});
    }
    check_all({{"1. e4 e5 2. Cc3 d6", "1. e4 e5 2. Nc3 d6 *"},
               {"1. Pf3 Pc6 2. Pe5", "1. Nf3 Nc6 2. Ne5 *"},
               {"1. e4 e5 2. Re2 Cc6", "1. e4 e5 2. Ke2 Nc6 *"},
               {"Sf3 Sf6 1-0 Cf3 Cf6", "1. Nf3 Nf6 1-0 | 1. Nf3 Nf6 *"},
               {"[FEN \"7k/8/8/8/8/8/1R6/K7 w\"] Rb1", "1. Rb1 *"},
               {"1. e4 e5 2. Cc3 Nf6", "f:1: 'Nf6' is not a move (with French piece letters)"},
               {"1. Nf3 e5 2. Cc3", "f:1: 'Cc3' is not a move"},
               {"1. e4 e5 2. Sf4",
                "f:1: move 2. 'Sf4' cannot be played: no knight can reach f4: a knight does not move that "
                "way (with German piece letters)"},
               {"1. Pe4 Pe5",
                "1. e4 e5 * | warning: f:1: 'Pe4' is not standard SAN, and was read as a pawn's move"},
               {"1. E4 E5 2. D4 EXD4 3. C3 DXC3", "1. e4 e5 2. d4 exd4 3. c3 dxc3 *"}});
    CHECK(outcomes("1. Nf3", {Language::german}) ==
          Texts{"f:1: 'Nf3' is not a move (with German piece letters)"});
    CHECK_THROWS_WITH(
        parse_language("elvish"),
        "there is no language 'elvish'; choose from english, german, french, spanish, italian, dutch");
}

TEST_CASE("a game that two languages read differently asks for one") {
    const std::string text = "1. D3 E5 2. F4 E4 3. A3 H6\n4. C3 A6 5. DXE4";
    const std::string both = "[FEN \"7k/8/8/8/4p3/3P4/P7/K3Q3 w\"]\n1. A3 --\n2. DXE4";
    CHECK(move_text(first_game(text)).ends_with("5. dxe4 *"));
    CHECK(outcomes(both) == Texts{"f:3: the game is legal in both English and German, with different moves; "
                                  "choose one with --language"});
    CHECK(outcomes(both, {Language::english}) == Texts{"1. a3 -- 2. dxe4 *"});
    CHECK(outcomes(both, {Language::german}) == Texts{"1. a3 -- 2. Qxe4 *"});
}

TEST_CASE("games part where move numbers or tags start again") {
    check_all(
        {{"1. e4 e5\n\n1. d4 d5\n\n1. c4 c5", "1. e4 e5 * | 1. d4 d5 * | 1. c4 c5 *"},
         {"1.e4\n1.d4 1)Sf3 1 c4", "1. e4 * | 1. d4 * | 1. Nf3 * | 1. c4 *"},
         {"1. 1. e4 e5", "1. e4 e5 *"},
         {"e4 e5\n1. d4", "1. e4 e5 * | 1. d4 *"},
         {"1. e4 1. e5 2. d4 $1 exd4 (2... d5 $1 3. c4)", "1. e4 e5 2. d4 $1 exd4 (2... d5 $1 3. c4) *"},
         {"1. e4 (1. d4) 1... e5\n\n2. Nf3", "1. e4 (1. d4) 1... e5 2. Nf3 *"},
         {"[FEN \"7k/8/8/p7/8/8/8/K7 w\"] 1. Kb1 1. a4", "1. Kb1 a4 *"},
         {"Ann - Bob\n1. e4 e5\n\nCid - Dan\n1. d4 d5\n\nEve: 1. c4", "1. e4 e5 * | 1. d4 d5 * | 1. c4 *"},
         {"[White \"Ann\"]\n\n[White \"Bob\"]\n\n1. e4 *", "* | 1. e4 *"},
         {"[White \"Ann\"]\n\n[Black \"Bob\"]\n\n1. e4 *", "1. e4 *"},
         {"[ECO \"a\"]\n\n[ECO \"b\"]\n1. e4 *", "1. e4 *"},
         {"[White \"Ann\"]\n[White \"Bob\"]\n1. e4 *",
          "1. e4 * | warning: f:2: the game has a second White tag, 'Bob'"}});
    CHECK(first_game("[White \"Ann\"]\n\n[Site \"x\"]\n[White \"Bob\"]\n1. e4").tags ==
          std::vector<Tag>{{"White", "Ann"}});
}

TEST_CASE("moves are never skipped as prose without a word") {
    const std::string skipped = "warning: f:1: text that looks like moves was skipped: ";
    check_all({{"Ann - Bob, round 1: 1. e4 e5\n2. Nf3 Nc6", "1. e4 e5 2. Nf3 Nc6 *"},
               {"Partie:1.Cf3 {x} d5", "1. Nf3 {x} 1... d5 *"},
               {"% 1. d4 d5\n1. e4", "1. e4 *"},
               {"Played in 1972. A game of 41 moves\n1. e4", "1. e4 *"},
               {"[Event \"a\"] 1. e4 1-0 (time forfeit)", "1. e4 1-0"},
               {"[FEN \"7k/8/8/8/8/8/8/K7 w\"] 40. Kb1 Kg8 41. Ka1", "1. Kb1 Kg8 2. Ka1 *"},
               {"1. e4 e5 3. Nf3 Nc6 4. d4",
                "1. e4 e5 2. Nf3 Nc6 3. d4 * | warning: f:1: 'Nf3' is numbered 3, which is out of sequence: "
                "moves may be missing"},
               {"2. Nf3 Nc6",
                "1. Nf3 Nc6 * | warning: f:1: 'Nf3' is numbered 2, which is out of sequence: moves may be "
                "missing"}});
    CHECK(outcomes("Why 1. d4 is best\n1. e4") == Texts{"1. e4 *", skipped + "'1. d4 is best'"});
    CHECK(outcomes("On 1. d4 d5\n\n[Event \"a\"] 1. e4") == Texts{"1. e4 *", skipped + "'1. d4 d5'"});
    CHECK(outcomes("1. e4 * Better was 12... Sf6") == Texts{"1. e4 *", skipped + "'12... Sf6'"});
    CHECK(outcomes("1. e4, e5; 2. Nf3, Nc6") ==
          Texts{"1. e4 e5 {2. Nf3, Nc6} *",
                "warning: f:1: a ';' starts a comment, so these moves are not played: '2. Nf3, Nc6'"});
    CHECK(outcomes("1. e4 ; d4 is as good\ne5;\n2. Nf3; sound") ==
          Texts{"1. e4 {d4 is as good} 1... e5 2. Nf3 {sound} *"});
    CHECK(outcomes("Moves: e4, e5") == Texts{skipped + "'e4, e5'"});
}

TEST_CASE("a variation after the result is kept, or named") {
    check_all({{"1. e4 e5 1-0 (1... c5 2. Nf3)", "1. e4 e5 (1... c5 2. Nf3) 1-0"},
               {"1. e4 e5 1-0\n(c5) ({or} Sf6 0-1)\nNext\n1. d4",
                "1. e4 e5 (1... c5) ({or} 1... Nf6 {0-1}) 1-0 | 1. d4 *"},
               {"1. e4 e5 1-0 (1... c5 2. Ke3)",
                "1. e4 e5 {(1... c5 2. Ke3)} 1-0 | warning: f:1: a variation after the result was kept as a "
                "comment: move 2. 'Ke3' cannot "
                "be played: a king does not move that way"}});
}

TEST_CASE("tags are read in any quotes, after invisible characters, and inside a forum's marks") {
    const GameTree clean = first_game("[White \"Ann\"]\n[Black \"Bob\"]\n1. e4 e5");
    for (const std::string text :
         {"\u200B[White \"Ann\"]\n\u200E[Black \"Bob\"]\n1. e4 e5", "[White “Ann”] [Black „Bob“] 1. e4 e5",
          "[White\u00A0«Ann»\u00A0]\n[Black ‘Bob’]\n1. e4 e5", "[White \"Ann”]\n[Black “Bob\"]\n1. e4 e5",
          "[White \"Ann”] [Black \"Bob\"] 1. e4 e5", "[White \223Ann\x94]\n[Black \"Bob\"]\n1. e4 e5",
          "[b]Look[/b] at this: [pgn][White \"Ann\"][Black \"Bob\"]1. e4 e5[/pgn] Nice?",
          "Look: [White \"Ann\"]\n[Black \"Bob\"]\n[PGN flip=1]\n1. e4 e5\n[/PGN]"}) {
        CHECK_MESSAGE(first_game(text) == clean, text);
        CHECK_MESSAGE(outcomes(notation::to_utf8(text)) == Texts{"1. e4 e5 *"}, text);
    }
    check_all({{"[pgn]e4 e5[/pgn] and [pgn]d4[/pgn]", "1. e4 e5 * | 1. d4 *"}});
    CHECK(first_game("[Event \"[the “Big”] Open\"] *").tag("Event") == "[the “Big”] Open");
    const std::string long_value(300'000, '{');
    CHECK(outcomes("[Event \"" + long_value + "\"] 1. e4 1-0 1. d4") == Texts{"1. e4 1-0", "1. d4 *"});
}

TEST_CASE("a named encoding is used as it is given") {
    const std::string text =
        "[White \"\xC8\xE2\xE0\xED\"]\n1. e4 1\x96"
        "0";
    CHECK(first_game(text).tag("White") == "Èâàí");
    CHECK(first_game(text, {.encoding = "windows-1251"}) == first_game("[White \"Иван\"] 1. e4 1-0"));
    // The second byte of this character is a backslash.
    CHECK(first_game("[Site \"\x95\x5C\"] [White \"x\"] *", {.encoding = "SHIFT_JIS"}).tag("Site") == "表");
    CHECK_THROWS_WITH(outcomes("\n\n" + text, {.encoding = "utf-8"}), "f:3: the text is not valid 'utf-8'");
    CHECK_THROWS_WITH(outcomes("", {.encoding = "runes"}),
                      "the encoding 'runes' is unknown; try a name such as windows-1251");
}

TEST_CASE("a pasted line is told from a command") {
    for (const std::string line : {"[Event \"a\"]", " 1. e4", "12...Sf6", "[pgn]"})
        CHECK_MESSAGE(looks_like_pgn(line), line);
    for (const std::string line : {"", "e4", "e2 e4", "5,2", "5 2 5 4", "load a.pgn", "1."})
        CHECK_MESSAGE(!looks_like_pgn(line), line);
}

}  // namespace
}  // namespace ivory::formats
