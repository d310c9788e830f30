#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "chess/position.hpp"

namespace ivory::eval {

/// Whether one side has just a bishop and a knight, and the other a bare king.
bool is_kbnk(const Position& position);

/// That ending, solved. It takes some hundredths of a second to make, and keeps 4 MB.
class KbnkTable {
public:
    /// For each placement and each square of the defender, the attacker's moves to mate, or 0 if it has none.
    using Distances = std::vector<std::array<std::uint8_t, 64>>;

    KbnkTable();

    /// Nothing if the position is drawn.
    std::optional<int> plies_to_mate(const Position& position) const;

private:
    Distances distances_;
};

}  // namespace ivory::eval
