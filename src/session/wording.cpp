#include "session/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "notation/encoding.hpp"
#include "notation/san.hpp"
#include "notation/score_text.hpp"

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

std::string describe(const RetryEnded& event) {
    if (event.total == 0) return fmt::format("{} made no mistake to retry.", name_of(event.side));
    return fmt::format("You found a better move for {} of {}'s {} {}.", event.solved, name_of(event.side),
                       event.total, event.total == 1 ? "mistake" : "mistakes");
}

std::string describe_problem(const State& state) {
    const review::Review& review = *state.review();
    const std::size_t ply = state.retry.ply();
    const Position& position = review.game.positions()[ply];
    if (state.retry.solved)
        return fmt::format("The best move is {}.",
                           notation::to_san(position, review.positions[ply].best_line.front()));
    return fmt::format("{}{} was played. Find a better move for {}.",
                       notation::to_san_line(position, review.game.moves().subspan(ply, 1)),
                       mark_of(review.verdict(ply)), name_of(position.side_to_move()));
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
