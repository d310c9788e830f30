#include <cmath>

#include "chess/game.hpp"
#include "chess/rules.hpp"
#include "fuzz/checks.hpp"
#include "fuzz/completed_file.hpp"
#include "fuzz/targets.hpp"
#include "human/predictor.hpp"

namespace ivory::fuzz {
namespace {

// From the layout in docs/human-model.md.
constexpr std::size_t model_header_bytes = 24;
constexpr std::size_t model_bytes = model_header_bytes + 2 * human::weight_count;

void use_model(std::string_view bytes) {
    const auto weights = accepted([&] { return human::from_bytes(bytes); });
    if (!weights) return;

    const Game game{Position{}};
    const auto predictions = human::Predictor{*weights}.predict(game, 1500);
    require(predictions.size() == legal_moves(game.position()).size(), "each legal move is predicted");
    double total = 0;
    for (const human::Prediction& prediction : predictions) {
        require(prediction.chance > 0, "each move has a chance, whatever the weights");
        total += prediction.chance;
    }
    require(std::abs(total - 1) < 1e-4, "the chances add up to one, whatever the weights");
}

}  // namespace

void try_human(std::string_view input) {
    use_model(input);
    if (input.size() > model_header_bytes) use_model(completed_file(input, model_header_bytes, model_bytes));
}

}  // namespace ivory::fuzz
