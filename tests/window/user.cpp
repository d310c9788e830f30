#include "window/user.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "notation/letters.hpp"
#include "support/games.hpp"

namespace ivory::testing {
namespace {

/// Nothing of the desktop on which the tests run may reach the window: its theme, scale, bus or settings.
std::string launch_script(const Screen& screen, const std::string& words,
                          const std::string& preferences_folder) {
    return fmt::format(
        "cd \"$0\"; unset WAYLAND_DISPLAY XDG_CURRENT_DESKTOP DESKTOP_SESSION SESSION_MANAGER "
        "QT_QPA_PLATFORMTHEME QT_SCALE_FACTOR QT_SCREEN_SCALE_FACTORS; "
        "export {0} QT_QPA_PLATFORM=xcb QT_XCB_GL_INTEGRATION=none DBUS_SESSION_BUS_ADDRESS=disabled: "
        "XDG_CONFIG_HOME=\"{1}\" XDG_DATA_HOME=\"{1}\" "
        "XDG_RUNTIME_DIR=\"$0\"; exec \"$1\" console --gui --seed 1 2>&1 {2}",
        screen.variable(), preferences_folder, words);
}

std::string search_for(const std::string& title) { return "search --onlyvisible --limit 1 --name " + title; }

}  // namespace

User::User(const Screen& screen, const std::string& words, const std::string& preferences_folder)
    : screen_(screen),
      program_({"sh", "-c", launch_script(screen, words, preferences_folder), folder_.path().string(),
                IVORY_ENGINE}) {
    // The window's own title is awaited, or the last test's picture might be taken for this one's.
    wait_until("the window", [&] {
        reader_ = screen_.xdotool(search_for("^(game.pgn.*)?Ivory$") + " windowfocus")
                      ? BoardReader::learn(screen_.picture())
                      : std::nullopt;
        return reader_.has_value();
    });
}

void User::wait_until(const std::string& what, const std::function<bool()>& holds) {
    using namespace std::chrono_literals;
    const auto deadline = std::chrono::steady_clock::now() + 60s;
    while (true) {
        const bool last_chance = program_.output_has_ended() || std::chrono::steady_clock::now() > deadline;
        if (holds()) return;
        if (last_chance)
            FAIL(fmt::format("waited in vain for {}\nscreen:\n{}terminal:\n{}", what, screen_diagram(),
                             printed_));
        for (auto line = program_.read_line(30ms); line; line = program_.read_line(0ms))
            printed_ += *line + '\n';
    }
}

void User::type(std::string_view line) { program_.write(std::string{line} + '\n'); }

void User::expect_printed(const std::string& text) {
    wait_until(text, [&] { return printed_.find(text, expected_up_to_) != std::string::npos; });
    expected_up_to_ = printed_.find(text, expected_up_to_) + text.size();
}

std::string User::printed_diagram() const {
    constexpr std::size_t row_length = std::string_view{"8 rnbqkbnr\n"}.size();
    const std::size_t foot = printed_.rfind("\n  abcdefgh");
    if (foot == std::string::npos || foot < 8 * row_length) return {};
    std::string diagram;
    for (std::size_t row = 8; row > 0; --row) diagram += printed_.substr(foot - row * row_length + 2, 9);
    std::ranges::replace_if(
        diagram, [](char letter) { return letter == ' ' || letter == '_'; }, '.');
    return diagram;
}

int User::end_input() {
    program_.close_input();
    return exit_status();
}

int User::exit_status() {
    wait_until("the program's end", [&] { return program_.output_has_ended(); });
    return program_.wait();
}

Point User::centre(std::string_view square) const {
    return reader_.value().centre(notation::square_from_name(square));
}

void User::click(Point point, int button) {
    REQUIRE(screen_.xdotool(
        fmt::format("mousemove {0} {1} mousedown {2} mouseup {2}", point.x, point.y, button)));
}

void User::drag(Point from, Point to) {
    REQUIRE(
        screen_.xdotool(fmt::format("mousemove {} {} mousedown 1 mousemove {} {} mousemove {} {} mouseup 1",
                                    from.x, from.y, (from.x + to.x) / 2, (from.y + to.y) / 2, to.x, to.y)));
}

Picture::Box User::find(std::uint32_t colour) {
    std::optional<Picture::Box> box;
    wait_until(fmt::format("the colour {:X}", colour),
               [&] { return (box = screen_.picture().find(colour)).has_value(); });
    return box.value();
}

void User::focus(const std::string& title) {
    // With no window manager, nobody else hands out the keyboard.
    wait_until(title, [&] { return screen_.xdotool(search_for(title) + " windowfocus"); });
}

void User::press(const std::string& keys) {
    focus("^Ivory$|\\.(pgn|xml).*Ivory$");
    REQUIRE(screen_.xdotool("key " + keys));
}

void User::answer(const std::string& title, const std::string& keys, const std::string& text) {
    focus(title);
    if (!text.empty()) REQUIRE(screen_.xdotool("type --delay 2 " + text));
    REQUIRE(screen_.xdotool("key " + keys));
    wait_until(title + " to close", [&] { return !screen_.xdotool(search_for(title)); });
}

std::string User::screen_diagram() const { return reader_ ? reader_->diagram(screen_.picture()) : ""; }

void User::expect_on_screen(const Board& board) {
    const std::string diagram = diagram_of(board);
    wait_until("on the screen:\n" + diagram, [&] { return screen_diagram() == diagram; });
}

void User::expect_in_both_views(const Board& board) {
    const std::string diagram = diagram_of(board);
    wait_until("in the terminal:\n" + diagram, [&] { return printed_diagram() == diagram; });
    expect_on_screen(board);
}

void User::expect_in_both_views(std::string_view moves, const Position& start) {
    expect_in_both_views(game_of(moves, start).position().board());
}

void User::expect_views_to_agree() {
    wait_until("the views to agree", [&] { return screen_diagram() == printed_diagram(); });
}

}  // namespace ivory::testing
