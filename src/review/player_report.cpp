#include "review/player_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "notation/encoding.hpp"
#include "notation/san.hpp"
#include "notation/words.hpp"
#include "review/notes.hpp"
#include "review/people.hpp"

namespace ivory::review {
namespace {

constexpr std::size_t listed_openings = 12;
constexpr std::size_t listed_moves = 10;
constexpr std::array phase_names{"Opening", "Middlegame", "Endgame"};

/// `Carlsen, Magnus` and `magnus carlsen` give the same words.
std::vector<std::string> name_words(std::string_view name) {
    std::string text = notation::lower_case(name);
    std::ranges::replace_if(
        text, [](char letter) { return letter == ',' || letter == '.'; }, ' ');
    const std::vector<std::string_view> views = notation::split_words(text);
    std::vector<std::string> words{views.begin(), views.end()};
    std::ranges::sort(words);
    return words;
}

std::string first_moves_of(const Game& game) {
    if (game.start() != Position{}) return "From a set-up position";
    return notation::to_san_line(game.start(),
                                 game.moves().first(std::min<std::size_t>(2, game.moves().size())));
}

/// `Sicilian` for `Sicilian defence`, since lists of openings use both.
std::string opening_key(std::string name) {
    for (const std::string_view ending :
         {" defence", " defense", " opening", " Defence", " Defense", " Opening", "'s"})
        if (name.ends_with(ending)) name.resize(name.size() - ending.size());
    return name;
}

template <typename... Cells>
std::string table_row(std::string_view label, const Cells&... cells) {
    return fmt::format("{:<30.30} {:>5} {:>6} {:>9} {:>6} {:>6} {:>6}", label, cells...);
}

}  // namespace

std::vector<Colour> PlayerReport::sides_in(const formats::GameTree& record) const {
    const std::vector<std::string> wanted = name_words(name_);
    std::vector<Colour> exact;
    std::vector<Colour> partial;
    for (const Colour side : both_colours) {
        const std::vector<std::string> words = name_words(record.tag(name_of(side)));
        if (!wanted.empty() && std::ranges::includes(words, wanted))
            (words == wanted ? exact : partial).push_back(side);
    }
    return exact.empty() ? partial : exact;
}

void PlayerReport::add(std::int64_t number, const formats::GameTree& record, const Review& review,
                       const std::string& opening) {
    for (const Colour side : sides_in(record)) {
        ++games_by_name_[std::string{record.tag(name_of(side))}];
        const std::string name = opening.empty() ? first_moves_of(review.game) : opening;
        const std::string family{
            notation::trimmed(std::string_view{name}.substr(0, name.find_first_of(":,(")))};
        Row& row = by_opening_[opening_key(family)];
        if (family.size() > row.name.size()) row.name = family;
        add_side(side, review, row);
        const std::string_view opponent = record.tag(name_of(~side));
        add_costly_moves(side, review,
                         fmt::format("Game {} against {}", number, opponent.empty() ? "?" : opponent));
    }
}

void PlayerReport::add_side(Colour side, const Review& review, Row& opening) {
    const std::array rows{&total_, &by_colour_[index(side)], &opening};
    for (Row* row : rows) ++row->games;
    human::Predictor predictor;
    rating_.add(predictor, review.game, side);
    std::array<bool, 3> reached{};
    for (std::size_t ply = 0; ply < review.game.moves().size(); ++ply) {
        if (review.mover(ply) != side) continue;
        for (Row* row : rows) row->stats.add(review, ply);
        const auto phase = static_cast<std::size_t>(phase_of(review.game.positions()[ply]));
        by_phase_[phase].stats.add(review, ply);
        if (!std::exchange(reached[phase], true)) ++by_phase_[phase].games;
    }
}

void PlayerReport::add_costly_moves(Colour side, const Review& review, const std::string& game) {
    for (const std::size_t ply : review.mistakes(side)) {
        const auto percent = [&](std::size_t position) {
            return 100 * (side == Colour::white ? review.expected(position) : 1 - review.expected(position));
        };
        costliest_.push_back({review.loss(ply),
                              fmt::format("{}: {}, from {:.0f}% to {:.0f}%", game, marked_move(review, ply),
                                          percent(ply), percent(ply + 1)),
                              describe_error(review, ply)});
    }
    std::ranges::stable_sort(costliest_, std::greater{}, &CostlyMove::loss);
    costliest_.resize(std::min(costliest_.size(), listed_moves));
}

std::vector<std::string> PlayerReport::lines() const {
    std::vector<std::string> names;
    names.reserve(games_by_name_.size());
    for (const auto& [name, games] : games_by_name_) names.push_back(fmt::format("{} ({})", name, games));
    std::vector<std::string> lines{fmt::format("Games of {}", fmt::join(names, "; ")), "",
                                   table_row("", "Games", "Moves", "Accuracy", "?!", "?", "??")};
    const auto add_row = [&lines](std::string_view label, const Row& row) {
        const MoveStats& stats = row.stats;
        if (stats.moves() == 0) return;
        lines.push_back(table_row(
            label, row.games, stats.moves(), fmt::format("{:.0f}%", stats.accuracy().value_or(0)),
            stats.count(Verdict::inaccuracy), stats.count(Verdict::mistake), stats.count(Verdict::blunder)));
    };
    add_row("All", total_);
    lines.emplace_back("By phase");
    for (std::size_t phase = 0; phase < by_phase_.size(); ++phase)
        add_row(fmt::format("  {}", phase_names[phase]), by_phase_[phase]);
    lines.emplace_back("By colour");
    for (const Colour side : both_colours)
        add_row(fmt::format("  {}", name_of(side)), by_colour_[index(side)]);

    std::vector<std::pair<std::string, Row>> openings{by_opening_.begin(), by_opening_.end()};
    std::ranges::stable_sort(openings, std::greater{},
                             [](const auto& opening) { return opening.second.games; });
    lines.push_back(openings.size() <= listed_openings ? "By opening"
                                                       : fmt::format("By opening, the {} most played of {}",
                                                                     listed_openings, openings.size()));
    openings.resize(std::min(openings.size(), listed_openings));
    for (const auto& [key, row] : openings) add_row("  " + row.name, row);

    if (const std::string rating = estimate_text(rating_); !rating.empty())
        lines.insert(lines.end(), {"", "Played at " + rating + ", in Lichess's rapid ratings"});
    if (!costliest_.empty()) lines.insert(lines.end(), {"", "Costliest moves, by expected score"});
    for (const CostlyMove& move : costliest_)
        lines.insert(lines.end(), {"  " + move.heading, "    " + move.reason});
    for (std::string& line : lines) line = notation::terminal_safe(line);
    return lines;
}

}  // namespace ivory::review
