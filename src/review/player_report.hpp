#pragma once

// What one player should work on, from reviews of their games.

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "formats/game_tree.hpp"
#include "human/rating.hpp"
#include "review/move_stats.hpp"
#include "review/opening_groups.hpp"
#include "review/review.hpp"
#include "review/themes.hpp"

namespace ivory::review {

class PlayerReport {
public:
    /// Counts the moves of the player's side in game `number`.
    void add(std::int64_t number, const formats::GameTree& tree, const Review& review, Colour side);

    bool empty() const { return games_by_name_.empty(); }
    bool has_mistakes() const { return !by_kind_.empty(); }
    /// The report, within 79 columns and safe to print. Its `drill` commands name `reviewed_file`, and
    /// `player` unless that is empty.
    std::vector<std::string> lines(std::string_view reviewed_file, std::string_view player) const;
    /// The kinds of error that cost most, with which the report ends.
    std::vector<ErrorKind> to_work_on() const;

private:
    /// Totals over games, or over some moves of each.
    struct Row {
        int games = 0;
        int moves = 0;
        std::array<int, 3> errors{};  ///< Inaccuracies, mistakes and blunders.
        double accuracies = 0;
        int finished_games = 0;
        double points = 0;

        static Row of(const MoveStats& stats);
        Row& operator+=(const Row& other);
        std::string text(std::string_view label) const;
    };
    struct KindTotal {
        ErrorKind kind;
        int count = 0;
        double cost = 0;  ///< In points of expected score.
    };
    struct Example {
        double cost;
        std::string heading;
        std::string reason{};
    };

    void add_side(Colour side, const formats::GameTree& tree, const Review& review);
    void add_time_left(Colour side, const formats::GameTree& tree, const Review& review);
    void add_mistakes(Colour side, const Review& review, const std::string& game);
    void add_won_game(Colour side, const formats::GameTree& tree, const Review& review,
                      const std::string& game);

    void write_table(std::vector<std::string>& lines) const;
    void write_examples(std::vector<std::string>& lines) const;
    std::vector<KindTotal> kinds() const;
    std::vector<KindTotal> costliest_kinds() const;

    std::map<std::string, int> games_by_name_;  ///< By the name as the tags spell it.
    std::array<std::vector<Row>, 2> games_;     ///< By colour.
    std::array<std::vector<OpeningPlayed>, 2> openings_;
    std::array<Row, 3> by_phase_;
    std::array<Row, 3> by_time_left_;
    human::RatingEvidence rating_;
    std::map<std::string_view, KindTotal> by_kind_;
    std::vector<Example> costliest_;
    int won_games_ = 0;
    int games_not_won_ = 0;
    std::vector<Example> not_won_;
};

}  // namespace ivory::review
