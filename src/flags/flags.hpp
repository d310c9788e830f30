#pragma once

// The command-line parser of all of Ivory's programs.

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "notation/numbers.hpp"

namespace ivory::flags {

struct Flag {
    std::string name;
    std::string value_name;  ///< Empty if the flag takes no value.
    std::string help;
    /// If set, it gets the value each time the flag is given, and may refuse it with an Error.
    std::function<void(const std::string& value)> take{};
};

struct Parsed {
    std::vector<std::string> operands;
    std::map<std::string, std::string, std::less<>> flags;  ///< The last value of each flag that was given.

    bool has(std::string_view flag) const { return flags.contains(flag); }
    std::optional<std::string> text(std::string_view flag) const {
        const auto found = flags.find(flag);
        return found == flags.end() ? std::nullopt : std::optional{found->second};
    }

    /// Throws Error if the flag's value is not a whole number in the range.
    template <typename Number>
    std::optional<Number> number(std::string_view flag, Number least, Number most) const {
        const auto value = text(flag);
        if (!value) return std::nullopt;
        return static_cast<Number>(notation::number_in_range("--" + std::string{flag}, *value, least, most));
    }
};

/// A flag is `--threads` or `-threads`. `--help` and `-h` need no declaring. Throws Error for a flag that is
/// unknown, lacks its value or refuses it.
Parsed parse(std::span<const Flag> flags, const std::vector<std::string>& words);

/// The list of options for a help text.
std::string describe(std::span<const Flag> flags);

}  // namespace ivory::flags
