#include "review/positional.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>

#include "chess/classic_attacks.hpp"
#include "chess/rules.hpp"
#include "review/material.hpp"

namespace ivory::review {
namespace {

/// Later moves of a short search's line are too unsure to explain anything.
constexpr std::size_t horizon = 9;

SquareSet squares_of(const Position& position, Piece piece) {
    SquareSet squares;
    for (const Square square : all_squares)
        if (position[square] == piece) squares |= SquareSet{square};
    return squares;
}

SquareSet pawns_of(const Position& position, Colour side) {
    return squares_of(position, {side, PieceType::pawn});
}

SquareSet minor_pieces_of(const Position& position, Colour side) {
    return squares_of(position, {side, PieceType::knight}) | squares_of(position, {side, PieceType::bishop});
}

SquareSet pieces_of(const Position& position, Colour side) {
    return minor_pieces_of(position, side) | squares_of(position, {side, PieceType::rook}) |
           squares_of(position, {side, PieceType::queen});
}

SquareSet adjacent_files(int file) {
    return (file > 0 ? SquareSet::of_file(file - 1) : SquareSet{}) |
           (file < 7 ? SquareSet::of_file(file + 1) : SquareSet{});
}

/// The ranks from `first` to `last`, counted from 0 as `side` sees the board.
SquareSet ranks_of(Colour side, int first, int last) {
    SquareSet ranks;
    for (int rank = first; rank <= std::min(last, 7); ++rank)
        ranks |= SquareSet::of_rank(relative_rank(side, rank));
    return ranks;
}

bool can_attack_king(const Position& position, Colour side) {
    return position.count({side, PieceType::queen}) > 0 && pieces_of(position, side).size() >= 2;
}

// Each of these measures something that is bad for `side`.

/// The files around the king that have no pawn of its own close in front of it.
int holes_in_cover(const Position& position, Colour side) {
    if (!can_attack_king(position, ~side)) return 0;
    const Square king = position.king(side);
    const int rank = relative_rank(side, king.rank());
    const SquareSet cover = pawns_of(position, side) & ranks_of(side, rank, rank + 2);
    const int middle = std::clamp(king.file(), 1, 6);
    int holes = 0;
    for (int file = middle - 1; file <= middle + 1; ++file) holes += cover & SquareSet::of_file(file) ? 0 : 1;
    return holes;
}

/// The pieces that bear on the king, if they are enough for an attack.
int king_attackers(const Position& position, Colour side) {
    if (!can_attack_king(position, ~side)) return 0;
    const Square king = position.king(side);
    const SquareSet zone = classic::attacks_from(position.board(), king) | SquareSet{king};
    int count = 0;
    for (const Square piece : pieces_of(position, ~side))
        count += classic::attacks_from(position.board(), piece) & zone ? 1 : 0;
    return count >= (holes_in_cover(position, side) > 0 ? 2 : 3) ? count : 0;
}

int king_stuck_in_centre(const Position& position, Colour side) {
    const bool may_castle = std::ranges::any_of(
        both_wings, [&](Wing wing) { return static_cast<bool>(position.castling().rook(side, wing)); });
    const int file = position.king(side).file();
    return can_attack_king(position, ~side) && !may_castle && file >= 3 && file <= 5 ? 1 : 0;
}

SquareSet passed_pawns_of(const Position& position, Colour side) {
    SquareSet passed;
    for (const Square pawn : pawns_of(position, side)) {
        const SquareSet path = (adjacent_files(pawn.file()) | SquareSet::of_file(pawn.file())) &
                               ranks_of(side, relative_rank(side, pawn.rank()) + 1, 7);
        if (!(path & pawns_of(position, ~side))) passed |= SquareSet{pawn};
    }
    return passed;
}

int enemy_passed_pawns(const Position& position, Colour side) {
    return passed_pawns_of(position, ~side).size();
}

/// One for a passed pawn on its sixth rank, and two for one on its seventh.
int enemy_passed_pawn_advance(const Position& position, Colour side) {
    const SquareSet passed = passed_pawns_of(position, ~side);
    return passed & ranks_of(~side, 6, 6) ? 2 : passed & ranks_of(~side, 5, 5) ? 1 : 0;
}

/// Doubled and isolated pawns.
int weak_pawns(const Position& position, Colour side) {
    const SquareSet pawns = pawns_of(position, side);
    int count = 0;
    for (int file = 0; file < 8; ++file) {
        const int on_file = (pawns & SquareSet::of_file(file)).size();
        count += std::max(0, on_file - 1) + (pawns & adjacent_files(file) ? 0 : on_file);
    }
    return count;
}

int lacks_bishop_pair(const Position& position, Colour side) {
    return position.count({side, PieceType::bishop}) < 2 && position.count({~side, PieceType::bishop}) >= 2
               ? 1
               : 0;
}

int enemy_rooks_on_seventh(const Position& position, Colour side) {
    if (relative_rank(side, position.king(side).rank()) > 1) return 0;
    return (squares_of(position, {~side, PieceType::rook}) & ranks_of(side, 1, 1)).size();
}

/// Knights in the side's half that a pawn supports, and no pawn can drive away.
int enemy_outposts(const Position& position, Colour side) {
    int count = 0;
    for (const Square knight : squares_of(position, {~side, PieceType::knight}) & ranks_of(side, 2, 3)) {
        const SquareSet behind = ranks_of(side, 0, relative_rank(side, knight.rank()) - 1);
        if (attackers(position.board(), knight, ~side) & pawns_of(position, ~side) &&
            !(pawns_of(position, side) & adjacent_files(knight.file()) & behind))
            ++count;
    }
    return count;
}

int lag_in_development(const Position& position, Colour side) {
    const auto at_home = [&](Colour colour) {
        return (minor_pieces_of(position, colour) & ranks_of(colour, 0, 0)).size();
    };
    return position.move_number() <= 20 ? std::max(0, at_home(side) - at_home(~side)) : 0;
}

int lag_in_centre(const Position& position, Colour side) {
    const auto central_pawns = [&](Colour colour) {
        return (pawns_of(position, colour) & (SquareSet::of_file(3) | SquareSet::of_file(4)) &
                ranks_of(colour, 3, 5))
            .size();
    };
    return pieces_of(position, ~side).size() >= 4 ? std::max(0, central_pawns(~side) - central_pawns(side))
                                                  : 0;
}

/// How many more squares the enemy's pieces reach, apart from those that a pawn guards.
int lag_in_mobility(const Position& position, Colour side) {
    const auto mobility = [&](Colour colour) {
        SquareSet barred = pawns_of(position, colour) | pieces_of(position, colour);
        for (const Square pawn : pawns_of(position, ~colour))
            barred |= classic::attacks_from(position.board(), pawn);
        int squares = 0;
        for (const Square piece : pieces_of(position, colour))
            squares += (classic::attacks_from(position.board(), piece) - barred).size();
        return squares;
    };
    return std::max(0, mobility(~side) - mobility(side));
}

/// How far the enemy king has come in an ending, beyond the side's own.
int lag_in_king_activity(const Position& position, Colour side) {
    if (can_attack_king(position, side) || can_attack_king(position, ~side) ||
        pieces_of(position, side).size() + pieces_of(position, ~side).size() > 4)
        return 0;
    const auto advance = [&](Colour colour) { return relative_rank(colour, position.king(colour).rank()); };
    return std::max(0, advance(~side) - advance(side));
}

struct Weakness {
    int (*measure)(const Position&, Colour);
    int least_change;
    Concession concession;
};

constexpr std::array weaknesses{
    Weakness{enemy_passed_pawn_advance, 1, {"lets a passed pawn through", "gets a passed pawn through", 700}},
    Weakness{king_attackers, 1, {"allows an attack on the king", "starts an attack on the king", 600}},
    Weakness{holes_in_cover, 1, {"gives up the king's cover", "opens up the king", 400}},
    Weakness{king_stuck_in_centre,
             1,
             {"leaves the king stuck in the centre", "keeps the king in the centre", 300}},
    Weakness{lag_in_king_activity, 2, {"lets the enemy king in", "brings the king in", 300}},
    Weakness{enemy_passed_pawns, 1, {"concedes a passed pawn", "makes a passed pawn", 250}},
    Weakness{enemy_rooks_on_seventh,
             1,
             {"lets a rook onto the seventh rank", "gets a rook to the seventh rank", 250}},
    Weakness{enemy_outposts, 1, {"gives a knight an outpost", "gets a knight to an outpost", 175}},
    Weakness{weak_pawns, 2, {"leaves weak pawns", "breaks up the pawns", 175}},
    Weakness{lag_in_development, 1, {"falls behind in development", "gains a lead in development", 150}},
    Weakness{lag_in_centre, 1, {"gives up the centre", "takes the centre", 150}},
    Weakness{lag_in_mobility,
             7,
             {"leaves the opponent the more active pieces", "gets the more active pieces", 200}},
    Weakness{lacks_bishop_pair, 1, {"gives up the bishop pair", "gains the bishop pair", 100}},
};

/// The last ply within the horizon at which no exchange is under way.
std::size_t last_quiet_ply(const Game& line) {
    const std::size_t last = std::min(horizon, line.moves().size());
    for (std::size_t ply = last; ply > 1; --ply)
        if (is_quiet_at(line, ply)) return ply;
    return last;
}

/// A king that steps aside leaves its pawns where they were, and a later advance of one is its player's
/// choice.
bool loses_cover_by_force(const Game& line, std::size_t ply) {
    const Position& position = line.positions()[ply];
    const Move move = line.moves()[ply];
    const bool moves_pawn = position[move.from()].type() == PieceType::pawn;
    return position.captured_by(move) == PieceType::pawn ||
           (moves_pawn && (ply == 0 || position.is_capture(move)));
}

/// Whether the line's second move attacks the piece that has just moved with a lesser man, and it goes back.
bool is_driven_back(const Game& line, Colour side) {
    if (line.moves().size() < 3 || line.start().side_to_move() != side) return false;
    const Move advance = line.moves()[0];
    const Move chase = line.moves()[1];
    const Move retreat = line.moves()[2];
    const Position& chased = line.positions()[2];
    return !line.start().is_capture(advance) && !chased.is_capture(retreat) &&
           retreat.from() == advance.to() && classic::attacks(chased.board(), chase.to(), advance.to()) &&
           piece_value(chased[chase.to()].type()) < piece_value(chased[advance.to()].type()) &&
           relative_rank(side, retreat.to().rank()) < relative_rank(side, retreat.from().rank());
}

}  // namespace

std::vector<Concession> concessions(const Game& line, const Game& other, Colour side) {
    const std::size_t end = last_quiet_ply(line);
    const Position& others_end = other.positions()[last_quiet_ply(other)];
    std::vector<Concession> found;
    for (const Weakness& weakness : weaknesses) {
        const int least = weakness.least_change +
                          std::max(weakness.measure(line.start(), side), weakness.measure(others_end, side));
        std::size_t plies = end + 1;
        while (plies > 1 && weakness.measure(line.positions()[plies - 1], side) >= least) --plies;
        if (plies > end) continue;
        if (weakness.measure == holes_in_cover && !loses_cover_by_force(line, plies - 1)) continue;
        found.push_back(weakness.concession);
        found.back().plies = plies;
    }
    if (is_driven_back(line, side)) found.push_back({"loses time as the piece is driven back", "", 150, 3});
    return found;
}

}  // namespace ivory::review
