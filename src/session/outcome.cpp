#include "session/outcome.hpp"

#include <fmt/format.h>

namespace ivory::session {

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
