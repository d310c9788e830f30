#pragma once

// Which threat features a board has, and how they differ between two boards.

#include <array>
#include <bit>
#include <cassert>
#include <span>

#include "chess/ray_attacks.hpp"
#include "chess/tier_rules.hpp"
#include "eval/feature_set.hpp"
#include "simd/lanes.hpp"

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

/// The threat features that come and go between two boards.
struct ThreatChange {
    FeatureList<2 * max_threats> features;  ///< Those that come are first.
    std::size_t added_count = 0;

    std::span<const std::uint16_t> added() const { return {features.begin(), added_count}; }
    std::span<const std::uint16_t> removed() const {
        return {features.begin() + added_count, features.end()};
    }
};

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

    /// `board` has these threats, and `earlier_board` the `earlier` ones.
    [[gnu::always_inline]] void find_change(const Board& board, const Threats& earlier,
                                            const Board& earlier_board, ThreatChange& change) const {
        constexpr int first_lost = 16;
        const std::uint64_t changed = fast::differing_squares(earlier_board, board).bits();
        std::array<std::uint64_t, 2 * first_lost> targets;
        unsigned filled = 0;
        const auto keep = [&](int place, simd::Uint64s sets) {
            simd::store(&targets[place], sets);
            filled |= simd::nonzero_lanes(sets) << place;
        };
        for (int kind = 0; kind < kinds; kind += lanes) {
            const auto now = simd::load<simd::Uint64s>(&targets_[kind]);
            const auto before = simd::load<simd::Uint64s>(&earlier.targets_[kind]);
            keep(kind, now & (~before | changed));
            keep(first_lost + kind, before & (~now | changed));
        }
        const std::array boards{&board, &earlier_board};
        std::size_t added_count = 0;
        change.features.clear();
        // One loop over all the sets has one end to mispredict, where a loop for each would have 24.
        while (filled != 0) {
            const unsigned place = std::countr_zero(filled);
            const int square = std::countr_zero(targets[place]);
            targets[place] &= targets[place] - 1;
            filled &= filled - (targets[place] == 0 ? 1 : 0);
            added_count += place < first_lost ? 1 : 0;
            const Piece target = (*boards[place / first_lost])[all_squares[square]];
            change.features.push_back(first_features[place % first_lost][target.code()] + square);
        }
        change.added_count = added_count;
    }

private:
    static constexpr int kinds = 12;
    static constexpr int lanes = simd::register_bytes / sizeof(std::uint64_t);
    /// A set of squares for each kind, in whole registers.
    using Targets = std::array<std::uint64_t, (kinds + lanes - 1) / lanes * lanes>;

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

    alignas(simd::register_bytes) Targets targets_{};
};

}  // namespace ivory::eval::inline IVORY_TIER
