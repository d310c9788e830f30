#pragma once

#include <algorithm>
#include <compare>

namespace ivory {

/// The deepest that a search goes.
inline constexpr int max_ply = 200;

/// The worth of a position to the side to move: an estimate in `Unit`, a tablebase result, or a distance to
/// mate. Scores in different units do not mix.
template <typename Unit>
class BasicScore {
public:
    constexpr BasicScore() = default;
    constexpr explicit BasicScore(int value) : value_(value) {}

    static constexpr BasicScore draw() { return BasicScore{0}; }
    static constexpr BasicScore infinite() { return BasicScore{mate_value + 1}; }
    static constexpr BasicScore mate_in(int plies) { return BasicScore{mate_value - plies}; }
    static constexpr BasicScore mated_in(int plies) { return -mate_in(plies); }
    /// A win that a tablebase proves `plies` from the root.
    static constexpr BasicScore tb_win_in(int plies) { return BasicScore{tb_win_value - plies}; }
    /// `value`, clamped so that it cannot be taken for a mate or a tablebase result.
    static constexpr BasicScore estimate(int value) {
        return BasicScore{std::clamp(value, 1 - min_win, min_win - 1)};
    }

    constexpr int value() const { return value_; }
    constexpr bool is_valid() const { return magnitude() <= mate_value; }
    constexpr bool is_win() const { return value_ >= min_win; }
    constexpr bool is_loss() const { return value_ <= -min_win; }
    constexpr bool is_decisive() const { return is_win() || is_loss(); }
    constexpr bool is_mate() const { return magnitude() > tb_win_value; }
    constexpr int plies_to_mate() const { return mate_value - magnitude(); }
    /// As UCI counts: negative when the mover is mated, and 0 when that has happened.
    constexpr int moves_to_mate() const {
        return value_ > 0 ? (plies_to_mate() + 1) / 2 : -plies_to_mate() / 2;
    }

    /// The same result, counted from a position `plies` further down the line (or up it, if negative).
    constexpr BasicScore nearer_by(int plies) const {
        return is_win() ? *this + plies : is_loss() ? *this - plies : *this;
    }

    constexpr BasicScore operator-() const { return BasicScore{-value_}; }
    constexpr BasicScore operator+(int margin) const { return BasicScore{value_ + margin}; }
    constexpr BasicScore operator-(int margin) const { return BasicScore{value_ - margin}; }
    constexpr int operator-(BasicScore other) const { return value_ - other.value_; }
    constexpr auto operator<=>(const BasicScore&) const = default;

private:
    static constexpr int mate_value = 32000;
    static constexpr int tb_win_value = 31000;
    static constexpr int min_win = 30000;

    constexpr int magnitude() const { return value_ < 0 ? -value_ : value_; }

    int value_ = 0;
};

/// What the evaluation and the search compute, in the network's units.
using Value = BasicScore<struct NetworkUnits>;
/// What users see. search::to_centipawns() is the only way from a Value to a Score.
using Score = BasicScore<struct Centipawns>;

}  // namespace ivory
