#pragma once

// A game as a document, with all that PGN can say about it. Its text is UTF-8, as the file had it: pass it
// through terminal_safe before showing it in a terminal.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "chess/game.hpp"

namespace ivory::formats {

/// In bytes, for one game of a PGN collection and for an XML file.
inline constexpr std::size_t largest_game = std::size_t{16} << 20;
inline constexpr std::size_t deepest_variation = 200;

/// Whether this is one of the spellings of Chess960 in `Variant` tags.
bool names_chess960(std::string_view variant);

enum class Result : std::uint8_t { unfinished, white_wins, black_wins, draw };

/// `*`, `1-0`, `0-1` or `1/2-1/2`.
std::string_view to_text(Result result);
/// Also reads `1–0`, `1:0`, `½ - ½`, `White resigns` and the like.
std::optional<Result> parse_result(std::string_view text);

/// PGN's numeric annotation glyph, from 0 to 255. The first six are `!`, `?`, `!!`, `??`, `!?` and `?!`.
enum class Nag : std::uint8_t {
    good = 1,
    mistake,
    brilliant,
    blunder,
    interesting,
    dubious,
    novelty = 146,
    diagram = 201
};

struct Tag {
    std::string name;
    std::string value;

    bool operator==(const Tag&) const = default;
};

struct Ply;

struct Variation {
    std::vector<std::string> comments{};  ///< Before the first move.
    std::vector<Ply> plies;

    bool operator==(const Variation&) const;
};

/// A move with its annotations.
struct Ply {
    Move move;  ///< Legal, or no move for a pass.
    std::vector<Nag> nags{};
    std::vector<std::string> comments{};
    std::vector<Variation> variations{};  ///< Each begins with a move to play instead of this one.

    bool operator==(const Ply&) const = default;
};

struct GameRecord {
    /// In the file's order. On saving, the fields below overrule `Result`, `SetUp` and `FEN`.
    std::vector<Tag> tags;
    Position start;
    Variation main_line;
    Result result = Result::unfinished;

    /// The value of a tag, or empty.
    std::string_view tag(std::string_view name) const;
    void set_tag(std::string_view name, std::string_view value);
    /// From the `WhiteElo` or `BlackElo` tag, if that is a rating. Lichess's `?` after a provisional one is
    /// ignored.
    std::optional<int> rating(Colour side) const;

    /// Whether the `Variant` tag or the start's castling rights call for Chess960.
    bool is_chess960() const;

    /// The start and the main line.
    Game game() const;

    /// Makes `game` the start and the main line. Tags and result are left alone.
    void set_game(const Game& game);

    bool operator==(const GameRecord&) const = default;
};

}  // namespace ivory::formats
