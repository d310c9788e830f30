#include "notation/numbers.hpp"

#include <fmt/format.h>

#include <charconv>
#include <limits>
#include <locale>
#include <sstream>
#include <string>

#include "notation/words.hpp"
#include "platform/error.hpp"

namespace ivory::notation {

std::optional<std::int64_t> parse_integer(std::string_view word) {
    if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
    std::int64_t number = 0;
    const auto [end, fault] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (fault == std::errc::invalid_argument || end != word.data() + word.size()) return std::nullopt;
    if (fault != std::errc::result_out_of_range) return number;
    using Range = std::numeric_limits<std::int64_t>;
    return word.starts_with('-') ? Range::min() : Range::max();
}

// A stream, because libc++ lacks from_chars for doubles, and strtod follows the locale that Qt sets.
std::optional<double> parse_decimal(std::string_view word) {
    if (word.find_first_not_of("0123456789+-.eE") != std::string_view::npos) return std::nullopt;
    std::istringstream in{std::string{word}};
    in.imbue(std::locale::classic());
    double number = 0;
    return in >> number && in.eof() ? std::optional{number} : std::nullopt;
}

std::int64_t number_in_range(std::string_view what, std::string_view word, std::int64_t least,
                             std::int64_t most) {
    const auto number = parse_integer(word);
    if (number && *number >= least && *number <= most) return *number;
    throw Error(
        fmt::format("{} needs a whole number from {} to {}, not {}", what, least, most, excerpt(word)));
}

std::uint64_t parse_seed(std::string_view word) {
    std::uint64_t seed = 0;
    const auto [end, fault] = std::from_chars(word.data(), word.data() + word.size(), seed);
    if (fault == std::errc{} && end == word.data() + word.size()) return seed;
    throw Error(fmt::format("a seed is a whole number from 0 to 2^64 - 1, not {}", excerpt(word)));
}

}  // namespace ivory::notation
