#include "uci/serve.hpp"

#include <array>
#include <iostream>

#include "platform/standard_streams.hpp"
#include "uci/interpreter.hpp"

namespace ivory::uci {
namespace {

/// Cuts standard input into lines. Of one that is too long, it keeps just enough to show that.
class InputLines {
public:
    /// False at the end of input.
    bool next(std::string& line) {
        line.clear();
        while (true) {
            if (unread_.empty() && !has_ended_) unread_ = read_standard_input(buffer_);
            has_ended_ = unread_.empty();
            if (has_ended_) return !line.empty();
            const std::size_t end = unread_.find_first_of("\r\n");
            line += unread_.substr(0, std::min(end, Interpreter::longest_line + 1 - line.size()));
            unread_.remove_prefix(end == std::string_view::npos ? unread_.size() : end + 1);
            if (end != std::string_view::npos) return true;
        }
    }

private:
    std::array<char, 1 << 14> buffer_{};
    std::string_view unread_;
    bool has_ended_ = false;
};

}  // namespace

std::string_view engine_name() { return "Ivory " IVORY_VERSION; }

void serve_standard_input(const Service& service) {
    Interpreter interpreter{service, std::cout};
    InputLines input;
    for (std::string line; input.next(line);) {
        if (!interpreter.execute(line)) return;
    }
    interpreter.finish(output_is_closed);
}

void serve_lines(const Service& service, std::span<const std::string> lines) {
    Interpreter interpreter{service, std::cout};
    for (const std::string& line : lines) {
        if (!interpreter.execute(line)) break;
    }
    interpreter.finish(output_is_closed);
}

}  // namespace ivory::uci
