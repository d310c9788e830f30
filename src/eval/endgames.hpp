#pragma once

// What is known of endgames by rule, whatever the network.

#include <optional>

#include "chess/position.hpp"
#include "chess/score.hpp"

namespace ivory::eval {

/// A quick test, which most positions fail.
inline bool may_be_known_endgame(const Position& position) {
    return position.men() <= 4 || position.is_bare(Colour::white) || position.is_bare(Colour::black);
}

/// The value for the side to move, in place of the network's, if a rule covers this material. A sure win is
/// large and grows with progress. A doubtful position is near zero, and the search finds the wins among
/// those.
std::optional<Value> known_endgame_value(const Position& position);

/// Whether `leader` cannot win against good defence: it has one minor piece, bishops of one colour,
/// or the wrong bishop.
bool is_drawish(const Position& position, Colour leader);

/// The network's `value`, scaled down if the side that leads has too little to win with.
inline Value scaled_if_drawish(const Position& position, Value value) {
    const Colour leader = value > Value::draw() ? position.side_to_move() : ~position.side_to_move();
    return position.men() <= 10 && is_drawish(position, leader) ? Value{value.value() / 32} : value;
}

}  // namespace ivory::eval
