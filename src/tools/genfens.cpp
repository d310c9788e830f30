#include "tools/genfens.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>
#include <unordered_set>

#include "chess/rules.hpp"
#include "formats/epd.hpp"
#include "notation/fen.hpp"
#include "notation/numbers.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"
#include "platform/paths.hpp"
#include "platform/random.hpp"

namespace ivory::tools {
namespace {

constexpr std::array<std::string_view, 4> genfens_keywords{"seed", "book", "plies", "chess960"};

bool is_genfens_keyword(std::string_view word) { return std::ranges::count(genfens_keywords, word) != 0; }

/// Of a large book it keeps an even sample (reservoir sampling), since each of a tester's threads reads it
/// anew.
std::vector<Position> read_book(std::string_view file, const GenfensOptions& options) {
    constexpr std::uint64_t max_mebibytes = 512;
    std::vector<Position> book;
    if (notation::equal_ignoring_case(file, "None")) return book;
    const auto sample_size = static_cast<std::size_t>(std::max<std::int64_t>(8 * options.count, 4096));
    Random random{~options.seed};
    std::size_t seen = 0;
    std::size_t place = 0;
    const auto wants_next = [&] {
        place = ++seen <= sample_size ? book.size() : random.below(seen);
        return place < sample_size;
    };
    const auto keep = [&](const formats::EpdRecord& record) {
        (place < book.size() ? book[place] : book.emplace_back()) = record.position;
    };
    formats::for_each_epd(path_named(file), max_mebibytes, keep, wants_next);
    if (book.empty()) throw Error(fmt::format("the book {} has no positions", notation::excerpt(file)));
    return book;
}

void read_genfens_field(std::string_view keyword, std::string_view value, GenfensOptions& options,
                        std::string_view& book_file) {
    constexpr int max_plies = 200;
    if (keyword == "seed") {
        options.seed = notation::parse_seed(value);
    } else if (keyword == "book") {
        book_file = value;
    } else if (keyword == "plies") {
        options.plies = static_cast<int>(notation::number_in_range("'plies'", value, 0, max_plies));
    } else if (keyword == "chess960" && value.empty()) {
        options.chess960 = true;
    } else {
        throw Error(fmt::format("'genfens' has no use for {}",
                                notation::excerpt(keyword == "chess960" ? value : keyword)));
    }
}

Game random_opening(const GenfensOptions& options, Random& random) {
    Game game;
    if (!options.book.empty()) {
        game = Game{options.book[random.below(options.book.size())]};
    } else if (options.chess960) {
        game = Game{Position{Setup::chess960(static_cast<int>(random.below(Setup::chess960_count)))}};
    }
    const std::size_t plies = options.plies + random.below(2);
    while (game.moves().size() < plies && game.ending() == Ending::none) {
        const MoveList moves = legal_moves(game.position());
        game.play(moves[random.below(moves.size())]);
    }
    return game;
}

bool is_even(search::Searcher& searcher, const Game& game, int margin, const search::Signals& signals) {
    search::Limits limits;
    limits.depth = 6;
    limits.nodes = 5000;
    const Score score = searcher.search(game, limits, signals).best().score;
    return !score.is_decisive() && std::abs(score.value()) <= margin;
}

}  // namespace

GenfensOptions parse_genfens_options(std::string_view text) {
    constexpr std::int64_t max_openings = 100'000'000;
    const auto words = notation::split_words(text);
    GenfensOptions options;
    options.count =
        notation::number_in_range("'genfens'", words.empty() ? "" : words.front(), 0, max_openings);
    std::string_view book_file = "None";
    for (auto keyword = words.begin() + 1; keyword != words.end();) {
        const auto next = std::find_if(keyword + 1, words.end(), is_genfens_keyword);
        // The value is all the text up to the next keyword, because a path may hold spaces.
        const std::string_view value{keyword->end(), (next - 1)->end()};
        read_genfens_field(*keyword, notation::trimmed(value), options, book_file);
        keyword = next;
    }
    options.book = read_book(book_file, options);
    return options;
}

void generate_openings(search::Searcher& searcher, const GenfensOptions& options,
                       const search::Signals& signals, const Print& print) {
    // The margin widens with each failure, so that a lopsided book still yields openings.
    constexpr int min_margin = 100;
    constexpr int margin_per_failure = 5;
    constexpr int max_failures = 1000;

    searcher.clear();
    Random random{options.seed};
    std::unordered_set<Key> printed;
    for (int failures = 0; std::ssize(printed) < options.count;) {
        const Game game = random_opening(options, random);
        const bool is_good = game.ending() == Ending::none && !printed.contains(game.position().key()) &&
                             is_even(searcher, game, min_margin + margin_per_failure * failures, signals);
        if (signals.stop) throw Error("the openings were stopped");
        if (is_good) {
            printed.insert(game.position().key());
            print("info string genfens " + notation::to_fen(game.position()));
            failures = 0;
        } else if (++failures == max_failures) {
            throw Error(fmt::format("only {} different openings were found; try more plies", printed.size()));
        }
    }
}

}  // namespace ivory::tools
