#include "drill/gather.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <map>
#include <set>
#include <utility>

#include "formats/player_name.hpp"
#include "formats/text_reader.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"
#include "review/saved_review.hpp"
#include "review/themes.hpp"

namespace ivory::drill {
namespace {

using formats::GameTree;
using notation::equal_ignoring_case;

/// What the words ask of a PGN file.
struct Choice {
    explicit Choice(const std::vector<std::string>& words) {
        for (const std::string& word : words) {
            if (equal_ignoring_case(word, "white") || equal_ignoring_case(word, "black")) {
                side = equal_ignoring_case(word, "white") ? Colour::white : Colour::black;
            } else if (equal_ignoring_case(word, "lines")) {
                wants_lines = true;
            } else if (review::is_theme(word)) {
                themes.push_back(word);
            } else {
                name.append(name.empty() ? "" : " ").append(word);
            }
        }
    }

    bool fits(const review::Review& review, std::size_t ply) const {
        return std::ranges::all_of(themes, [&](const std::string& wanted) {
            return std::ranges::any_of(review::themes_of(review, ply), [&](std::string_view theme) {
                return equal_ignoring_case(theme, wanted);
            });
        });
    }

    std::optional<Colour> side;
    bool wants_lines = false;
    std::vector<std::string> themes;
    std::string name;  ///< Of a player or a chapter.
};

/// What a PGN file holds.
struct Survey {
    void add(const GameTree& tree, bool is_mine) {
        has_my_game = has_my_game || is_mine;
        has_review = has_review || review::read_review(tree);
        const bool has_variations = tree.nodes().size() > tree.main_line().size() + 1;
        ++(tree.result() == formats::Result::unfinished || has_variations ? repertoires : played_games);
        // A repertoire has one answer to each of the opponent's many moves, and its lines end with that
        // answer.
        std::vector<Colour> movers(tree.size(), tree.start().side_to_move());
        for (const formats::NodeId node : tree.nodes()) {
            if (node != GameTree::root) movers[node] = ~movers[tree[node].parent];
            const auto choices = std::ssize(tree[node].children);
            const auto weight = choices == 0 ? 1 : 2 * (choices - 1);
            whites_lead += movers[node] == Colour::black ? weight : -weight;
        }
    }
    bool is_repertoire() const { return !has_review && repertoires > played_games; }

    bool has_my_game = false;
    bool has_review = false;
    std::size_t repertoires = 0;
    std::size_t played_games = 0;
    std::ptrdiff_t whites_lead = 0;  ///< In signs that the repertoire is White's.
};

class Gatherer {
public:
    Gatherer(const Request& request, const Deck& deck, const search::Signals& signals)
        : request_(request), deck_(deck), signals_(signals) {}

    void take_due() {
        for (Problem& problem : deck_.due()) {
            if (has_room() && is_wanted(problem)) result_.problems.push_back(std::move(problem));
        }
    }

    void take_puzzles();
    void take_games(search::Searcher& searcher, const review::Progress& progress);
    bool has_room() const { return result_.problems.size() < most_problems && !signals_.stop; }
    Gathered finish() { return std::move(result_); }

private:
    /// True only once for each question.
    bool is_wanted(const Problem& problem) {
        if (!seen_.insert(problem.identity()).second) return false;
        const bool is_served = deck_.is_new_or_due(problem);
        if (!is_served) ++result_.not_due;
        return is_served;
    }

    void take_lines(const Choice& choice, Colour likely_side);
    void take_mistakes(const Choice& choice, const review::PlayersGames& games, search::Searcher& searcher,
                       const review::Progress& progress);

