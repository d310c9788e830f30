#pragma once

// Whether a tier agrees with the classic code in one position.

#include <algorithm>
#include <vector>

#include "chess/classic_generator.hpp"
#include "chess/rules.hpp"
#include "tier_probe/probe.hpp"

namespace ivory::testing {

/// Promotions, en passant into a pin, Chess960 castling through an attack, and a long exchange.
inline constexpr std::array tricky_fens{"r3k2r/1P4P1/8/2pP4/8/8/1p4p1/R3K2R w KQkq c6",
                                        "8/8/8/K1pP3r/8/8/8/4k2b w - c6", "4k3/8/8/8/8/8/8/rR2K1R1 w GB -",
                                        "1r1k2r1/8/8/8/8/8/8/1R3KR1 b GBgb -",
                                        "b2r2b1/8/2PRP3/r1NKB2q/2QPP3/8/b2r4/4k2b w - -"};

inline std::vector<std::uint16_t> sorted_bits(const MoveList& moves) {
    std::vector<std::uint16_t> bits;
    for (const Move move : moves) bits.push_back(move.bits());
    std::ranges::sort(bits);
    return bits;
}

inline bool agrees_on_moves(const Probe& probe, const Position& position) {
    const MoveList all = legal_moves(position);
    MoveList noisy;
    MoveList quiet;
    for (const Move move : all) (position.is_noisy(move) ? noisy : quiet).push_back(move);
    return sorted_bits(probe.moves(position, MoveKind::any)) == sorted_bits(all) &&
           sorted_bits(probe.moves(position, MoveKind::noisy)) == sorted_bits(noisy) &&
           sorted_bits(probe.moves(position, MoveKind::quiet)) == sorted_bits(quiet) &&
           std::ranges::all_of(
               all, [&](Move move) { return probe.after(position, move) == position.after(move); });
}

inline bool agrees_on_attacks(const Probe& probe, const Position& position) {
    const classic::Generator oracle{position};
    return probe.in_check(position) == in_check(position) &&
           probe.threatened(position).bits() == oracle.threatened().bits() &&
           probe.threatened_by_cheaper(position) == oracle.threatened_by_cheaper() &&
           probe.checking_squares(position) == oracle.checking_squares();
}

/// For every noisy move, and a fifth of the quiet ones.
inline bool agrees_on_exchanges(const Probe& probe, const Position& position) {
    return std::ranges::all_of(legal_moves(position), [&](Move move) {
        if (move.is_castling() || (!position.is_noisy(move) && move.bits() % 5 != 0)) return true;
        const int value = play_out_exchange(position, move).value;
        return probe.see_ge(position, move, value) && !probe.see_ge(position, move, value + 1);
    });
}

}  // namespace ivory::testing
