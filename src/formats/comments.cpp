#include "formats/comments.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "formats/pgn/syntax.hpp"
#include "notation/words.hpp"

namespace ivory::formats {
namespace {

struct Command {
    std::size_t start = 0;
    std::size_t end = 0;  ///< Past the closing bracket.
    std::string_view name;
    std::string_view value;
};

/// The first command from that place on, of any name if none is given.
std::optional<Command> command_in(std::string_view comment, std::string_view name = {},
                                  std::size_t from = 0) {
    while (true) {
        from = comment.find(']', comment.find("[%", from));
        if (from == std::string_view::npos) return std::nullopt;
        const std::size_t start = comment.rfind("[%", from);  // One that was left open is prose.
        const std::string_view inside = comment.substr(start + 2, from - start - 2);
        const std::string_view own_name = inside.substr(0, inside.find_first_of(" \t\n"));
        if (name.empty() || own_name == name)
            return Command{start, from + 1, own_name, notation::trimmed(inside.substr(own_name.size()))};
    }
}

/// Takes the blank on one side with it.
void cut_out(std::string& comment, const Command& command) {
    const std::size_t next = comment.find_first_not_of(" \t\n", command.end);
    comment.erase(command.start, next - command.start);
    comment.erase(comment.find_last_not_of(" \t\n") + 1);
}

std::string with_single_spaces(std::string_view text) {
    return fmt::format("{}", fmt::join(notation::split_words(text), " "));
}

/// `1:05:09.5`, or `5:09`.
std::optional<std::chrono::milliseconds> parse_clock(std::string_view text) {
    constexpr std::size_t longest = 16;
    const auto colons = std::ranges::count(text, ':');
    if (colons < 1 || colons > 2 || text.size() > longest) return std::nullopt;
    std::int64_t seconds = 0;
    std::int64_t field = 0;
    for (; !text.empty() && text.front() != '.'; text.remove_prefix(1)) {
        if (text.front() != ':' && !pgn::is_digit(text.front())) return std::nullopt;
        if (text.front() == ':') seconds = 60 * (seconds + field);
        field = text.front() == ':' ? 0 : 10 * field + (text.front() - '0');
    }
    std::int64_t milliseconds = 0;
    for (std::size_t place = 1, worth = 100; place < text.size(); ++place, worth /= 10) {
        if (!pgn::is_digit(text[place])) return std::nullopt;
        milliseconds += (text[place] - '0') * static_cast<std::int64_t>(worth);
    }
    constexpr std::int64_t most_seconds = 36'000'000;
    if (seconds + field > most_seconds) return std::nullopt;
    return std::chrono::milliseconds{1000 * (seconds + field) + milliseconds};
}

}  // namespace

std::vector<std::string> find_commands(const std::vector<std::string>& comments, std::string_view name) {
    std::vector<std::string> values;
    for (const std::string& comment : comments) {
        for (auto command = command_in(comment, name); command;
             command = command_in(comment, name, command->end))
            values.push_back(with_single_spaces(command->value));
    }
    return values;
}

std::optional<std::string> find_command(const std::vector<std::string>& comments, std::string_view name) {
    const std::vector<std::string> values = find_commands(comments, name);
    return values.empty() ? std::nullopt : std::optional{values.front()};
}

void set_command(std::vector<std::string>& comments, std::string_view name, std::string_view value) {
    const std::string text = fmt::format("[%{} {}]", name, value);
    bool is_set = false;
    for (std::string& comment : comments) {
        for (std::size_t from = 0; const auto command = command_in(comment, name, from); is_set = true) {
            from = command->start + (is_set ? 0 : text.size());
            if (is_set) {
                cut_out(comment, *command);
            } else {
                comment.replace(command->start, command->end - command->start, text);
            }
        }
    }
    if (!is_set) comments.insert(comments.begin(), text);
    std::erase(comments, "");
}

void erase_command(std::vector<std::string>& comments, std::string_view name) {
    for (std::string& comment : comments) {
        for (auto command = command_in(comment, name); command;
             command = command_in(comment, name, command->start)) {
            cut_out(comment, *command);
        }
    }
    std::erase(comments, "");
}

std::string prose_of(const std::vector<std::string>& comments) {
    std::vector<std::string_view> pieces;
    for (std::string_view rest : comments) {
        while (const auto command = command_in(rest)) {
            pieces.push_back(notation::trimmed(rest.substr(0, command->start)));
            rest.remove_prefix(command->end);
        }
        pieces.push_back(notation::trimmed(rest));
    }
    std::erase(pieces, "");
    return fmt::format("{}", fmt::join(pieces, " "));
}

std::string commands_of(const std::vector<std::string>& comments) {
    std::vector<std::string> commands;
    for (std::string_view rest : comments) {
        while (const auto command = command_in(rest)) {
            commands.push_back(
                with_single_spaces(rest.substr(command->start, command->end - command->start)));
            rest.remove_prefix(command->end);
        }
    }
    return fmt::format("{}", fmt::join(commands, " "));
}

std::optional<std::chrono::milliseconds> take_clock(std::string& comment) {
    for (auto command = command_in(comment, "clk"); command;
         command = command_in(comment, "clk", command->end)) {
        if (const auto clock = parse_clock(command->value)) {
            cut_out(comment, *command);
            return clock;
        }
    }
    return std::nullopt;
}

std::vector<std::string> with_clock(std::vector<std::string> comments, std::chrono::milliseconds clock) {
    const std::int64_t milliseconds = std::max<std::int64_t>(clock.count(), 0);
    const std::int64_t seconds = milliseconds / 1000;
    std::string fraction = fmt::format(".{:03}", milliseconds % 1000);
    fraction.erase(fraction.find_last_not_of(".0") + 1);
    const std::string text =
        fmt::format("[%clk {}:{:02}:{:02}{}]", seconds / 3600, seconds / 60 % 60, seconds % 60, fraction);
    if (comments.empty()) return {text};
    // It follows an evaluation, as Lichess writes it, but precedes another clock, since the first is read.
    const auto holder = std::ranges::find_if(comments, [](const std::string& comment) {
        return comment.starts_with("[%eval") || command_in(comment, "clk");
    });
    const auto evaluation = holder == comments.end() ? std::nullopt : command_in(*holder, "eval");
    if (evaluation && evaluation->start == 0) {
        holder->insert(evaluation->end, ' ' + text);
    } else {
        comments.front().insert(0, text + ' ');
    }
    return comments;
}

std::string typed_comment(std::string_view text) {
    std::string comment{notation::trimmed(text)};
    std::ranges::replace(comment, '{', '(');
    std::ranges::replace(comment, '}', ')');
    return comment;
}

}  // namespace ivory::formats
