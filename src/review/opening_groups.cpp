#include "review/opening_groups.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>
#include <string_view>
#include <utility>

#include "notation/san.hpp"
#include "notation/words.hpp"

namespace ivory::review {
namespace {

/// `sicilian` for `Sicilian defence`, since lists of openings use both.
std::string family_key(std::string_view family) {
    std::string key = notation::lower_case(family);
    for (const std::string_view ending : {" defence", " defense", " opening", " game", "'s"})
        if (key.ends_with(ending)) key.resize(key.size() - ending.size());
    return key;
}

/// Moves the games of each name that has at least `least` of them from `left` to a new group.
void take_groups(std::vector<OpeningGroup>& groups, std::vector<std::size_t>& left, std::size_t least,
                 const std::function<std::string(std::size_t)>& name_of_game) {
    std::map<std::string, OpeningGroup> by_key;
    for (const std::size_t game : std::exchange(left, {})) {
        const std::string name = name_of_game(game);
        OpeningGroup& group = by_key[family_key(name)];
        if (name.size() > group.name.size()) group.name = name;
        group.games.push_back(game);
    }
    for (auto& [key, group] : by_key) {
        if (group.games.size() >= least && !key.empty()) {
            groups.push_back(std::move(group));
        } else {
            left.insert(left.end(), group.games.begin(), group.games.end());
        }
    }
}

}  // namespace

OpeningPlayed opening_played_in(const Review& review) {
    const Game& game = review.game;
    const std::string_view name = review.opening.name;
    OpeningPlayed opening{std::string{notation::trimmed(name.substr(0, name.find_first_of(":,(")))}, {}};
    if (game.start() != Position{}) return {opening.family, "From a set-up position"};
    const auto first = [&](std::size_t plies) {
        return notation::to_san_line(game.start(), game.moves().first(std::min(plies, game.moves().size())));
    };
    opening.first_moves = first(2) == "1. e4 e5" || first(2) == "1. d4 d5" ? first(2) : first(1);
    if (opening.first_moves == "1. e4") opening.first_moves += " without e5";
    if (opening.first_moves == "1. d4") opening.first_moves += " without d5";
    return opening;
}

std::vector<OpeningGroup> group_openings(std::span<const OpeningPlayed> games) {
    const auto least =
        static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(games.size()) * 0.75)));
    std::vector<std::size_t> left(games.size());
    std::iota(left.begin(), left.end(), 0);
    std::vector<OpeningGroup> groups;
    take_groups(groups, left, least, [&](std::size_t game) { return games[game].family; });
    const std::size_t families = groups.size();
    take_groups(groups, left, least / 2 + 1, [&](std::size_t game) { return games[game].first_moves; });
    for (std::size_t place = families; place < groups.size(); ++place)
        if (families > 0 && groups[place].name.starts_with('1')) groups[place].name += ", others";
    std::ranges::stable_sort(groups, std::greater{},
                             [](const OpeningGroup& group) { return group.games.size(); });
    if (!left.empty()) groups.push_back({groups.empty() ? "Various" : "Others", std::move(left)});
    return groups;
}

}  // namespace ivory::review
