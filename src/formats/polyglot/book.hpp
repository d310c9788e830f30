#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <vector>

#include "chess/game.hpp"
#include "platform/random.hpp"

namespace ivory::formats {

class Explorer;

/// The key of the game's present position. It takes the game because Polyglot counts an en passant capture
/// even by a pinned pawn, which a Position forgets.
std::uint64_t polyglot_key(const Game& game);

struct BookEntry {
    Move move;       ///< Legal.
    int weight = 0;  ///< Above zero.

    bool operator==(const BookEntry&) const = default;
};

/// A Polyglot opening book of any size, which is searched on disk; or the games of a PGN file, in which a
/// move weighs as many as played it. A copy is cheap, and threads may share it.
class Book {
public:
    /// A limit, because the clock runs while entries are read.
    static constexpr std::uint64_t most_entries_a_position = 1000;

    /// Beyond this move, games no longer serve as a book, or it would replay their blunders to the end.
    static constexpr int last_move_from_games = 20;

    /// A name that ends in `.pgn` is read as games. Throws Error if the file cannot be read, or is not a
    /// book.
    explicit Book(std::filesystem::path file);
    explicit Book(std::shared_ptr<const Explorer> games);

    const std::filesystem::path& file() const { return file_; }
    /// Null for a Polyglot book.
    const std::shared_ptr<const Explorer>& games() const { return games_; }

    /// Heaviest first. Illegal and weightless entries are left out. If the file has gone, there are none.
    std::vector<BookEntry> entries(const Game& game) const;

    /// An entry's move, with a chance in proportion to its weight. Out of book it gives no move, and takes
    /// nothing from `random`.
    Move choose(const Game& game, Random& random) const;

private:
    std::filesystem::path file_;
    std::uint64_t size_ = 0;
    std::shared_ptr<const Explorer> games_;
};

}  // namespace ivory::formats
