#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "platform/random.hpp"
#include "train/data/analyser.hpp"
#include "train/data/record.hpp"

namespace ivory::train {

/// A game that an engine plays against itself, and the records that it leaves.
class DatagenGame {
public:
    explicit DatagenGame(std::uint64_t seed);

    const Game& game() const { return game_; }
    bool is_over() const { return is_over_; }

    /// Plays up to `stride` plies of the best line, and records the quiet positions on the way: each has the
    /// line's score, as a shallower search would find. Each other line leaves its first quiet position.
    void follow(const Analysis& analysis, int stride);

    /// Lets a quick player make some moves, which leave no records.
    void skip(Analyser& player, int plies);

    /// Their outcomes are known once the game is over.
    const std::vector<Record>& records() const { return records_; }

private:
    void record_side_line(const ScoredLine& line, int best_centipawns);
    void record(const Position& position, int centipawns, bool shares_result);
    void play_along(const ScoredLine& line, int stride);
    void play(Move move);
    void play_forced_moves();
    void adjudicate(int white_centipawns);
    void finish(Wdl for_white);

    Random random_;
    std::uint32_t tag_;
    bool is_endgame_;
    bool is_played_out_;
    Game game_;
    std::vector<Record> records_;
    /// For each record, the side whose result it awaits, if it does.
    std::vector<std::optional<Colour>> movers_;
    int searches_ = 0;
    int last_white_centipawns_ = 0;
    int level_streak_ = 0;
    bool is_over_ = false;
};

/// How far a game moves on for each of the engine's searches.
struct Pace {
    int stride = 1;  ///< Plies of the engine's best line.
    int skip = 0;    ///< Plies by Ivory after those. Neighbouring positions teach much the same.
};

/// Plays whole games, as many abreast as the engine likes, until they have left at least `count` records.
std::vector<Record> play_datagen_games(Analyser& analyser, std::size_t count, Pace pace, std::uint64_t seed);

}  // namespace ivory::train
