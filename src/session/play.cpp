#include "session/play.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "chess/rules.hpp"
#include "platform/error.hpp"
#include "session/session.hpp"

namespace ivory::session {

const Game& Play::game() const { return timeline_ ? timeline_->game() : session().setup.next_game(); }

const Position& Play::position() const {
    return session().shows_game() ? game().position() : session().setup.next_start();
}

bool Play::human_to_move() const { return session().phase() == Phase::playing && !computer_to_move(); }

bool Play::computer_to_move() const {
    return session().phase() == Phase::playing && !seats_[position().side_to_move()].is_human();
}

bool Play::thinking() const { return session().engines.opponent.active(); }

void Play::require_game() const {
    session().setup.require_inactive();
    if (!has_game()) throw Error("there is no game");
}

void Play::require_running_game() const {
    session().setup.require_inactive();
    if (session().phase() == Phase::over) throw Error("the game is over");
    if (session().phase() == Phase::idle) throw Error("no game is running");
}

void Play::require_no_running_game() const {
    session().setup.require_inactive();
    if (session().phase() == Phase::playing)
        throw Error("a game is running: finish, resign or abort it first");
}

void Play::require_human_to_move() const {
    require_running_game();
    if (computer_to_move()) {
        throw Error(fmt::format("it is {}'s turn, and the computer plays that side",
                                name_of(position().side_to_move())));
    }
}

void Play::start(const Seats& seats) {
    require_no_running_game();
    const Position start = session().setup.take_next_start();
    replace_game(Timeline{start, time_control_}, seats);
    session().document.begin_game(start);
    post(GameStarted{});
    if (outcome()) post(GameEnded{*outcome()});
    commit();
}

void Play::replace_game(std::optional<Timeline> timeline, const Seats& seats) {
    earlier_games_ = score();
    timeline_ = std::move(timeline);
    replaced_.clear();
    seats_ = seats;
    leave_position();
}

void Play::adopt_main_line() {
    timeline_->run_clock(std::nullopt, now_());
    const Game line = tree().game_to(tree().end());
    Timeline adopted{line, outcome_by_rules(line), outcome() ? std::nullopt : timeline_->clock()};
    const auto known = std::ranges::find_if(
        replaced_, [&](const Timeline& old) { return std::ranges::equal(old.game().moves(), line.moves()); });
    if (known != replaced_.end()) {
        adopted = std::move(*known);
        replaced_.erase(known);
    }
    if (outcome()) replaced_.push_back(*timeline_);
    timeline_ = std::move(adopted);
    leave_position();
    computer_mode_ = ComputerMode::paused;
    post(MainLineChanged{});
}

void Play::leave_position() {
    session().engines.opponent.cancel();
    session().cursor.show_present();
    computer_mode_ = ComputerMode::on_auto_reply;
    draw_offer_.reset();
}

void Play::set_seats(const Seats& seats) {
    require_game();
    session().engines.opponent.cancel();
    computer_mode_ = ComputerMode::on_auto_reply;
    draw_offer_.reset();
    seats_ = seats;
    commit(SettingsChanged{});
}

void Play::make_move(Move move) {
    check_flag();
    require_human_to_move();
    if (!legal_moves(position()).contains(move)) throw Error("that move is not legal");
    apply_move(move, false);
    commit();
}

void Play::apply_move(Move move, bool by_computer) {
    const Colour mover = position().side_to_move();
    post(MovePlayed{position(), move, by_computer});
    timeline_->play(move, now_());
    tree().extend_main_line(move);
    if (outcome()) post(GameEnded{*outcome()});
    if (outcome() || draw_offer_ != mover) draw_offer_.reset();
    if (outcome() || !playing_out()) computer_mode_ = ComputerMode::on_auto_reply;
    if (!by_computer || session().cursor.node() == tree().end()) session().cursor.show_present();
}

void Play::request_move() {
    require_running_game();
    if (human_to_move()) {
        throw Error(
            fmt::format("it is {}'s turn, and a human plays that side", name_of(position().side_to_move())));
    }
    if (!playing_out()) computer_mode_ = ComputerMode::one_move;
    commit();
}

void Play::play_out() {
    require_running_game();
    if (seats_.white.is_human() || seats_.black.is_human()) throw Error("both players must be computers");
    computer_mode_ = ComputerMode::whole_game;
    commit();
}

void Play::set_auto_reply(bool on) {
    auto_reply_ = on;
    if (computer_mode_ == ComputerMode::paused) computer_mode_ = ComputerMode::on_auto_reply;
    commit(SettingsChanged{});
}

void Play::pause_computer() {
    if (thinking()) computer_mode_ = ComputerMode::paused;
    session().engines.opponent.cancel();
}

void Play::update() {
    const bool is_due = computer_mode_ == ComputerMode::on_auto_reply
                            ? auto_reply_ && seats_.only_human()
                            : computer_mode_ != ComputerMode::paused;
    if (is_due && computer_to_move() && !thinking()) start_computer();
    const bool clock_runs = human_to_move() || thinking();
    if (timeline_)
        timeline_->run_clock(clock_runs ? std::optional{position().side_to_move()} : std::nullopt, now_());
    if (std::exchange(was_thinking_, thinking()) != thinking()) post(ThinkingChanged{});
}

void Play::start_computer() {
    // The time that an answer may take to reach the board through a busy front end.
    constexpr Milliseconds move_overhead{50};
    const Colour mover = position().side_to_move();
    const player::Strength strength = *seats_[mover].computer;
    player::Request request;
    request.game = game();
    if (const auto& clock = timeline_->clock()) {
        request.limits.time_left = clock->left(mover, now_());
        request.limits.increment = clock->control().increment;
        request.limits.move_overhead = move_overhead;
    } else if (strength == player::Strength{}) {
        request.limits.move_time = session().engines.thinking_time();
    }
    request.on_answer = [this](const player::Answer& answer) { apply_move(answer.move, true); };
    AsyncPlayer& opponent = session().engines.opponent;
    opponent.player().set_strength(strength);
    opponent.go(std::move(request));
}

void Play::end_game(Outcome outcome) {
    timeline_->end(outcome, now_());
    leave_position();
    commit(GameEnded{outcome});
}

void Play::resign(std::optional<Colour> loser) {
    check_flag();
    require_running_game();
    end_game({Outcome::Cause::resignation, ~loser.value_or(position().side_to_move())});
}

DrawReply Play::offer_draw(std::optional<Colour> by) {
    // More than the first move is worth, so that a computer with White does not claim to lead at the start.
    constexpr Score standing_better{50};
    check_flag();
    require_running_game();
    const Colour mover = position().side_to_move();
    const Colour offerer = by.value_or(seats_.only_human().value_or(mover));

    bool accepted = true;
    if (!draw_offer_) {
        if (seats_[~offerer].is_human()) {
            draw_offer_ = offerer;
            commit(DrawOffered{offerer});
            return DrawReply::awaited;
        }
        const Score for_mover = session().analysis.quick_search(game());
        accepted = (offerer == mover ? -for_mover : for_mover) <= standing_better;
        draw_offer_ = offerer;
    }
    answer_draw(accepted);
    return accepted ? DrawReply::accepted : DrawReply::declined;
}

void Play::answer_draw(bool accept) {
    check_flag();
    require_running_game();
    const std::optional<Colour> offerer = std::exchange(draw_offer_, std::nullopt);
    if (!offerer) throw Error("no draw has been offered");
    accept ? end_game({Outcome::Cause::agreement, {}}) : commit(DrawDeclined{~*offerer});
}

void Play::abort() {
    require_running_game();
    replace_game(std::nullopt, seats_);
    session().document.begin_game({});
    commit(GameAborted{});
}

int Play::undo(int steps) {
    require_game();
    if (!can_undo()) throw Error("there is nothing to undo");
    const int plies = go_to_step(timeline_->earlier(steps, turn_to_stop_at()));
    commit(Undone{plies});
    return plies;
}

void Play::redo(int steps) {
    require_game();
    if (!can_redo()) throw Error("there is nothing to redo");
    post(Redone{go_to_step(timeline_->later(steps, turn_to_stop_at()))});
    if (outcome()) post(GameEnded{*outcome()});
    commit();
}

int Play::go_to_step(std::size_t step) {
    leave_position();
    // With all the undone moves back in it, the tree keeps or drops them as one line.
    for (const Move move : timeline_->undone_moves()) tree().extend_main_line(move);
    const int plies = timeline_->go_to(step);
    tree().shorten_main_line(game().moves().size());
    return plies;
}

bool Play::can_undo() const {
    return timeline_ && !session().setup.active() &&
           timeline_->earlier(1, turn_to_stop_at()) != timeline_->present();
}

bool Play::can_redo() const {
    return timeline_ && !session().setup.active() &&
           timeline_->later(1, turn_to_stop_at()) != timeline_->present();
}

void Play::set_time_control(std::optional<TimeControl> control) {
    if (control && control->initial <= Milliseconds{0}) throw Error("a clock needs some time to start with");
    time_control_ = control;
    commit(SettingsChanged{});
}

std::optional<Milliseconds> Play::time_left(Colour colour) const {
    if (!session().shows_game() || !timeline_->clock()) return std::nullopt;
    return timeline_->clock()->left(colour, now_());
}

std::optional<Colour> Play::running_clock() const {
    return timeline_ && timeline_->clock() ? timeline_->clock()->running() : std::nullopt;
}

std::optional<TimePoint> Play::next_deadline() const {
    return running_clock() ? timeline_->clock()->deadline() : std::nullopt;
}

void Play::check_flag() {
    const Colour mover = position().side_to_move();
    if (session().phase() != Phase::playing || time_left(mover) != Milliseconds{0}) return;
    end_game(outcome_on_time(position()));
}

}  // namespace ivory::session
