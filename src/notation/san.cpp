#include "notation/san.hpp"

#include "chess/rules.hpp"
#include "notation/letters.hpp"
#include "notation/move_pattern.hpp"

namespace ivory::notation {
namespace {

/// The file, rank or square that tells the piece from others of its type that could make the move.
std::string disambiguation(const Position& position, Move move) {
    MovePattern pattern;
    pattern.type = position[move.from()].type();
    pattern.to = move.to();
    SquareSet rivals;
    for (const Move other : matching_moves(position, pattern)) {
        if (other != move) rivals |= SquareSet{other.from()};
    }
    if (!rivals) return {};
    std::string name = move.from().name();
    if (!(rivals & SquareSet::of_file(move.from().file()))) return name.substr(0, 1);
    if (!(rivals & SquareSet::of_rank(move.from().rank()))) return name.substr(1);
    return name;
}

std::string unmarked_san(const Position& position, Move move) {
    if (move.is_castling()) return move.wing() == Wing::kingside ? "O-O" : "O-O-O";
    const PieceType type = position[move.from()].type();
    std::string text;
    if (type != PieceType::pawn) {
        text = letter_of(type) + disambiguation(position, move);
    } else if (position.is_capture(move)) {
        text = move.from().name().front();
    }
    if (position.is_capture(move)) text += 'x';
    text += move.to().name();
    if (move.is_promotion()) text += {'=', letter_of(move.promotion())};
    return text;
}

}  // namespace

std::string to_san(const Position& position, Move move) {
    if (!move) return "--";
    std::string text = unmarked_san(position, move);
    const Position next = position.after(move);
    if (in_check(next)) text += legal_moves(next).empty() ? '#' : '+';
    return text;
}

std::string move_label(const Position& position) {
    return std::to_string(position.move_number()) + (position.side_to_move() == Colour::white ? "." : "...");
}

std::string to_san_line(const Position& start, std::span<const Move> moves) {
    std::string text;
    Position position = start;
    for (const Move move : moves) {
        const bool needs_label = text.empty() || position.side_to_move() == Colour::white;
        if (!text.empty()) text += ' ';
        if (needs_label) text += move_label(position) + ' ';
        text += to_san(position, move);
        position = position.after(move);
    }
    return text;
}

Move find_san(const Position& position, std::string_view text) {
    const std::vector<MovePattern> readings = read_patterns(text);
    if (readings.empty()) return {};
    const MovePattern& pattern = likeliest(position, readings);
    const std::vector<Move> moves = matching_moves(position, pattern);
    return moves.size() == 1 && moves.front().promotion() == pattern.promotion ? moves.front() : Move{};
}

}  // namespace ivory::notation
