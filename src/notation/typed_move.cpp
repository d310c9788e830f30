#include "notation/typed_move.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "chess/rules.hpp"
#include "notation/letters.hpp"
#include "notation/move_pattern.hpp"
#include "notation/refusal.hpp"
#include "notation/san.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"

namespace ivory::notation {
namespace {

/// A file and a rank from 0, which may lie off the board.
struct Coordinates {
    int file = 0;
    int rank = 0;
    std::string_view text;

    Square square() const {
        return file >= 0 && file < 8 && rank >= 0 && rank < 8 ? Square::at(file, rank) : Square{};
    }
};

struct TypedPair {
    Coordinates from;
    Coordinates to;
    PieceType promotion = PieceType::none;
};

void skip_any_of(std::string_view& text, std::string_view letters) {
    text.remove_prefix(std::min(text.find_first_not_of(letters), text.size()));
}

/// Takes one or two digits, as an index from 0.
std::optional<int> take_ordinal(std::string_view& text) {
    const std::size_t length = std::min(text.find_first_not_of("0123456789"), text.size());
    if (length == 0 || length > 2) return std::nullopt;
    const auto number = static_cast<int>(parse_integer(text.substr(0, length)).value_or(0));
    text.remove_prefix(length);
    return number - 1;
}

std::optional<int> take_file(std::string_view& text) {
    const char letter = text.empty() ? ' ' : lower_case(text.substr(0, 1)).front();
    if (letter < 'a' || letter > 'z') return take_ordinal(text);
    text.remove_prefix(1);
    return letter - 'a';
}

std::optional<Coordinates> take_coordinates(std::string_view& text) {
    skip_any_of(text, " \t(");
    const std::string_view whole = text;
    const auto file = take_file(text);
    skip_any_of(text, " \t,");
    const auto rank = take_ordinal(text);
    if (!file || !rank) return std::nullopt;
    const Coordinates found{*file, *rank, whole.substr(0, whole.size() - text.size())};
    skip_any_of(text, " \t)");
    return found;
}

PieceType named_type(std::string_view text) {
    text = trimmed(text);
    skip_any_of(text, "= ");
    if (text.size() == 1) return piece_from_letter(text.front()).type();
    for (const PieceType type : all_piece_types) {
        if (equal_ignoring_case(text, name_of(type))) return type;
    }
    return PieceType::none;
}

std::optional<TypedPair> read_pair(std::string_view text) {
    const auto from = take_coordinates(text);
    skip_any_of(text, " \t,->xX");
    if (equal_ignoring_case(text.substr(0, 3), "to ")) text.remove_prefix(3);
    const auto to = take_coordinates(text);
    if (!from || !to) return std::nullopt;
    const PieceType promotion = named_type(text);
    if (promotion == PieceType::none && !text.empty()) return std::nullopt;
    return TypedPair{*from, *to, promotion};
}

/// SAN with its promotion as a word of its own: `e8 Q`, `exd8 knight`.
std::vector<MovePattern> read_spaced_promotion(std::string_view text) {
    const std::size_t space = text.find_first_of(" \t");
    const PieceType promotion =
        space == std::string_view::npos ? PieceType::none : named_type(text.substr(space));
    if (promotion == PieceType::none) return {};
    return read_patterns(fmt::format("{}={}", text.substr(0, space), letter_of(promotion)));
}

std::vector<MovePattern> read_algebraic(std::string_view text) {
    std::vector<MovePattern> readings = read_patterns(text);
    return readings.empty() ? read_spaced_promotion(text) : readings;
}

MoveChoice choose_match(const Game& game, const MovePattern& pattern) {
    const std::vector<Move> moves = matching_moves(game.position(), pattern);
    if (moves.empty()) throw Error(why_illegal(game, pattern));
    if (moves.size() == 1) return {moves.front(), moves.front().promotion() != pattern.promotion};

    std::string choices;
    for (const Move move : moves) choices += (choices.empty() ? "" : " or ") + to_san(game.position(), move);
    throw Error(fmt::format("more than one {} can go to {}: it may be {}", name_of(pattern.type),
                            pattern.to.name(), choices));
}

}  // namespace

Square parse_square(std::string_view text) {
    text = trimmed(text);
    const auto coordinates = take_coordinates(text);
    return coordinates && text.empty() ? coordinates->square() : Square{};
}

PieceType parse_promotion(std::string_view text) {
    const PieceType type = named_type(text);
    return type == PieceType::pawn || type == PieceType::king ? PieceType::none : type;
}

bool looks_like_move(std::string_view text) {
    text = trimmed(text);
    return !read_algebraic(text).empty() || read_pair(text) || parse_square(text);
}

MoveChoice choose_move(const Game& game, Square from, Square to, PieceType promotion) {
    if (!from || !to) throw Error("that square is not on the board");
    return choose_match(game, {std::nullopt, PieceType::none, from.file(), from.rank(), to, promotion});
}

MoveChoice parse_move(const Game& game, std::string_view text) {
    text = trimmed(text);
    const Square lone = parse_square(text);
    const std::vector<MovePattern> readings = lone ? read_patterns(lone.name()) : read_algebraic(text);
    if (!readings.empty()) return choose_match(game, likeliest(game.position(), readings));

    const auto pair = read_pair(text);
    if (!pair) throw Error(excerpt(text) + " is not a move like e2 e4, Nf3 or O-O");
    for (const Coordinates& end : {pair->from, pair->to}) {
        if (!end.square()) throw Error(excerpt(end.text) + " is not on the board");
    }
    return choose_move(game, pair->from.square(), pair->to.square(), pair->promotion);
}

std::vector<Square> destinations(const Game& game, Square from) {
    const Position& position = game.position();
    if (!from) throw Error("that square is not on the board");
    if (const auto reason = why_not_movers(position, from)) throw Error(*reason);
    SquareSet found;
    for (const Move move : legal_moves(position)) {
        if (move.from() != from) continue;
        const bool is_two_steps = move.is_castling() && std::abs(move.king_destination() - from) == 2;
        found |= SquareSet{is_two_steps ? move.king_destination() : move.to()};
    }
    if (!found) throw Error(why_stuck(position, from));
    std::vector<Square> squares;
    for (const Square square : found) squares.push_back(square);
    return squares;
}

}  // namespace ivory::notation
