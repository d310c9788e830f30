#pragma once

// A comment holds prose for people, and commands for programs: `[%eval 0.3]`, `[%cal Ge2e4]`, `[%csl Rd4]`.
// A command may be wrapped across lines. `[%clk]` is not among a node's comments: it is the node's clock.

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ivory::formats {

/// The value of the first command of that name, such as `0.3` for `eval`, with single spaces between its
/// words.
std::optional<std::string> find_command(const std::vector<std::string>& comments, std::string_view name);
/// The values of all of them.
std::vector<std::string> find_commands(const std::vector<std::string>& comments, std::string_view name);
/// Leaves one command of that name, in the place of the first, or else as a new first comment.
void set_command(std::vector<std::string>& comments, std::string_view name, std::string_view value);
/// A comment that holds nothing else goes too.
void erase_command(std::vector<std::string>& comments, std::string_view name);

/// The comments as one text, without their commands.
std::string prose_of(const std::vector<std::string>& comments);
/// The commands alone.
std::string commands_of(const std::vector<std::string>& comments);

/// Takes the first well-formed `[%clk 1:05:09.5]` out of a comment.
std::optional<std::chrono::milliseconds> take_clock(std::string& comment);
/// The comments with the clock's command in the first, after any `[%eval]` that opens it.
std::vector<std::string> with_clock(std::vector<std::string> comments, std::chrono::milliseconds clock);

/// Typed text as a comment. Its braces become parentheses, as PGN has no escape for them.
std::string typed_comment(std::string_view text);

}  // namespace ivory::formats
