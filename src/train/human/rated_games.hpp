#pragma once

// People's games, with their ratings.

#include <array>
#include <filesystem>
#include <iosfwd>
#include <optional>
#include <vector>

#include "chess/game.hpp"
#include "platform/random.hpp"

namespace ivory::train {

/// Measures leave out these plies, which people know by heart.
inline constexpr std::size_t opening_plies = 10;

struct RatedGame {
    Position start;
    std::vector<Move> moves;
    std::array<std::optional<int>, 2> ratings;  ///< By colour. At least one side has one.
    int seconds = 0;                            ///< On the clock for forty moves.
    bool other_pool = false;
    bool held_out = false;  ///< Every fiftieth game of a file is kept from training.
    double increment = 0;
    std::vector<double> clocks{};  ///< The seconds that each move left its player, as far as the game says.

    Game game() const;
    /// The rating of the player who made that move, unless it was a pass.
    std::optional<int> rating_at(std::size_t ply) const;
};

/// Leaves out the games that are damaged or have no rating, and tells `out` of them. A side without a rating
/// gets `default_rating`, if that is positive. Throws Error if no game is left.
std::vector<RatedGame> read_rated_games(const std::filesystem::path& file, int default_rating,
                                        std::ostream& out);

/// The same order for a seed on every system, unlike std::shuffle.
template <typename Item>
void shuffle(std::vector<Item>& items, Random& random) {
    for (std::size_t left = items.size(); left > 1; --left)
        std::swap(items[left - 1], items[random.below(left)]);
}

}  // namespace ivory::train
