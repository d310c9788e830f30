#include "session/outcome.hpp"

#include <fmt/format.h>

namespace ivory::session {
namespace {

bool has_bishops_on_both_colours(const Position& position) {
    std::array<bool, 2> found{};
    for (const Square square : all_squares) {
        if (position[square].type() == PieceType::bishop) found[square.is_dark() ? 1 : 0] = true;
    }
    return found[0] && found[1];
}

/// Whether the material of both sides allows `side` to mate, by the rule of python-chess. A lone minor piece
/// needs an enemy man that can block its own king's escape.
bool could_ever_mate(const Position& position, Colour side) {
    using enum PieceType;
    const auto own = [&](PieceType type) { return position.count({side, type}); };
    const auto enemy = [&](PieceType type) { return position.count({~side, type}); };
    if (own(pawn) + own(rook) + own(queen) > 0) return true;
    if (own(knight) > 0)
        return own(knight) + own(bishop) > 1 || enemy(pawn) + enemy(knight) + enemy(bishop) + enemy(rook) > 0;
    return own(bishop) > 0 && (has_bishops_on_both_colours(position) || enemy(pawn) + enemy(knight) > 0);
}

}  // namespace

std::optional<Outcome> outcome_by_rules(const Game& game) {
    using Cause = Outcome::Cause;
    switch (game.ending()) {
        case Ending::checkmate: return Outcome{Cause::checkmate, ~game.position().side_to_move()};
        case Ending::stalemate: return Outcome{Cause::stalemate, {}};
        case Ending::repetition: return Outcome{Cause::repetition, {}};
        case Ending::fifty_moves: return Outcome{Cause::fifty_moves, {}};
        case Ending::insufficient_material: return Outcome{Cause::insufficient_material, {}};
        case Ending::none: break;
    }
    return std::nullopt;
}

Outcome outcome_on_time(const Position& position) {
    const Colour opponent = ~position.side_to_move();
    if (could_ever_mate(position, opponent)) return {Outcome::Cause::flag, opponent};
    return {position.is_bare(opponent) ? Outcome::Cause::flag : Outcome::Cause::flag_insufficient_material,
            {}};
}

std::string announcement(const Outcome& outcome) {
    using Cause = Outcome::Cause;
    const std::string verdict = outcome.winner ? fmt::format("{} wins", name_of(*outcome.winner)) : "Draw";
    switch (outcome.cause) {
        case Cause::checkmate: return "Checkmate! " + verdict + "!";
        case Cause::stalemate: return "Stalemate!";
        case Cause::repetition: return "Draw by repetition!";
        case Cause::fifty_moves: return "Draw by the fifty-move rule!";
        case Cause::insufficient_material: return "Draw by insufficient material!";
        case Cause::agreement: return "Draw by agreement!";
        case Cause::flag:
            return outcome.winner ? verdict + " on time!" : "Draw: out of time against a bare king!";
        case Cause::flag_insufficient_material: return "Draw: out of time against insufficient material!";
        case Cause::resignation:
        case Cause::recorded: break;
    }
    return verdict + "!";
}

std::string MatchScore::text(Colour colour) const {
    return fmt::format("{}{}", half_points(colour) / 2, half_points(colour) % 2 == 0 ? "" : ".5");
}

void MatchScore::add(const Outcome& outcome) {
    ++half_points_[index(outcome.winner.value_or(Colour::white))];
    ++half_points_[index(outcome.winner.value_or(Colour::black))];
}

}  // namespace ivory::session
