#include "review/people.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "chess/rules.hpp"
#include "notation/san.hpp"

namespace ivory::review {
namespace {

int rounded(double rating, int step) { return step * static_cast<int>(std::lround(rating / step)); }

int modelled_rating(std::optional<int> stated) {
    using human::Conditions;
    return std::clamp(rounded(stated.value_or(Conditions{}.rating), 100), Conditions::lowest_rating,
                      Conditions::highest_rating);
}

}  // namespace

std::string odds_text(double chance) {
    if (chance >= 0.95) return "nearly everyone";
    if (chance >= 0.075) return fmt::format("about {} in 10", std::lround(10 * chance));
    if (chance < 0.008) return "fewer than 1 in 100";
    return fmt::format("about 1 in {}", chance >= 0.032 ? 20 : chance >= 0.014 ? 50 : 100);
}

double chance_of_finding(Move move, const Game& game, std::size_t ply, std::optional<int> rating) {
    return human::chance_of(move, human::Predictor{}.predict({game, ply}, modelled_rating(rating)));
}

std::string describe_difficulty(const Review& review, std::size_t ply) {
    if (review.positions[ply].best_line.empty()) return {};
    const Move best = review.positions[ply].best_line.front();
    const std::optional<int> rating = review.ratings[index(review.mover(ply))];
    return fmt::format("{} is found by {} at {}.", notation::to_san(review.game.positions()[ply], best),
                       odds_text(chance_of_finding(best, review.game, ply, rating)), modelled_rating(rating));
}

void add_evidence(human::RatingEvidence& evidence, const Game& game, Colour side) {
    constexpr std::size_t real_choice = 10;
    const auto choices =
        std::ranges::count_if(game.positions().first(game.moves().size()), [side](const Position& position) {
            return position.side_to_move() == side && legal_moves(position).size() >= real_choice;
        });
    if (2 * choices < human::RatingEvidence::min_moves) return;
    human::Predictor predictor;
    evidence.add(predictor, game, side);
}

std::string estimate_text(const human::RatingEvidence& evidence) {
    constexpr int step = 50;
    const auto estimate = evidence.estimate();
    if (!estimate) return {};
    // The model cannot tell the ratings beyond its own apart.
    const std::string low =
        estimate->low < human::Conditions::lowest_rating ? "" : std::to_string(rounded(estimate->low, step));
    const std::string high = estimate->high > human::Conditions::highest_rating
                                 ? ""
                                 : std::to_string(rounded(estimate->high, step));
    const std::string range = low.empty()    ? high + " or less"
                              : high.empty() ? low + " or more"
                                             : low + " to " + high;
    return fmt::format("about {} (likely {})", rounded(estimate->rating, step), range);
}

std::vector<std::string> describe_ratings(const Review& review) {
    std::vector<std::string> lines;
    for (const Colour side : both_colours) {
        human::RatingEvidence evidence;
        add_evidence(evidence, review.game, side);
        if (const std::string text = estimate_text(evidence); !text.empty())
            lines.push_back(fmt::format("{} played at {}", name_of(side), text));
    }
    return lines;
}

}  // namespace ivory::review
