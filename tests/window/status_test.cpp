// The window's words, which its pixels do not show to a test.

#include "window/status.hpp"

#include <doctest/doctest.h>

#include <chrono>
#include <filesystem>

#include "platform/error.hpp"
#include "session/cursor.hpp"
#include "session/test_session.hpp"
#include "support/files.hpp"
#include "window/controller.hpp"

namespace ivory::window {
namespace {

TEST_CASE("an opened game shows its ratings, date and clocks, and the side to move on view") {
    testing::TestSession user;
    user.load_text(R"([Event "Club"] [Date "2024.03.??"] [White "Ann"] [WhiteElo "1640"]
        [Black "Ivory elo1300"] [BlackElo "1300"]
        1. e4 {[%clk 0:04:58]} e5 {[%clk 0:04:50]} 2. d4 {[%clk 0:03:00]} 1-0)");
    CHECK(player_name(user.state, Colour::white).toStdString() == "Ann (1640)");
    CHECK(player_name(user.state, Colour::black).toStdString() == "Ivory elo1300");
    CHECK(footer_of(user.state).toStdString() == "Club, 2024.03, 1-0");
    user.session.apply(session::step, -1);
    CHECK(status_of(user.session).heading.toStdString() == "White to move");
    CHECK(user.session.time_left(Colour::white) == std::chrono::seconds{298});
}

TEST_CASE("a failure is shown, and a game that cannot be kept says so after the computer's reply too") {
    const testing::ScratchFolder folder;
    testing::write_file(folder / "file", "");
    testing::TestSession user{{.data_folder = folder / "file", .attended = true}};
    const Controller controller{user.session, [] {}};
    user.session.run([](auto&&...) { throw Error{"a table is damaged"}; });
    user.session.wait();
    CHECK(controller.note().text.toStdString() == "A table is damaged.");

    user.session.play_from_view(session::parse_seat("computer1"));
    user.play("e2e4");
    user.session.wait();
    CHECK(user.plies() == 2);
    CHECK(controller.note().text.startsWith("This game is not being kept"));
}

}  // namespace
}  // namespace ivory::window
