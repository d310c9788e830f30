#include "session/play.hpp"

#include <fmt/format.h>

#include <cstddef>
#include <utility>

#include "platform/error.hpp"

namespace ivory::session {
namespace {

using Cause = Outcome::Cause;

bool ended_without_move(const State& state) {
    const auto& outcome = state.outcome();
    return outcome && (outcome->is_on_time() || outcome->cause == Cause::resignation ||
                       outcome->cause == Cause::agreement);
}

/// Whether undo and redo may stop after so many moves of the main line.
bool is_stop(const State& state, std::size_t plies) {
    const auto human = state.seats.only_human();
    return !state.auto_reply || !human || state.main_line.positions()[plies].side_to_move() == human;
}

/// Records how the game stands at its new present, after a move or an end that was played here.
void set_outcome(State& state, std::optional<Outcome> outcome) {
    state.tree[state.tree.end()].outcome = outcome;
    if (outcome) state.ends_played.insert(state.tree.end());
    state.undone.clear();
    state.undone_end.reset();
    ++state.revision;
}

Events end_game(State& state, Outcome outcome) {
    set_outcome(state, outcome);
    state.recent_edits = 0;
    state.follow_main_line();
    return {GameEnded{outcome}};
}

}  // namespace

Events replace_game(State& state, CurrentGame game) {
    state.earlier_games = state.score();
    static_cast<CurrentGame&>(state) = std::move(game);
    state.follow_main_line();
    rewind_clock(state);
    if (!state.has_game()) return {StartChanged{}};
    if (state.origin != Origin::played || state.outcome() || !outcome_by_rules(state.main_line))
        return {GameChanged{}};
    set_outcome(state, outcome_by_rules(state.main_line));
    return {GameChanged{}, GameEnded{*state.outcome()}};
}

Events play_move(State& state, Move move, bool by_computer) {
    Events events{MovePlayed{state.main_line.position(), move, by_computer}};
    const Colour mover = state.mover();
    const NodeId node = state.tree.extend_main_line(move);
    state.main_line.play(move);
    if (state.clock) state.tree[node].clock = state.clock->press(mover, state.now);
    set_outcome(state, state.origin == Origin::study ? std::nullopt : outcome_by_rules(state.main_line));
    if (!by_computer) state.recent_edits = 0;
    if (state.outcome()) events.emplace_back(GameEnded{*state.outcome()});
    if (state.outcome() || state.draw_offer != mover) state.draw_offer.reset();
    if (state.outcome() || state.computers != Computers::whole_game)
        state.computers = Computers::on_auto_reply;
    if (!by_computer || state.looked_at == node) state.look_at(node);
    return events;
}

Events request_move(State& state) {
    state.require_running_game();
    if (state.human_to_move())
        throw Error(fmt::format("it is {}'s turn, and a human plays that side", name_of(state.mover())));
    if (state.computers != Computers::whole_game) state.computers = Computers::one_move;
    return {};
}

Events play_out(State& state) {
    state.require_running_game();
    if (state.seats.has_human()) throw Error("both players must be computers");
    state.computers = Computers::whole_game;
    return {};
}

Events set_auto_reply(State& state, bool on) {
    state.auto_reply = on;
    if (state.computers == Computers::paused) state.computers = Computers::on_auto_reply;
    return {StatusChanged{}};
}

Events set_time_control(State& state, std::optional<TimeControl> control) {
    state.time_control = control;
    return {StatusChanged{}};
}

Events resign(State& state, std::optional<Colour> loser) {
    state.require_running_game();
    return end_game(state,
                    {Cause::resignation, ~loser.value_or(state.seats.only_human().value_or(state.mover()))});
}

Events set_result(State& state, formats::Result result) {
    state.require_game();
    if (state.origin == Origin::study) throw Error("a study has no result");
    if (state.outcome() && state.outcome() == outcome_by_rules(state.main_line))
        throw Error("the rules have decided this game");
    state.tree.set_result(result);
    set_outcome(state, state.outcome());
    state.ends_played.erase(state.tree.end());
    state.follow_main_line();
    return {state.outcome() ? Event{GameEnded{*state.outcome()}} : GameChanged{}};
}

Events answer_draw(State& state, bool accept) {
    state.require_running_game();
    const std::optional<Colour> offerer = std::exchange(state.draw_offer, std::nullopt);
    if (!offerer) throw Error("no draw has been offered");
    return accept ? end_game(state, {Cause::agreement, {}}) : Events{DrawDeclined{~*offerer}};
}

Events check_flag(State& state) {
    const bool has_fallen = state.phase() == Phase::playing && state.clock &&
                            state.clock->left(state.mover(), state.now) == Milliseconds{0};
    return has_fallen ? end_game(state, outcome_on_time(state.main_line.position())) : Events{};
}

bool can_undo(const State& state) {
    if (!state.has_game() || state.draft) return false;
    const std::size_t plies = state.main_line.moves().size();
    return ended_without_move(state) || plies > 1 || (plies == 1 && is_stop(state, 0));
}

bool can_redo(const State& state) { return !state.draft && (!state.undone.empty() || state.undone_end); }

Events undo(State& state, int steps) {
    state.require_game();
    if (!can_undo(state)) throw Error("there is nothing to undo");
    GameTree& tree = state.tree;
    state.recent_edits = 0;
    if (ended_without_move(state)) {
        state.undone_end = {*state.outcome(), state.clock};
        --steps;
    }
    const std::size_t played = state.main_line.moves().size();
    std::size_t kept = played;
    for (std::size_t plies = played; plies > 0 && steps > 0; --plies) {
        if (!is_stop(state, plies - 1)) continue;
        kept = plies - 1;
        --steps;
    }
    if (ended_without_move(state)) tree[tree.end()].outcome.reset();
    for (std::size_t ply = played; ply > kept; --ply) state.undone.push_back(tree.main_line()[ply - 1]);
    // With all the undone moves back in it, the tree keeps or drops them as one line.
    if (!state.undone.empty()) tree.set_end(state.undone.front());
    tree.shorten_main_line(kept);
    tree[tree.end()].outcome.reset();
    state.follow_main_line();
    rewind_clock(state);
    return {GameChanged{}};
}

Events redo(State& state, int steps) {
    state.require_game();
    if (!can_redo(state)) throw Error("there is nothing to redo");
    GameTree& tree = state.tree;
    state.recent_edits = 0;
    tree.set_end(state.undone.empty() ? tree.end() : state.undone.front());
    for (; steps > 0 && !state.undone.empty(); state.undone.pop_back()) {
        state.main_line.play(tree[state.undone.back()].move);
        if (is_stop(state, state.main_line.moves().size())) --steps;
    }
    tree.shorten_main_line(state.main_line.moves().size());
    state.follow_main_line();
    rewind_clock(state);
    if (steps > 0 && state.undone_end) {
        tree[tree.end()].outcome = state.undone_end->outcome;
        state.clock = std::exchange(state.undone_end, std::nullopt)->clock;
    }
    if (!state.outcome()) return {GameChanged{}};
    return {GameChanged{}, GameEnded{*state.outcome()}};
}

void rewind_clock(State& state) {
    if (!state.clock) return;
    state.clock = Clock{state.clock->control()};
    for (const Colour colour : both_colours) {
        if (const auto left = state.recorded_time(colour)) state.clock->set(colour, *left);
    }
}

}  // namespace ivory::session
