#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "formats/game_record.hpp"
#include "session/seat.hpp"
#include "session/timeline.hpp"

namespace ivory::session {

/// What is written down about a game beside its moves, and how much of the game is in a file.
class Scoresheet {
public:
    /// For a game that starts today.
    Scoresheet();
    explicit Scoresheet(formats::GameRecord loaded);

    formats::GameRecord record(const Timeline& timeline, const Seats& seats) const;

    void mark_saved(const Timeline& timeline, std::optional<std::filesystem::path> file);
    bool is_saved(const Timeline& timeline) const;
    const std::optional<std::filesystem::path>& file() const { return file_; }

private:
    formats::GameRecord record_;
    bool loaded_ = false;
    std::vector<Move> saved_moves_;
    std::optional<Outcome> saved_outcome_;
    std::optional<std::filesystem::path> file_;
};

/// How a recorded game ended, if it did. The result outranks a draw that nobody claimed.
std::optional<Outcome> recorded_outcome(const Game& game, formats::Result result);

}  // namespace ivory::session
