#include "session/drill.hpp"

#include <utility>

#include "platform/error.hpp"

namespace ivory::session {
namespace {

/// The drill's moves are no work of the user's, so they leave a game as saved as it was.
void make_drill_move(State& state, Move move) {
    NodeId& node = state.drill.progress.node;
    if (state.drill.retried_side || node != state.tree.end()) {
        node = state.tree.add(node, move);
    } else {
        const bool was_changed = state.changed();
        node = state.tree.extend_main_line(move);
        state.main_line.play(move);
        if (!was_changed) state.saved = state.opened = state.version();
    }
    state.look_at(node);
}

}  // namespace

void require_drill(const State& state) {
    state.require_no_setup();
    if (!state.drill.active()) throw Error("no mistake is being retried, and no drill is running");
}

Events reveal_solution(State& state) {
    require_drill(state);
    const Drill::Progress& progress = state.drill.progress;
    if (!state.drill.is_open()) return show_problem(state);
    state.look_at(progress.node);
    return take_answer(state, {.position = state.position(),
                               .move = progress.solution.front(),
                               .verdict = drill::Answer::Verdict::shown,
                               .rest = {progress.solution.begin() + 1, progress.solution.end()}});
}

Events show_problem(State& state) {
    require_drill(state);
    Drill::Progress& progress = state.drill.progress;
    state.look_at(progress.node);
    if (state.drill.is_open()) progress.last_answer.reset();
    return {CursorMoved{}, DrillChanged{}};
}

Events stop_drill(State& state) {
    require_drill(state);
    const Drill ended = std::exchange(state.drill, {});
    const std::size_t asked = ended.index + (ended.is_open() && !ended.progress.is_missed ? 0 : 1);
    return {DrillEnded{ended.retried_side, ended.solved,
                       static_cast<int>(ended.retried_side ? ended.problems.size() : asked)}};
}

Events pose_problem(State& state) {
    const drill::Problem& problem = state.drill.problem();
    state.drill.progress = {
        .node = state.tree.main_line_node(static_cast<int>(problem.lead_in.moves().size())),
        .solution = problem.solution};
    state.look_at(state.drill.progress.node);
    return {DrillChanged{}};
}

Events take_answer(State& state, const drill::Answer& answer) {
    using Verdict = drill::Answer::Verdict;
    if (!state.awaits_attempt() || state.position() != answer.position) return {};
    Drill::Progress& progress = state.drill.progress;
    progress.last_answer = answer;
    if (answer.verdict == Verdict::wrong || answer.verdict == Verdict::shown) progress.is_missed = true;
    if (!answer.stands()) return {DrillChanged{}};

    make_drill_move(state, answer.move);
    progress.solution = answer.rest;
    if (state.drill.is_open()) {
        make_drill_move(state, answer.rest.front());
        progress.solution.erase(progress.solution.begin());
    } else if (!progress.is_missed) {
        ++state.drill.solved;
    }
    return {CursorMoved{}, DrillChanged{}};
}

Events check_drill(State& state) {
    const Drill& running = state.drill;
    if (!running.active() || state.draft) return {};
    const Game& lead_in = (running.retried_side ? running.problems.back() : running.problem()).lead_in;
    // A retry needs the mistake itself too.
    const std::size_t plies = lead_in.moves().size() + (running.retried_side ? 1 : 0);
    if (state.agrees_with(lead_in) && plies <= state.main_line.moves().size() &&
        state.tree.contains(running.progress.node)) {
        return {};
    }
    state.drill = {};
    return {DrillChanged{}};
}

}  // namespace ivory::session
