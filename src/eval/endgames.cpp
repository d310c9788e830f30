#include "eval/endgames.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "chess/classic_attacks.hpp"
#include "chess/game.hpp"
#include "chess/rules.hpp"
#include "eval/architecture.hpp"
#include "eval/kpk_bitbase.hpp"

namespace ivory::eval {
namespace {

using enum PieceType;

// In the network's units, of which a pawn in an endgame is worth over 300.
/// Above what the network gives to other wins, so that taking the last enemy man never looks like a loss.
constexpr int forced_mate = 6000;
/// For a win that still takes a promotion or a capture: low enough that nothing is given up to reach it.
constexpr int technical_win = 1400;
constexpr int max_drawish = 90;

int manhattan_distance(Square one, Square other) {
    return std::abs(one.file() - other.file()) + std::abs(one.rank() - other.rank());
}

/// From 0 in the centre to 6 in a corner.
int centre_distance(Square square) {
    return (std::abs(2 * square.file() - 7) + std::abs(2 * square.rank() - 7)) / 2 - 1;
}

int drawish(int hope) { return std::clamp(hope, 0, max_drawish); }

/// One side's men, on a board that is flipped if need be so that the attacker's pawns move up.
class Side {
public:
    void add(PieceType type, Square square) {
        men_[index(type)] |= SquareSet{square};
        material_ += piece_value(type);
        size_ += int{type != king};
    }

    SquareSet all(PieceType type) const { return men_[index(type)]; }
    bool has(PieceType type) const { return static_cast<bool>(all(type)); }
    /// Of any one such man.
    Square square(PieceType type) const { return *all(type); }
    int material() const { return material_; }
    /// Without the king.
    int size() const { return size_; }
    bool has_bishop_on(bool dark) const {
        constexpr SquareSet dark_squares{0xAA55AA55AA55AA55};
        return static_cast<bool>(all(bishop) & (dark ? dark_squares : ~dark_squares));
    }

private:
    SquaresByType men_{};
    int material_ = 0;
    int size_ = 0;
};

struct Endgame {
    Endgame(const Position& position, Colour attacking)
        : attacker_to_move(position.side_to_move() == attacking) {
        for (const Square square : all_squares) {
            if (const Piece piece = position[square]) {
                (piece.colour() == attacking ? attacker : defender)
                    .add(piece.type(), Square::at(square.file(), relative_rank(attacking, square.rank())));
            }
        }
        own_king = attacker.square(king);
        enemy_king = defender.square(king);
    }

