#pragma once

// The problems that have been tried, and when each comes back. They are the games of a PGN file.

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "drill/problem.hpp"
#include "formats/collection.hpp"

namespace ivory::drill {

using Day = std::chrono::sys_days;

/// As PGN writes a date: `2024.03.09`.
std::string date_text(Day day);
std::optional<Day> parse_date(std::string_view text);

class Deck {
public:
    /// Reads the file, which need not exist yet. Throws Error.
    Deck(const std::filesystem::path& file, Day today);

    /// What was wrong with the games that could not be read. They stay in the file.
    const std::vector<std::string>& damage() const { return damage_; }
    /// The longest overdue first.
    std::vector<Problem> due() const;
    bool is_new_or_due(const Problem& problem) const;
    /// The first day after today on which something is due.
    std::optional<Day> next_day() const;

    /// Saves the problem with its next day. A success before that day has come changes nothing.
    void record(const Problem& problem, bool is_solved);

private:
    struct Card {
        Problem problem;
        formats::LoadedGame game;
        Day due;
    };

    formats::Collection file_;
    Day today_;
    std::unordered_map<Key, Card> cards_;
    std::vector<std::string> damage_;
};

}  // namespace ivory::drill
