#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "chess/game.hpp"
#include "formats/outcome.hpp"

namespace ivory::session {

using formats::Outcome;

/// How the rules end the game, if they do.
std::optional<Outcome> outcome_by_rules(const Game& game);

/// The outcome if the side to move runs out of time.
Outcome outcome_on_time(const Position& position);

/// One line, such as `Checkmate! White wins!`, `Stalemate!`, `Black wins!` or `Draw by repetition!`.
std::string announcement(const Outcome& outcome);

/// The points of the games so far, by colour.
class MatchScore {
public:
    int half_points(Colour colour) const { return half_points_[index(colour)]; }
    /// `0`, `0.5`, `2`.
    std::string text(Colour colour) const;

    void add(const Outcome& outcome);
    bool operator==(const MatchScore&) const = default;

private:
    std::array<int, 2> half_points_{};
};

}  // namespace ivory::session
