#include "eval/kpk_bitbase.hpp"

#include <array>
#include <utility>

#include "eval/set_attacks.hpp"

namespace ivory::eval {
namespace {

/// Solved backwards from promotion, for all squares of the defender at once, in well under a millisecond.
class KpkBitbase {
public:
    KpkBitbase() {
        for (int pawn = 63; pawn >= 8; --pawn) {
            while (improve(Square::from_index(pawn))) {
            }
        }
    }

    /// The defender's squares on which it loses.
    SquareSet losses(Square king, Square pawn, bool attacker_to_move) const {
        return (attacker_to_move ? attacker_to_move_ : defender_to_move_)[pawn.index()][king.index()];
    }

private:
    /// Adds the losses that follow from those known. False once there are no more.
    bool improve(Square pawn) {
        bool has_grown = false;
        for (const Square king : ~SquareSet{pawn}) {
            const SquareSet guarded = king_attacks(SquareSet{king}) | SquareSet{king};
            const SquareSet legal = ~guarded - SquareSet{pawn};
            SquareSet& lost = defender_to_move_[pawn.index()][king.index()];
            if (pawn.rank() == 7) {
                lost = guarded.contains(pawn) ? legal : legal - king_attacks(SquareSet{pawn});
                continue;
            }
            const SquareSet checks = beside(SquareSet{pawn + north});
            const SquareSet won = wins_by_a_move(king, pawn) & (legal - checks);
            attacker_to_move_[pawn.index()][king.index()] = won;
            // The defender loses if it has a move, and none that escapes. Taking the pawn escapes.
            const SquareSet destinations = ~guarded - checks;
            const SquareSet now_lost =
                (legal & king_attacks(destinations)) - king_attacks(destinations - won);
            has_grown = std::exchange(lost, now_lost) != now_lost || has_grown;
        }
        return has_grown;
    }

    SquareSet wins_by_a_move(Square king, Square pawn) const {
        SquareSet won = losses(king, pawn + north, false);
        for (const Square step : king_attacks(SquareSet{king})) won |= losses(step, pawn, false);
        if (pawn.rank() == 1 && king != pawn + north)
            won |= losses(king, pawn + 2 * north, false) - SquareSet{pawn + north};
        return won;
    }

    using ByPawnAndKing = std::array<std::array<SquareSet, 64>, 64>;
    ByPawnAndKing attacker_to_move_{};
    ByPawnAndKing defender_to_move_{};
};

}  // namespace

bool kpk_wins(Square king, Square pawn, Square defender, bool attacker_to_move) {
    static const KpkBitbase bitbase;
    return bitbase.losses(king, pawn, attacker_to_move).contains(defender);
}

}  // namespace ivory::eval
