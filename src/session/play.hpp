#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "session/part.hpp"
#include "session/seat.hpp"
#include "session/timeline.hpp"

namespace ivory::session {

enum class DrawReply : std::uint8_t { accepted, declined, awaited };

/// Playing the main line: who sits at the board, the clock, draw offers, undo and the score.
class Play : Part {
public:
    Play(Session& session, std::function<TimePoint()> now) : Part(session), now_(std::move(now)) {}

    /// Whether there is a game, running or finished. The next game's start may be on view instead of it.
    bool has_game() const { return timeline_.has_value(); }
    /// The main line; without a game, the next one's start.
    const Game& game() const;
    /// The game's present position, or the next game's start while that is on view.
    const Position& position() const;
    std::optional<Outcome> outcome() const { return timeline_ ? timeline_->outcome() : std::nullopt; }
    const Seats& seats() const { return seats_; }
    /// Whether a game is running and that kind of player is on move.
    bool human_to_move() const;
    bool computer_to_move() const;
    /// Whether a computer is choosing its move.
    bool thinking() const;
    MatchScore score() const { return timeline_ ? timeline_->added_to(earlier_games_) : earlier_games_; }

    // Each throws Error with the reason.
    void require_game() const;
    void require_no_running_game() const;
    void require_human_to_move() const;

    /// Starts from the next game's start, which then goes back to the classical one.
    void start(const Seats& seats);
    void set_seats(const Seats& seats);
    /// A human's move in position().
    void make_move(Move move);
    /// The computer on move starts to think, unless it already does. Its move comes with a later poll.
    void request_move();
    /// Two computers play on until the game ends, or until an interruption, undo, redo or change of seats.
    void play_out();
    bool playing_out() const { return computer_mode_ == ComputerMode::whole_game; }
    /// Whether a computer answers a human unasked. Two computers still need play_out().
    bool auto_reply() const { return auto_reply_; }
    void set_auto_reply(bool on);

    /// `loser` is by default the side to move.
    void resign(std::optional<Colour> loser = {});
    /// `by` is by default the only human, or else the side to move. A computer replies at once. A human
    /// replies with answer_draw(), accepts by offering in turn, or declines by moving.
    DrawReply offer_draw(std::optional<Colour> by = {});
    void answer_draw(bool accept);
    /// Whose offer stands.
    std::optional<Colour> draw_offer() const { return draw_offer_; }
    /// Drops the running game, unscored.
    void abort();

    /// A step is a ply, a resignation, an agreed draw or a fallen flag; with auto-reply against a computer
    /// it goes on to the human's turn. Clocks and points follow. Refused if there is not even one step.
    /// undo() returns the number of plies that it took back.
    int undo(int steps = 1);
    void redo(int steps = 1);
    bool can_undo() const;
    bool can_redo() const;

    /// For the games started from now on.
    void set_time_control(std::optional<TimeControl> control);
    std::optional<TimeControl> time_control() const { return time_control_; }
    /// Absent if the game on view has no clock.
    std::optional<Milliseconds> time_left(Colour colour) const;
    /// A human's clock runs on that side's turn, and a computer's while it thinks.
    std::optional<Colour> running_clock() const;
    /// When the running side's flag falls, and a poll is due even without a wake.
    std::optional<TimePoint> next_deadline() const;

    // For the session and its other parts.
    /// Scores the current game, and puts another in its place. The caller replaces the tree.
    void replace_game(std::optional<Timeline> timeline, const Seats& seats);
    /// Follows the tree, whose main line has been replaced. The computers wait until they are asked.
    void adopt_main_line();
    /// Ends the game if the mover's time is up.
    void check_flag();
    void pause_computer();
    /// Starts the computer on move if it is due, and runs the right clock.
    void update();

private:
    /// When a computer on move starts to think.
    enum class ComputerMode : std::uint8_t { on_auto_reply, paused, one_move, whole_game };

    void require_running_game() const;
    /// The side on whose turn undo and redo stop.
    std::optional<Colour> turn_to_stop_at() const { return auto_reply_ ? seats_.only_human() : std::nullopt; }
    /// Drops the search, the offer and the view, when the game changes by anything but a move.
    void leave_position();
    void apply_move(Move move, bool by_computer);
    void end_game(Outcome outcome);
    /// Returns the number of plies taken back or played again.
    int go_to_step(std::size_t step);
    void start_computer();

    std::function<TimePoint()> now_;
    std::optional<Timeline> timeline_;
    /// Finished main lines that a promotion replaced. One that is promoted back gets its outcome back.
    std::vector<Timeline> replaced_;
    Seats seats_;
    ComputerMode computer_mode_ = ComputerMode::on_auto_reply;
    bool auto_reply_ = false;
    bool was_thinking_ = false;
    std::optional<Colour> draw_offer_;
    std::optional<TimeControl> time_control_;
    MatchScore earlier_games_;
};

}  // namespace ivory::session
