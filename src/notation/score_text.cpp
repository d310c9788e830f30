#include "notation/score_text.hpp"

#include <fmt/format.h>

namespace ivory::notation {

std::string score_text(Score score, int decimals) {
    if (score.is_mate()) return fmt::format("#{}", score.moves_to_mate());
    if (score.is_decisive()) return score.is_win() ? "+won" : "-lost";
    return pawns_text(score.value(), decimals);
}

std::string pawns_text(int centipawns, int decimals) {
    return fmt::format("{:+.{}f}", centipawns / 100.0, decimals);
}

}  // namespace ivory::notation
