#include <cmath>
#include <cstring>
#include <string>

#include "chess/game.hpp"
#include "chess/rules.hpp"
#include "eval/network_file.hpp"
#include "fuzz/checks.hpp"
#include "fuzz/targets.hpp"
#include "human/predictor.hpp"

namespace ivory::fuzz {
namespace {

// From the layout in docs/human-model.md.
constexpr std::size_t model_header_bytes = 24;
constexpr std::size_t model_checksum_place = 16;
constexpr std::size_t model_bytes = model_header_bytes + 2 * human::weight_count;

/// The input's header is kept, the rest is repeated to a model's length, and the checksum is made to fit.
std::string completed_model(std::string_view input) {
    std::string bytes{input};
    while (bytes.size() < model_bytes) bytes += bytes.substr(model_header_bytes);
    bytes.resize(model_bytes);
    const std::uint64_t checksum = eval::checksum_of(std::string_view{bytes}.substr(model_header_bytes));
    std::memcpy(&bytes[model_checksum_place], &checksum, sizeof checksum);
    return bytes;
}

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
    if (input.size() > model_header_bytes) use_model(completed_model(input));
}

}  // namespace ivory::fuzz