    Side attacker;
    Side defender;
    Square own_king;
    Square enemy_king;
    bool attacker_to_move;
};

/// Mop-up: the enemy king is driven to a corner, and the other king follows it.
int mop_up(const Endgame& game) {
    return 60 * centre_distance(game.enemy_king) - 40 * manhattan_distance(game.own_king, game.enemy_king);
}

/// Bishop and knight mate only in a corner of the bishop's colour. The weights are small beside the pruning
/// margins, so that the search keeps the moves that give ground for a while.
int bishop_and_knight_mop_up(const Endgame& game) {
    const Square target = game.enemy_king;
    const int toward_corner = std::abs(game.attacker.has_bishop_on(true) ? 7 - target.file() - target.rank()
                                                                         : target.file() - target.rank());
    return 40 * toward_corner + 8 * centre_distance(target) - 8 * manhattan_distance(game.own_king, target) -
           2 * king_distance(game.attacker.square(knight), target);
}

/// The promotion square, if the attacker has only pawns on one rook file, and bishops that cannot cover it.
Square wrong_corner(const Side& attacker) {
    if (!attacker.has(pawn) || attacker.has(knight) || attacker.has(rook) || attacker.has(queen)) return {};
    const Square corner = Square::at(attacker.square(pawn).file(), 7);
    const bool is_one_rook_file =
        corner.file() % 7 == 0 && !(attacker.all(pawn) - SquareSet::of_file(corner.file()));
    return is_one_rook_file && !attacker.has_bishop_on(corner.is_dark()) ? corner : Square{};
}

int promotion_win(const Endgame& game, Square runner) {
    return technical_win + 2 * game.attacker.material() + 120 * runner.rank() -
           15 * king_distance(game.own_king, runner + north);
}

/// The wrong bishop, or none: a defender that reaches the corner draws, whatever the number of pawns.
int rook_pawns_against_king(const Endgame& game, Square corner) {
    const int to_corner = king_distance(game.enemy_king, corner);
    if (to_corner <= 1) return 0;
    Square runner;
    for (const Square square : game.attacker.all(pawn)) runner = square;
    const bool is_blocked = static_cast<bool>(game.attacker.all(bishop) & SquareSet::of_file(corner.file()));
    if (!is_blocked && kpk_wins(game.own_king, runner, game.enemy_king, game.attacker_to_move))
        return promotion_win(game, runner);
    return drawish(12 * to_corner + 8 * runner.rank() - 6 * king_distance(game.own_king, corner));
}

/// A minor piece and a pawn win, but for two fortresses in the corner.
int minor_and_pawn_against_king(const Endgame& game) {
    const Square runner = game.attacker.square(pawn);
    const Square corner = Square::at(runner.file() < 4 ? 0 : 7, 7);
    const Square below_corner = corner + south;
    if (king_distance(game.enemy_king, corner) <= 2) {
        // A knight that guards a rook pawn on the seventh cannot also drive the king out.
        if (game.attacker.has(knight) && runner == below_corner) return 0;
        // A bishop on a7 is shut in by its own pawn on b6.
        const bool is_shut_in =
            runner.rank() == 5 && king_distance(runner, below_corner) == 1 && runner.file() != corner.file();
        if (is_shut_in && game.attacker.all(bishop).contains(below_corner)) return 0;
    }
    return promotion_win(game, runner);
}

std::optional<int> against_bare_king(const Endgame& game) {
    const Side& men = game.attacker;
    int base = forced_mate + 2 * men.material();
    // Each pawn counts as most of a queen, or a piece would be given up to promote a move sooner.
    for (const Square square : men.all(pawn)) base += 800 + 120 * square.rank();
    if (men.has(queen) || men.has(rook) || (men.has_bishop_on(true) && men.has_bishop_on(false)))
        return base + mop_up(game);
    if (men.has(bishop) && men.has(knight)) return base + bishop_and_knight_mop_up(game);
    if (!men.has(pawn)) return men.all(knight).size() > 2 ? base + mop_up(game) : 0;

    const Square runner = men.square(pawn);
    if (men.size() == 1)
        return kpk_wins(game.own_king, runner, game.enemy_king, game.attacker_to_move)
                   ? promotion_win(game, runner)
                   : 0;
    if (const Square corner = wrong_corner(men)) return rook_pawns_against_king(game, corner);
    if (men.size() == 2 && men.all(pawn).size() == 1) return minor_and_pawn_against_king(game);
    return std::nullopt;
}

/// The queen wins, except against a rook's or bishop's pawn near promotion with its king near.
int queen_against_pawn(const Endgame& game) {
    const Square runner = game.defender.square(pawn);
    const Square goal = Square::at(runner.file(), 0);
    const int from_edge = std::min(runner.file(), 7 - runner.file());
    const int approach = king_distance(game.own_king, runner);
    const bool is_stopped = game.own_king == goal || game.attacker.square(queen) == goal;
    const bool is_close = runner.rank() == 1 || (runner.rank() == 2 && !game.attacker_to_move);
    if (from_edge % 2 == 0 && is_close && !is_stopped && king_distance(game.enemy_king, runner) <= 3)
        return drawish(max_drawish - 12 * approach);
    return 2 * technical_win + 40 * runner.rank() - 60 * approach;
}

/// The rook wins if its king is well ahead in the race to the promotion square, or the pawn is far from its
/// own.
int rook_against_pawn(const Endgame& game) {
    const Square runner = game.defender.square(pawn);
    const Square goal = Square::at(runner.file(), 0);
    const int tempo = int{game.attacker_to_move};
    const int defenders_moves = runner.rank() + std::max(king_distance(game.enemy_king, goal) - 1, 0);
    const int lead = defenders_moves - king_distance(game.own_king, goal) + tempo;
    const bool is_alone = king_distance(game.enemy_king, runner) + tempo >= (runner.rank() <= 2 ? 5 : 6) &&
                          (runner.rank() > 1 || game.attacker_to_move);
    if (lead < 4 && !is_alone) return drawish(45 + 12 * lead);
    return technical_win + 40 * lead - 30 * king_distance(game.own_king, runner);
}

/// The defender loses its piece once its king is cornered and the two are parted.
int queen_against_piece(const Endgame& game) {
    const bool is_rook = game.defender.has(rook);
    const Square piece = game.defender.square(is_rook ? rook : game.defender.has(bishop) ? bishop : knight);
    return (is_rook ? 1 : 2) * technical_win + 80 * centre_distance(game.enemy_king) -
           30 * manhattan_distance(game.own_king, game.enemy_king) +
           12 * king_distance(game.enemy_king, piece) + 300;
}

std::optional<int> one_against_one(const Endgame& game) {
    const Side& attacker = game.attacker;
    const Side& defender = game.defender;
    if (defender.has(pawn)) {
        if (attacker.has(queen)) return queen_against_pawn(game);
        if (attacker.has(rook)) return rook_against_pawn(game);
        return std::nullopt;
    }
    if (attacker.material() == defender.material()) return 0;
    if (attacker.has(queen)) return queen_against_piece(game);
    // A rook beats a minor piece only if the king is cornered, or a knight strays from it. The
    // search seldom sees a stray knight caught, so that is worth more than half a pawn.
    const int stray = defender.has(knight) ? king_distance(game.enemy_king, defender.square(knight)) : 0;
    return drawish(30 + mop_up(game) / 10 + 10 * stray) + 60 * std::max(stray - 2, 0);
}

/// About how many plies a win takes until mate or a capture. A pawn can zero the counter long before.
int plies_to_convert(const Endgame& game) {
    const Side& attacker = game.attacker;
    const Side& defender = game.defender;
    if (attacker.has(pawn) || defender.has(pawn)) return 0;
    const bool is_heavy = attacker.has(queen) || attacker.has(rook);
    if (!is_heavy && attacker.has(bishop) && attacker.has(knight))
        return 56 * (380 - bishop_and_knight_mop_up(game)) / 440;

    // From a king in the centre, with the other far away. A cornered king lasts a fifth as long.
    int from_centre = 30;
    if (defender.size() > 0) {
        from_centre = defender.has(rook) ? 56 : defender.has(knight) ? 26 : 18;
    } else if (is_heavy) {
        from_centre = attacker.has(queen) || attacker.size() > 1 ? 14 : 26;
    }
    return from_centre * (420 - mop_up(game)) / 700;
}

/// A win that would come after the fifty-move limit is worth little, but more the nearer it is. The plies
/// that it needs are underestimated on purpose, since a search that gives up early would lose real wins.
int within_counter(int worth, const Endgame& game, int halfmove_clock) {
    constexpr int percent_reckoned = 70;
    constexpr int least_hope = 12;
    const int slack = fifty_move_plies - halfmove_clock - plies_to_convert(game) * percent_reckoned / 100;
    return slack > 0 ? worth : std::min(worth, std::max(max_drawish + 6 * slack, least_hope));
}

/// For a bare king that is to move. Quiescence search does not look for stalemate, and would count it a win.
bool is_stalemated(const Position& position) {
    const Colour mover = position.side_to_move();
    const Square from = position.king(mover);
    const auto is_safe = [&](Step step) {
        return from + step && !classic::is_attacked(position.board(), from + step, ~mover);
    };
    return std::ranges::none_of(king_steps, is_safe) && !in_check(position);
}

int material_of(const Position& position, Colour colour) {
    int material = 0;
    for (const PieceType type : all_piece_types)
        material += piece_value(type) * position.count({colour, type});
    return material;
}

/// Whether `leader` cannot win against good defence: it has one minor piece, bishops of one colour,
/// or the wrong bishop.
bool is_drawish(const Position& position, Colour leader) {
    const auto count = [&](PieceType type) { return position.count({leader, type}); };
    if (count(rook) + count(queen) > 0) return false;
    if (count(pawn) == 0 && count(knight) + count(bishop) <= 1) return true;
    if (count(knight) > 0 || count(bishop) == 0) return false;
    const Endgame game{position, leader};
    if (count(pawn) == 0) return game.attacker.has_bishop_on(true) != game.attacker.has_bishop_on(false);
    const Square corner = wrong_corner(game.attacker);
    // An enemy pawn on the next file may be forced to offer a capture that changes the file of the pawn.
    return corner && king_distance(game.enemy_king, corner) <= 1 &&
           !(game.defender.all(pawn) & SquareSet::of_file(corner.file() == 0 ? 1 : 6));
}

bool is_rook_and_pawn_against_rook(const Position& position, Colour leader) {
    return position.men() == 5 && position.count({leader, rook}) == 1 &&
           position.count({leader, pawn}) == 1 && position.count({~leader, rook}) == 1;
}

}  // namespace

std::optional<Value> known_endgame_value(const Position& position) {
    if (!may_be_known_endgame(position)) return {};
    const bool black_leads = material_of(position, Colour::black) > material_of(position, Colour::white);
    const Endgame game{position, black_leads ? Colour::black : Colour::white};
    const std::optional<int> worth =
        game.defender.size() == 0 ? against_bare_king(game) : one_against_one(game);
    if (!worth) return {};
    if (!game.attacker_to_move && game.defender.size() == 0 && is_stalemated(position)) return Value::draw();
    const int value = within_counter(*worth, game, position.halfmove_clock());
    return Value::estimate(game.attacker_to_move ? value : -value);
}

Value scaled_in_ending(const Position& position, Value value) {
    const Colour leader = value > Value::draw() ? position.side_to_move() : ~position.side_to_move();
    if (is_drawish(position, leader)) return Value{value.value() / 32};
    if (!is_rook_and_pawn_against_rook(position, leader)) return value;
    // Tablebases show that the leads of which the network is unsure are mostly draws here.
    constexpr int sure_win = 4 * units_per_logit;
    return Value{value.value() * std::min(std::abs(value.value()), sure_win) / sure_win};
}

}  // namespace ivory::eval
