#include "session/tags.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <ctime>
#include <utility>
#include <vector>

#include "chess/rules.hpp"
#include "formats/pgn/syntax.hpp"
#include "formats/player_name.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"

namespace ivory::session {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr std::string_view computer_prefix = "Ivory ";
/// `TimeControl` has only whole seconds.
constexpr std::string_view exact_control_tag = "ExactTimeControl";

std::string side_tag(Colour colour, std::string_view ending) {
    return fmt::format("{}{}", name_of(colour), ending);
}

/// Between two humans, the user is the one at the bottom of the board.
Profile player_at(const State& state, const Seats& seats, Colour colour) {
    const Seat& seat = seats[colour];
    if (!seat.is_human()) return {fmt::format("{}{}", computer_prefix, name_of(seat)), seat.computer->elo};
    const Colour bottom = state.flip == Flip::black_below ? Colour::black : Colour::white;
    Profile player = seats.only_human().value_or(bottom) == colour ? state.me : Profile{};
    if (player.name.empty()) player.name = "Human";
    return player;
}

void name_player(GameTree& tree, Colour colour, const State& state, const Seats& seats) {
    const Profile player = player_at(state, seats, colour);
    tree.set_tag(name_of(colour), player.name);
    tree.erase_tag(side_tag(colour, "Elo"));
    tree.erase_tag(side_tag(colour, "Type"));
    if (player.rating) tree.set_tag(side_tag(colour, "Elo"), std::to_string(*player.rating));
    if (!seats[colour].is_human()) tree.set_tag(side_tag(colour, "Type"), "program");
}

/// Whether the side still has the name that it was given here.
bool has_own_name(const State& state, Colour colour) {
    return state.origin == Origin::played &&
           state.tree.tag(name_of(colour)) == player_at(state, state.seats, colour).name;
}

Seat seat_named(std::string_view name) {
    try {
        return parse_seat(name);
    } catch (const Error&) {
        return {};
    }
}

Seat recorded_seat(const GameTree& tree, Colour colour) {
    if (const std::string_view seat = tree.tag(side_tag(colour, "Seat")); !seat.empty())
        return seat_named(seat);
    const std::string_view name = tree.tag(name_of(colour));
    return name.starts_with(computer_prefix) ? seat_named(name.substr(computer_prefix.size())) : Seat{};
}

GameTree dated_tree(const Position& start, const std::string& event) {
    GameTree tree{start};
    tree.tags = {{"Event", event}, {"Site", "?"}, {"Date", today()}, {"Round", "-"}};
    return tree;
}

}  // namespace

std::string today() {
    const std::time_t now = std::time(nullptr);
    const std::tm date = *std::localtime(&now);
    return fmt::format("{}.{:02}.{:02}", 1900 + date.tm_year, date.tm_mon + 1, date.tm_mday);
}

CurrentGame fresh_game(const State& state, const Position& start, const Seats& seats) {
    CurrentGame game{
        .origin = Origin::played, .tree = dated_tree(start, std::string{played_here}), .seats = seats};
    for (const Colour colour : both_colours) name_player(game.tree, colour, state, seats);
    if (!state.time_control) return game;
    const auto [initial, increment] = game.clock.emplace(*state.time_control).control();
    const std::string standard =
        fmt::format("{}+{}", std::chrono::ceil<std::chrono::seconds>(initial).count(),
                    std::chrono::round<std::chrono::seconds>(increment).count());
    const std::string exact = fmt::format("{}+{}", Seconds{initial}.count(), Seconds{increment}.count());
    game.tree.set_tag("TimeControl", standard);
    if (exact != standard) game.tree.set_tag(exact_control_tag, exact);
    return game;
}

CurrentGame fresh_study(const Position& start) {
    return {.origin = Origin::study, .tree = dated_tree(start, "Study")};
}

CurrentGame loaded_game(GameTree tree) {
    const Game game = tree.game();
    const std::optional<Outcome> by_rules = outcome_by_rules(game);
    // A recorded result outranks a draw that nobody claimed.
    if (tree.result() == formats::Result::unfinished || tree.result() == formats::result_of(by_rules) ||
        legal_moves(game.position()).empty()) {
        tree[tree.end()].outcome = by_rules;
    }
    CurrentGame loaded{.origin = Origin::loaded, .tree = std::move(tree)};
    loaded.saved = loaded.opened = loaded.version();
    loaded.first_end = {loaded.tree.end(), loaded.outcome()};
    return loaded;
}

void change_seats(State& state, const Seats& seats) {
    const std::size_t plies = state.main_line.moves().size() + state.undone.size();
    for (const Colour colour : both_colours) {
        const bool has_moved = plies > (state.tree.start().side_to_move() == colour ? 0 : 1);
        if (!has_moved && has_own_name(state, colour)) name_player(state.tree, colour, state, seats);
        state.tree.erase_tag(side_tag(colour, "Seat"));
        if (recorded_seat(state.tree, colour) != seats[colour])
            state.tree.set_tag(side_tag(colour, "Seat"), name_of(seats[colour]));
    }
    state.seats = seats;
}

void change_profile(State& state, const Profile& profile) {
    const std::array renames{has_own_name(state, Colour::white), has_own_name(state, Colour::black)};
    state.me = profile;
    for (const Colour colour : both_colours) {
        if (renames[index(colour)]) name_player(state.tree, colour, state, state.seats);
    }
    if (state.changed() && state.origin == Origin::played) ++state.revision;
}

Seats recorded_seats(const GameTree& tree) {
    return {recorded_seat(tree, Colour::white), recorded_seat(tree, Colour::black)};
}

std::optional<TimeControl> recorded_time_control(const GameTree& tree) {
    constexpr double year = 365 * 24 * 3600;
    const std::string_view text =
        tree.tag(tree.tag(exact_control_tag).empty() ? "TimeControl" : exact_control_tag);
    const std::size_t plus = text.find('+');
    const double initial = notation::parse_decimal(text.substr(0, plus)).value_or(-1);
    const double increment =
        plus == std::string_view::npos ? 0 : notation::parse_decimal(text.substr(plus + 1)).value_or(-1);
    if (initial < 0 || increment < 0 || initial + increment == 0 || initial + increment > year)
        return std::nullopt;
    // With `0+1`, each side starts with its increment.
    return TimeControl{std::chrono::round<Milliseconds>(Seconds{initial > 0 ? initial : increment}),
                       std::chrono::round<Milliseconds>(Seconds{increment})};
}

std::optional<Colour> my_side(const Profile& me, const GameTree& tree) {
    if (!me.name.empty()) {
        const std::vector<Colour> sides = formats::sides_played_by(me.name, tree);
        if (sides.size() == 1) return sides.front();
    }
    return recorded_seats(tree).only_human();
}

void check_tag(std::string_view name, std::string_view value) {
    constexpr std::size_t longest = 255;
    if (name.empty() || name.size() > longest || !std::ranges::all_of(name, formats::pgn::is_tag_name_letter))
        throw Error(
            fmt::format("{} cannot be a tag's name: use letters and digits", notation::excerpt(name)));
    if (value.size() > longest) throw Error(fmt::format("a tag holds at most {} bytes", longest));
    for (const std::string_view own : {"FEN", "SetUp", "Variant"}) {
        if (notation::equal_ignoring_case(name, own))
            throw Error(fmt::format("the {} tag follows from the game's start, and cannot be set", own));
    }
}

}  // namespace ivory::session
