// Questions about the position that a search answers: `solve` and `why`.

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "chess/rules.hpp"
#include "console/commands/arguments.hpp"
#include "console/commands/handlers.hpp"
#include "console/commands/limits.hpp"
#include "console/commands/rules.hpp"
#include "console/context.hpp"
#include "console/formatting.hpp"
#include "notation/numbers.hpp"
#include "notation/san.hpp"
#include "notation/typed_move.hpp"
#include "notation/word_span.hpp"

namespace ivory::console {
namespace {

using Say = session::Session::Say;

constexpr int longest_problem = max_ply / 2;

void list_keys(const Game& game, int moves, const search::Searcher& searcher, const search::Signals& signals,
               const Say& say) {
    const Position& position = game.position();
    const std::vector<search::Line> lines =
        searcher.solve(game, moves, signals, [&](const search::Line& line) {
            if (line.score.is_win())
                say(fmt::format("Mate in {}: {}", line.score.moves_to_mate(),
                                notation::to_san_line(position, line.moves)));
        });
    if (signals.stop) return;
    if (!lines.empty() && lines.front().score.is_win())
        return say(fmt::format("{} {}.", lines.size(), lines.size() == 1 ? "key" : "keys"));
    say(fmt::format("No mate in {}.", moves));
    if (lines.empty()) return;
    say(fmt::format("{} is mated in {}: {}", name_of(position.side_to_move()),
                    -lines.front().score.moves_to_mate(),
                    notation::to_san_line(position, lines.front().moves)));
}

/// The line of the last whole iteration. One that was cut short may have only a bound, and few moves.
search::Line settled_line(search::Searcher& searcher, const Game& game, const search::Limits& limits,
                          const search::Signals& signals) {
    std::optional<search::Line> settled;
    const search::Line last =
        searcher.search(game, limits, signals, [&](const search::Report& report) { settled = report.best(); })
            .best();
    return last.bound == search::Bound::exact ? last : settled.value_or(last);
}

std::string comparison(const Position& position, const search::Line& tried, const search::Line& best) {
    const std::string move = notation::to_san(position, tried.moves.front());
    const std::string rival = notation::to_san(position, best.moves.front());
    if (tried.score == best.score) return fmt::format("{} is as good as {}.", move, rival);
    const bool has_gap = !tried.score.is_decisive() && !best.score.is_decisive();
    const std::string verdict =
        fmt::format("{} is {}{} than {}", move,
                    has_gap ? fmt::format("{:.2f} ", std::abs(best.score - tried.score) / 100.0) : "",
                    tried.score > best.score ? "better" : "worse", rival);
    if (tried.score > best.score || tried.moves.size() == 1) return verdict + ".";
    return fmt::format(
        "{}, because of {}", verdict,
        notation::to_san_line(position.after(tried.moves.front()), std::span{tried.moves}.subspan(1)));
}

/// The lines of two moves, from one search and so of one depth.
std::vector<search::Line> side_by_side(search::Searcher& searcher, const Game& game, search::Limits limits,
                                       std::vector<Move> moves, const search::Signals& signals) {
    limits.start = std::chrono::steady_clock::now();
    limits.search_moves = std::move(moves);
    limits.multipv = 2;
    const search::Report report = searcher.search(game, limits, signals);
    if (report.lines.back().depth > 0) return report.lines;
    // The limit did not allow even the first iteration.
    limits.move_time.reset();
    limits.nodes.reset();
    limits.depth = 1;
    return searcher.search(game, limits, signals).lines;
}

void explain_move(const Game& game, Move move, const search::Limits& limits, search::Searcher& searcher,
                  const search::Signals& signals, const Say& say) {
    const Position& position = game.position();
    const auto show = [&](const search::Line& line) {
        const Score score = position.side_to_move() == Colour::white ? line.score : -line.score;
        say(fmt::format("{:<8}{:>6}  depth {:<3} {}", notation::to_san(position, line.moves.front()),
                        score_text(score), line.depth, notation::to_san_line(position, line.moves)));
    };
    const search::Line best = settled_line(searcher, game, limits, signals);
    if (signals.stop) return;
    if (best.moves.front() == move) {
        show(best);
        return say(fmt::format("{} is the best move.", notation::to_san(position, move)));
    }

    std::vector<search::Line> lines =
        side_by_side(searcher, game, limits, {best.moves.front(), move}, signals);
    if (signals.stop) return;
    if (lines.front().moves.front() == move) std::ranges::reverse(lines);
    std::ranges::for_each(lines, show);
    say(comparison(position, lines.back(), lines.front()));
}

}  // namespace

void handle::solve(Context& context, std::string_view arguments) {
    const int moves = read_number(arguments, 1, longest_problem, "the number of moves");
    context.session.run([game = context.session.game(), moves](auto& searcher, auto& signals, auto& say) {
        list_keys(game, moves, searcher, signals, say);
    });
}

void handle::why(Context& context, std::string_view arguments) {
    const Game& subject = context.session.game();
    const auto words = notation::split_words(arguments);
    const auto limit = std::ranges::find_if(words, [](std::string_view word) {
        return notation::equal_ignoring_case(word, "nodes") || notation::equal_ignoring_case(word, "depth") ||
               notation::parse_integer(word).has_value();
    });
    if (limit == words.begin()) refuse_arguments("why");
    const Move move = notation::parse_move(subject, notation::text_of({words.begin(), limit})).move;
    search::Limits limits =
        read_limits("why", notation::text_of({limit, words.end()}), context.session.thinking_time());
    limits.disabled_rules = announced_disabled_rules(context);
    context.session.run([game = subject, move, limits](auto& searcher, auto& signals, auto& say) {
        explain_move(game, move, limits, searcher, signals, say);
    });
}

}  // namespace ivory::console
