#include "chess/position.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "chess/classic_attacks.hpp"
#include "chess/make_move.hpp"
#include "platform/error.hpp"

namespace ivory {
namespace {

void validate_side(const Board& board, Colour colour) {
    int men = 0;
    int kings = 0;
    for (const Square square : all_squares) {
        const Piece piece = board[square];
        if (!piece.belongs_to(colour)) continue;
        ++men;
        if (piece.type() == PieceType::king) ++kings;
        if (piece.type() == PieceType::pawn && (square.rank() == 0 || square.rank() == 7)) {
            throw Error(
                fmt::format("the pawn on {} cannot stand on rank {}", square.name(), square.rank() + 1));
        }
    }
    if (kings == 0) throw Error(fmt::format("{} has no king", name_of(colour)));
    if (kings > 1) throw Error(fmt::format("{} has {} kings, and must have one", name_of(colour), kings));
    if (men > Position::max_men_per_side) {
        throw Error(fmt::format("{} has {} men, and may have at most {}", name_of(colour), men,
                                Position::max_men_per_side));
    }
}

}  // namespace

Position::Position() {
    static const Position start{Setup::classical()};
    *this = start;
}

Position::Position(const Setup& setup) : board_(setup.board) {
    for (const Colour colour : both_colours) validate_side(board_, colour);
    scan_board();
    const Colour mover = setup.side_to_move;
    if (classic::is_attacked(board_, king(~mover), mover)) {
        throw Error(fmt::format("{} is to move and could capture the king on {}", name_of(mover),
                                king(~mover).name()));
    }
    state_.side_to_move = mover;
    if (mover == Colour::black) state_.key ^= zobrist::black_to_move;
    state_.halfmove_clock = std::clamp(setup.halfmove_clock, 0, max_counter);
    state_.ply = 2 * (std::clamp(setup.move_number, 1, max_counter) - 1) + index(mover);
    set_valid_castling(setup.castling);
    set_valid_en_passant(setup.en_passant);
}

void Position::scan_board() {
    for (const Square square : all_squares) {
        const Placement man{board_[square], square};
        if (!man.piece) continue;
        toggle_keys(man);
        increment_count(man);
        if (man.piece.type() == PieceType::king) state_.kings[index(man.piece.colour())] = square;
    }
}

bool Position::is_consistent() const {
    Position fresh = *this;
    fresh.state_ = {};
    fresh.scan_board();
    fresh.state_.side_to_move = side_to_move();
    if (side_to_move() == Colour::black) fresh.state_.key ^= zobrist::black_to_move;
    fresh.state_.halfmove_clock = state_.halfmove_clock;
    fresh.state_.ply = state_.ply;
    fresh.set_valid_castling(castling());
    fresh.set_valid_en_passant(en_passant());
    return fresh == *this;
}

void Position::set_valid_castling(const CastlingRights& claimed) {
    for (const Colour colour : both_colours) {
        const int home = relative_rank(colour, 0);
        for (const Wing wing : both_wings) {
            const Square rook = claimed.rook(colour, wing);
            if (!rook || board_[rook] != Piece{colour, PieceType::rook}) continue;
            if (rook.rank() != home || king(colour).rank() != home) continue;
            if (Move::castling(king(colour), rook).wing() != wing) continue;
            state_.castling.set(colour, wing, rook);
            state_.key ^= zobrist::of_castling_rook(rook);
        }
    }
}

void Position::set_valid_en_passant(Square claimed) {
    const Colour mover = side_to_move();
    if (!claimed || claimed.rank() != relative_rank(mover, 5)) return;
    if (board_[claimed] || board_[claimed + forward(mover)]) return;
    if (board_[claimed - forward(mover)] == Piece{~mover, PieceType::pawn}) set_en_passant_if_legal(claimed);
}

/// Keeps the square only if the capture is legal, so that equal positions have equal keys.
void Position::set_en_passant_if_legal(Square target) {
    const Colour mover = side_to_move();
    for (const Step side : {east, west}) {
        const Square from = target - forward(mover) + side;
        if (board_[from] == Piece{mover, PieceType::pawn} &&
            classic::leaves_king_safe(*this, Move::en_passant(from, target))) {
            state_.en_passant = target;
            state_.key ^= zobrist::of_en_passant(target);
            return;
        }
    }
}

Setup Position::setup() const {
    return {board_, side_to_move(), castling(), en_passant(), halfmove_clock(), move_number()};
}

Position Position::after(Move move) const {
    Position child = *this;
    if (move) {
        child.make_move<PlainBoardEditor>(*this, move);
    } else {
        child.make_null_move(*this);
    }
    assert(child.is_consistent());
    return child;
}

bool Position::has_insufficient_material() const {
    const auto total = [this](PieceType type) {
        return count(Piece{Colour::white, type}) + count(Piece{Colour::black, type});
    };
    const int others = men() - 2;
    if (others == 1 && total(PieceType::knight) == 1) return true;
    if (others != total(PieceType::bishop)) return false;
    // Bishops that all travel on one colour can never cover a king's flight squares.
    const auto on_dark = std::ranges::count_if(all_squares, [this](Square square) {
        return board_[square].type() == PieceType::bishop && square.is_dark();
    });
    return on_dark == 0 || on_dark == others;
}

bool Position::needs_chess960() const {
    for (const Colour colour : both_colours) {
        for (const Wing wing : both_wings) {
            const Square rook = castling().rook(colour, wing);
            if (rook && (king(colour).file() != 4 || rook.file() != 7 * index(wing))) return true;
        }
    }
    return false;
}

}  // namespace ivory
