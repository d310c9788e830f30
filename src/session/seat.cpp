#include "session/seat.hpp"

#include <fmt/format.h>

#include "notation/words.hpp"
#include "platform/error.hpp"

namespace ivory::session {
namespace {

using player::Strength;

/// The 3 of `computer3` or `computer[3]`.
std::optional<std::int64_t> number_after(std::string_view prefix, std::string_view word) {
    if (!word.starts_with(prefix)) return std::nullopt;
    word.remove_prefix(prefix.size());
    if (word.starts_with('[') && word.ends_with(']')) word = word.substr(1, word.size() - 2);
    return notation::parse_integer(word);
}

int within(std::int64_t number, int least, int most, std::string_view what) {
    if (number < least || number > most) {
        throw Error(fmt::format("{} go from {} to {}, not {}", what, least, most, number));
    }
    return static_cast<int>(number);
}

}  // namespace

Seat parse_seat(std::string_view word) {
    const std::string name = notation::lower_case(word);
    if (name == "human") return {};
    if (name == "computer") return {Strength{}};
    if (const auto level = number_after("computer", name)) {
        return {Strength::of_level(within(*level, Strength::lowest_level, Strength::full_level, "levels"))};
    }
    if (const auto elo = number_after("elo", name)) {
        return {Strength::of_elo(within(*elo, Strength::lowest_elo, Strength::highest_elo, "ratings"))};
    }
    throw Error(fmt::format("{} is not a player: choose human, computer1 to computer5, or elo600 to elo2800",
                            notation::excerpt(word)));
}

std::string name_of(const Seat& seat) {
    if (!seat.computer) return "human";
    const auto [level, elo] = *seat.computer;
    return elo && level == Strength::full_level ? fmt::format("elo{}", *elo)
                                                : fmt::format("computer{}", level);
}

}  // namespace ivory::session
