#include "console/display.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ostream>
#include <utility>
#include <vector>

#include "notation/encoding.hpp"
#include "notation/wrapping.hpp"

namespace ivory::console {
namespace {

int rows_taken(std::string_view lines, int columns) {
    int rows = 0;
    for (std::size_t end = lines.find('\n'); end != std::string_view::npos; end = lines.find('\n')) {
        rows += std::max(1, (width_of(lines.substr(0, end)) + columns - 1) / columns);
        lines.remove_prefix(end + 1);
    }
    return rows;
}

std::string wrapped(std::string_view text, int columns) {
    return fmt::format("{}", fmt::join(notation::wrapped_lines(text, columns, width_of), "\n"));
}

}  // namespace

void Display::say(std::string_view text) {
    has_text_to_keep_ = true;
    print(text);
}

void Display::say_wrapped(std::string_view text) {
    say(mode_.plain ? std::string{text} : wrapped(text, mode_.size().columns));
}

void Display::say_paged(const std::vector<std::string>& lines) {
    for (const std::string& line : lines) {
        if (mode_.prompts()) {
            for (std::string& row : notation::wrapped_lines(line, mode_.size().columns, width_of))
                unread_.push_back(std::move(row));
        } else {
            say_wrapped(line);
        }
    }
    show_more();
}

void Display::show_more() {
    // One row is for the prompt, and one keeps the line that asked in sight.
    for (int room = std::max(1, mode_.size().rows - 2); room > 0 && has_more(); unread_.pop_front()) {
        say(unread_.front());
        room -= rows_taken(unread_.front() + '\n', mode_.size().columns);
    }
}

void Display::remark(std::string_view text) {
    if (!mode_.plain) print(style().apply(Emphasis::faint, wrapped(text, mode_.size().columns)));
}

void Display::report_error(std::string_view label, std::string_view cause) {
    const std::string message = fmt::format("{}: {}", label, notation::terminal_safe(cause));
    if (mode_.prompts()) {
        print(style().apply(Emphasis::error, wrapped(message, mode_.size().columns)));
    } else {
        errors_ << message + '\n' << std::flush;
    }
}

void Display::refuse(std::string_view cause) {
    const bool has_number = !mode_.interactive && line_number_ > 0;
    report_error(has_number ? fmt::format("Error in line {}", line_number_) : "Error", cause);
}

void Display::warn(std::string_view text) {
    if (!mode_.prompts()) return report_error("Note", text);
    say_wrapped("Note: " + notation::terminal_safe(text));
}

void Display::echoed(std::string_view line) {
    if (picture_.empty()) return;
    below_.append(line) += '\n';
    if (!fits()) picture_.clear();
}

void Display::show_board(std::string_view picture) {
    if (!mode_.pins_board()) {
        print(picture);
        return;
    }
    picture_ = std::string{picture} + '\n';
    below_.clear();
    // From any row, this many line feeds scroll away exactly the rows above it.
    paint(std::string(has_text_to_keep_ ? mode_.size().rows - 1 : 0, '\n'));
    has_text_to_keep_ = false;
}

void Display::repaint_board(std::string_view picture) {
    if (picture_.empty()) return;
    picture_ = std::string{picture} + '\n';
    if (fits()) paint("");
}

void Display::print(std::string_view text) {
    write(std::string{text} + '\n');
    echoed(text);
}

void Display::write(std::string_view bytes) {
    mode_.hide_prompt();
    out_ << bytes << std::flush;
}

/// Each row is overwritten and then trimmed, since erasing first would flicker.
void Display::paint(std::string_view lead_in) {
    std::string bytes = std::string{lead_in} + "\x1b[H";
    for (const char byte : picture_ + below_) {
        if (byte == '\n') bytes += "\x1b[K";
        bytes += byte;
    }
    write(bytes + "\x1b[J");
}

bool Display::fits() const {
    const terminal::Size size = mode_.size();
    return rows_taken(picture_ + below_, size.columns) < size.rows;
}

}  // namespace ivory::console
