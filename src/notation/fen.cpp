#include "notation/fen.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "notation/letters.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"

namespace ivory::notation {
namespace {

void read_rank(std::string_view text, int rank, Board& board) {
    std::size_t file = 0;
    for (const char letter : text) {
        if (letter >= '1' && letter <= '8') {
            file += static_cast<std::size_t>(letter - '0');
            continue;
        }
        const Piece piece = piece_from_letter(letter);
        if (!piece) throw Error(fmt::format("{} in the FEN is not a piece", excerpt({&letter, 1})));
        if (file < 8) board[Square::at(static_cast<int>(file), rank)] = piece;
        ++file;
    }
    if (file != 8) throw Error(fmt::format("rank {} of the FEN has {} squares, not 8", rank + 1, file));
}

Board read_board(std::string_view text) {
    if (text.ends_with('/')) text.remove_suffix(1);
    const auto ranks = std::ranges::count(text, '/') + 1;
    if (ranks != 8) throw Error(fmt::format("the FEN's board needs 8 ranks, and has {}", ranks));
    Board board;
    for (int rank = 7; rank >= 0; --rank) {
        const std::size_t slash = text.find('/');
        read_rank(text.substr(0, slash), rank, board);
        text.remove_prefix(slash + 1);
    }
    return board;
}

Colour read_side(std::string_view text) {
    if (equal_ignoring_case(text, "w")) return Colour::white;
    if (equal_ignoring_case(text, "b")) return Colour::black;
    throw Error(fmt::format("the FEN's side to move is {}, not w or b", excerpt(text)));
}

/// The piece nearest to one end of its home rank, or no square.
Square outermost(const Board& board, Piece piece, Wing wing) {
    const Step inward = wing == Wing::kingside ? west : east;
    Square square = Square::at(7 * index(wing), relative_rank(piece.colour(), 0));
    while (square && board[square] != piece) square += inward;
    return square ? square : Square{};
}

CastlingRights read_castling(std::string_view text, const Board& board) {
    CastlingRights rights;
    for (const char letter : text) {
        if (letter == '-') continue;
        const Colour colour = letter >= 'a' ? Colour::black : Colour::white;
        const int file = letter - (colour == Colour::black ? 'a' : 'A');
        if (file == 'k' - 'a' || file == 'q' - 'a') {
            const Wing wing = file == 'k' - 'a' ? Wing::kingside : Wing::queenside;
            rights.set(colour, wing, outermost(board, {colour, PieceType::rook}, wing));
        } else if (file < 0 || file > 7) {
            throw Error(
                fmt::format("the FEN's castling rights {} are not like KQkq, HAha or -", excerpt(text)));
        } else if (const Square king = outermost(board, {colour, PieceType::king}, Wing::kingside)) {
            rights.set(colour, file > king.file() ? Wing::kingside : Wing::queenside, king.with_file(file));
        }
    }
    return rights;
}

Square read_en_passant(std::string_view text) {
    const Square square = square_from_name(text);
    if (square || text == "-") return square;
    throw Error(fmt::format("the FEN's en passant field {} is not a square or -", excerpt(text)));
}

int read_counter(std::string_view text, std::string_view name) {
    if (text == "-") return 0;
    const auto number = parse_integer(text);
    if (number && *number >= 0 && *number <= Position::max_counter) return static_cast<int>(*number);
    throw Error(fmt::format("the FEN's {} {} is not a number from 0 to {}", name, excerpt(text),
                            Position::max_counter));
}

std::string board_field(const Board& board) {
    std::string text;
    for (int rank = 7; rank >= 0; --rank) {
        for (int file = 0; file < 8; ++file) {
            if (const Piece piece = board[Square::at(file, rank)]) {
                text += letter_of(piece);
            } else if (file > 0 && !board[Square::at(file - 1, rank)]) {
                ++text.back();
            } else {
                text += '1';
            }
        }
        if (rank > 0) text += '/';
    }
    return text;
}

std::string castling_field(const Position& position) {
    std::string text;
    for (const Colour colour : both_colours) {
        for (const Wing wing : {Wing::kingside, Wing::queenside}) {
            const Square rook = position.castling().rook(colour, wing);
            if (!rook) continue;
            if (rook == outermost(position.board(), position[rook], wing)) {
                text += letter_of(Piece{colour, wing == Wing::kingside ? PieceType::king : PieceType::queen});
            } else {
                text += static_cast<char>((colour == Colour::white ? 'A' : 'a') + rook.file());
            }
        }
    }
    return text.empty() ? "-" : text;
}

}  // namespace

Setup parse_setup(std::string_view fen) {
    const auto fields = split_words(trimmed(fen));
    if (fields.empty()) throw Error("the FEN is empty");
    Setup setup;
    setup.board = read_board(fields[0]);
    if (fields.size() == 1) throw Error("the FEN does not say who moves: add w or b");
    setup.side_to_move = read_side(fields[1]);
    if (fields.size() > 2) setup.castling = read_castling(fields[2], setup.board);
    if (fields.size() > 3) setup.en_passant = read_en_passant(fields[3]);
    if (fields.size() > 4) setup.halfmove_clock = read_counter(fields[4], "halfmove clock");
    if (fields.size() > 5) setup.move_number = read_counter(fields[5], "move number");
    if (fields.size() > 6)
        throw Error(fmt::format("the FEN goes on after six fields: {}", excerpt(fields[6])));
    return setup;
}

std::string to_fen(const Position& position) {
    return fmt::format("{} {} {} {} {} {}", board_field(position.board()),
                       position.side_to_move() == Colour::white ? 'w' : 'b', castling_field(position),
                       position.en_passant() ? position.en_passant().name() : "-",
                       std::min(position.halfmove_clock(), Position::max_counter),
                       std::min(position.move_number(), Position::max_counter));
}

}  // namespace ivory::notation
