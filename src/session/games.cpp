// Session: starting games, entering moves, and letting the computers play.

#include <algorithm>
#include <utility>

#include "chess/rules.hpp"
#include "platform/error.hpp"
#include "review/background.hpp"
#include "review/saved_review.hpp"
#include "session/cursor.hpp"
#include "session/edits.hpp"
#include "session/play.hpp"
#include "session/session.hpp"
#include "session/setup.hpp"
#include "session/tags.hpp"

namespace ivory::session {

void Session::replace_game(CurrentGame game) {
    put_game_away();
    game.last_review = review::read_review(game.tree);
    if (game.last_review) review::add_background(*game.last_review, game.tree, openings_);
    post(session::replace_game(state_, std::move(game)));
}

void Session::begin_game(const Position& start, const Seats& seats) {
    state_.require_no_setup();
    last_start_ = start;
    last_seats_ = seats;
    state_.next_start = Game{};
    replace_game(fresh_game(state_, *last_start_, *last_seats_));
}

void Session::start_game(const Seats& seats) {
    state_.require_no_running_game();
    begin_game(state_.next_start.position(), seats);
    commit();
}

void Session::new_game(std::optional<Seats> seats) {
    const Position start = state_.next_start.position();
    const bool is_first = !seats && !last_start_;
    if (!seats) seats = last_seats_.value_or(Seats::against(usual_opponent(), start.side_to_move()));
    begin_game(start, *seats);
    if (is_first) state_.auto_reply = true;
    commit();
}

void Session::play_from_view(std::optional<Seat> opponent) {
    const Position start = position();
    if (Game{start}.ending() != Ending::none) throw Error("a game from this position would be over at once");
    begin_game(start, Seats::against(opponent.value_or(usual_opponent()), start.side_to_move()));
    state_.auto_reply = true;
    commit(face_human(state_));
}

void Session::play_again() {
    if (!last_start_) throw Error("no game has been started yet");
    const bool faced_human = state_.facing.has_value();
    begin_game(*last_start_, *last_seats_);
    commit(faced_human ? face_human(state_) : Events{});
}

void Session::study(const std::optional<Position>& start) {
    state_.require_no_setup();
    replace_game(fresh_study(start ? *start : std::exchange(state_.next_start, Game{}).position()));
    commit();
}

Seat Session::usual_opponent() const {
    using player::Strength;
    constexpr int club_rating = 1500;
    if (last_seats_ && !last_seats_->black.is_human()) return last_seats_->black;
    if (last_seats_ && !last_seats_->white.is_human()) return last_seats_->white;
    return {Strength::of_elo(
        std::clamp(state_.me.rating.value_or(club_rating), Strength::lowest_elo, Strength::highest_elo))};
}

Seats Session::usual_seats() const {
    return last_seats_.value_or(Seats::against(usual_opponent(), Colour::white));
}

void Session::abort() {
    state_.require_running_game();
    replace_game({});
    commit();
}

void Session::clear_board() {
    if (state_.draft) apply(cancel_setup);
    if (state_.phase() == Phase::playing) abort();
}

void Session::set_seats(const Seats& seats) {
    state_.require_game();
    if (state_.origin == Origin::study) throw Error("a study has no players; 'play' starts a game from it");
    engines_.opponent.cancel();
    state_.computers = Computers::on_auto_reply;
    state_.draw_offer.reset();
    change_seats(state_, seats);
    last_seats_ = seats;
    commit({NotesChanged{}});
}

int Session::set_next_chess960(std::optional<int> number) {
    state_.require_no_running_game();
    if (!number) number = static_cast<int>(engines_.opponent.player().random().below(Setup::chess960_count));
    apply(set_next_start, Game{Position{Setup::chess960(*number)}});
    return *number;
}

void Session::enter_move(Move move) {
    const bool was_running = state_.phase() == Phase::playing && !state_.looking_back();
    read_clock();
    if (was_running) state_.require_running_game();
    state_.require_may_move();
    if (!legal_moves(position()).contains(move)) throw Error("that move is not legal");
    if (state_.phase() == Phase::idle) {
        state_.auto_reply = true;
        start_game(Seats::against(usual_opponent(), position().side_to_move()));
    }
    if (state_.awaits_attempt()) return judge_attempt(move);
    commit(state_.enters_variation() ? follow_move(state_, move) : play_move(state_, move, false));
}

void Session::offer_draw() {
    // More than the first move is worth, so that a computer with White does not claim to lead at the start.
    constexpr Score standing_better{50};
    read_clock();
    state_.require_running_game();
    if (state_.draw_offer) return apply(answer_draw, true);
    const Colour offerer = state_.seats.only_human().value_or(state_.mover());
    state_.draw_offer = offerer;
    if (state_.seats[~offerer].is_human()) return commit({DrawOffered{offerer}});
    const Score for_mover = quick_search(state_.main_line);
    commit(answer_draw(state_, (offerer == state_.mover() ? -for_mover : for_mover) <= standing_better));
}

void Session::let_computers_play() {
    if (!state_.computer_to_move()) return;
    if (!state_.seats.has_human()) pause_end_ = now_();
    apply(state_.seats.has_human() ? request_move : play_out);
}

std::optional<Milliseconds> Session::time_left(Colour colour) const {
    if (!state_.shows_game()) return std::nullopt;
    if (state_.clock && !(state_.outcome() && state_.looking_back()))
        return state_.clock->left(colour, now_());
    if (const auto recorded = state_.recorded_time(colour)) return recorded;
    const auto control = recorded_time_control(state_.tree);
    const bool has_times = state_.tree[state_.tree.main_line_node(1)].clock.has_value();
    return control && has_times ? std::optional{control->initial} : std::nullopt;
}

void Session::steer_opponent() {
    if (std::ranges::any_of(unsent_, interrupts_play)) engines_.opponent.cancel();
    if (state_.computers != Computers::whole_game) pause_end_.reset();
    const bool is_due = state_.computers == Computers::on_auto_reply
                            ? state_.auto_reply && state_.seats.only_human()
                            : state_.computers != Computers::paused && pause_end_ <= state_.now;
    if (is_due && state_.computer_to_move() && !thinking()) start_opponent();
    const bool clock_runs = state_.human_to_move() || thinking();
    if (state_.clock)
        state_.clock->run(clock_runs ? std::optional{state_.mover()} : std::nullopt, state_.now);
    if (std::exchange(was_thinking_, thinking()) != thinking()) post({StatusChanged{}});
}

void Session::start_opponent() {
    // The time that an answer may take to reach the board through a busy front end.
    constexpr Milliseconds move_overhead{50};
    constexpr Milliseconds pause{450};
    const player::Strength strength = *state_.seats[state_.mover()].computer;
    player::Request request;
    request.game = state_.main_line;
    request.has_human_pace = attended_;
    if (state_.clock) {
        request.limits.time_left = state_.clock->left(state_.mover(), state_.now);
        request.limits.increment = state_.clock->control().increment;
        request.limits.move_overhead = move_overhead;
    } else if (strength == player::Strength{}) {
        request.limits.move_time = thinking_time_;
    }
    request.on_answer = [this, pause](const player::Answer& answer) {
        post(play_move(state_, answer.move, true));
        if (pause_end_) pause_end_ = state_.now + pause;
    };
    engines_.opponent.player().set_strength(strength);
    engines_.opponent.go(std::move(request));
}

}  // namespace ivory::session
