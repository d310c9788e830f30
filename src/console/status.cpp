#include "console/status.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "chess/rules.hpp"
#include "notation/san.hpp"
#include "session/movetext.hpp"

namespace ivory::console {
namespace {

using session::Phase;
using session::Session;

std::string joined(std::string_view one, std::string_view other) {
    return fmt::format("{}{}{}", one, one.empty() || other.empty() ? "" : " ", other);
}

std::string place_on_view(const Session& session) {
    const session::Cursor& cursor = session.cursor;
    if (!cursor.looking_back()) return {};
    if (cursor.ply() == 0) return "At the start.";
    const Game& game = cursor.game();
    const std::string_view mark = session::mark_of(session.tree()[cursor.node()]);
    return fmt::format("{} {}{}", cursor.in_variation() ? "In a variation, after" : "After",
                       notation::to_san_line(game.positions()[cursor.ply() - 1], game.moves().last(1)),
                       mark.empty() ? "." : mark);
}

/// A variation's end is worded unlike a game's, so that no script takes it for the result.
std::string state_of_king(const Session& session) {
    if (!session.shows_game()) return {};
    if (session.phase() == Phase::over && !session.cursor.looking_back())
        return session::announcement(*session.play.outcome());
    const Position& position = session.cursor.position();
    const std::string_view mover = name_of(position.side_to_move());
    if (legal_moves(position).empty())
        return fmt::format("{} is {}.", mover, in_check(position) ? "mated" : "stalemated");
    return in_check(position) ? fmt::format("{} is in check.", mover) : "";
}

std::string background_fact(const Session& session) {
    const Position& position = session.cursor.position();
    if (session.phase() == Phase::setting_up)
        return fmt::format("{} moves first.", name_of(session.setup.draft().side_to_move));
    if (session.phase() == Phase::idle)
        return position == Position{} ? "" : fmt::format("{} moves first.", name_of(position.side_to_move()));
    const session::MatchScore score = session.play.score();
    if (session.phase() == Phase::over && !session.cursor.looking_back() && score != session::MatchScore{})
        return fmt::format("Score: White {}, Black {}.", score.text(Colour::white),
                           score.text(Colour::black));
    const formats::Opening* opening = session.cursor.opening();
    return opening == nullptr ? "" : opening->text();
}

}  // namespace

std::string status_line(const Session& session) {
    return joined(place_on_view(session), state_of_king(session));
}

std::string footer(const Session& session, std::string_view headline, std::string_view activity,
                   const Style& style, int columns) {
    const bool shows_outcome = session.phase() == Phase::over && !session.cursor.looking_back();
    const std::string line =
        joined(joined(headline, place_on_view(session)),
               style.apply(shows_outcome ? Emphasis::strong : Emphasis::error, state_of_king(session)));
    const int room = std::max(0, columns - 2 - width_of(line));
    const std::string rest = activity.empty() ? background_fact(session) : std::string{activity};
    return joined(line, style.apply(Emphasis::faint, cut_to(rest, room)));
}

std::string variations_line(const Session& session) {
    const session::GameTree& tree = session.tree();
    std::string moves;
    for (const session::NodeId first : tree.variations(session.cursor.node()))
        moves = joined(moves, notation::to_san(session.cursor.position(), tree[first].move));
    return moves.empty() ? "" : "Variations from here: " + moves;
}

}  // namespace ivory::console
