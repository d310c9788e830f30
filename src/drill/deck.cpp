#include "drill/deck.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "notation/encoding.hpp"
#include "notation/san.hpp"
#include "notation/words.hpp"

namespace ivory::drill {
namespace {

using formats::GameTree;
using formats::NodeId;

/// By Kind.
constexpr std::array<std::string_view, 3> kind_names{"mistake", "puzzle", "line"};
constexpr std::array verdicts{review::Verdict::inaccuracy, review::Verdict::mistake,
                              review::Verdict::blunder};

/// The main line is the lead-in and the solution. Of a whole game, only the opponent's last move is kept.
GameTree game_of(const Problem& problem) {
    const std::span<const Move> moves = problem.lead_in.moves();
    const std::size_t lead =
        problem.kind == Kind::line ? moves.size() : std::min<std::size_t>(moves.size(), 1);
    GameTree tree{problem.lead_in.positions()[moves.size() - lead]};
    for (const Move move : moves.last(lead)) tree.extend_main_line(move);
    for (const Move move : problem.solution) tree.extend_main_line(move);
    for (const auto& [ply, move] : problem.alternatives)
        tree.add(tree.main_line_node(static_cast<int>(lead + ply)), move);
    tree.set_tag("Event", problem.source.empty() ? "?" : problem.source);
    tree.set_tag("Drill", kind_names.at(static_cast<std::size_t>(problem.kind)));
    tree.set_tag("LeadIn", std::to_string(lead));
    if (problem.mistake) {
        tree.set_tag(
            "Mistake",
            notation::to_san(problem.lead_in.position(), problem.mistake).append(mark_of(problem.verdict)));
    }
    return tree;
}

/// Nothing for a game that is not one of those.
std::optional<Problem> problem_in(const GameTree& tree) {
    const auto* const kind = std::ranges::find(kind_names, tree.tag("Drill"));
    const std::int64_t lead = notation::parse_integer(tree.tag("LeadIn")).value_or(-1);
    if (kind == kind_names.end() || lead < 0 || lead >= std::ssize(tree.main_line())) return std::nullopt;
    Problem problem{.kind = static_cast<Kind>(kind - kind_names.begin()),
                    .lead_in = tree.game_to(tree.main_line_node(static_cast<int>(lead))),
                    .source = tree.tag("Event") == "?" ? "" : notation::terminal_safe(tree.tag("Event"))};
    for (const NodeId node : tree.main_line().subspan(static_cast<std::size_t>(lead))) {
        if (!tree[node].move) return std::nullopt;
        for (const NodeId other : tree.variations(tree[node].parent))
            problem.alternatives.push_back({problem.solution.size(), tree[other].move});
        problem.solution.push_back(tree[node].move);
    }
    if (problem.solution.size() % 2 == 0) problem.solution.pop_back();

    const std::string_view mistake = tree.tag("Mistake");
    const std::size_t mark = std::min(mistake.find('?'), mistake.size());
    if (mark > 0) problem.mistake = notation::find_san(problem.lead_in.position(), mistake.substr(0, mark));
    for (const review::Verdict verdict : verdicts) {
        if (mistake.substr(mark) == mark_of(verdict)) problem.verdict = verdict;
    }
    return problem;
}

/// In days. A miss comes back at once, and then after 1, 3, 8, 20 days and so on.
std::int64_t next_interval(const GameTree& game, bool is_solved) {
    constexpr std::int64_t longest = 365;
    if (!is_solved) return 0;
    const std::int64_t last = notation::parse_integer(game.tag("Interval")).value_or(1);
    return std::clamp<std::int64_t>((5 * std::clamp<std::int64_t>(last, 0, longest) + 1) / 2, 1, longest);
}

}  // namespace

std::string date_text(Day day) {
    const std::chrono::year_month_day date{day};
    return fmt::format("{}.{:02}.{:02}", int{date.year()}, unsigned{date.month()}, unsigned{date.day()});
}

std::optional<Day> parse_date(std::string_view text) {
    std::vector<int> numbers;
    for (const std::string_view part : notation::split_at(text, '.')) {
        const auto number = notation::parse_integer(part);
        if (!number || *number < 1 || *number > (numbers.empty() ? 9999 : 31)) return std::nullopt;
        numbers.push_back(static_cast<int>(*number));
    }
    if (numbers.size() != 3) return std::nullopt;
    const std::chrono::year_month_day date = std::chrono::year{numbers[0]} / numbers[1] / numbers[2];
    return date.ok() ? std::optional<Day>{date} : std::nullopt;
}

Deck::Deck(const std::filesystem::path& file, Day today) : file_(file), today_(today) {
    damage_ = file_.load_each([this](formats::LoadedGame game) {
        if (const std::optional<Problem> problem = problem_in(game.tree)) {
            const Day due = parse_date(game.tree.tag("Due")).value_or(today_);
            cards_.insert_or_assign(problem->identity(), Card{*problem, std::move(game), due});
        }
        return true;
    });
}

std::vector<Problem> Deck::due() const {
    std::vector<const Card*> cards;
    for (const auto& [identity, card] : cards_) {
        if (card.due <= today_) cards.push_back(&card);
    }
    std::ranges::sort(cards, {}, [](const Card* card) {
        return std::pair{card->due, card->game.bookmark.value().number};
    });
    std::vector<Problem> problems;
    problems.reserve(cards.size());
    for (const Card* card : cards) problems.push_back(card->problem);
    return problems;
}

bool Deck::is_new_or_due(const Problem& problem) const {
    const auto known = cards_.find(problem.identity());
    return known == cards_.end() || known->second.due <= today_;
}

std::optional<Day> Deck::next_day() const {
    std::optional<Day> first;
    for (const auto& [identity, card] : cards_) {
        if (card.due > today_) first = std::min(card.due, first.value_or(card.due));
    }
    return first;
}

void Deck::record(const Problem& problem, bool is_solved) {
    if (is_solved && !is_new_or_due(problem)) return;
    Card& card =
        cards_.try_emplace(problem.identity(), Card{problem, {game_of(problem), {}}, today_}).first->second;
    GameTree& tree = card.game.tree;
    const std::int64_t interval = next_interval(tree, is_solved);
    card.due = today_ + std::chrono::days{interval};
    tree.set_tag("Date", date_text(today_));
    tree.set_tag("Interval", std::to_string(interval));
    tree.set_tag("Due", date_text(card.due));
    card.game.bookmark = file_.save(tree, card.game.bookmark).bookmark;
}

}  // namespace ivory::drill
