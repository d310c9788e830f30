#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "chess/game.hpp"
#include "platform/random.hpp"
#include "train/data/record.hpp"

namespace ivory::train {

/// The position must have a legal move.
Move random_move(const Position& position, Random& random);

/// The classical start or, at times, a Chess960 one.
Position opening_start(Random& random);

/// A few random plies from opening_start(). The game is not over.
Game random_opening(Random& random);

/// The men of a basic endgame on random squares. The game is not over.
Game random_endgame(Random& random);

struct StartSettings {
    std::vector<std::filesystem::path> files;  ///< Of FEN or EPD lines.
    double endgame_share = 0.06;               ///< Of the games.
    /// Of the other games, those that may lose men and open with random moves. The rest begin at a line of
    /// the files.
    double varied_share = 1;
};

/// Where sampled games begin.
class Starts {
public:
    /// Throws Error if a file cannot be used.
    explicit Starts(const StartSettings& settings);

    /// Hands `play` one start after another, until it has added `count` records. Any beyond that are dropped.
    void play_until(std::vector<Record>& records, std::size_t count, Random& random,
                    const std::function<void(const Position&)>& play) const;

private:
    Position pick(Random& random) const;

    StartSettings settings_;
    std::vector<Position> listed_;
};

}  // namespace ivory::train
