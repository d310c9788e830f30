#include "formats/pgn/moves.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "chess/rules.hpp"
#include "formats/pgn/syntax.hpp"
#include "formats/pgn/tolerant/word.hpp"
#include "notation/move_pattern.hpp"
#include "notation/refusal.hpp"
#include "notation/san.hpp"
#include "notation/typed_move.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"

namespace ivory::formats::pgn {
namespace {

/// The digits of correspondence chess as two squares: `5254` is `e2e4`, and `17181` is `a7a8Q`.
std::string without_iccf_digits(std::string_view move) {
    if (move.size() < 4 || move.size() > 5 || move.find_first_not_of("12345678") != std::string_view::npos)
        return std::string{move};
    std::string squares{"abcdefgh"[move[0] - '1'], move[1], "abcdefgh"[move[2] - '1'], move[3]};
    return move.size() == 4 ? squares : squares + "QRBNKKKK"[move[4] - '1'];
}

/// A `B` may be a bishop or a file only if the move is in capitals, and a `b` only if no pawn fits.
ReadMove read_unusual_move(const Position& position, const std::string& text, std::string_view written) {
    const Game game{position};
    const std::vector<notation::MovePattern> readings = notation::read_patterns(text);
    const bool has_two_readings = readings.size() > 1;
    const bool names_bishop = has_two_readings && readings[0].type == PieceType::bishop;
    const auto fits = [&](std::size_t reading) {
        return !notation::matching_moves(position, readings[reading]).empty();
    };
    if (names_bishop && !fits(0) && std::ranges::any_of(text, is_lower))
        throw Error(notation::why_illegal(game, readings[0]));

    const notation::MoveChoice choice = notation::parse_move(game, text);
    if (choice.needs_promotion) throw Error("it does not say what the pawn becomes");
    const bool is_in_doubt =
        has_two_readings && fits(1) && (!fits(0) || std::ranges::none_of(text, is_lower));
    if (!is_in_doubt) return {choice.move};
    return {choice.move, fmt::format("{} is not standard SAN, and was read as {}", notation::excerpt(written),
                                     notation::to_san(position, choice.move))};
}

}  // namespace

ReadMove read_move(const Position& position, std::string_view english, std::string_view written) {
    const std::vector<notation::MovePattern> readings = notation::read_patterns(english);
    if (readings.size() == 1 || (!readings.empty() && std::ranges::any_of(english, is_lower))) {
        const std::vector<Move> moves = notation::matching_moves(position, readings[0]);
        if (moves.size() == 1 && moves[0].promotion() == readings[0].promotion) return {moves[0]};
    }
    if (is_null_move(english))
        return in_check(position) ? throw Error("a null move cannot be made in check") : ReadMove{};
    const std::string text = without_iccf_digits(english);
    if (!notation::looks_like_move(text)) throw Error(notation::excerpt(written) + " is not a move");
    try {
        return read_unusual_move(position, text, written);
    } catch (const Error& refusal) {
        throw Error(fmt::format("move {} {} cannot be played: {}", notation::move_label(position),
                                notation::excerpt(written), refusal.what()));
    }
}

}  // namespace ivory::formats::pgn
