#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <string>
#include <vector>

#include "chess/rules.hpp"
#include "console/commands/handlers.hpp"
#include "console/context.hpp"
#include "console/search_text.hpp"
#include "notation/san.hpp"
#include "search/endings/move_ranker.hpp"

namespace ivory::console {
namespace {

std::string entry_for_white(search::TTEntry entry, const Position& position) {
    if (entry && position.side_to_move() == Colour::black) {
        // Seen from the other side, a lower bound is an upper one.
        using enum search::Bound;
        const search::Bound bound = entry.bound() == lower   ? upper
                                    : entry.bound() == upper ? lower
                                                             : entry.bound();
        entry = {entry.move(), -entry.value(0), -entry.raw_eval(), entry.depth(), bound, entry.tt_pv()};
    }
    if (entry && entry.bound() == search::Bound::none)
        return fmt::format("static score {} only", value_text(entry.raw_eval(), position));
    return entry_text(entry, position, value_text(entry.value(0), position));
}

void show_table_entries(const search::Searcher& searcher, const Position& position, Display& display) {
    const search::TTEntry entry = searcher.tt_entry(position);
    display.say("Table entry: " + entry_for_white(entry, position));

    std::vector<std::string> lines;
    for (const Move move : legal_moves(position)) {
        const Position child = position.after(move);
        const search::TTEntry reply = searcher.tt_entry(child);
        if (reply.bound() != search::Bound::none)
            lines.push_back(fmt::format("  after {:<8}{}", notation::to_san(position, move),
                                        entry_for_white(reply, child)));
    }
    std::ranges::sort(lines);
    for (const std::string& line : lines) display.say(line);
    if (!lines.empty() || entry.bound() != search::Bound::none)
        display.say("Scores are for White. A search stores no score for its own root.");
}

std::string_view verdict_name(Value value) {
    if (value.is_decisive()) return value.is_win() ? "win" : "loss";
    if (value == Value::draw()) return "draw";
    return value > Value::draw() ? "cursed win" : "blessed loss";
}

std::string_view why_not_covered(const tablebase::Syzygy& tables, const Position& position) {
    if (tables.max_men() == 0) return "none; 'set tablebases FOLDER' opens some";
    if (legal_moves(position).empty()) return "none, as there is no legal move";
    if (position.castling().any()) return "none while castling rights remain";
    return "none for this material";
}

void show_tablebase_verdicts(search::Searcher& searcher, const Game& game, Display& display) {
    const Position& position = game.position();
    const tablebase::Syzygy& tables = searcher.tablebases();
    const std::vector<search::RankedMove> ranking = searcher.rank_by_tablebases(game);
    if (ranking.empty()) return display.say(fmt::format("Tablebase: {}", why_not_covered(tables, position)));

    display.say(fmt::format("Tablebase: {} for {}", verdict_name(ranking.front().value),
                            name_of(position.side_to_move())));
    for (const search::RankedMove& entry : ranking) {
        const Position child = position.after(entry.move);
        std::string line =
            fmt::format("  {:<8}{}", notation::to_san(position, entry.move), verdict_name(entry.value));
        const bool has_distance = entry.value != Value::draw() && !legal_moves(child).empty();
        if (const auto dtz = has_distance ? tables.probe_dtz(child) : std::nullopt)
            line += fmt::format(", then DTZ {}", std::abs(*dtz));
        display.say(line);
    }
}

}  // namespace

void handle::probe(Context& context, std::string_view /*arguments*/) {
    search::Searcher& searcher = context.session.searcher();
    show_table_entries(searcher, context.session.position(), context.display);
    show_tablebase_verdicts(searcher, context.session.game(), context.display);
}

}  // namespace ivory::console
