#pragma once

// Reading what follows a command's name. Each function throws Error with the cause.

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "chess/position.hpp"

namespace ivory::console {

struct Context;

/// Text copied from a web page has Unicode spaces. Those after a quote may be a file's, and stay.
std::string with_plain_spaces(std::string_view line);

/// A line as its first word, and the rest without the space around it. The set-up's signs need no space.
struct Words {
    std::string_view first;
    std::string_view rest;
};

Words split_first(std::string_view line);

/// `what` names the number in a refusal, as in "the depth".
int read_number(std::string_view word, int lowest, int highest, std::string_view what);
/// Milliseconds, from one to a day's.
std::chrono::milliseconds read_duration(std::string_view word);
/// One if the text is empty.
int read_plies(std::string_view text);
/// `white` or `black`. A refusal gives the usage of `command`.
Colour read_colour(std::string_view command, std::string_view text);
Square read_square(std::string_view text);
/// The text without the quotes around it, if it has some.
std::string unquoted(std::string_view text);
Position read_fen(std::string_view text);
/// A leading `~/` is the home folder.
std::filesystem::path read_path(std::string_view word);
/// The same, but `mine` is the collection of my games unless a file has that name.
std::filesystem::path read_collection(Context& context, std::string_view word);

/// Nothing if the line is neither.
std::optional<bool> yes_or_no(std::string_view line);

}  // namespace ivory::console
