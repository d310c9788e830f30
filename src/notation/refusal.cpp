#include "notation/refusal.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <utility>
#include <vector>

#include "chess/differences.hpp"
#include "chess/rules.hpp"

namespace ivory::notation {
namespace {

std::string the_man(const Board& board, Square square) {
    return fmt::format("the {} on {}", name_of(board[square].type()), square.name());
}

std::string in_the_way(const Position& position, Square square) {
    return the_man(position.board(), square) + " is in the way";
}

std::string not_that_way(PieceType type) { return fmt::format("a {} does not move that way", name_of(type)); }

/// The first man that stops a move along its line: on the way, or at the end if it cannot be captured.
Square obstacle(const Position& position, Square from, Square to) {
    const Step step = relation(from, to).step;
    for (Square square = from + step; square != to; square += step) {
        if (position[square]) return square;
    }
    const bool is_pawn_push = position[from].type() == PieceType::pawn && from.file() == to.file();
    return position[to] && (is_pawn_push || position[to].belongs_to(position.side_to_move())) ? to : Square{};
}

std::string still_in_check(const Position& position, SquareSet checkers) {
    if (checkers.size() > 1) return "the king is in double check, so only the king can move";
    return "the king would still be in check from " + the_man(position.board(), *checkers);
}

SquareSet checkers_of_mover(const Position& position) {
    const Colour mover = position.side_to_move();
    return attackers(position.board(), position.king(mover), ~mover);
}

/// Explains a pseudo-legal move that leaves the king in check.
std::string why_unsafe(const Position& position, Move move) {
    const Colour mover = position.side_to_move();
    const Position next = position.after(move);
    const SquareSet threats = attackers(next.board(), next.king(mover), ~mover);
    if (!threats) return "that move is not allowed in this position";
    if (move.from() == position.king(mover)) {
        if (threats.contains(next.king(~mover))) return "the two kings cannot stand next to each other";
        return fmt::format("the king would be in check on {} from {}", next.king(mover).name(),
                           the_man(next.board(), *threats));
    }
    const SquareSet checkers = checkers_of_mover(position);
    const SquareSet uncovered = threats - checkers;
    if (!uncovered) return still_in_check(position, checkers);
    const std::string pinner = the_man(next.board(), *uncovered);
    if (move.is_en_passant()) return "capturing en passant would expose the king to " + pinner;
    return fmt::format("the {} is pinned by {}", name_of(position[move.from()].type()), pinner);
}

std::string why_right_is_gone(const Game& game, Wing wing) {
    const Colour mover = game.position().side_to_move();
    for (std::size_t ply = game.moves().size(); ply-- > 0;) {
        const Position& before = game.positions()[ply];
        const Square rook = before.castling().rook(mover, wing);
        if (!rook) continue;
        const Move move = game.moves()[ply];
        if (move.is_castling()) return fmt::format("{} has already castled", name_of(mover));
        if (move.from() == before.king(mover)) return "the king has moved";
        return move.from() == rook ? "that rook has moved" : "that rook has been captured";
    }
    const Position& start = game.start();
    const Square king = start.king(mover);
    if (king.rank() != relative_rank(mover, 0)) return "the king has moved";
    const Step outward = wing == Wing::kingside ? east : west;
    for (Square square = king + outward; square; square += outward) {
        if (start[square] != Piece{mover, PieceType::rook}) continue;
        const Wing other = wing == Wing::kingside ? Wing::queenside : Wing::kingside;
        return start.castling().rook(mover, other) ? "that rook has moved"
                                                   : "the king or that rook has moved";
    }
    return "there is no rook to castle with on that side";
}

/// The squares after `from` on its rank, up to and including `to`.
std::vector<Square> path_along_rank(Square from, Square to) {
    std::vector<Square> path;
    while (from != to) path.push_back(from += to - from > 0 ? east : west);
    return path;
}

std::string why_not_castling(const Game& game, Wing wing) {
    const Position& position = game.position();
    const Colour mover = position.side_to_move();
    const Square king = position.king(mover);
    const Square rook = position.castling().rook(mover, wing);
    if (!rook) return why_right_is_gone(game, wing);

    const Move move = Move::castling(king, rook);
    const std::vector<Square> kings_path = path_along_rank(king, move.king_destination());
    for (const auto& path : {kings_path, path_along_rank(rook, move.rook_destination())}) {
        for (const Square square : path) {
            if (position[square] && square != king && square != rook) return in_the_way(position, square);
        }
    }
    if (in_check(position)) return "the king cannot castle out of check";
    for (const Square square : kings_path) {
        const SquareSet threats = attackers(position.board(), square, ~mover);
        if (!threats || square == move.king_destination()) continue;
        return fmt::format("the king would cross {} which is attacked by {}", square.name(),
                           the_man(position.board(), *threats));
    }
    return why_unsafe(position, move);
}

/// Explains a pawn's diagonal step onto an empty square.
std::string why_nothing_to_capture(const Game& game, Square from, Square to) {
    const Position& position = game.position();
    const Colour mover = position.side_to_move();
    const Move move = Move::en_passant(from, to);
    if (relative_rank(mover, to.rank()) != 5 ||
        position[move.en_passant_victim()] != Piece{~mover, PieceType::pawn}) {
        return fmt::format("a pawn moves diagonally only to capture, and {} is empty", to.name());
    }
    for (std::size_t ply = game.moves().size(); ply-- > 0;) {
        const Move arrival = game.moves()[ply];
        if (!arrival || arrival.to() != move.en_passant_victim()) continue;
        if (std::abs(arrival.to() - arrival.from()) != 2 * north) {
            return "en passant captures only a pawn that has just moved two squares";
        }
        if (ply + 1 == game.moves().size()) return why_unsafe(position, move);
        break;
    }
    return "the en passant chance has passed";
}

std::string why_not_between(const Game& game, Square from, Square to) {
    const Position& position = game.position();
    if (auto reason = why_not_movers(position, from)) return *reason;
    if (from == to) return the_man(position.board(), from) + " is already there";

    const PieceType type = position[from].type();
    const bool is_pawn = type == PieceType::pawn;
    if (is_pawn && to - from == 2 * forward(position.side_to_move()) && !moves_that_way(position, from, to)) {
        return "a pawn moves two squares only from its starting rank";
    }
    if (!moves_that_way(position, from, to)) return not_that_way(type);
    if (const Square blocker = obstacle(position, from, to)) return in_the_way(position, blocker);
    if (is_pawn && from.file() != to.file() && !position[to]) return why_nothing_to_capture(game, from, to);
    return why_unsafe(position, move_between(position, from, to, PieceType::none));
}

std::string no_such_man(Colour mover, const MovePattern& pattern) {
    std::string text = fmt::format("{} has no {}", name_of(mover), name_of(pattern.type));
    if (pattern.from()) return text + " on " + pattern.from().name();
    if (pattern.file) return fmt::format("{} on the {:c}-file", text, static_cast<char>('a' + *pattern.file));
    return pattern.rank ? fmt::format("{} on rank {}", text, *pattern.rank + 1) : text;
}

/// Of the men that a move may mean, the one that comes closest to making it; no square if none is in line.
Square closest_man(const Position& position, SquareSet men, Square to) {
    Square closest;
    for (const Square from : men) {
        if (!moves_that_way(position, from, to)) continue;
        const Square blocker = obstacle(position, from, to);
        if (!blocker || blocker == to) return from;
        closest = from;
    }
    return closest;
}

std::optional<std::string> why_not_promotion(const Position& position, MovePattern pattern) {
    const PieceType wanted = std::exchange(pattern.promotion, PieceType::none);
    const std::vector<Move> moves = matching_moves(position, pattern);
    if (moves.empty()) return std::nullopt;
    if (!moves.front().is_promotion()) return "only a pawn that reaches the last rank is promoted";
    return fmt::format("a pawn becomes a queen, rook, bishop or knight, not a {}", name_of(wanted));
}

}  // namespace

std::optional<std::string> why_not_movers(const Position& position, Square from) {
    const Colour mover = position.side_to_move();
    if (position[from].belongs_to(mover)) return std::nullopt;
    if (!position[from]) return fmt::format("nothing stands on {}: the square is empty", from.name());
    return fmt::format("{} is to move, and the piece is the opponent's", name_of(mover));
}

std::string why_stuck(const Position& position, Square from) {
    const Colour mover = position.side_to_move();
    std::string stuck = the_man(position.board(), from) + " has no legal move";
    if (from == position.king(mover)) return stuck;
    if (in_check(position)) return stuck + " while the king is in check";
    Board lifted = position.board();
    lifted[from] = Piece{};
    const SquareSet pinners = attackers(lifted, position.king(mover), ~mover);
    if (!pinners) return stuck;
    return fmt::format("the {} is pinned by {}", name_of(position[from].type()), the_man(lifted, *pinners));
}

std::string why_illegal(const Game& game, const MovePattern& pattern) {
    const Position& position = game.position();
    if (pattern.castling) return why_not_castling(game, *pattern.castling);
    if (auto reason = why_not_promotion(position, pattern)) return *reason;

    const SquareSet men = named_men(position, pattern);
    if (!men && pattern.type != PieceType::none) return no_such_man(position.side_to_move(), pattern);
    if (const Square from = pattern.from()) {
        const auto wing = castling_attempt(position, from, pattern.to);
        return wing ? why_not_castling(game, *wing) : why_not_between(game, from, pattern.to);
    }
    if (const Square from = closest_man(position, men, pattern.to))
        return why_not_between(game, from, pattern.to);
    if (men.size() == 1) return why_not_between(game, *men, pattern.to);
    return fmt::format("no {} can reach {}: {}", name_of(pattern.type), pattern.to.name(),
                       not_that_way(pattern.type));
}

}  // namespace ivory::notation