    const Request& request_;
    const Deck& deck_;
    const search::Signals& signals_;
    std::set<Key> seen_;
    Gathered result_;
};

bool has_word(std::string_view words, std::string_view wanted) {
    return std::ranges::any_of(notation::split_words(words),
                               [wanted](std::string_view word) { return equal_ignoring_case(word, wanted); });
}

/// Keeps those nearest to the rating, and reads no further once all are near enough.
void Gatherer::take_puzzles() {
    constexpr int near_enough = 100;
    std::optional<int> rating = request_.rating;
    std::vector<std::string> themes;
    for (const std::string& word : request_.words) {
        const auto number = notation::parse_integer(word);
        if (number) rating = static_cast<int>(std::clamp<std::int64_t>(*number, 0, 9999));
        if (!number) themes.push_back(word);
    }

    const std::filesystem::path& file = request_.games.collection.file();
    std::ifstream in = formats::open_ordinary_file(file);
    formats::refuse_compressed(in, formats::display_name(file));
    formats::PuzzleReader row{in, formats::display_name(file)};
    std::multimap<int, Problem> nearest;
    const auto is_nearer = [&nearest](int distance) {
        return nearest.size() < most_problems || distance < nearest.rbegin()->first;
    };
    while (is_nearer(0) && !signals_.stop && row.next_puzzle()) {
        const int distance =
            rating && row.rating() ? std::max(0, std::abs(*row.rating() - *rating) - near_enough) : 0;
        const auto is_in_row = [&row](const std::string& word) {
            return has_word(row.themes(), word) || has_word(row.openings(), word) || word == row.id();
        };
        if (!is_nearer(distance) || !std::ranges::all_of(themes, is_in_row)) continue;
        try {
            if (Problem puzzle = puzzle_at(row); is_wanted(puzzle))
                nearest.emplace(distance, std::move(puzzle));
        } catch (const Error& error) {
            result_.damage.emplace_back(error.what());
        }
        if (nearest.size() > most_problems) nearest.erase(std::prev(nearest.end()));
    }
    for (auto& [distance, puzzle] : nearest) result_.problems.push_back(std::move(puzzle));
}

void Gatherer::take_games(search::Searcher& searcher, const review::Progress& progress) {
    const Choice choice{request_.words};
    review::PlayersGames games = request_.games;
    Survey survey;
    if (!games.is_mine) {
        games.collection.load_each([&](const formats::LoadedGame& game) {
            survey.add(game.tree, !games.sides_in(game.tree).empty());
            return !signals_.stop && (choice.wants_lines || !survey.has_review || !survey.has_my_game);
        });
    }
    if (choice.wants_lines || (survey.is_repertoire() && choice.themes.empty()))
        return take_lines(choice, survey.whites_lead >= 0 ? Colour::white : Colour::black);

    if (!choice.name.empty()) {
        games.sides_in = [&choice](const GameTree& tree) {
            return formats::sides_played_by(choice.name, tree);
        };
    } else if (!games.is_mine && !survey.has_my_game) {
        games.sides_in = [](const GameTree& /*tree*/) { return std::vector{Colour::white, Colour::black}; };
    }
    take_mistakes(choice, games, searcher, progress);
}

void Gatherer::take_lines(const Choice& choice, Colour likely_side) {
    result_.damage = request_.games.collection.load_each([&](const formats::LoadedGame& game) {
        if (!formats::summary_of(0, game.tree).matches(choice.name)) return has_room();
        Colour side = likely_side;
        for (const Colour colour : both_colours) {
            if (equal_ignoring_case(game.tree.tag("Orientation"), name_of(colour))) side = colour;
        }
        for (Problem& line : lines_of(game.tree, choice.side.value_or(side))) {
            if (has_room() && is_wanted(line)) result_.problems.push_back(std::move(line));
        }
        return has_room();
    });
}

void Gatherer::take_mistakes(const Choice& choice, const review::PlayersGames& games,
                             search::Searcher& searcher, const review::Progress& progress) {
    const auto take = [&](const formats::LoadedGame& game, const review::Review& review, Colour side) {
        for (const std::size_t ply : review.worth_retrying(side)) {
            if (!has_room() || side != choice.side.value_or(side) || !choice.fits(review, ply)) continue;
            Problem problem = mistake_at(review, ply, game.tree);
            if (is_wanted(problem) && prepare(problem, review, request_.rating, searcher, signals_) &&
                problem.is_fair)
                result_.problems.push_back(std::move(problem));
        }
        return has_room();
    };
    result_.damage = review::visit_reviews(games, searcher, signals_, progress, take).damage;
}

}  // namespace

Gathered gather(const Request& request, const Deck& deck, search::Searcher& searcher,
                const search::Signals& signals, const review::Progress& progress) {
    const std::filesystem::path& file = request.games.collection.file();
    Gatherer gatherer{request, deck, signals};
    if (request.serves_deck) gatherer.take_due();
    if (equal_ignoring_case(file.extension().string(), ".csv")) {
        gatherer.take_puzzles();
    } else if (gatherer.has_room()) {
        gatherer.take_games(searcher, progress);
    }
    Gathered result = gatherer.finish();
    if (!result.problems.empty() || result.not_due > 0 || request.serves_deck) return result;
    if (!result.damage.empty()) throw Error(result.damage.front());
    const std::string words = fmt::format("{}", fmt::join(request.words, " "));
    throw Error(fmt::format("{} has nothing to drill{}", formats::display_name(file.filename()),
                            words.empty() ? "" : " for " + notation::excerpt(words)));
}

}  // namespace ivory::drill
