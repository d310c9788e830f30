// What a person at a terminal sees.

#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "console/commands/table.hpp"
#include "console/drawing.hpp"
#include "console/formatting.hpp"
#include "console/test_console.hpp"
#include "support/files.hpp"

namespace ivory::testing {
namespace {

using namespace std::chrono_literals;
using console::Style;
namespace palette = console::palette;

constexpr std::string_view opening = "clock 5+3;game human human;e4;d5;exd5;Nf6";

TEST_CASE("the picture marks the last move and a check, beside captures, moves and clocks") {
    TestConsole user{at_terminal()};
    user.type(opening);
    user.now += 10s;
    const std::string out = user.type("Bb5+").out;
    CHECK(has(out, Style::colours(palette::white_man, palette::light_moved) + "  ♝  "));
    CHECK(has(out, Style::colours(palette::black_man, palette::check) + "  ♚  "));
    CHECK(has(out, Style::colours(palette::black_man, palette::dark) + " ♟ \x1b[0m"));
    for (const char* part : {"exd5     Nf6", "Bb5+", "+1", "4:59", "5:06", "Black is in check."})
        CHECK(has(out, part));
    CHECK(count_of(user.type("c7").out, "●") == 1);
}

TEST_CASE("without colour, brackets do the marking; without UTF-8, letters stand for the men") {
    TestConsole bare{at_terminal({.colour = false, .unicode = true, .cursor = false})};
    bare.type(opening);
    const std::string out = bare.type("Bb5+").out;
    CHECK(has(out, "[♗]"));
    CHECK(has(out, "!♚!"));
    CHECK(!has(out, "\x1b"));
    CHECK(bare.type("c7").out.find("<♟>") != std::string::npos);
    CHECK(bare.console.prompt() == "Black c7 to> ");

    const std::string ascii =
        TestConsole{at_terminal({.colour = true, .cursor = true})}.type(std::string{opening} + ";g1").out;
    CHECK(has(ascii, " K "));
    CHECK(std::ranges::all_of(ascii, [](char byte) { return (byte & 0x80) == 0; }));
}

TEST_CASE("the picture fits the terminal") {
    console::Scene scene;
    const console::PlayerPanel fullest{"computer5", "16:40:00",
                                       std::vector(15, Piece{Colour::black, PieceType::pawn}), 103};
    scene.players = {fullest, fullest};
    scene.notes.assign(20, "100. Qa1xb2+  Qa1xb2#");
    for (const terminal::Size size : {terminal::Size{80, 24}, {77, 23}, {76, 23}, {61, 20}, {40, 14}}) {
        const std::string text = picture(scene, Style{{true, true, true}}, size);
        CHECK(count_of(text, "\n") + 4 <= size.rows);
        for (std::size_t start = 0; start < text.size(); start = text.find('\n', start) + 1)
            CHECK(console::width_of(text.substr(start, text.find('\n', start) - start)) < size.columns);
    }
}

TEST_CASE("a pinned board is repainted as its clock runs, unless it has scrolled away") {
    TestConsole user{at_terminal()};
    user.type(opening);
    user.type("key");
    CHECK(user.collect().out == "");
    user.now += 1s;
    const std::string repainted = user.collect().out;
    CHECK(repainted.starts_with("\x1b[H"));
    CHECK(has(repainted, "5:05"));
    user.type("help");
    user.now += 1s;
    CHECK(user.collect().out == "");
    CHECK(user.type("c4").out.starts_with(std::string(23, '\n') + "\x1b[H"));
}

TEST_CASE("the prompt says whose turn it is") {
    TestConsole user{at_terminal({.cursor = true})};
    CHECK(user.console.prompt() == "ivory> ");
    user.type("setup");
    CHECK(user.console.prompt() == "setup> ");
    user.type("cancel;clock 1+0;game human computer1");
    CHECK(user.console.prompt() == "White 1:00> ");
    user.type("e4");
    CHECK(user.console.prompt() == "Black 1:00 (Enter lets the computer move)> ");
}

TEST_CASE("a long answer is broken between moves") {
    TestConsole user{at_terminal({}, {20, 24})};
    user.type(opening);
    CHECK(user.type("c4;c6;history").out.ends_with("1. e4 d5 2. exd5\nNf6 3. c4 c6\n"));
    CHECK(user.type("d4;history").out.ends_with("Nf6 3. c4 c6 4. d4\n"));
    CHECK(user.type("undo;dxc6;history").out.ends_with("Nf6 3. c4 c6\n4. dxc6\n"));
}

TEST_CASE("clocks and scores are worded") {
    CHECK(session::clock_text(0ms) == "0:00");
    CHECK(session::clock_text(1ms) == "0:01");
    CHECK(session::clock_text(90min) == "1:30:00");
    CHECK(console::score_text(Score{-5}) == "-0.05");
    CHECK(console::score_text(Score::mate_in(5)) == "#3");
    CHECK(console::score_text(Score::mated_in(4)) == "#-2");
}

TEST_CASE("help and the manual cover every command") {
    TestConsole user;
    const std::string list = user.type("help").out;
    const std::string all = user.type("help all").out;
    std::string manual;
    for (const auto& page : std::filesystem::directory_iterator{source_file("docs")}) {
        if (page.path().extension() == ".md") manual += read_file(page);
    }
    CHECK(count_of(list, "\n") < 24);
    for (const console::Command& command : console::all_commands()) {
        const std::string name{command.name};
        CAPTURE(name);
        CHECK(has(list, command.usage()));
        CHECK(has(all, command.summary));
        CHECK(has(user.type("help " + name).out, command.summary));
        CHECK(has(manual, "`" + name));
    }
    CHECK(has(user.type("help udno").errors, "did you mean 'undo'?"));
}

TEST_CASE("completion knows commands, their words and the legal moves") {
    TestConsole user;
    user.type("game human human");
    const auto completed = [&](std::string_view line) {
        return complete(line, user.console.completion_state());
    };
    CHECK(completed("resi").replacement == "resign ");
    CHECK(completed("RESI").replacement == "resign ");
    CHECK(completed("re").choices ==
          std::vector<std::string>{"redo", "report", "resign", "resume", "retry", "revert", "review"});
    CHECK(completed("game human c").replacement == "computer");
    CHECK(completed("game human c").start == 11);
    CHECK(completed("Nf").replacement == "Nf3 ");
    CHECK(completed("see N").choices.size() == 4);
    CHECK(completed("help per").replacement == "perft ");
    CHECK(completed("don").choices.empty());
    user.type("abort;setup");
    CHECK(completed("don").replacement == "done ");
}

TEST_CASE("completion knows files, and quotes a name with a space") {
    const ScratchFolder folder;
    write_file(folder / "my game.pgn", "");
    std::filesystem::create_directory(folder / "old");
    const std::string base = folder.path().string();
    CHECK(console::complete("load " + base + "/m", {}).replacement == '"' + base + "/my game.pgn\" ");
    CHECK(console::complete("load \"" + base + "/my g", {}).replacement == '"' + base + "/my game.pgn\" ");
    CHECK(console::complete("save " + base + "/o", {}).replacement == base + "/old/");
    CHECK(console::complete("load " + base + "/none/", {}).choices.empty());
}

}  // namespace
}  // namespace ivory::testing
