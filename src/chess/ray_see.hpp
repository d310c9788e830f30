#pragma once

#include "chess/position.hpp"
#include "chess/rays.hpp"

namespace ivory::rays::inline IVORY_TIER {

/// Like classic::SeeState, from one gather: clearing a lane removes its man and uncovers any x-ray behind it.
class SeeState {
public:
    SeeState(const Position& position, Move move) {
        const RayView around{position.board(), move.to()};
        black_ = around.men().with_bit<0>();
        type_bits_ = {around.men().with_bit<3>(), around.men().with_bit<2>(), around.men().with_bit<1>()};
        xrays_ = around.xray_attackers();
        occupied_ = (type_bits_[0] | type_bits_[1] | type_bits_[2]) & ~lane_of(move.from(), move.to());
        if (move.is_en_passant()) occupied_ &= ~lane_of(move.en_passant_victim(), move.to());
    }

    bool has_attacker(Colour side) const { return attackers(side) != 0; }

    PieceType pop_least_valuable(Colour side) {
        Lanes candidates = attackers(side);
        if (candidates == 0) return PieceType::none;
        // Types are numbered by value, so the least is found a bit at a time, from the top.
        int type = 0;
        for (const Lanes bit_set : type_bits_) {
            const Lanes cheaper = candidates & ~bit_set;
            type = 2 * type + (cheaper == 0 ? 1 : 0);
            candidates = cheaper == 0 ? candidates : cheaper;
        }
        occupied_ ^= candidates & -candidates;
        return static_cast<PieceType>(type);
    }

private:
    Lanes attackers(Colour side) const {
        return xrays_ & occupied_ & unobstructed(occupied_) & (side == Colour::black ? black_ : ~black_);
    }

    Lanes black_;
    std::array<Lanes, 3> type_bits_{};
    Lanes xrays_;
    Lanes occupied_;
};

}  // namespace ivory::rays::inline IVORY_TIER
