#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "chess/game.hpp"

namespace ivory::session {

/// How a game ended.
struct Outcome {
    enum class Cause : std::uint8_t {
        checkmate,
        stalemate,
        repetition,
        fifty_moves,
        insufficient_material,
        resignation,
        agreement,
        flag,                        ///< A draw if the other side has a bare king.
        flag_insufficient_material,  ///< A draw, since the other side's men could never mate.
        recorded,                    ///< A loaded game's result, where the board does not show why.
    };

    Cause cause = Cause::recorded;
    std::optional<Colour> winner;  ///< Absent in a draw.

    bool is_on_time() const { return cause == Cause::flag || cause == Cause::flag_insufficient_material; }
    bool operator==(const Outcome&) const = default;
};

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
