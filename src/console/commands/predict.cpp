#include <fmt/format.h>

#include "console/commands/arguments.hpp"
#include "console/commands/handlers.hpp"
#include "console/context.hpp"
#include "human/predictor.hpp"
#include "notation/san.hpp"
#include "player/strength.hpp"

namespace ivory::console {

void handle::predict(Context& context, std::string_view arguments) {
    constexpr double least_chance = 0.005;
    const int rating =
        read_number(arguments, player::Strength::lowest_elo, player::Strength::highest_elo, "the rating");
    const Game subject = context.session.game();
    const auto predictions = human::Predictor{context.session.human_model()}.predict(subject, rating);
    if (predictions.empty()) return context.display.say("No legal moves.");
    for (const auto& [move, chance] : predictions) {
        if (chance < least_chance && move != predictions.front().move) break;
        context.display.say(
            fmt::format("{}  {:.1f}%", notation::to_san(subject.position(), move), 100 * chance));
    }
}

}  // namespace ivory::console
