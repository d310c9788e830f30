#include <doctest/doctest.h>
#include <fmt/format.h>

#include "notation/words.hpp"
#include "support/games.hpp"
#include "window/user.hpp"

namespace ivory::testing {
namespace {

void check_text_console_takes_over(const std::string& command, const std::string& reason) {
    const std::string output =
        output_of(command + " console --gui; echo status $?", "game human human\nresign\n");
    INFO(output);
    CHECK(output.find(reason) != std::string::npos);
    CHECK(output.ends_with("Final Score:\nWhite: 0\nBlack: 1\nstatus 0\n"));
}

}  // namespace

TEST_CASE("without a window, the text console says why and carries on") {
    const std::string no_display = "env -u DISPLAY -u WAYLAND_DISPLAY -u QT_QPA_PLATFORM ";
    check_text_console_takes_over(no_display + "'" IVORY_ENGINE "'", "there is no display");
    check_text_console_takes_over(no_display + "QT_QPA_PLATFORM=none '" IVORY_ENGINE "'",
                                  "the display cannot be opened");

    const ScratchFolder alone;
    std::filesystem::copy(IVORY_ENGINE, alone / "engine");
    check_text_console_takes_over(fmt::format("QT_QPA_PLATFORM=offscreen '{}'", (alone / "engine").string()),
                                  "engine-window is not built");
}

TEST_CASE("the engine itself links no display library") {
    const std::string libraries = notation::lower_case(output_of("ldd '" IVORY_ENGINE "'"));
    INFO(libraries);
    CHECK((libraries.find("libc.so") != std::string::npos ||
           libraries.find("not a dynamic") != std::string::npos));
    for (const char* name : {"libqt", "libx11", "libxcb", "libwayland"})
        CHECK(libraries.find(name) == std::string::npos);
}

TEST_CASE("started with no terminal, the window stays until it is closed") {
    const Screen* screen = Screen::open_for("a start from the desktop");
    if (screen == nullptr) return;
    User user{*screen, "</dev/null"};
    user.press("ctrl+n");
    user.answer("New.game", "alt+b Home Return");
    user.drag("b1", "c3");
    user.expect_on_screen(game_of("b1c3").position().board());
    user.press("ctrl+z ctrl+q");
    CHECK(user.exit_status() == 0);
}

}  // namespace ivory::testing
