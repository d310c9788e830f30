#include <doctest/doctest.h>

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

#include "formats/collection.hpp"
#include "formats/full_disk.hpp"
#include "platform/error.hpp"
#include "session/cursor.hpp"
#include "session/edits.hpp"
#include "session/play.hpp"
#include "session/tags.hpp"
#include "session/test_session.hpp"
#include "support/files.hpp"

namespace ivory::session {
namespace {

using namespace std::chrono_literals;
using testing::TestSession;
using Texts = std::vector<std::string>;

struct DataFolder {
    testing::ScratchFolder scratch;
    std::filesystem::path data = scratch / "ivory";
    Options at_terminal{.data_folder = data, .attended = true};
    Options in_script{.data_folder = data};

    Texts my_games() const {
        Texts games;
        formats::Collection{data / "games.pgn"}.load_each([&](const formats::LoadedGame& game) {
            games.push_back(to_text(movetext(game.tree)) + ' ' + std::string{to_text(game.tree.result())});
            return true;
        });
        return games;
    }
};

TEST_CASE_FIXTURE(DataFolder, "a game joins my games when it is finished, aborted or replaced") {
    TestSession user{at_terminal};
    user.start();
    user.play("e2e4");
    CHECK(my_games().empty());
    CHECK_FALSE(user.session.risks_loss());
    user.session.apply(resign, std::nullopt);
    CHECK(my_games() == Texts{"1. e4 1-0"});
    user.session.apply(undo, 1);
    user.play("e7e5");
    user.session.abort();
    user.start();
    user.play("d2d4");
    user.session.study();
    user.session.apply(add_comment, "Empty.");
    user.session.new_game(Seats{});
    user.session.new_game(Seats{});
    CHECK(my_games() == Texts{"1. e4 e5 *", "1. d4 *", "{Empty.} *"});
    CHECK(user.heard<Warning>().empty());
}

TEST_CASE_FIXTURE(DataFolder, "a game that was only looked at is not kept, and one of mine is updated") {
    {
        TestSession user{at_terminal};
        user.load_text("1. d4 d5 1-0");
        user.session.apply(step, -1);
        user.session.apply(undo, 1);
        user.session.new_game(Seats{});
        user.play(testing::fools_mate);
    }
    {
        TestSession user{at_terminal};
        user.open(user.session.my_games());
        user.session.apply(add_comment, "Ouch.");
    }
    CHECK(my_games() == Texts{"1. f3 e5 2. g4 Qh4# {Ouch.} 0-1"});
}

TEST_CASE_FIXTURE(DataFolder, "a finished game of mine stays whole when it is opened and played otherwise") {
    {
        TestSession user{at_terminal};
        user.start();
        user.play(testing::fools_mate);
        user.open(user.session.my_games());
        user.session.apply(undo, 2);
        user.play("e2e4");
    }
    TestSession user{at_terminal};
    user.session.resume();
    user.session.apply(resign, std::nullopt);
    user.session.apply(add_comment, "Better.");
    user.session.study();
    CHECK(my_games() == Texts{"1. f3 e5 2. g4 Qh4# 0-1", "1. f3 e5 2. e4 {Better.} 1-0"});
}

TEST_CASE_FIXTURE(DataFolder, "a script keeps nothing") {
    {
        TestSession script{in_script};
        script.session.set_profile({"Ann", 1400});
        script.start();
        script.play(testing::fools_mate);
        script.start();
    }
    CHECK_FALSE(exists(data));
}

TEST_CASE_FIXTURE(DataFolder, "resume brings back the game that was left, with its place in each file") {
    std::string left;
    {
        TestSession user{at_terminal};
        user.session.apply(set_time_control, TimeControl{60s, 1s});
        user.start("computer1", "human");
        user.session.apply(request_move);
        user.session.wait();
        user.session.apply(resign, std::nullopt);
        user.session.apply(undo, 1);
        user.session.save(scratch / "it's mine.pgn");
        user.session.apply(add_comment, "Hm.");
        left = user.pgn();
    }
    TestSession user{at_terminal};
    CHECK(user.session.offers_resume());
    user.session.resume();
    CHECK(user.pgn() == left);
    CHECK(user.state.seats.only_human() == Colour::black);
    CHECK(user.state.running_clock() == Colour::black);
    CHECK(user.session.time_left(Colour::white) == 61s);
    user.session.apply(resign, std::nullopt);
    CHECK(my_games().size() == 1);
    CHECK(user.session.save(*user.state.file) == "Updated game 1 of it's mine.pgn.");
    user.session.play_again();
    CHECK(user.state.seats.only_human() == Colour::black);
}

TEST_CASE_FIXTURE(DataFolder,
                  "a study is resumed as a study, and a new game puts a left one among my games") {
    {
        TestSession user{at_terminal};
        user.session.study();
        user.play(testing::fools_mate);
    }
    {
        TestSession user{at_terminal};
        user.session.resume();
        CHECK(user.state.phase() == Phase::studying);
    }
    TestSession user{at_terminal};
    user.start();
    user.play("e2e4");
    CHECK(my_games() == Texts{"1. f3 e5 2. g4 Qh4# *"});
    CHECK_THROWS_AS(user.session.resume(), Error);
}

TEST_CASE_FIXTURE(DataFolder, "two running copies leave each other's games alone") {
    TestSession staying{at_terminal};
    {
        TestSession leaving{at_terminal};
        leaving.start();
        leaving.play("d2d4");
        CHECK_THROWS_AS(staying.session.resume(), Error);
    }
    staying.start();
    staying.play("e2e4");
    TestSession third{at_terminal};
    third.session.resume();
    CHECK(third.text() == "1. d4");
    third.session.abort();
    staying.session.abort();
    CHECK(my_games() == Texts{"1. d4 *", "1. e4 *"});
}

TEST_CASE_FIXTURE(DataFolder, "on a full disk the user is told and asked, and nothing kept is damaged") {
    TestSession user{at_terminal};
    user.start();
    user.play("e2e4");
    {
        const formats::FullDisk full;
        user.play("e7e5 g1f3");
        user.session.poll();
    }
    CHECK(user.heard<Warning>().size() == 2);
    CHECK(user.session.risks_loss());
    user.play("b8c6");
    CHECK_FALSE(user.session.risks_loss());
    {
        const formats::FullDisk full;
        user.session.abort();
    }
    CHECK(user.heard<Warning>().size() == 3);
    // A view would clear it with the old board, if it came first.
    CHECK(is_any_of<Warning>(user.events.back()));
    user.session.resume();
    CHECK(user.text() == "1. e4 e5 2. Nf3 Nc6");
}

TEST_CASE_FIXTURE(DataFolder,
                  "my name and rating fill the tags, choose the first opponent and find my side") {
    CHECK(name_of(TestSession{at_terminal}.session.usual_seats().black) == "elo1500");
    TestSession{at_terminal}.session.set_profile({"Ann Lee", 1240});
    TestSession user{in_script};
    user.session.new_game();
    for (const char* tag : {"[White \"Ann Lee\"]", "[WhiteElo \"1240\"]", "[Black \"Ivory elo1240\"]"})
        CHECK_MESSAGE(user.pgn().find(tag) != std::string::npos, tag);
    user.session.set_profile({"Bo Lee", {}});
    CHECK(user.state.tree.tag("White") == "Bo Lee");
    user.load_text("[White \"Cy\"] [Black \"Lee, Bo\"] 1. e4 *");
    CHECK(my_side(user.state.me, user.state.tree) == Colour::black);
}

}  // namespace
}  // namespace ivory::session
