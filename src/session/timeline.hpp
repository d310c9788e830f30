#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "chess/game.hpp"
#include "session/clock.hpp"
#include "session/outcome.hpp"

namespace ivory::session {

/// One game as a series of steps that can be undone and redone, with the clock and the outcome after each.
class Timeline {
public:
    Timeline(const Position& start, std::optional<TimeControl> control);
    /// A game that was not played here, move by move. Only its last step has an outcome, and that earns no
    /// points.
    Timeline(const Game& game, std::optional<Outcome> outcome, std::optional<Clock> clock = {});

    const Game& game() const { return game_; }
    std::optional<Outcome> outcome() const { return steps_[present_].outcome; }
    /// `score` plus this game's points.
    MatchScore added_to(MatchScore score) const;
    const std::optional<Clock>& clock() const { return clock_; }
    std::vector<Move> undone_moves() const;

    void run_clock(std::optional<Colour> colour, TimePoint now);
    // Each discards what was undone.
    void play(Move move, TimePoint now);
    void end(Outcome outcome, TimePoint now);

    // The index of the step that is `count` away, or the nearest that there is. With `turn`, only the steps
    // with that side to move count.
    std::size_t earlier(int count, std::optional<Colour> turn) const;
    std::size_t later(int count, std::optional<Colour> turn) const;
    std::size_t present() const { return present_; }
    /// Returns the number of plies taken back or played again.
    int go_to(std::size_t step);

private:
    struct Step {
        std::optional<Move> move;  ///< Absent for the start, and for an end that is not a move.
        Colour to_move;
        std::optional<Outcome> outcome;
        std::optional<Clock> clock;
        bool earns_points = true;
    };

    void append(std::optional<Move> move, std::optional<Outcome> outcome);

    Game game_;
    std::optional<Clock> clock_;
    std::vector<Step> steps_;
    std::size_t present_ = 0;
};

}  // namespace ivory::session
