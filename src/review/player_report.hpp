#pragma once

// One player's accuracy and errors over a collection of games.

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "formats/game_tree.hpp"
#include "human/rating.hpp"
#include "review/move_stats.hpp"
#include "review/phase.hpp"
#include "review/review.hpp"

namespace ivory::review {

class PlayerReport {
public:
    explicit PlayerReport(std::string name) : name_(std::move(name)) {}

    /// The sides whose tag has all the words of the name, in any order and letter case. If both do and one is
    /// the name exactly, that one.
    std::vector<Colour> sides_in(const formats::GameTree& record) const;
    /// Counts the player's moves in game `number`. The variations of an `opening` are counted together, and
    /// without one the game is listed by its first moves.
    void add(std::int64_t number, const formats::GameTree& record, const Review& review,
             const std::string& opening);

    bool empty() const { return total_.games == 0; }
    /// The report, safe to print in a terminal.
    std::vector<std::string> lines() const;

private:
    struct Row {
        int games = 0;
        MoveStats stats;
        std::string name{};  ///< Of an opening: the longest of its spellings.
    };
    struct CostlyMove {
        double loss;
        std::string heading;
        std::string reason;
    };

    void add_side(Colour side, const Review& review, Row& opening);
    void add_costly_moves(Colour side, const Review& review, const std::string& game);

    std::string name_;
    std::map<std::string, int> games_by_name_;  ///< By the name as the tags spell it.
    Row total_;
    human::RatingEvidence rating_;
    std::array<Row, 3> by_phase_;
    std::array<Row, 2> by_colour_;
    std::map<std::string, Row> by_opening_;
    std::vector<CostlyMove> costliest_;
};

}  // namespace ivory::review
