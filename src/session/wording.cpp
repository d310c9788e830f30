#include "session/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "notation/encoding.hpp"
#include "notation/san.hpp"
#include "notation/score_text.hpp"
#include "review/notes.hpp"

namespace ivory::session {

std::string describe(const DrawDeclined& event) {
    return fmt::format("{} declines the draw.", name_of(event.by));
}

std::string describe(const HintGiven& event) {
    return "Hint: " + notation::to_san(event.position, event.move);
}

std::string describe(const ThreatFound& event) {
    constexpr std::size_t most_plies = 5;
    const std::span<const Move> line{event.line.moves};
    const bool by_white = event.after_pass.side_to_move() == Colour::white;
    return fmt::format("Threat: {} ({} for White)",
                       notation::to_san_line(event.after_pass, line.first(std::min(line.size(), most_plies))),
                       notation::score_text(by_white ? event.line.score : -event.line.score));
}

std::string describe(const DrillEnded& event) {
    if (!event.retried_side) {
        return fmt::format("You solved {} of {} at the first try.", event.solved,
                           review::counted(event.total, "problem", "problems"));
    }
    const std::string_view side = name_of(*event.retried_side);
    if (event.total == 0) return fmt::format("{} made no mistake to retry.", side);
    return fmt::format("You found a better move for {} of {}'s {}.", event.solved, side,
                       review::counted(event.total, "mistake", "mistakes"));
}

std::string heading_of(const Drill& drill) {
    return fmt::format("{} {} of {}", drill.retried_side ? "Mistake" : "Problem", drill.index + 1,
                       drill.problems.size());
}

std::string describe_problem(const State& state) {
    const Drill& running = state.drill;
    const drill::Problem& problem = running.problem();
    if (const auto& answer = running.progress.last_answer) {
        const std::string verdict = describe(*answer, problem.kind);
        if (running.is_open()) return verdict + (answer->stands() ? " Find the next move." : " Try again.");
        return running.retried_side || problem.source.empty()
                   ? verdict
                   : fmt::format("{} ({})", verdict, problem.source);
    }
    const std::string_view side = name_of(problem.solver());
    if (problem.kind == drill::Kind::line) return fmt::format("Play your line for {}.", side);
    if (!problem.mistake || state.position() != problem.lead_in.position())
        return fmt::format("Find the best move for {}.", side);
    return fmt::format("{}{} was played. Find a better move for {}.",
                       notation::to_san_line(state.position(), {&problem.mistake, 1}),
                       mark_of(problem.verdict), side);
}

std::string opening_on_view(const Session& session) {
    const formats::Opening* opening =
        session.state().draft ? nullptr : session.openings().find(session.game());
    return opening == nullptr ? "" : opening->text();
}

std::string move_on_view(const State& state) {
    if (state.ply() == 0) return {};
    return notation::to_san_line(state.game().positions()[state.ply() - 1], state.game().moves().last(1));
}

std::string human_name(const State& state, Colour colour) {
    const std::string_view name = state.tree.tag(name_of(colour));
    const bool tells_apart = name != "?" && name != "Human" && name != state.tree.tag(name_of(~colour));
    return state.seats[colour].is_human() && tells_apart ? notation::terminal_safe(name) : "";
}

}  // namespace ivory::session
