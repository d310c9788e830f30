#pragma once

// What is worked out once for a position, and shared by the descriptions of it and of its moves.

#include <cstdlib>

#include "human/core.hpp"
#include "human/tactics.hpp"

namespace ivory::human::IVORY_TIER {

/// A value in pawns, as one of `magnitudes`. The last is a mate.
inline int magnitude(int value) {
    if (std::abs(value) > mate_value / 2) return magnitudes - 1;
    return std::min(std::abs(value) / piece_value(PieceType::pawn), magnitudes - 2);
}

inline int signed_magnitude(int value) { return magnitudes - 1 + (value < 0 ? -1 : 1) * magnitude(value); }

inline int type_number(Piece man) { return index(man.type()) - 1; }

/// What each side could do next, were it to move. Each array has the mover first.
struct Prospects {
    std::array<int, 2> safe_checks{};
    std::array<int, 2> king_pressure{};
    std::array<bool, 2> knight_fork{};
    std::array<int, 2> check_gain{};

    bool has_mate(int place) const { return check_gain[place] > mate_value / 2; }

    Prospects(const Position& position, const AttackMap& map, Colour mover) {
        for (const Colour side : both_colours) {
            const std::size_t place = side == mover ? 0 : 1;
            const SquareSet checks = map.safe_checks(side);
            safe_checks[place] = checks.size();
            king_pressure[place] = map.king_pressure(side);
            knight_fork[place] = map.has_knight_fork(side);
            if (!map[side].attacks.contains(map[~side].king))
                check_gain[place] = gain_by_check(position, map, side, checks);
        }
    }
};

struct Scene {
    History history;
    const Position& position = history.position();
    Colour mover = position.side_to_move();
    AttackMap map{position};
    Prospects prospects{position, map, mover};
    bool in_check = fast::Generator::in_check(position);

    /// What the opponent threatens to win.
    int threat = in_check ? 0 : threat_in(position).value;
    int material_lead = count_material_lead();

    std::vector<Gain> glances{};  ///< One for each legal move.
    int best_value = 0;
    std::array<int, 64> best_value_from{};

    int square_number(Square square) const { return square.index() ^ (56 * index(mover)); }
    int man_number(Piece man) const { return type_number(man) + (man.colour() == mover ? 0 : types); }

    /// Where `square` lies as seen from `origin`, as one of `offsets`.
    int offset(Square origin, Square square) const {
        const int ranks = relative_rank(mover, square.rank()) - relative_rank(mover, origin.rank());
        return 5 * (std::clamp(ranks, -4, 4) + 4) + std::min(std::abs(square.file() - origin.file()), 4);
    }

    /// In pawns.
    int count_material_lead() const {
        int lead = 0;
        for (const PieceType type : all_piece_types)
            lead += piece_value(type) * (position.count({mover, type}) - position.count({~mover, type}));
        return lead / piece_value(PieceType::pawn);
    }
};

}  // namespace ivory::human::IVORY_TIER
