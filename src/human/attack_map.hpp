#pragma once

// What a player sees at a glance: which men are attacked, by what, and whether they are defended.

#include "chess/tier_rules.hpp"

namespace ivory::human::IVORY_TIER {

enum class Danger : std::uint8_t { none, defended, outnumbered, by_cheaper, undefended };

constexpr int index(Danger danger) { return static_cast<int>(danger); }
using ivory::index;

inline SquareSet attacks_of(Piece man, SquareSet squares, SquareSet occupied) {
    switch (man.type()) {
        case PieceType::pawn: return rays::pawn_attacks(squares, man.colour());
        case PieceType::knight: return rays::knight_attacks(squares);
        case PieceType::king: return rays::rays_from(*squares).king_attacks;
        default: break;
    }
    const auto [straight, diagonal] = rays::slider_attacks(squares, squares, occupied);
    if (man.type() == PieceType::queen) return straight | diagonal;
    return man.type() == PieceType::rook ? straight : diagonal;
}

/// One side's men and the squares that they attack.
struct Army {
    Colour colour;
    Square king;
    SquareSet men;
    SquaresByType men_of_type;
    SquaresByType attacks_by_type;
    SquareSet attacks;
    SquareSet double_attacks;  ///< By men of two types.

    Army(const Position& position, const rays::PieceSets& sets, Colour side)
        : colour(side), king(position.king(side)), men(sets.men_of(side)) {
        const SquareSet pawns = men & sets.pawns();
        const SquareSet knights = men & sets.knights();
        const SquareSet queens = men & sets.queens();
        const SquareSet bishops = (men & sets.sliders(rays::Lines::diagonal)) - queens;
        const SquareSet rooks = (men & sets.sliders(rays::Lines::straight)) - queens;
        const auto [by_rooks, by_bishops] = rays::slider_attacks(rooks, bishops, sets.occupied());
        men_of_type = {SquareSet{}, pawns, knights, bishops, rooks, queens, SquareSet{king}};
        attacks_by_type = {SquareSet{},
                           rays::pawn_attacks(pawns, side),
                           rays::knight_attacks(knights),
                           by_bishops,
                           by_rooks,
                           attacks_of({side, PieceType::queen}, queens, sets.occupied()),
                           rays::rays_from(king).king_attacks};
        for (const SquareSet squares : attacks_by_type) {
            double_attacks |= attacks & squares;
            attacks |= squares;
        }
    }

    SquareSet all(PieceType type) const { return men_of_type[index(type)]; }
    SquareSet attacks_by(PieceType type) const { return attacks_by_type[index(type)]; }

    /// How many squares the pieces of each type can go to, in all.
    int reach() const {
        int total = 0;
        for (const PieceType type : promotion_types) total += (attacks_by(type) - men).size();
        return total;
    }

    PieceType cheapest_attacker(Square square) const {
        for (const PieceType type : all_piece_types) {
            if (attacks_by(type).contains(square)) return type;
        }
        return PieceType::none;
    }
};

class AttackMap {
public:
    explicit AttackMap(const Position& position) : AttackMap(position, rays::PieceSets{position.board()}) {}

    const Army& operator[](Colour side) const { return armies_[index(side)]; }
    SquareSet occupied() const { return armies_[0].men | armies_[1].men; }
    /// The men of both sides that an enemy attacks.
    SquareSet attacked_men() const {
        return (armies_[0].men & armies_[1].attacks) | (armies_[1].men & armies_[0].attacks);
    }

    Danger danger(Piece man, Square square) const {
        const Army& own = (*this)[man.colour()];
        const Army& enemy = (*this)[~man.colour()];
        if (!enemy.attacks.contains(square)) return Danger::none;
        if (!own.attacks.contains(square)) return Danger::undefended;
        const PieceType attacker = enemy.cheapest_attacker(square);
        if (attacker != PieceType::king && piece_value(attacker) < piece_value(man.type()))
            return Danger::by_cheaper;
        return (enemy.double_attacks - own.double_attacks).contains(square) ? Danger::outnumbered
                                                                            : Danger::defended;
    }

    /// For each type of `side`'s men, the squares from which it would give check.
    SquaresByType checks_from(Colour side) const {
        const SquareSet king{(*this)[~side].king};
        const auto [straight, diagonal] = rays::slider_attacks(king, king, occupied());
        return ivory::checks_from(rays::pawn_attacks(king, ~side), rays::knight_attacks(king), diagonal,
                                  straight);
    }

    /// The squares to which a piece of `side` can go with check, and not be taken for nothing.
    SquareSet safe_checks(Colour side) const {
        const Army& own = (*this)[side];
        const Army& enemy = (*this)[~side];
        const SquaresByType checks = checks_from(side);
        SquareSet squares;
        for (const PieceType type : promotion_types) squares |= checks[index(type)] & own.attacks_by(type);
        const SquareSet kings_alone = enemy.attacks_by(PieceType::king) - enemy.double_attacks;
        return squares - own.men - (enemy.attacks - (kings_alone & own.double_attacks));
    }

    /// Whether a knight of `side` can safely attack two of the king, the queen and the rooks.
    bool has_knight_fork(Colour side) const {
        const Army& enemy = (*this)[~side];
        const SquareSet targets =
            enemy.all(PieceType::king) | enemy.all(PieceType::queen) | enemy.all(PieceType::rook);
        const SquareSet posts =
            (*this)[side].attacks_by(PieceType::knight) - (*this)[side].men - enemy.attacks;
        for (const Square post : posts& rays::knight_attacks(targets)) {
            if ((rays::rays_from(post).knight_attacks & targets).size() > 1) return true;
        }
        return false;
    }

    /// How many squares beside the enemy king `side` attacks.
    int king_pressure(Colour side) const {
        return ((*this)[~side].attacks_by(PieceType::king) & (*this)[side].attacks).size();
    }

private:
    AttackMap(const Position& position, const rays::PieceSets& sets)
        : armies_{Army{position, sets, Colour::white}, Army{position, sets, Colour::black}} {}

    std::array<Army, 2> armies_;
};

}  // namespace ivory::human::IVORY_TIER
