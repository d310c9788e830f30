#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace ivory::notation {

/// The whole word as a decimal integer with an optional sign, clamped to 64 bits.
std::optional<std::int64_t> parse_integer(std::string_view word);

/// The whole word as a finite number, such as `0.5` or `5e7`, in any locale.
std::optional<double> parse_decimal(std::string_view word);

/// Throws Error, which names `what`, unless the word is a whole number in the range.
std::int64_t number_in_range(std::string_view what, std::string_view word, std::int64_t least,
                             std::int64_t most);

/// Any unsigned 64-bit number. Throws Error.
std::uint64_t parse_seed(std::string_view word);

}  // namespace ivory::notation
