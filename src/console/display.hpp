#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "console/style.hpp"

namespace ivory::console {

/// Where the console's output goes, and how it may look. The default is a script's.
struct DisplayMode {
    bool interactive = false;  ///< A person types the input, and can be asked questions.
    bool plain = true;
    Style style;
    std::function<terminal::Size()> size = [] { return terminal::Size{}; };
    /// Called before anything is written, to take a prompt out of the way.
    std::function<void()> hide_prompt = [] {};

    bool prompts() const { return interactive && !plain; }
    /// Whether the board keeps to the top of the screen, instead of scrolling by.
    bool pins_board() const { return prompts() && style.has_cursor(); }
};

/// Writes lines and boards. Each text given to it is whole lines, without the last line's end.
class Display {
public:
    Display(std::ostream& out, std::ostream& errors, DisplayMode mode)
        : out_(out), errors_(errors), mode_(std::move(mode)) {}

    const DisplayMode& mode() const { return mode_; }
    const Style& style() const { return mode_.style; }

    /// An answer. It goes to the terminal's scrollback before a pinned board is drawn over it.
    void say(std::string_view text);
    /// An answer that is broken at spaces to fit a terminal.
    void say_wrapped(std::string_view text);
    /// The same for each line. A person gets a screenful, and the rest waits for show_more().
    void say_paged(const std::vector<std::string>& lines);
    bool has_more() const { return !unread_.empty(); }
    void show_more();
    void drop_more() { unread_.clear(); }
    /// A confirmation or a tip, which plain output leaves out.
    void remark(std::string_view text);
    /// Control characters in the cause are made harmless.
    void report_error(std::string_view label, std::string_view cause);
    /// Reports why a command failed. In a script it names the line.
    void refuse(std::string_view cause);
    void set_line_number(std::int64_t number) { line_number_ = number; }
    /// A note that is not an error. In plain output it goes to standard error.
    void warn(std::string_view text);
    /// Records a line that the editor has printed, so that a repaint includes it.
    void echoed(std::string_view line);

    void show_board(std::string_view picture);
    /// Draws a pinned board afresh above the text that followed it, unless that has pushed it off the screen.
    void repaint_board(std::string_view picture);

private:
    void print(std::string_view text);
    void write(std::string_view bytes);
    void paint(std::string_view lead_in);
    bool fits() const;

    std::ostream& out_;
    std::ostream& errors_;
    DisplayMode mode_;
    std::string picture_;  ///< Empty while there is no pinned board on the screen.
    std::string below_;
    std::deque<std::string> unread_;
    std::int64_t line_number_ = 0;
    bool has_text_to_keep_ = true;
};

}  // namespace ivory::console
