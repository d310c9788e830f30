#include "review/evaluation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "formats/comments.hpp"
#include "notation/words.hpp"

namespace ivory::review {
namespace {

constexpr int tablebase_win = 20'000;

std::optional<Score> mate_score(std::string_view count, Colour side_to_move) {
    const std::optional<std::int64_t> moves = notation::parse_integer(count);
    if (!moves) return std::nullopt;
    const Colour winner = *moves == 0 ? ~side_to_move : *moves > 0 ? Colour::white : Colour::black;
    const auto length = static_cast<int>(std::abs(std::clamp<std::int64_t>(*moves, -max_ply, max_ply)));
    const Score score = Score::mate_in(2 * length - (winner == side_to_move ? 1 : 0));
    return winner == Colour::white ? score : -score;
}

}  // namespace

std::string evaluation_text(Score score) {
    if (score.is_mate())
        return fmt::format("#{}", (score.plies_to_mate() + 1) / 2 * (score.is_win() ? 1 : -1));
    return fmt::format("{:.2f}", std::clamp(score.value(), -tablebase_win, tablebase_win) / 100.0);
}

std::optional<Score> evaluation_in(const std::vector<std::string>& comments, Colour side_to_move) {
    const std::string command = formats::find_command(comments, "eval").value_or("");
    // A depth may follow a comma. ChessBase writes it, after centipawns and not pawns.
    const std::string_view value = std::string_view{command}.substr(0, command.find(','));
    if (value.starts_with('#')) return mate_score(value.substr(1), side_to_move);
    const std::optional<double> number = notation::parse_decimal(value);
    if (!number) return std::nullopt;
    const bool is_centipawns = value.size() < command.size() && value.find('.') == std::string_view::npos;
    const double centipawns = is_centipawns ? *number : 100 * *number;
    if (std::abs(centipawns) >= tablebase_win)
        return centipawns > 0 ? Score::tb_win_in(0) : -Score::tb_win_in(0);
    return Score{static_cast<int>(std::lround(centipawns))};
}

}  // namespace ivory::review
