#include "review/player_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <iterator>
#include <optional>
#include <span>
#include <utility>

#include "notation/encoding.hpp"
#include "notation/wrapping.hpp"
#include "review/notes.hpp"
#include "review/people.hpp"
#include "review/phase.hpp"

namespace ivory::review {
namespace {

constexpr int report_columns = 80;
constexpr std::size_t listed_moves = 10;
constexpr std::size_t listed_games = 5;
constexpr std::size_t listed_kinds = 6;
constexpr std::size_t things_to_work_on = 3;
/// A game counts as won from this expected score, which on the human scale is a piece up.
constexpr double winning = 0.85;
constexpr std::array phase_labels{"Opening", "Middlegame", "Endgame"};
constexpr std::array time_left_labels{"Over half", "A fifth to a half", "Under a fifth"};

template <typename... Cells>
std::string table_row(std::string_view label, const Cells&... cells) {
    std::string row = fmt::format("{:<30.30} {:>5} {:>6} {:>9} {:>5} {:>5} {:>5} {:>6}", label, cells...);
    return row.erase(row.find_last_not_of(' ') + 1);
}

/// Nothing for an unfinished game.
std::optional<double> points_of(Colour side, formats::Result result) {
    if (result == formats::Result::unfinished) return std::nullopt;
    if (result == formats::Result::draw) return 0.5;
    return (result == formats::Result::white_wins) == (side == Colour::white) ? 1 : 0;
}

double expected_for(Colour side, const Review& review, std::size_t position) {
    return side == Colour::white ? review.expected(position) : 1 - review.expected(position);
}

std::string describe_fall(const Review& review, std::size_t ply) {
    const auto percent = [&](std::size_t position) {
        return 100 * expected_for(review.mover(ply), review, position);
    };
    return fmt::format("{}, from {:.0f}% to {:.0f}%", marked_move(review, ply), percent(ply),
                       percent(ply + 1));
}

template <typename Item>
void keep_costliest(std::vector<Item>& items, std::size_t count) {
    std::ranges::stable_sort(items, std::greater{}, &Item::cost);
    if (items.size() > count) items.erase(items.begin() + static_cast<std::ptrdiff_t>(count), items.end());
}

/// As a word of a console command.
std::string command_word(std::string_view text) {
    if (text.find_first_of(" \"'") == std::string_view::npos) return std::string{text};
    return fmt::format("{0}{1}{0}", text.find('"') == std::string_view::npos ? '"' : '\'', text);
}

}  // namespace

PlayerReport::Row PlayerReport::Row::of(const MoveStats& stats) {
    if (stats.moves() == 0) return {};
    return {1,
            stats.moves(),
            {stats.count(Verdict::inaccuracy), stats.count(Verdict::mistake), stats.count(Verdict::blunder)},
            stats.accuracy().value_or(0)};
}

PlayerReport::Row& PlayerReport::Row::operator+=(const Row& other) {
    games += other.games;
    moves += other.moves;
    std::ranges::transform(errors, other.errors, errors.begin(), std::plus{});
    accuracies += other.accuracies;
    finished_games += other.finished_games;
    points += other.points;
    return *this;
}

std::string PlayerReport::Row::text(std::string_view label) const {
    const auto percent = [](double sum, int count) {
        return count == 0 ? "" : fmt::format("{:.0f}%", sum / count);
    };
    return table_row(label, games, moves, percent(accuracies, games), errors[0], errors[1], errors[2],
                     percent(100 * points, finished_games));
}

void PlayerReport::add(std::int64_t number, const formats::GameTree& tree, const Review& review,
                       Colour side) {
    ++games_by_name_[std::string{tree.tag(name_of(side))}];
    const std::string_view opponent = tree.tag(name_of(~side));
    const std::string game = fmt::format("Game {} against {}", number, opponent.empty() ? "?" : opponent);
    add_side(side, tree, review);
    add_time_left(side, tree, review);
    add_mistakes(side, review, game);
    add_won_game(side, tree, review, game);
}

void PlayerReport::add_side(Colour side, const formats::GameTree& tree, const Review& review) {
    Row game = Row::of({review, side});
    if (game.games == 0) return;
    if (const auto points = points_of(side, tree.result())) {
        game.finished_games = 1;
        game.points = *points;
    }
    games_[index(side)].push_back(game);
    openings_[index(side)].push_back(opening_played_in(review));
    add_evidence(rating_, review.game, side);

    std::array<MoveStats, 3> phases;
    for (std::size_t ply = 0; ply < review.game.moves().size(); ++ply) {
        if (review.mover(ply) == side)
            phases[static_cast<std::size_t>(phase_of(review.game.positions()[ply]))].add(review, ply);
    }
    for (std::size_t phase = 0; phase < phases.size(); ++phase) by_phase_[phase] += Row::of(phases[phase]);
}

void PlayerReport::add_time_left(Colour side, const formats::GameTree& tree, const Review& review) {
    std::array<MoveStats, 3> bands;
    std::optional<std::chrono::milliseconds> first;
    for (std::size_t ply = 0; ply < review.game.moves().size(); ++ply) {
        const auto left = tree[tree.main_line()[ply]].clock;
        if (review.mover(ply) != side || !left) continue;
        first = first.value_or(*left);
        bands[2 * *left > *first ? 0 : 5 * *left >= *first ? 1 : 2].add(review, ply);
    }
    for (std::size_t band = 0; band < bands.size(); ++band) by_time_left_[band] += Row::of(bands[band]);
}

void PlayerReport::add_mistakes(Colour side, const Review& review, const std::string& game) {
    for (const std::size_t ply : review.mistakes(side)) {
        const ErrorKind kind = kind_of_error(review, ply);
        KindTotal& total = by_kind_.try_emplace(kind.theme, KindTotal{kind}).first->second;
        ++total.count;
        total.cost += review.loss(ply);
        if (costliest_.size() == listed_moves && review.loss(ply) <= costliest_.back().cost) continue;
        costliest_.push_back(
            {review.loss(ply), game + ": " + describe_fall(review, ply), describe_error(review, ply)});
        keep_costliest(costliest_, listed_moves);
    }
}

void PlayerReport::add_won_game(Colour side, const formats::GameTree& tree, const Review& review,
                                const std::string& game) {
    const auto points = points_of(side, tree.result());
    const std::size_t plies = review.game.moves().size();
    std::optional<std::size_t> last_won;
    for (std::size_t position = 0; position <= plies; ++position)
        if (expected_for(side, review, position) >= winning) last_won = position;
    if (!points || !last_won) return;
    ++won_games_;
    if (*points == 1) return;
    ++games_not_won_;
    std::string how = "in a won position";
    if (*last_won < plies) {
        const bool is_own_move = review.mover(*last_won) == side;
        how = "after " + (is_own_move ? describe_fall(review, *last_won) : marked_move(review, *last_won));
    }
    not_won_.push_back({expected_for(side, review, *last_won) - *points,
                        fmt::format("{}: {} {}", game, *points == 0 ? "lost" : "drawn", how)});
    keep_costliest(not_won_, listed_games);
}

std::vector<PlayerReport::KindTotal> PlayerReport::kinds() const {
    std::vector<KindTotal> totals;
    totals.reserve(by_kind_.size());
    for (const auto& [theme, total] : by_kind_) totals.push_back(total);
    return totals;
}

void PlayerReport::write_table(std::vector<std::string>& lines) const {
    const auto write_section = [&lines](std::string heading, const auto& labels, const auto& rows) {
        const std::size_t start = lines.size();
        for (std::size_t place = 0; place < rows.size(); ++place)
            if (rows[place].games > 0) lines.push_back(rows[place].text(fmt::format("  {}", labels[place])));
        if (lines.size() > start)
            lines.insert(lines.begin() + static_cast<std::ptrdiff_t>(start), std::move(heading));
    };
    std::array<Row, 2> by_colour;
    for (const Colour side : both_colours)
        for (const Row& game : games_[index(side)]) by_colour[index(side)] += game;
    lines.push_back(table_row("", "Games", "Moves", "Accuracy", "?!", "?", "??", "Score"));
    lines.push_back((Row{by_colour[0]} += by_colour[1]).text("All"));
    write_section("By phase", phase_labels, by_phase_);
    write_section("By colour", std::array{"White", "Black"}, by_colour);
    for (const Colour side : both_colours) {
        std::vector<std::string> names;
        std::vector<Row> rows;
        for (const OpeningGroup& group : group_openings(openings_[index(side)])) {
            names.push_back(group.name);
            Row& row = rows.emplace_back();
            for (const std::size_t game : group.games) row += games_[index(side)][game];
        }
        write_section(fmt::format("By opening, as {}", name_of(side)), names, rows);
    }
    write_section("By time left on the clock", time_left_labels, by_time_left_);
}

void PlayerReport::write_examples(std::vector<std::string>& lines) const {
    if (!costliest_.empty()) lines.insert(lines.end(), {"", "Costliest moves, by expected score"});
    for (const Example& move : costliest_)
        lines.insert(lines.end(), {"  " + move.heading, "    " + move.reason});
    if (won_games_ > 0)
        lines.insert(lines.end(),
                     {"", fmt::format("Won games not won: {} of {}", games_not_won_, won_games_)});
    for (const Example& game : not_won_) lines.push_back("  " + game.heading);
}

std::vector<PlayerReport::KindTotal> PlayerReport::costliest_kinds() const {
    std::vector<KindTotal> totals = kinds();
    // The errors that fit no kind are not one thing to work on.
    if (totals.size() > things_to_work_on)
        std::erase_if(totals, [](const KindTotal& total) { return total.kind.theme == other_errors.theme; });
    keep_costliest(totals, things_to_work_on);
    return totals;
}

std::vector<ErrorKind> PlayerReport::to_work_on() const {
    std::vector<ErrorKind> result;
    for (const KindTotal& total : costliest_kinds()) result.push_back(total.kind);
    return result;
}

std::vector<std::string> PlayerReport::lines(std::string_view reviewed_file, std::string_view player) const {
    std::vector<std::string> names;
    names.reserve(games_by_name_.size());
    for (const auto& [name, games] : games_by_name_) names.push_back(fmt::format("{} ({})", name, games));
    std::vector<std::string> text{fmt::format("Games of {}", fmt::join(names, "; ")), ""};
    write_table(text);
    if (const std::string rating = estimate_text(rating_); !rating.empty())
        text.insert(text.end(), {"", "Played at " + rating + ", in Lichess's rapid ratings"});
    write_examples(text);

    std::vector<KindTotal> totals = kinds();
    std::ranges::stable_sort(totals, std::greater{}, &KindTotal::count);
    if (!totals.empty())
        text.insert(text.end(), {"", fmt::format("{:<36} {:>6} {:>12}", "Commonest mistakes and blunders",
                                                 "Times", "Points lost")});
    for (const KindTotal& total : std::span{totals}.first(std::min(totals.size(), listed_kinds)))
        text.push_back(fmt::format("  {:<34} {:>6} {:>12.1f}", total.kind.label, total.count, total.cost));

    std::vector<std::string> lines;
    for (const std::string& line : text)
        std::ranges::move(notation::wrapped_lines(notation::terminal_safe(line), report_columns),
                          std::back_inserter(lines));

    totals = costliest_kinds();
    if (!totals.empty()) lines.insert(lines.end(), {"", "What to work on"});
    const std::string games =
        command_word(reviewed_file) + (player.empty() ? "" : ' ' + command_word(player));
    int place = 0;
    for (const KindTotal& total : totals) {
        lines.push_back(fmt::format("  {}. {} cost {:.1f} points, in {}", ++place, total.kind.label,
                                    total.cost, counted(total.count, "move", "moves")));
        // A command is never wrapped, so that it can be copied.
        lines.push_back(fmt::format("       drill {} {}", notation::terminal_safe(games), total.kind.theme));
    }
    return lines;
}

}  // namespace ivory::review
