#include "player/elo_dial.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <utility>

#include "eval/architecture.hpp"
#include "player/strength.hpp"

namespace ivory::player {
namespace {

struct EloSetting {
    int elo;
    Ability ability;
};

/// From 800 to 2000 the care is set so that the dial errs as often as people do. Outside, where there are few
/// games, matches set the steps. docs/human-model.md says how to repeat both.
constexpr std::array elo_settings{
    EloSetting{Strength::lowest_elo, {400, 0.0, 0.96}},
    EloSetting{800, {400, 0.001}},
    EloSetting{950, {400, 0.02}},
    EloSetting{1250, {400, 0.17}},
    EloSetting{1550, {600, 0.47}},
    EloSetting{1800, {1100, 0.88}},
    EloSetting{2000, {1200, 1.3}},
    EloSetting{2100, {1400, 1.8}},
    EloSetting{2400, {1900, 3.3}},
    EloSetting{2700, {2800, 5.6}},
    EloSetting{Strength::highest_elo, {3300, 6.7}},
};

/// People up to this rating do not mate perfectly with bishop and knight, and the table would delay a move.
constexpr int highest_elo_without_kbnk = 2000;
constexpr int max_draws = 8;
constexpr double nodes_to_finish = 8000;

/// Whether the mover is far ahead, and faces no pieces or makes no progress. The search then ends the game.
bool is_mopping_up(const Position& position) {
    constexpr Score winning_lead{400};
    constexpr int aimless_plies = 16;
    return material(position) >= winning_lead &&
           (!position.has_pieces(~position.side_to_move()) || position.halfmove_clock() >= aimless_plies);
}

/// In the first moves, more care would leave only the search's favourite opening.
Ability ability_in(const Position& position, int elo) {
    constexpr int opening_moves = 4;
    constexpr int opening_elo = 2100;
    Ability ability = ability_at(elo);
    if (position.move_number() <= opening_moves && position.men() >= 30)
        ability.care = std::min(ability.care, ability_at(opening_elo).care);
    return ability;
}

/// A line's value in logits of the expected result, compressed so that a pawn counts for less in a lopsided
/// game. A nearer mate is worth more.
double worth(const search::Line& line) {
    if (!line.value.is_decisive())
        return std::asinh(static_cast<double>(line.value.value()) / eval::units_per_logit);
    const double win = 5 - 0.02 * std::min(line.value.plies_to_mate(), 40);
    return line.value.is_win() ? win : -win;
}

/// Removes one move, picked in proportion to its chance.
Move draw(std::vector<human::Prediction>& predictions, Random& random) {
    double total = 0;
    for (const human::Prediction& prediction : predictions) total += prediction.chance;
    double rest = total * random.fraction();
    auto drawn = predictions.begin();
    while (drawn + 1 != predictions.end() && rest >= drawn->chance) rest -= drawn++->chance;
    const Move move = drawn->move;
    predictions.erase(drawn);
    return move;
}

}  // namespace

Ability ability_at(int elo) {
    elo = std::clamp(elo, Strength::lowest_elo, Strength::highest_elo);
    std::size_t upper = 1;
    while (elo_settings.at(upper).elo < elo) ++upper;
    const auto& [low_elo, low] = elo_settings.at(upper - 1);
    const auto& [high_elo, high] = elo_settings.at(upper);
    const double share = static_cast<double>(elo - low_elo) / (high_elo - low_elo);
    // Each doubling of the nodes gains about the same.
    return {low.nodes * std::pow(high.nodes / low.nodes, share), std::lerp(low.care, high.care, share),
            std::lerp(low.focus, high.focus, share), elo > highest_elo_without_kbnk};
}

RatedPlayer::RatedPlayer(int elo, const Turn& turn, search::Searcher& searcher, const human::Weights& model)
    : turn_(turn), searcher_(searcher), ability_(ability_in(turn.position(), elo)), choices_(turn.choices()) {
    if (is_mopping_up(turn.position())) {
        ability_.nodes = std::max(ability_.nodes, nodes_to_finish);
    } else {
        predictions_ = human::Predictor{model}.predict(turn.game, elo);
        std::erase_if(predictions_, [&](const human::Prediction& entry) {
            return std::ranges::count(choices_, entry.move) == 0;
        });
        for (human::Prediction& entry : predictions_) entry.chance = std::pow(entry.chance, ability_.focus);
    }
    lines_.push_back(search(choices_, turn.limits.depth));
    if (!predictions_.empty())
        std::ranges::transform(predictions_, choices_.begin(), &human::Prediction::move);
}

search::Report RatedPlayer::play(double care, Random& random) {
    const search::Line line = choose(care, random);
    std::vector<search::Line> lines{line};
    for (const Move other : choices_) {
        if (std::ssize(lines) >= turn_.limits.multipv || turn_.must_stop()) break;
        if (other != line.moves.front()) lines.push_back(line_of(other));
    }
    std::ranges::stable_sort(lines.begin() + 1, lines.end(), std::greater{}, &search::Line::score);
    search::Report report = turn_.report(line.moves, line.score, line.depth, nodes_);
    report.lines = std::move(lines);
    return report;
}

search::Line RatedPlayer::choose(double care, Random& random) {
    std::vector<human::Prediction> left = predictions_;
    for (int draws = 0; draws < max_draws && !left.empty(); ++draws) {
        search::Line line = line_of(draw(left, random));
        if (random.fraction() < std::exp(-care * (worth(lines_.front()) - worth(line)))) return line;
        if (turn_.must_stop()) break;
    }
    return lines_.front();
}

search::Line RatedPlayer::line_of(Move move) {
    for (const search::Line& line : lines_) {
        if (line.moves.front() == move) return line;
    }
    // At the same depth, the two values can be compared.
    return lines_.emplace_back(search({move}, std::max(lines_.front().depth, 1)));
}

search::Line RatedPlayer::search(std::vector<Move> moves, std::optional<int> depth) {
    auto nodes = static_cast<std::uint64_t>(ability_.nodes);
    search::Limits limits = turn_.limits;
    // Half of what a client allows is left for the searches to come.
    if (limits.nodes) nodes = std::min(nodes, (*limits.nodes - std::min(nodes_, *limits.nodes)) / 2);
    limits.search_moves = std::move(moves);
    limits.depth = depth;
    limits.nodes = nodes;
    limits.multipv = 1;
    limits.mate.reset();
    limits.solves_kbnk = ability_.solves_kbnk;
    const search::Report report = searcher_.search(turn_.game, limits, turn_.signals);
    nodes_ += report.nodes;
    return report.best();
}

}  // namespace ivory::player
