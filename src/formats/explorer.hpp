#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "chess/position.hpp"
#include "formats/game_file.hpp"

namespace ivory::formats {

bool has_pgn_ending(const std::filesystem::path& file);

/// The games of a PGN file: all, or those in which one side is played by someone.
struct ChosenGames {
    std::filesystem::path file;
    std::optional<Colour> side{};
    std::string player{};  ///< See sides_played_by().
    ReadOptions options{};
};

/// How often a move was played in a position, and how those games ended.
struct ExploredMove {
    Move move;
    int games = 0;
    int finished = 0;     ///< The games with a result.
    int half_points = 0;  ///< In those, for the side that made the move.

    /// `58%`, or `-` if no game was finished.
    std::string score_text() const;
};

/// An index of a collection's main lines by position, so the order of moves does not matter. It takes 16
/// bytes a ply, and never changes, so threads may share it.
class Explorer {
public:
    /// Hears the share of the file that has been read, from 0 to 1. Returning false ends the reading there.
    using Progress = std::function<bool(double)>;

    /// Passes over damaged games. Throws Error if the file cannot be read, or no game is left.
    explicit Explorer(ChosenGames choice, const Progress& progress = {});

    const ChosenGames& choice() const { return choice_; }
    /// `12 games of club.pgn with Ann as White`; safe to print.
    std::string description() const;
    /// What was wrong with the games that were passed over, or empty.
    std::string warning() const;

    /// The commonest first. A game counts once for each move, even if it repeats the position.
    std::vector<ExploredMove> moves(const Position& position) const;
    /// Those that reach the position, in the file's order. They last as long as the explorer.
    std::vector<const GameSummary*> games(const Position& position) const;

private:
    struct Visit {
        Key key;
        std::uint32_t game;
        Move move;  ///< None at the game's end.
    };

    void add(std::int64_t number, const GameTree& tree);
    std::vector<Visit> visits(const Position& position) const;

    ChosenGames choice_;
    std::deque<GameSummary> games_;
    std::vector<Result> results_;
    /// By key. A bucket is short enough to scan, so nothing is sorted; and a deque grows without spare room.
    std::vector<std::deque<Visit>> buckets_ = std::vector<std::deque<Visit>>(256);
    std::int64_t damaged_games_ = 0;
    std::string first_damage_;
};

}  // namespace ivory::formats
