#include "session/retry.hpp"

#include <utility>
#include <vector>

#include "platform/error.hpp"

namespace ivory::session {
namespace {

NodeId problem_node(const State& state) {
    if (!state.retry.active()) throw Error("no mistake is being retried");
    return state.tree.main_line_node(static_cast<int>(state.retry.ply()));
}

void show_solution(State& state, Move move) {
    state.look_at(state.tree.add(problem_node(state), move));
    state.retry.solved = true;
}

Events begin_retry(State& state) {
    const auto mistakes_of = [&state](Colour side) {
        std::vector<std::size_t> plies = state.review()->mistakes(side);
        std::erase_if(plies, [&](std::size_t ply) { return ply >= state.main_line.moves().size(); });
        return plies;
    };
    const Colour bottom = state.bottom();
    const Colour side = state.retry.side.value_or(
        mistakes_of(bottom).empty() && !mistakes_of(~bottom).empty() ? ~bottom : bottom);
    state.retry = {.side = side, .plies = mistakes_of(side)};
    return state.retry.active() ? show_problem(state) : Events{RetryEnded{side}};
}

}  // namespace

Events reveal_solution(State& state) {
    problem_node(state);
    show_solution(state, state.review()->positions[state.retry.ply()].best_line.front());
    return {CursorMoved{}, RetryChanged{}};
}

Events show_problem(State& state) {
    state.look_at(problem_node(state));
    state.retry.solved = false;
    state.retry.attempt.reset();
    return {CursorMoved{}, RetryChanged{}};
}

Events next_problem(State& state) {
    if (state.retry.index + 1 >= state.retry.plies.size()) return stop_retry(state);
    ++state.retry.index;
    return show_problem(state);
}

Events stop_retry(State& state) {
    problem_node(state);
    const Retry retry = std::exchange(state.retry, {});
    return {RetryEnded{*retry.side, retry.found, static_cast<int>(retry.plies.size())}};
}

Events record_attempt(State& state, std::size_t ply, const review::Attempt& attempt) {
    if (!state.awaits_attempt() || state.retry.ply() != ply) return {};
    const AttemptJudged judged{state.position(), attempt};
    state.retry.attempt = attempt;
    if (!attempt.accepted) return {judged};
    ++state.retry.found;
    show_solution(state, attempt.move);
    return {CursorMoved{}, judged};
}

Events update_retry(State& state, bool reviewing) {
    Retry& retry = state.retry;
    if (retry.active() &&
        (state.review() == nullptr || retry.plies.back() >= state.main_line.moves().size() ||
         retry.plies.back() >= state.review()->game.moves().size())) {
        retry = {};
        return {RetryChanged{}};
    }
    const bool is_due = !reviewing && std::exchange(retry.waits_for_review, false);
    return is_due && state.review() != nullptr ? begin_retry(state) : Events{};
}

}  // namespace ivory::session
