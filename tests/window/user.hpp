#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "chess/position.hpp"
#include "window/board_reader.hpp"

namespace ivory::testing {

/// Someone at `engine console --gui`, who sees only the screen and the terminal. Each wait is for a
/// condition, and fails the test if that never comes.
class User {
public:
    /// `words` are added to the shell's command line. By default the preferences and my games start empty.
    explicit User(const Screen& screen, const std::string& words = "",
                  const std::string& preferences_folder = "$0");

    /// Where the program runs.
    const ScratchFolder& folder() const { return folder_; }
    void wait_until(const std::string& what, const std::function<bool()>& holds);

    // The terminal

    void type(std::string_view line);
    /// Waits for text that comes after what was last expected.
    void expect_printed(const std::string& text);
    /// The board that was printed last.
    std::string printed_diagram() const;
    /// Closes the input, and gives the exit status.
    int end_input();
    int exit_status();

    // The window

    void click(Point point, int button = 1);
    void click(std::string_view square, int button = 1) { click(centre(square), button); }
    void drag(Point from, Point to);
    void drag(std::string_view from, std::string_view to) { drag(centre(from), centre(to)); }
    Point centre(std::string_view square) const;
    /// The bounds of all that has this colour, once something has.
    Picture::Box find(std::uint32_t colour);
    /// Keys as xdotool names them, for the main window.
    void press(const std::string& keys);
    /// Waits for a dialog whose title matches, types `text` and then `keys`, and waits for it to close.
    void answer(const std::string& title, const std::string& keys, const std::string& text = "");

    void expect_on_screen(const Board& board);
    void expect_in_both_views(const Board& board);
    /// After these UCI moves.
    void expect_in_both_views(std::string_view moves, const Position& start = Position{});
    /// For when a computer has chosen the move.
    void expect_views_to_agree();

private:
    void focus(const std::string& title);
    std::string screen_diagram() const;

    const Screen& screen_;
    ScratchFolder folder_;
    ChildProcess program_;
    std::string printed_;
    std::size_t expected_up_to_ = 0;
    std::optional<BoardReader> reader_;
};

}  // namespace ivory::testing
