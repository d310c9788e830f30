#include "eval/kbnk_table.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <utility>
#include <vector>

#include "eval/set_attacks.hpp"

// Bishop and knight must give ground on the way to mate, so a search that is guided by the corner alone
// sometimes runs out of its fifty moves. So the ending is solved, by retrograde analysis.

namespace ivory::eval {
namespace {

constexpr int longest_mate = 33;

struct BishopAndKnight {
    Square king;
    Square bishop;
    Square knight;
};

/// The board is mirrored so that the attacker's king is in the quarter from a1 to d4.
class Mirror {
public:
    explicit Mirror(Square king) : mask_((king.file() > 3 ? files : 0) | (king.rank() > 3 ? ranks : 0)) {}

    Square operator()(Square square) const { return Square::from_index(square.index() ^ mask_); }
    BishopAndKnight operator()(BishopAndKnight men) const {
        return {(*this)(men.king), (*this)(men.bishop), (*this)(men.knight)};
    }
    SquareSet operator()(SquareSet squares) const {
        // For each bit of a square's index, the squares in which it is clear.
        constexpr std::array<std::uint64_t, 6> halves{0x5555555555555555, 0x3333333333333333,
                                                      0x0F0F0F0F0F0F0F0F, 0x00FF00FF00FF00FF,
                                                      0x0000FFFF0000FFFF, 0x00000000FFFFFFFF};
        std::uint64_t bits = squares.bits();
        for (int bit = 0; mask_ >> bit != 0; ++bit) {
            if (const int shift = mask_ & 1 << bit)
                bits = (bits & halves[bit]) << shift | (bits >> shift & halves[bit]);
        }
        return SquareSet{bits};
    }

private:
    static constexpr int files = 7;
    static constexpr int ranks = 56;
    int mask_;
};

constexpr SquareSet king_quarter{0x0F0F0F0F};
constexpr std::size_t placements = std::size_t{16} * 64 * 64;
constexpr std::array bishop_steps{north + east, north + west, south + east, south + west};

std::size_t placement_of(BishopAndKnight men) {
    return ((men.king.rank() * 4 + men.king.file()) * 64 + men.bishop.index()) * 64 + men.knight.index();
}

SquareSet occupied_by(BishopAndKnight men) {
    return SquareSet{men.king} | SquareSet{men.bishop} | SquareSet{men.knight};
}

/// The squares that the defender's king cannot enter.
SquareSet guarded_by(BishopAndKnight men) {
    SquareSet guarded =
        SquareSet{men.king} | king_attacks(SquareSet{men.king}) | knight_attacks(SquareSet{men.knight});
    for (const Step step : bishop_steps) {
        for (Square square = men.bishop + step; square; square += step) {
            guarded |= SquareSet{square};
            if (square == men.king || square == men.knight) break;
        }
    }
    return guarded;
}

/// Works backwards from mate, a move at a time, for all squares of the defender at once.
class KbnkSolver {
public:
    KbnkTable::Distances solve() && {
        for_each_placement([this](BishopAndKnight men, std::size_t placement) {
            states_[placement].guarded = guarded_by(men);
            retract_new_losses(men, states_[placement]);
        });
        std::vector<SquareSet> reached(placements);
        for (int moves = 1; moves <= longest_mate; ++moves) {
            reached.swap(reached_);
            std::ranges::fill(reached_, SquareSet{});
            for_each_placement([&](BishopAndKnight men, std::size_t placement) {
                if (!reached[placement]) return;
                State& state = states_[placement];
                const SquareSet wins = reached[placement] - state.won - state.guarded - occupied_by(men);
                if (!wins) return;
                for (const Square defender : wins)
                    distances_[placement][defender.index()] = static_cast<std::uint8_t>(moves);
                state.won |= wins;
                retract_new_losses(men, state);
            });
        }
        return std::move(distances_);
    }

private:
    /// Sets of the defender's squares.
    struct State {
        SquareSet guarded;
        SquareSet won;   ///< With the attacker to move.
        SquareSet lost;  ///< With the defender to move.
    };

    static void for_each_placement(auto visit) {
        std::size_t placement = 0;
        for (const Square king : king_quarter) {
            for (const Square bishop : all_squares) {
                for (const Square knight : all_squares) {
                    if (king != bishop && king != knight && bishop != knight)
                        visit(BishopAndKnight{king, bishop, knight}, placement);
                    ++placement;
                }
            }
        }
    }

    /// The defender loses if no move escapes, unless it is stalemated. Taking a piece escapes.
    void retract_new_losses(BishopAndKnight men, State& state) {
        const SquareSet legal = ~king_attacks(SquareSet{men.king}) - occupied_by(men);
        const SquareSet not_stalemated = state.guarded | king_attacks(~state.guarded);
        const SquareSet lost = (legal & not_stalemated) - king_attacks(~state.guarded - state.won);
        if (const SquareSet fresh = lost - std::exchange(state.lost, lost)) retract(men, fresh);
    }

    /// Takes back each move that the attacker could have made with the defender on these squares.
    void retract(BishopAndKnight men, SquareSet defenders) {
        const SquareSet occupied = occupied_by(men);
        for (const Square from : king_attacks(SquareSet{men.king}) - occupied) {
            const Mirror mirror{from};
            reached_[placement_of(mirror({from, men.bishop, men.knight}))] |= mirror(defenders);
        }
        for (const Square from : knight_attacks(SquareSet{men.knight}) - occupied)
            reached_[placement_of({men.king, men.bishop, from})] |= defenders;
        for (const Step step : bishop_steps) {
            SquareSet aside = defenders;
            for (Square from = men.bishop + step; from && !occupied.contains(from); from += step) {
                aside = aside - SquareSet{from};
                reached_[placement_of({men.king, from, men.knight})] |= aside;
            }
        }
    }

    std::vector<State> states_ = std::vector<State>(placements);
    std::vector<SquareSet> reached_ = std::vector<SquareSet>(placements);  ///< By retracting the last losses.
    KbnkTable::Distances distances_ = KbnkTable::Distances(placements);
};

}  // namespace

bool is_kbnk(const Position& position) {
    return position.men() == 4 && std::ranges::any_of(both_colours, [&](Colour side) {
               return position.count({side, PieceType::bishop}) == 1 &&
                      position.count({side, PieceType::knight}) == 1;
           });
}

KbnkTable::KbnkTable() : distances_(KbnkSolver{}.solve()) {}

std::optional<int> KbnkTable::plies_to_mate(const Position& position) const {
    assert(is_kbnk(position));
    const Colour attacker = position.is_bare(Colour::white) ? Colour::black : Colour::white;
    const Board& board = position.board();
    const BishopAndKnight men{position.king(attacker), board.square_of({attacker, PieceType::bishop}),
                              board.square_of({attacker, PieceType::knight})};
    const Square defender = position.king(~attacker);

    const Mirror mirror{men.king};
    const auto& by_defender = distances_[placement_of(mirror(men))];
    const auto moves_to_mate = [&](Square square) -> int { return by_defender[mirror(square).index()]; };
    if (position.side_to_move() == attacker) {
        const int moves = moves_to_mate(defender);
        return moves > 0 ? std::optional{2 * moves - 1} : std::nullopt;
    }
    const SquareSet guarded = guarded_by(men);
    int longest = 0;
    for (const Square square : king_attacks(SquareSet{defender}) - guarded) {
        if (moves_to_mate(square) == 0) return std::nullopt;
        longest = std::max(longest, moves_to_mate(square));
    }
    return longest > 0 || guarded.contains(defender) ? std::optional{2 * longest} : std::nullopt;
}

}  // namespace ivory::eval
