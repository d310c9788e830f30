#pragma once

// Which threat features a board has, and how they differ between two boards.

#include <array>
#include <bit>
#include <cassert>

#include "chess/ray_attacks.hpp"
#include "eval/feature_set.hpp"

namespace ivory::eval::inline IVORY_TIER {

/// A short list of features, with no allocation.
template <std::size_t capacity>
class FeatureList {
public:
    void clear() { size_ = 0; }
    void push_back(int feature) {
        assert(size_ < capacity);
        features_[size_++] = static_cast<std::uint16_t>(feature);
    }
    std::size_t size() const { return size_; }
    const std::uint16_t* begin() const { return features_.data(); }
    const std::uint16_t* end() const { return begin() + size_; }

private:
    std::array<std::uint16_t, capacity> features_;
    std::size_t size_ = 0;
};

/// No man attacks more than eight other men, and at most six kinds attack each of the 16 squares by a king.
inline constexpr std::size_t max_threats = 32 * 8 + 6 * 16;
using ThreatList = FeatureList<max_threats>;

/// The targets that each kind of man attacks. Finding them all afresh is as quick as following a move.
class Threats {
public:
    Threats() = default;

    Threats(const Board& board, const std::array<Square, 2>& kings) {
        const rays::PieceSets sets{board};
        const SquareSet occupied = sets.occupied();
        const SquareSet men = occupied - SquareSet{kings[0]} - SquareSet{kings[1]};
        const auto around_king = [&](Colour side) {
            return rays::rays_from(kings[index(side)]).king_attacks;
        };
        for (const Colour side : both_colours) {
            const SquareSet own = sets.men_of(side);
            const SquareSet queens = own & sets.queens();
            const auto [by_rooks, by_bishops] =
                rays::slider_attacks((own & sets.sliders(rays::Lines::straight)) - queens,
                                     (own & sets.sliders(rays::Lines::diagonal)) - queens, occupied);
            const auto [straight, diagonal] = rays::slider_attacks(queens, queens, occupied);
            const SquareSet targets = men | (around_king(~side) - occupied);
            const auto set = [&](PieceType type, SquareSet attacks) {
                targets_[Piece{side, type}.code() - 2] = (attacks & targets).bits();
            };
            set(PieceType::pawn, rays::pawn_attacks(own & sets.pawns(), side));
            set(PieceType::knight, rays::knight_attacks(own & sets.knights()));
            set(PieceType::bishop, by_bishops);
            set(PieceType::rook, by_rooks);
            set(PieceType::queen, straight | diagonal);
            set(PieceType::king, around_king(side));
        }
    }

    /// Lists the features that `board` has, with these threats, and another board lacks. The other has the
    /// threats `other`, and differs on the squares `changed`.
    [[gnu::always_inline]] void list_new(const Board& board, const Threats& other, SquareSet changed,
                                         ThreatList& features) const {
        std::array<std::uint64_t, kinds> fresh;
        unsigned attackers = 0;
        for (int kind = 0; kind < kinds; ++kind) {
            fresh[kind] = targets_[kind] & (~other.targets_[kind] | changed.bits());
            attackers |= (fresh[kind] != 0 ? 1U : 0U) << kind;
        }
        features.clear();
        // One loop over all the sets has one end to mispredict, where a loop for each would have twelve.
        while (attackers != 0) {
            const int kind = std::countr_zero(attackers);
            const int square = std::countr_zero(fresh[kind]);
            fresh[kind] &= fresh[kind] - 1;
            attackers &= attackers - (fresh[kind] == 0 ? 1 : 0);
            features.push_back(first_features[kind][board[all_squares[square]].code()] + square);
        }
    }

private:
    static constexpr int kinds = 12;

    /// The feature on a1, by the attacker's kind and the code of what stands on the target square.
    static constexpr auto first_features = [] {
        std::array<std::array<std::uint16_t, 16>, kinds> table{};
        for (int kind = 0; kind < kinds; ++kind) {
            const Piece attacker = Piece::from_code(kind + 2);
            for (int code = 0; code < Piece::code_count; ++code) {
                const Piece target =
                    code < 2 ? Piece{~attacker.colour(), PieceType::king} : Piece::from_code(code);
                table[kind][code] = static_cast<std::uint16_t>(threat_feature(attacker, target, 0));
            }
        }
        return table;
    }();

    std::array<std::uint64_t, kinds> targets_{};
};

}  // namespace ivory::eval::inline IVORY_TIER
