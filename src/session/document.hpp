#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/game_file.hpp"
#include "review/review.hpp"
#include "session/part.hpp"

namespace ivory::session {

/// The game as a file: its tags, where it is saved, and whether it has changed since.
class Document : Part {
public:
    using Part::Part;

    /// The game with its tags and notes. Refused without one.
    formats::GameTree record() const;
    /// As loaded; the players and the result of a game that was played here are only in record().
    std::string_view tag(std::string_view name) const { return header_.tag(name); }

    /// Makes the record the current game, between two humans, even if another is running.
    void load(formats::GameTree record);
    /// The same for game `number` of a file, from 1. Returns remarks for the user.
    std::vector<std::string> open(const std::filesystem::path& file, std::int64_t number = 1,
                                  const formats::ReadOptions& options = {});
    /// The same for the first game of some PGN text.
    std::vector<std::string> paste(std::string_view text);
    /// Writes XML if the name ends in `.xml`, and otherwise PGN. Without `force` it replaces only a game that
    /// it wrote itself. `variant` spells a Chess960 game's `Variant` tag, in that file from then on.
    void save(const std::filesystem::path& file, bool force = false, const std::string& variant = {});

    /// Whether the game has moves, notes or a result that no file holds.
    bool unsaved() const;
    /// Whether some of that is a person's notes or variations, which no review could bring back.
    bool has_unsaved_notes() const { return notes_edited_; }
    /// The file that the game was last saved to.
    const std::optional<std::filesystem::path>& file() const { return file_; }

    // For the other parts.
    void mark_notes_edited() { notes_edited_ = true; }
    /// Writes marks, reasons and better lines into the game.
    void add_review(const review::Review& review);
    /// A new tree, with the tags of a game that starts today.
    void begin_game(const Position& start);

private:
    /// The main line and its outcome at one moment.
    struct Snapshot {
        std::vector<Move> moves;
        std::optional<Outcome> outcome;

        bool operator==(const Snapshot&) const = default;
    };

    Snapshot snapshot() const;
    void check_replaceable(const std::filesystem::path& file) const;
    void mark_saved(std::optional<std::filesystem::path> file);

    formats::GameTree header_;        ///< The tags, and a loaded game's result; it has no moves.
    std::optional<Snapshot> loaded_;  ///< Absent for a game that was played here.
    Snapshot saved_;
    bool notes_edited_ = false;
    bool review_added_ = false;
    std::optional<std::filesystem::path> file_;
    std::map<std::filesystem::path, formats::WriteOptions> files_written_;
};

}  // namespace ivory::session
