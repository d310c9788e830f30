#pragma once

// What the model is told. Each fact about a position or a move selects one row of weights from a table.
// A change here changes the meaning of every model file, so it needs a new file version.

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <span>
#include <vector>

#include "chess/move.hpp"

namespace ivory::human {

using Row = std::uint16_t;

/// The rows for every combination of up to four facts. A fact beyond its range counts as the last value.
struct Table {
    int first_row;
    std::array<int, 4> sizes;

    constexpr int end() const { return first_row + sizes[0] * sizes[1] * sizes[2] * sizes[3]; }
    constexpr Table next(int a, int b = 1, int c = 1, int d = 1) const { return {end(), {a, b, c, d}}; }

    [[gnu::always_inline]] constexpr Row operator()(int a, int b = 0, int c = 0, int d = 0) const {
        assert(a >= 0 && b >= 0 && c >= 0 && d >= 0);
        const auto append = [](int row, int fact, int size) { return row * size + std::min(fact, size - 1); };
        const int row = append(append(append(0, a, sizes[0]), b, sizes[1]), c, sizes[2]);
        return static_cast<Row>(first_row + append(row, d, sizes[3]));
    }
};

// How many values each kind of fact has.
inline constexpr int flag = 2;
inline constexpr int types = 6;
inline constexpr int types_or_none = 7;
inline constexpr int men = 12;  ///< The mover's types, then the opponent's.
inline constexpr int squares = 64;
inline constexpr int offsets = 45;     ///< Up to four files aside and four ranks either way.
inline constexpr int dangers = 5;      ///< See Danger.
inline constexpr int exchanges = 5;    ///< From losing a piece to winning one.
inline constexpr int pasts = 4;        ///< Illegal, another capture or none, unsafe, safe.
inline constexpr int magnitudes = 12;  ///< Up to ten pawns, then a mate.
inline constexpr int signed_magnitudes = 2 * magnitudes - 1;

namespace position_rows {

inline constexpr Table rating{0, {3, 1, 1, 1}};
inline constexpr Table other_pool = rating.next(2);
inline constexpr Table pace = other_pool.next(1);
inline constexpr Table man = pace.next(men, squares);
inline constexpr Table endangered = man.next(men, dangers);
inline constexpr Table recent_arrival = endangered.next(2, types, squares);
inline constexpr Table recent_departure = recent_arrival.next(2, squares);
inline constexpr Table recent_capture = recent_departure.next(4, types, types_or_none);
inline constexpr Table castling = recent_capture.next(flag, flag, flag, flag);
inline constexpr Table stage = castling.next(flag, 24);
inline constexpr Table men_left = stage.next(33);
inline constexpr Table material = men_left.next(21);
inline constexpr Table best_gain = material.next(signed_magnitudes);
inline constexpr Table best_move_count = best_gain.next(12);
inline constexpr Table threat = best_move_count.next(magnitudes, flag);
inline constexpr Table check_gain = threat.next(flag, magnitudes);
inline constexpr Table quiet_plies = check_gain.next(12);
inline constexpr int count = quiet_plies.end();

}  // namespace position_rows

namespace move_rows {

// Where it goes
inline constexpr Table to{0, {flag, types, squares, 1}};
inline constexpr Table from = to.next(flag, types, squares);
inline constexpr Table step = from.next(types, offsets);
inline constexpr Table special = step.next(8);
inline constexpr Table to_enemy_king = special.next(types, offsets);
inline constexpr Table from_enemy_king = to_enemy_king.next(types, offsets);
inline constexpr Table to_own_king = from_enemy_king.next(types, offsets);
inline constexpr Table neighbour = to_own_king.next(types, 8, men);
inline constexpr Table files = neighbour.next(types, 4, 4);
inline constexpr Table passed_pawn = files.next(8, flag, flag);
inline constexpr Table mobility = passed_pawn.next(types, 7, 7);
inline constexpr Table space = mobility.next(flag, 15);
inline constexpr Table pawn_cover = space.next(types, flag, 3, 3);
inline constexpr Table eyes_king = pawn_cover.next(types, 4, 4);
inline constexpr Table next_targets = eyes_king.next(types, 4, 4);
// What it takes, attacks and leaves
inline constexpr Table capture = next_targets.next(types, types_or_none, exchanges);
inline constexpr Table victim = capture.next(types, dangers, 3);
inline constexpr Table safety = victim.next(types, dangers, dangers);
inline constexpr Table attacker_at_origin = safety.next(types, types_or_none, flag);
inline constexpr Table attacker_at_target = attacker_at_origin.next(types, types_or_none, flag);
inline constexpr Table attacks = attacker_at_target.next(types, men, dangers, flag);
inline constexpr Table stops_attacking = attacks.next(types, men, flag);
inline constexpr Table lines_up = stops_attacking.next(3, men, men);
inline constexpr Table danger_change = lines_up.next(men, dangers, dangers);
inline constexpr Table check = danger_change.next(types, flag, flag, 5);
inline constexpr Table king_pressure = check.next(flag, 5, 5);
inline constexpr Table safe_checks = king_pressure.next(flag, 4, 4);
inline constexpr Table knight_fork = safe_checks.next(flag, flag, flag);
inline constexpr Table mate_threat = knight_fork.next(flag, flag, flag, flag);
// How it follows from the last moves
inline constexpr Table to_last_move = mate_threat.next(types, offsets);
inline constexpr Table from_last_move = to_last_move.next(offsets);
inline constexpr Table to_own_last_move = from_last_move.next(offsets);
inline constexpr Table from_own_last_move = to_own_last_move.next(offsets);
inline constexpr Table answers = from_own_last_move.next(types, flag, flag, 4);
inline constexpr Table moves_again = answers.next(types, 4, flag);
inline constexpr Table was_possible = moves_again.next(pasts, pasts, exchanges, flag);
inline constexpr Table was_long_possible = was_possible.next(pasts, pasts, types);
inline constexpr Table repeats = was_long_possible.next(3, 3);
// What it wins or loses
inline constexpr Table loss = repeats.next(magnitudes, 3);
inline constexpr Table rank = loss.next(16);
inline constexpr Table gain = rank.next(signed_magnitudes, flag);
inline constexpr Table refutation = gain.next(magnitudes);
inline constexpr Table refuted_by = refutation.next(types, types_or_none, flag, flag);
inline constexpr Table allows_check = refuted_by.next(magnitudes, flag);
inline constexpr Table prepares_check = allows_check.next(magnitudes, flag);
inline constexpr Table threatens = prepares_check.next(magnitudes, flag, flag);
inline constexpr Table forces = threatens.next(magnitudes);
inline constexpr Table loss_for_man = forces.next(magnitudes);
inline constexpr int count = loss_for_man.end();

}  // namespace move_rows

/// A position and its legal moves, as rows. Squares are seen from the mover's side of the board.
struct Inputs {
    std::vector<Move> moves;
    std::vector<Row> rows;            ///< The position's, then each move's.
    std::vector<std::uint32_t> ends;  ///< Where each of those lists ends.

    std::span<const Row> of_position() const { return {rows.data(), ends.front()}; }
    std::span<const Row> of_move(std::size_t place) const {
        return {rows.data() + ends[place], ends[place + 1] - ends[place]};
    }
};

/// Who is to move, and in what sort of game.
struct Conditions {
    /// The model has seen next to nobody outside these.
    static constexpr int lowest_rating = 600;
    static constexpr int highest_rating = 2600;
    static constexpr int rapid_seconds = 600;

    int rating = 1500;
    int seconds = rapid_seconds;  ///< On the clock for forty moves.
    bool other_pool = false;      ///< The rating is not on the scale that the model is to learn.
};

}  // namespace ivory::human
