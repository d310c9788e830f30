#include "console/test_console.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

namespace ivory::testing {

TestConsole::TestConsole(console::DisplayMode mode, session::Options options)
    : session({.seed = options.seed,
               .book = std::move(options.book),
               .openings = std::move(options.openings),
               .data_folder = std::move(options.data_folder),
               .attended = options.attended,
               .now = [this] { return now; }}),
      display_(out_, errors_, std::move(mode)),
      console(session, display_) {}

Printed TestConsole::type(std::string_view lines) {
    Printed all;
    for (std::size_t start = 0; start <= lines.size() && !console.finished();) {
        const std::size_t end = std::min(lines.find_first_of("\n;", start), lines.size());
        console.feed(lines.substr(start, end - start), ++line_number_);
        const Printed printed = collect();
        all.out += printed.out;
        all.errors += printed.errors;
        start = end + 1;
    }
    return all;
}

Printed TestConsole::run(std::string_view lines) {
    const Printed first = type(lines);
    console.end_input();
    const Printed last = collect();
    return {first.out + last.out, first.errors + last.errors};
}

Printed TestConsole::collect() {
    do {
        session.wait();
        console.poll();
        std::this_thread::yield();
    } while (console.busy());
    Printed printed{out_.str(), errors_.str()};
    out_.str("");
    errors_.str("");
    return printed;
}

console::DisplayMode at_keyboard() {
    console::DisplayMode mode;
    mode.interactive = true;
    return mode;
}

console::DisplayMode at_terminal(terminal::Capabilities capabilities, terminal::Size size) {
    return {true, false, console::Style{capabilities}, [size] { return size; }};
}

bool has(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

int count_of(std::string_view text, std::string_view part) {
    int count = 0;
    for (auto place = text.find(part); place != std::string_view::npos; place = text.find(part, place + 1))
        ++count;
    return count;
}

std::string final_score(std::string_view white, std::string_view black) {
    return fmt::format("Final Score:\nWhite: {}\nBlack: {}\n", white, black);
}

}  // namespace ivory::testing
