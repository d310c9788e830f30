#pragma once

// What a player sees with a moment's thought: the captures that follow a move, its threat, and a mate in one.
// Only material is counted, so that a model stays valid whatever network the search uses.

#include <algorithm>

#include "human/attack_map.hpp"

namespace ivory::human::IVORY_TIER {

inline constexpr int mate_value = 10'000;

template <MoveKind kind = MoveKind::any>
[[gnu::noinline]] MoveList moves_in(const Position& position) {
    MoveList moves;
    fast::Generator{position}.generate<kind>(moves);
    return moves;
}

inline Position position_after(const Position& position, Move move) {
    Position after = position;
    after.make_move<fast::BoardEditor>(position, move);
    return after;
}

/// What the side to move wins, in centipawns, and the move that wins it, if any.
struct Gain {
    int value = 0;
    Move move{};
};

/// A quiescence search. `last` is where the last move ended: an even trade is followed only there.
inline Gain settle(const Position& position, Square last, int alpha = -mate_value, int beta = mate_value,
                   int plies = 6) {
    if (plies == 0) return {};
    const bool in_check = fast::Generator::in_check(position);
    Gain best{in_check ? -mate_value : 0};
    if (best.value >= beta) return best;

    MoveList moves = in_check ? moves_in(position) : moves_in<MoveKind::noisy>(position);
    // Most valuable victim, least valuable attacker. The move's bits break ties alike in every tier.
    const auto promise = [&](Move move) {
        return (immediate_gain(position, move) - index(position[move.from()].type())) * 65536 + move.bits();
    };
    for (auto next = moves.begin(); next != moves.end(); ++next) {
        std::iter_swap(next, std::ranges::max_element(next, moves.end(), {}, promise));
        const Move move = *next;
        const int gain = immediate_gain(position, move);
        const int floor = std::max(alpha, best.value);
        if (gain <= floor) return {floor, best.move};
        if (!in_check && !fast::see_ge(position, move, move.to() == last || !last ? 0 : 1)) continue;
        const int value =
            gain -
            settle(position_after(position, move), move.to(), gain - beta, gain - floor, plies - 1).value;
        if (value > best.value) best = {value, move};
        if (best.value >= beta) break;
    }
    return best;
}

/// What `move` wins once the captures are over, and the reply that begins them.
inline Gain glance_at(const Position& position, Move move) {
    const Gain reply = settle(position_after(position, move), Square{});
    return {immediate_gain(position, move) - reply.value, reply.move};
}

/// What the side that has just moved would win if it could move again. It has not given check.
inline Gain threat_in(const Position& position) { return settle(position.after(Move{}), Square{}); }

/// How much of `threat` remains after the best defence.
inline int unanswerable_part(const Position& position, Gain threat) {
    MoveList defences = moves_in(position);
    // A flight is the usual answer, and ends the search at once.
    std::partition(defences.begin(), defences.end(),
                   [&](Move move) { return move.from() == threat.move.to(); });
    int least = threat.value;
    for (const Move move : defences) {
        const int gain = immediate_gain(position, move);
        least = std::min(least,
                         settle(position_after(position, move), Square{}, gain, gain + least).value - gain);
        if (least <= 0) return 0;
    }
    return least;
}

/// The most that `side`, if it were its turn, would win by a direct check on one of `squares`. Its opponent
/// is not in check.
inline int gain_by_check(const Position& position, const AttackMap& map, Colour side, SquareSet squares) {
    if (!squares) return 0;
    const Position start = position.side_to_move() == side ? position : position.after(Move{});
    const fast::Generator generator{start};
    const SquaresByType checks = map.checks_from(side);
    int best = 0;
    for (const PieceType type : promotion_types) {
        for (const Square to : squares& checks[index(type)] & map[side].attacks_by(type)) {
            for (const Square from : map[side].all(type)) {
                if (generator.is_legal({from, to})) best = std::max(best, glance_at(start, {from, to}).value);
            }
        }
    }
    return best;
}

}  // namespace ivory::human::IVORY_TIER
