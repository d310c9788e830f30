#pragma once

// The network's inputs. A feature is first numbered as White sees it, and a Perspective then turns it.

#include <array>
#include <cstdint>
#include <type_traits>

#include "chess/board.hpp"

namespace ivory::eval {

inline constexpr int piece_features_per_bucket = 12 * 64;
inline constexpr int threat_feature_count = 12 * 12 * 64;
inline constexpr int max_king_buckets = 16;

/// A man on a square: own pawn, enemy pawn, own knight and so on to the enemy king, 64 squares each.
constexpr int piece_feature(Placement man) { return (man.piece.code() - 2) * 64 + man.square.index(); }

/// A kind of man attacks or defends a target. The target is a man, or an empty square beside the attacker's
/// enemy king, which counts as that king.
constexpr int threat_feature(Piece attacker, Piece target, int square_index) {
    const int types = 6 * (index(target.type()) - 1) + index(attacker.type()) - 1;
    return 256 * types + 128 * index(attacker.colour()) + 64 * index(target.colour()) + square_index;
}

/// Each king bucket was split off an earlier one, which takes its squares back in a network that lacks it.
constexpr int nearest_king_bucket(int bucket, int king_buckets) {
    constexpr std::array<std::uint8_t, max_king_buckets> parents{0, 0, 1, 2, 3, 4, 0, 1,
                                                                 2, 4, 3, 5, 4, 9, 5, 4};
    while (bucket >= king_buckets) bucket = parents[bucket];
    return bucket;
}

/// How one side sees the board: from its own back rank, mirrored so that its king is on files a to d, and
/// through the piece features of that king's bucket.
class Perspective {
public:
    static constexpr int count = 2 * max_king_buckets;

    constexpr Perspective(Colour side, Square king, int king_buckets)
        : flip_((side == Colour::black ? colour_bits | 56 : 0) | (king.file() >= 4 ? 7 : 0)),
          king_bucket_(
              buckets_by_count[king_buckets][relative_rank(side, king.rank())][king.file() ^ (flip_ & 7)]) {}

    constexpr int king_bucket() const { return king_bucket_; }
    /// Tells one side's perspectives apart, and is below `count`.
    constexpr int number() const { return 2 * king_bucket_ + (flip_ & 1); }

    /// The row of the piece weights for a piece_feature().
    constexpr int piece_row(int feature) const {
        return king_bucket_ * piece_features_per_bucket + (feature ^ (flip_ & 127));
    }
    /// The row of the threat weights for a threat_feature().
    constexpr int threat_row(int feature) const { return feature ^ flip_; }

private:
    static constexpr int colour_bits = 128 | 64;
    // clang-format off
    static constexpr std::array<std::array<std::uint8_t, 4>, 8> buckets{{
        { 0,  6,  1,  7},  // a1 to d1
        { 2,  8,  3, 10},
        { 4, 15,  9,  9},
        {12, 12, 13, 13},
        { 5,  5, 14, 14},
        { 5,  5, 14, 14},
        {11, 11, 11, 11},
        {11, 11, 11, 11},
    }};
    // clang-format on
    static constexpr auto buckets_by_count = [] {
        std::array<std::remove_const_t<decltype(buckets)>, max_king_buckets + 1> tables{};
        for (int king_buckets = 1; king_buckets <= max_king_buckets; ++king_buckets) {
            for (auto& rank : tables[king_buckets] = buckets) {
                for (std::uint8_t& bucket : rank)
                    bucket = static_cast<std::uint8_t>(nearest_king_bucket(bucket, king_buckets));
            }
        }
        return tables;
    }();

    int flip_;  ///< The bits of a feature that turning the board changes.
    int king_bucket_;
};

}  // namespace ivory::eval
