#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "chess/game.hpp"

namespace ivory::formats {

/// Both are safe to print.
struct Opening {
    std::string code;  ///< In the Encyclopaedia of Chess Openings, as `C65`. A file may leave it out.
    std::string name;

    /// `C65 Ruy Lopez, Berlin defence`.
    std::string text() const { return code + (code.empty() || name.empty() ? "" : " ") + name; }
};

/// Names openings by position, so the order of moves does not matter. The default one knows none.
class OpeningNames {
public:
    OpeningNames() = default;
    /// Reads PGN games with `ECO`, `Opening` and `Variation` tags, as in pgn-extract's eco.pgn. Throws Error.
    explicit OpeningNames(const std::filesystem::path& file);
    /// Those of pgn-extract, or none if it is not installed. They are read when first needed.
    static OpeningNames installed();

    /// The opening of the game's last position that has one, or null.
    const Opening* find(const Game& game) const;
    /// How many moves lead to the game's last position that lies on the way to a named one.
    std::size_t plies_in_book(const Game& game) const;

private:
    const OpeningNames& loaded() const;

    std::unordered_map<Key, Opening> openings_;
    std::unordered_set<Key> book_positions_;
    bool uses_installed_ = false;
};

}  // namespace ivory::formats
