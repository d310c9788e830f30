// `explore` and `book`.

#include "console/commands/exploring.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <span>
#include <string>
#include <vector>

#include "console/commands/arguments.hpp"
#include "console/commands/file_arguments.hpp"
#include "console/commands/handlers.hpp"
#include "console/context.hpp"
#include "notation/san.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"

namespace ivory::console {
namespace {

std::vector<std::string> explored_rows(const formats::Explorer& explorer, const Position& position) {
    std::vector<std::string> rows;
    const std::vector<formats::ExploredMove> moves = explorer.moves(position);
    rows.reserve(moves.size());
    for (const formats::ExploredMove& row : moves) {
        rows.push_back(fmt::format("{:<7}{:>{}}  {:>4}", notation::to_san(position, row.move), row.games,
                                   std::to_string(moves.front().games).size(), row.score_text()));
    }
    return rows;
}

std::vector<std::string> weighted_rows(const formats::Book& book, const Game& game) {
    const std::vector<formats::BookEntry> entries = book.entries(game);
    double total = 0;
    for (const formats::BookEntry& entry : entries) total += entry.weight;
    std::vector<std::string> rows;
    rows.reserve(entries.size());
    for (const auto& [move, weight] : entries) {
        rows.push_back(fmt::format("{:<8}{:>5.1f}%  weight {}", notation::to_san(game.position(), move),
                                   100 * weight / total, weight));
    }
    return rows;
}

}  // namespace

std::optional<formats::ChosenGames> read_game_choice(std::string_view arguments) {
    const flags::Parsed given = read_flags("explore", arguments, reading_flags());
    const std::span<const std::string> words = given.operands;
    if (words.empty()) return std::nullopt;
    formats::ChosenGames choice{.file = read_path(words[0]), .options = read_options(given)};
    if (words.size() == 1) return choice;
    for (const Colour side : both_colours) {
        if (notation::equal_ignoring_case(words[1], name_of(side))) choice.side = side;
    }
    if (!choice.side || words.size() == 2) return std::nullopt;
    choice.player = fmt::format("{}", fmt::join(words.subspan(2), " "));
    return choice;
}

void handle::explore(Context& context, std::string_view arguments) {
    if (notation::equal_ignoring_case(arguments, "off")) return context.session.stop_exploring();
    const std::optional<formats::ChosenGames> choice = read_game_choice(arguments);
    if (!choice) refuse_file_arguments("explore");
    context.session.explore(*choice);
}

void handle::book(Context& context, std::string_view /*arguments*/) {
    const session::Session& session = context.session;
    const auto& explorer = session.state().explorer;
    if (!explorer && !session.book())
        throw Error{"there is no opening book; 'explore FILE' takes one from games"};
    const std::vector<std::string> rows = explorer ? explored_rows(*explorer, session.position())
                                                   : weighted_rows(*session.book(), session.game());
    if (rows.empty())
        return context.display.say(explorer ? "No game goes on from here."
                                            : "The position is not in the book.");
    if (explorer) {
        context.display.remark(fmt::format("Each move's games, and {}'s score in them:",
                                           name_of(session.position().side_to_move())));
    }
    context.display.say_paged(rows);
}

}  // namespace ivory::console
