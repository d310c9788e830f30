#include "session/tags.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <chrono>
#include <ctime>
#include <string>
#include <utility>

#include "chess/rules.hpp"

namespace ivory::session {
namespace {

std::string today() { return fmt::format("{:%Y.%m.%d}", fmt::gmtime(std::time(nullptr))); }

std::string player_tag(const Seat& seat) { return seat.is_human() ? "Human" : "Ivory " + name_of(seat); }

double in_seconds(Milliseconds time) { return std::chrono::duration<double>{time}.count(); }

}  // namespace

CurrentGame fresh_game(const Position& start, const Seats& seats, std::optional<TimeControl> control) {
    CurrentGame game{.origin = Origin::played, .tree = GameTree{start}, .seats = seats};
    game.tree.tags = {{"Event", "Casual game"}, {"Site", "?"}, {"Date", today()}, {"Round", "-"}};
    for (const Colour colour : both_colours) game.tree.set_tag(name_of(colour), player_tag(seats[colour]));
    if (!control) return game;
    game.clock.emplace(*control);
    game.tree.set_tag("TimeControl",
                      fmt::format("{}+{}", in_seconds(control->initial), in_seconds(control->increment)));
    return game;
}

CurrentGame loaded_game(GameTree tree) {
    const Game game = tree.game();
    const std::optional<Outcome> by_rules = outcome_by_rules(game);
    // A recorded result outranks a draw that nobody claimed.
    if (tree.result() == formats::Result::unfinished || tree.result() == formats::result_of(by_rules) ||
        legal_moves(game.position()).empty()) {
        tree[tree.end()].outcome = by_rules;
    }
    return {.origin = Origin::loaded, .tree = std::move(tree)};
}

void describe_end(GameTree& tree) {
    tree.erase_tag("Termination");
    tree.erase_tag("PlyCount");
    const std::optional<Outcome>& outcome = tree[tree.end()].outcome;
    if (outcome && outcome->is_on_time()) tree.set_tag("Termination", "time forfeit");
}

}  // namespace ivory::session
