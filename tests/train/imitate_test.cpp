#include <doctest/doctest.h>

#include <sstream>

#include "human/predictor.hpp"
#include "notation/uci_move.hpp"
#include "support/files.hpp"
#include "train/commands.hpp"

namespace ivory::train {
namespace {

struct Imitation {
    testing::ScratchFolder folder;
    std::string games = (folder / "games.pgn").string();
    std::string model = (folder / "mine.human").string();
    std::string printed;

    bool runs(const std::vector<std::string>& arguments) {
        std::ostringstream out;
        const int status = run(arguments, out, out);
        printed = out.str();
        return status == 0;
    }
    bool says(std::string_view words) const { return printed.find(words) != std::string::npos; }
};

std::string copies(int count, std::string_view game) {
    std::string text;
    for (int copy = 0; copy < count; ++copy) text += game;
    return text;
}

TEST_CASE_FIXTURE(Imitation, "imitate learns what each rating plays") {
    testing::write_file(
        games, copies(30, "[WhiteElo \"900\"]\n\n1. h4 e5 *\n\n[WhiteElo \"2100?\"]\n\n1. Na3 e5 *\n\n") +
                   "[WhiteElo \"?\"]\n\n1. e4 *\n\n[WhiteElo \"900\"]\n\n1. Ke2 *\n");
    REQUIRE_MESSAGE(runs({"imitate", games, "--output", model, "--epochs", "250", "--rate", "0.005"}),
                    printed);
    CHECK(says("60 games, and 1 left out for lack of a rating"));
    CHECK(says("the game is left out"));
    const human::Weights weights = human::load_model(model);
    CHECK(notation::to_uci(human::Predictor{weights}.predict(Game{}, 900).front().move) == "h2h4");
    CHECK(notation::to_uci(human::Predictor{weights}.predict(Game{}, 2100).front().move) == "b1a3");
}

TEST_CASE_FIXTURE(Imitation, "imitate needs ratings, and replaces no file unless forced") {
    testing::write_file(games, "\x1F\x8B\x08");
    CHECK_FALSE(runs({"imitate", games, "--output", model}));
    CHECK(says("compressed"));
    testing::write_file(games, "1. e4 e5 *\n");
    CHECK_FALSE(runs({"imitate", games, "--output", model}));
    CHECK(says("WhiteElo"));
    CHECK_FALSE(runs({"imitate", games, "--rating", "1200", "--output", games}));
    CHECK(says("--force"));
    CHECK(testing::read_file(games) == "1. e4 e5 *\n");

    // One short game changes the embedded model little.
    REQUIRE(
        runs({"imitate", games, "--other-pool", games, "--rating", "1200", "--refine", "--output", model}));
    const human::Weights weights = human::load_model(model);
    CHECK(weights != human::embedded_model());
    CHECK(human::Predictor{weights}.predict(Game{}, 1200).front().chance > 0.4);
    CHECK_FALSE(runs({"imitate", games, "--rating", "1200", "--output", model}));
    CHECK(says("--force"));
}

TEST_CASE_FIXTURE(Imitation, "assess counts the moves from ply 11 on, by the mover's rating") {
    testing::write_file(games,
                        "[WhiteElo \"1250\"]\n[BlackElo \"2300\"]\n\n"
                        "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. c3 Nf6 5. d3 d6 6. Ba6 Qd7 7. Nd4 *\n");
    REQUIRE(runs({"assess", games}));
    CHECK(says("1100-1399  0.0% +/- 0.0 of 2 moves"));
    CHECK(says("2001-4000  0.0% +/- 0.0 of 1 moves"));
    REQUIRE(runs({"assess", games, "--measure", "errors", "--nodes", "2000"}));
    CHECK(says("1100-1399      2"));
    CHECK_FALSE(runs({"assess", games, "--measure", "style"}));
    CHECK_FALSE(runs({"assess", games, "--held-out"}));
}

TEST_CASE_FIXTURE(Imitation, "the fit of the pace finds a steady one, which no share of the clock does") {
    testing::write_file(games, "[WhiteElo \"1250\"]\n\n1. e4 e5 *\n");
    CHECK_FALSE(runs({"assess", games, "--measure", "pace"}));

    std::string game = "[WhiteElo \"1250\"]\n[BlackElo \"1250\"]\n[TimeControl \"50+2\"]\n\n";
    for (int ply = 0; const char* move : {"e4", "e5", "Nf3", "Nc6", "Bc4", "Bc5", "c3", "Nf6", "d3", "d6"})
        game += std::string{move} + " {[%clk 0:00:" + std::to_string(50 - ply++ / 2 * 10) + "]} ";
    std::string file;
    for (int copy = 0; copy < 20; ++copy) file += game + "*\n\n";
    testing::write_file(games, file);
    REQUIRE(runs({"assess", games, "--measure", "pace"}));
    CHECK(says("Fitted to 128 moves"));
    CHECK(says("This fit                  0.00 s"));
    CHECK(says("30.00% of the clock       3.00 s"));
}

TEST_CASE_FIXTURE(Imitation, "the dial's care is measured on rapid games alone") {
    const std::string moves = "\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. c3 Nf6 5. d3 d6 6. O-O *\n\n";
    testing::write_file(games, "[WhiteElo \"1250\"]\n[TimeControl \"900+10\"]\n" + moves +
                                   "[WhiteElo \"1850\"]\n[TimeControl \"5400+30\"]\n" + moves);
    REQUIRE(runs({"assess", games, "--measure", "care", "--nodes", "2000"}));
    CHECK(says("1100-1399, 1 positions"));
    CHECK_FALSE(says("1700-2000"));
}

}  // namespace
}  // namespace ivory::train
