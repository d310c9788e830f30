#include "console/status.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "chess/rules.hpp"
#include "formats/glyphs.hpp"
#include "notation/san.hpp"
#include "session/wording.hpp"

namespace ivory::console {
namespace {

using session::Phase;
using session::Session;
using session::State;

std::string joined(std::string_view one, std::string_view other) {
    return fmt::format("{}{}{}", one, one.empty() || other.empty() ? "" : " ", other);
}

std::string place_on_view(const State& state) {
    if (!state.looking_back()) return {};
    if (state.ply() == 0) return "At the start.";
    const std::string mark = formats::glyph_text(state.tree[state.node()].nags, /*unicode=*/false);
    return fmt::format("{} {}{}", state.in_variation() ? "In a variation, after" : "After",
                       move_on_view(state), mark.empty() ? "." : mark);
}

bool shows_outcome(const State& state) { return state.phase() == Phase::over && !state.looking_back(); }

/// A variation's end is worded unlike a game's, so that no script takes it for the result.
std::string state_of_king(const State& state) {
    if (!state.shows_game()) return {};
    if (shows_outcome(state)) return session::announcement(*state.outcome());
    const Position& position = state.position();
    const std::string_view mover = name_of(position.side_to_move());
    if (legal_moves(position).empty())
        return fmt::format("{} is {}.", mover, in_check(position) ? "mated" : "stalemated");
    return in_check(position) ? fmt::format("{} is in check.", mover) : "";
}

std::string background_fact(const Session& session) {
    const State& state = session.state();
    const Position& position = state.position();
    if (state.phase() == Phase::setting_up)
        return fmt::format("{} moves first.", name_of(state.draft->side_to_move));
    if (state.phase() == Phase::idle)
        return position == Position{} ? "" : fmt::format("{} moves first.", name_of(position.side_to_move()));
    const session::MatchScore score = state.score();
    if (shows_outcome(state) && score != session::MatchScore{})
        return fmt::format("Score: White {}, Black {}.", score.text(Colour::white),
                           score.text(Colour::black));
    return opening_on_view(session);
}

}  // namespace

std::string status_line(const State& state) { return joined(place_on_view(state), state_of_king(state)); }

std::string footer(const Session& session, std::string_view headline, std::string_view activity,
                   const Style& style, int columns) {
    const State& state = session.state();
    const std::string line =
        joined(joined(headline, place_on_view(state)),
               style.apply(shows_outcome(state) ? Emphasis::strong : Emphasis::error, state_of_king(state)));
    const int room = std::max(0, columns - 2 - width_of(line));
    const std::string rest = activity.empty() ? background_fact(session) : std::string{activity};
    return joined(line, style.apply(Emphasis::faint, cut_to(rest, room)));
}

std::string shapes_line(const State& state) {
    std::string line;
    for (const formats::Shape& shape : state.shapes()) {
        line += fmt::format("{} {} {}", line.empty() ? "Drawn:" : ",", name_of(shape.colour),
                            shape.is_circle() ? "circle " + shape.from.name()
                                              : "arrow " + shape.from.name() + '-' + shape.to.name());
    }
    return line;
}

std::string variations_line(const State& state) {
    const session::GameTree& tree = state.tree;
    std::string moves;
    for (const session::NodeId first : tree.variations(state.node()))
        moves = joined(moves, notation::to_san(state.position(), tree[first].move));
    return moves.empty() ? "" : "Variations from here: " + moves;
}

}  // namespace ivory::console
