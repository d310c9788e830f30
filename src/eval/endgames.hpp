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

/// What is left of the network's `value` in an ending where its lead may not win.
Value scaled_in_ending(const Position& position, Value value);

/// The network's `value`, scaled down if the side that leads may have too little to win with.
inline Value scaled_if_drawish(const Position& position, Value value) {
    return position.men() <= 10 ? scaled_in_ending(position, value) : value;
}

}  // namespace ivory::eval
