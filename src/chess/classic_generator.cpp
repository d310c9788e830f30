#include "chess/classic_generator.hpp"

namespace ivory::classic {

Generator::Generator(const Position& position)
    : position_(position), mover_(position.side_to_move()), in_check_(in_check(position)) {
    for (const Square square : all_squares) {
        if (!position[square]) continue;
        PieceList& list = lists_[index(position[square].colour())];
        list.squares[list.size++] = square;
    }
}

void Generator::generate(MoveKind kind, MoveList& moves) const {
    for (const Square from : men(mover_)) add_moves_from(from, kind, moves);
}

bool Generator::is_legal(Move move) const {
    if (!position_[move.from()].belongs_to(mover_)) return false;
    MoveList moves;
    add_moves_from(move.from(), MoveKind::any, moves);
    return moves.contains(move);
}

void Generator::add_moves_from(Square from, MoveKind kind, MoveList& moves) const {
    Move* const first = moves.end();
    if (position_[from].type() == PieceType::pawn) {
        add_pawn_moves(from, kind, moves);
    } else {
        add_piece_moves(from, kind, moves);
    }
    if (may_expose_king(from)) {
        const auto is_unsafe = [this](Move move) { return !leaves_king_safe(position_, move); };
        moves.extend_to(std::remove_if(first, moves.end(), is_unsafe));
    }
}

/// Whether moves from this square need a legality test. Most cannot expose the king, and skip it.
bool Generator::may_expose_king(Square from) const {
    const Square king = position_.king(mover_);
    if (in_check_ || from == king || position_.en_passant()) return true;
    const Relation line = relation(king, from);
    if (!line.allows(Piece{mover_, PieceType::queen})) return false;
    const Square behind = first_blocker(position_.board(), from, line.step);
    return behind && position_[behind].colour() != mover_ && relation(behind, king).allows(position_[behind]);
}

void Generator::add_piece_moves(Square from, MoveKind kind, MoveList& moves) const {
    const PieceType type = position_[from].type();
    const bool slides = type != PieceType::knight && type != PieceType::king;
    std::span<const Step> steps = type == PieceType::knight ? knight_steps : king_steps;
    if (type == PieceType::rook) steps = steps.first(4);
    if (type == PieceType::bishop) steps = steps.last(4);

    for (const Step step : steps) {
        for (Square to = from + step; to; to += step) {
            if (const Piece victim = position_[to]) {
                if (victim.colour() != mover_ && kind != MoveKind::quiet) moves.push_back({from, to});
                break;
            }
            if (kind != MoveKind::noisy) moves.push_back({from, to});
            if (!slides) break;
        }
    }
    if (type != PieceType::king || kind == MoveKind::noisy || in_check_) return;
    for (const Wing wing : both_wings) {
        const Square rook = position_.castling().rook(mover_, wing);
        if (rook && may_castle(Move::castling(from, rook))) moves.push_back(Move::castling(from, rook));
    }
}

/// Whether both paths are clear, and no square that the king crosses is attacked.
bool Generator::may_castle(Move move) const {
    const auto path_is_clear = [&](Square from, Square to, bool must_be_safe) {
        const Step step = to - from > 0 ? east : west;
        for (Square square = from; square != to;) {
            square += step;
            if (position_[square] && square != move.from() && square != move.to()) return false;
            if (must_be_safe && is_attacked(position_.board(), square, ~mover_)) return false;
        }
        return true;
    };
    return path_is_clear(move.to(), move.rook_destination(), false) &&
           path_is_clear(move.from(), move.king_destination(), true);
}

void Generator::add_pawn_moves(Square from, MoveKind kind, MoveList& moves) const {
    const int rank = relative_rank(mover_, from.rank());
    const bool promotes = rank == 6;
    const auto add = [&](Square to) {
        if (!promotes) return moves.push_back({from, to});
        for (const PieceType type : promotion_types) moves.push_back(Move::promoting(from, to, type));
    };

    const Square ahead = from + forward(mover_);
    if (!position_[ahead] && kind != (promotes ? MoveKind::quiet : MoveKind::noisy)) {
        add(ahead);
        if (rank == 1 && !position_[ahead + forward(mover_)]) add(ahead + forward(mover_));
    }
    if (kind == MoveKind::quiet) return;
    for (const Square to : {ahead + east, ahead + west}) {
        if (!to) continue;
        if (position_[to].belongs_to(~mover_)) add(to);
        if (to == position_.en_passant()) moves.push_back(Move::en_passant(from, to));
    }
}

SquareSet Generator::threatened() const {
    Board board = position_.board();
    board[position_.king(mover_)] = Piece{};
    SquareSet squares;
    for (const Square from : men(~mover_)) squares |= attacks_from(board, from);
    return squares;
}

SquaresByType Generator::threatened_by_cheaper() const {
    std::array<SquareSet, piece_type_count> by_type{};
    for (const Square from : men(~mover_)) {
        const PieceType type = position_[from].type();
        if (type < PieceType::queen) by_type[index(type)] |= attacks_from(position_.board(), from);
    }
    return cheaper_threats(by_type[index(PieceType::pawn)],
                           by_type[index(PieceType::knight)] | by_type[index(PieceType::bishop)],
                           by_type[index(PieceType::rook)]);
}

SquaresByType Generator::checking_squares() const {
    // Attacks are mutual, so put each kind of man in the enemy king's place.
    const Square king = position_.king(~mover_);
    Board board = position_.board();
    const auto as = [&](PieceType type) {
        board[king] = Piece{~mover_, type};
        return attacks_from(board, king);
    };
    return checks_from(as(PieceType::pawn), as(PieceType::knight), as(PieceType::bishop),
                       as(PieceType::rook));
}

}  // namespace ivory::classic
