#include "notation/move_pattern.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <string>

#include "chess/classic_attacks.hpp"
#include "chess/differences.hpp"
#include "chess/rules.hpp"
#include "notation/letters.hpp"
#include "notation/typography.hpp"
#include "notation/words.hpp"

namespace ivory::notation {
namespace {

bool is_rank_digit(char letter) { return letter >= '1' && letter <= '8'; }

bool drop_last_of(std::string_view& text, std::string_view letters) {
    if (text.empty() || letters.find(text.back()) == std::string_view::npos) return false;
    text.remove_suffix(1);
    return true;
}

std::string_view without_marks(std::string_view text) {
    while (drop_last_of(text, "+#!? ")) {
    }
    for (const std::string_view suffix : {"e.p.", "ep"}) {
        if (text.ends_with(suffix)) text.remove_suffix(suffix.size());
    }
    while (drop_last_of(text, "+# ")) {
    }
    return text;
}

/// Spells out what typesetting brings: figurines, dashes, daggers and the multiplication sign.
std::string in_ascii(std::string_view text) {
    constexpr std::string_view figurines = "♔♕♖♗♘♙♚♛♜♝♞♟";
    std::string plain;
    while (!text.empty()) {
        const auto [letter, length] = plain_character(text);
        const std::size_t figurine = length == 3 ? figurines.find(text.substr(0, 3)) : std::string_view::npos;
        if (letter != PlainCharacter::invisible || length == 1)
            plain += figurine == std::string_view::npos ? letter : "KQRBNP"[figurine / 3 % 6];
        text.remove_prefix(length);
    }
    return plain;
}

std::optional<Wing> read_castling_wing(std::string_view text) {
    if (!text.starts_with('O') && !text.starts_with('o') && !text.starts_with('0')) return std::nullopt;
    const std::string lowered = lower_case(text);
    if (lowered == "o-o" || lowered == "0-0" || lowered == "oo") return Wing::kingside;
    if (lowered == "o-o-o" || lowered == "0-0-0" || lowered == "ooo") return Wing::queenside;
    return std::nullopt;
}

/// Takes `Q`, `=Q`, `/Q` or `(Q)` off the end.
PieceType take_promotion(std::string_view& text) {
    drop_last_of(text, ")");
    const PieceType type = text.empty() ? PieceType::none : piece_from_letter(text.back()).type();
    if (type == PieceType::none) return type;
    text.remove_suffix(1);
    drop_last_of(text, "(");
    drop_last_of(text, "=/");
    return type;
}

/// Adds a file, a rank or both to the pattern. False if `origin` is anything else.
bool read_origin(std::string_view origin, MovePattern& pattern) {
    if (!origin.empty() && is_rank_digit(origin.back())) {
        pattern.rank = origin.back() - '1';
        origin.remove_suffix(1);
    }
    if (origin.empty()) return true;
    const Square on_file = square_from_name(std::string{origin} + '1');
    pattern.file = on_file.file();
    return static_cast<bool>(on_file);
}

std::optional<MovePattern> with_piece_letter(std::string_view origin, MovePattern pattern) {
    if (origin.empty()) return std::nullopt;
    pattern.type = piece_from_letter(origin.front()).type();
    if (pattern.type == PieceType::none || !read_origin(origin.substr(1), pattern)) return std::nullopt;
    return pattern;
}

std::optional<MovePattern> without_piece_letter(std::string_view origin, MovePattern pattern) {
    if (!read_origin(origin, pattern) || (pattern.rank && !pattern.file)) return std::nullopt;
    // No pawn's move names its file twice, so `Bb5` is never b5.
    if (!pattern.rank && pattern.file == pattern.to.file()) return std::nullopt;
    if (!pattern.rank) pattern.type = PieceType::pawn;
    if (!pattern.file) pattern.file = pattern.to.file();
    return pattern;
}

Move castling_move(const Position& position, Wing wing) {
    const Colour mover = position.side_to_move();
    const Square rook = position.castling().rook(mover, wing);
    return rook ? Move::castling(position.king(mover), rook) : Move{};
}

/// A rank at a time and without branches, since this is much of the time that PGN takes to read.
SquareSet squares_of(const Board& board, Piece piece) {
    static_assert(std::endian::native == std::endian::little);
    constexpr std::uint64_t each_byte = 0x0101010101010101;
    constexpr std::uint64_t gather_low_bits = 0x0102040810204080;
    std::uint64_t bits = 0;
    for (int rank = 0; rank < 8; ++rank) {
        std::uint64_t cells = 0;
        std::memcpy(&cells, board.data() + Square::at(0, rank).code(), sizeof cells);
        // A piece's code is below 16, so only a byte that matches does not carry into bit 4.
        const std::uint64_t matches = ~((cells ^ each_byte * piece.code()) + each_byte * 15) >> 4 & each_byte;
        bits |= matches * gather_low_bits >> 56 << 8 * rank;
    }
    return SquareSet{bits};
}

/// As is_legal(), but several times faster, for a move that its man could make on an empty board.
bool is_unhindered(const Position& position, Move move) {
    if (position[move.to()].belongs_to(position.side_to_move())) return false;
    const bool is_pawns = position[move.from()].type() == PieceType::pawn;
    if (is_pawns && position.is_capture(move) == (move.from().file() == move.to().file())) return false;
    const Step step = relation(move.from(), move.to()).step;
    for (Square square = move.from() + step; square != move.to(); square += step) {
        if (position[square]) return false;
    }
    return classic::leaves_king_safe(position, move);
}

}  // namespace

std::vector<MovePattern> read_patterns(std::string_view text) {
    constexpr std::size_t longest_move = 32;
    if (text.size() > longest_move) return {};
    const std::string plain = in_ascii(text);
    std::string_view rest = without_marks(plain);

    MovePattern pattern;
    pattern.castling = read_castling_wing(rest);
    if (pattern.castling) return {pattern};
    pattern.promotion = take_promotion(rest);
    if (rest.size() < 2) return {};
    const std::string_view destination = rest.substr(rest.size() - 2);
    pattern.to = square_from_name(destination);
    rest.remove_suffix(2);
    const bool has_dash = drop_last_of(rest, "-");
    const bool has_joint = has_dash || drop_last_of(rest, "xX:");
    if (!pattern.to || (has_joint && rest.empty())) return {};

    std::vector<MovePattern> readings;
    if (const auto reading = without_piece_letter(rest, pattern)) readings.push_back(*reading);
    if (const auto reading = with_piece_letter(rest, pattern)) readings.push_back(*reading);
    // `B2c4` is a bishop's move in SAN, but `B2C4` and `B2-c4` are two squares.
    const bool is_two_squares = square_from_name(rest) && (has_dash || destination.front() < 'a');
    if (rest.starts_with('B') && !is_two_squares) std::ranges::reverse(readings);
    return readings;
}

const MovePattern& likeliest(const Position& position, const std::vector<MovePattern>& readings) {
    if (readings.size() == 1) return readings.front();
    for (const MovePattern& reading : readings) {
        for (const Square from : named_men(position, reading)) {
            if (reading.from() || moves_that_way(position, from, reading.to)) return reading;
        }
    }
    return readings.front();
}

SquareSet named_men(const Position& position, const MovePattern& pattern) {
    SquareSet places = ~SquareSet{};
    if (pattern.file) places = places & SquareSet::of_file(*pattern.file);
    if (pattern.rank) places = places & SquareSet::of_rank(*pattern.rank);
    SquareSet men;
    for (const PieceType type : all_piece_types) {
        if (pattern.type == PieceType::none || pattern.type == type)
            men |= squares_of(position.board(), {position.side_to_move(), type});
    }
    return men & places;
}

bool moves_that_way(const Position& position, Square from, Square to) {
    const Piece piece = position[from];
    if (relation(from, to).allows(piece)) return true;
    if (piece.type() != PieceType::pawn) return false;
    const Step ahead = forward(piece.colour());
    return to == from + ahead || (to == from + 2 * ahead && relative_rank(piece.colour(), from.rank()) == 1);
}

std::optional<Wing> castling_attempt(const Position& position, Square from, Square to) {
    const Colour mover = position.side_to_move();
    const int home = relative_rank(mover, 0);
    if (from != position.king(mover) || from.rank() != home || to.rank() != home) return std::nullopt;
    const Move castling = Move::castling(from, to);
    if (to == position.castling().rook(mover, castling.wing())) return castling.wing();
    const bool aims_there =
        to == castling.king_destination() || position[to] == Piece{mover, PieceType::rook};
    if (!aims_there || std::abs(to - from) < 2) return std::nullopt;
    return castling.wing();
}

Move move_between(const Position& position, Square from, Square to, PieceType promotion) {
    if (const auto wing = castling_attempt(position, from, to)) {
        const Move castling = castling_move(position, *wing);
        return to == castling.to() || to == castling.king_destination() ? castling : Move{};
    }
    if (position[from].type() != PieceType::pawn) return {from, to};
    if (to == position.en_passant()) return Move::en_passant(from, to);
    if (relative_rank(position.side_to_move(), to.rank()) != 7) return {from, to};
    if (promotion == PieceType::pawn || promotion == PieceType::king) return {};
    return Move::promoting(from, to, promotion == PieceType::none ? PieceType::queen : promotion);
}

std::vector<Move> matching_moves(const Position& position, const MovePattern& pattern) {
    std::vector<Move> moves;
    const auto consider = [&](Move move) {
        if (pattern.promotion != PieceType::none && !move.is_promotion()) return;
        if (move &&
            (pattern.castling || pattern.from() ? is_legal(position, move) : is_unhindered(position, move)))
            moves.push_back(move);
    };
    if (pattern.castling) {
        consider(castling_move(position, *pattern.castling));
        return moves;
    }
    for (const Square from : named_men(position, pattern)) {
        if (!pattern.from() && !moves_that_way(position, from, pattern.to)) continue;
        const Move move = move_between(position, from, pattern.to, pattern.promotion);
        if (pattern.from() || !move.is_castling()) consider(move);
    }
    return moves;
}

}  // namespace ivory::notation
