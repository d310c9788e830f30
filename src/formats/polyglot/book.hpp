#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "chess/game.hpp"
#include "platform/random.hpp"

namespace ivory::formats {

/// The key of the game's present position. It takes the game because Polyglot counts an en passant capture
/// even by a pinned pawn, which a Position forgets.
std::uint64_t polyglot_key(const Game& game);

struct BookEntry {
    Move move;       ///< Legal.
    int weight = 0;  ///< Above zero.

    bool operator==(const BookEntry&) const = default;
};

/// A Polyglot opening book of any size. It is searched on disk, so a copy is cheap and threads may share it.
class Book {
public:
    /// A limit, because the clock runs while entries are read.
    static constexpr std::uint64_t most_entries_a_position = 1000;

    /// Throws Error if the file cannot be read, or is not such a book.
    explicit Book(std::filesystem::path file);

    const std::filesystem::path& file() const { return file_; }

    /// Heaviest first. Illegal and weightless entries are left out. If the file has gone, there are none.
    std::vector<BookEntry> entries(const Game& game) const;

    /// An entry's move, with a chance in proportion to its weight. Out of book it gives no move, and takes
    /// nothing from `random`.
    Move choose(const Game& game, Random& random) const;

private:
    std::filesystem::path file_;
    std::uint64_t size_ = 0;
};

}  // namespace ivory::formats
