#include "human/predictor.hpp"

#include <algorithm>
#include <functional>

#include "chess/rules.hpp"

namespace ivory::human {

std::unique_ptr<Core> core_for(Tier tier) { return IVORY_FOR_TIER(tier, make_core)(); }

Predictor::Predictor(const Weights& weights, Tier tier) : weights_(weights), core_(core_for(tier)) {}

std::vector<Prediction> Predictor::predict(History history, int rating) {
    return std::move(predict(history, std::span{&rating, 1}).front());
}

std::vector<std::vector<Prediction>> Predictor::predict(History history, std::span<const int> ratings) {
    std::vector<std::vector<Prediction>> result(ratings.size());
    if (legal_moves(history.position()).empty()) return result;
    std::vector<Conditions> conditions(ratings.size());
    std::ranges::transform(ratings, conditions.begin(), [](int rating) { return Conditions{rating}; });
    core_->describe(history, inputs_);
    const std::vector<std::vector<float>> chances = core_->chances(weights_, inputs_, conditions);
    for (std::size_t level = 0; level < ratings.size(); ++level) {
        for (std::size_t place = 0; place < inputs_.moves.size(); ++place)
            result[level].push_back({inputs_.moves[place], chances[level][place]});
        std::ranges::stable_sort(result[level], std::greater{}, &Prediction::chance);
    }
    return result;
}

double chance_of(Move move, std::span<const Prediction> predictions) {
    const auto found = std::ranges::find(predictions, move, &Prediction::move);
    return found == predictions.end() ? 0 : found->chance;
}

}  // namespace ivory::human
