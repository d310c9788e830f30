#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "formats/text_reader.hpp"

namespace ivory::formats::pgn {

/// Finds where games begin and end without reading their moves, through a small window on the text. It needs
/// neither line breaks nor results, so that a damaged game spoils no other.
class Splitter {
public:
    struct SkippedMoves {
        std::int64_t line;
        std::string text;
    };

    Splitter(std::istream& in, std::string encoding) : text_(in, std::move(encoding)) {}

    /// Skips the rest of this game and any prose after it. False at the end of the text. Throws Error
    /// after 16 MiB of prose.
    bool next_game();

    /// The first text that looked like moves in the prose that next_game last skipped.
    const std::optional<SkippedMoves>& skipped_moves() const { return skipped_moves_; }

    /// The next piece of this game's text, valid until the next call. Empty at the game's end.
    std::string_view next_part();

    /// The line, from 1, on which the unread text starts.
    std::int64_t line();

private:
    enum class Stage : std::uint8_t { tags, moves, after_result, ended };
    enum class Inside : std::uint8_t { nothing, braces, rest_of_line };

    /// What the scan has found in the current game.
    struct Progress {
        Stage stage = Stage::tags;
        Inside inside = Inside::nothing;
        std::int64_t depth = 0;    ///< Of variations.
        unsigned unique_tags = 0;  ///< See unique_tag_bit.
        int line_breaks = 0;       ///< Since the last tag.
        bool has_moves = false;
        bool has_result = false;
    };

    /// How far a scan may look either way from where it stands.
    static constexpr std::size_t reach = 1024;

    bool slide_window();
    void read_ahead(std::size_t bytes);
    std::string_view ahead() const { return {window_.data() + at_, std::min(window_.size() - at_, reach)}; }
    std::string_view behind() const { return {window_.data(), at_}; }
    bool at_word_start() const;

    bool starts_game_in_prose(bool& may_hold_moves);
    void scan();
    void scan_tags();
    bool tags_ahead_repeat() const;
    void scan_moves();
    void close_variation();
    void scan_word();
    void scan_after_result();
    void scan_braces();
    bool open_comment();

    TextReader text_;
    std::string window_ = std::string(reach, '\n');
    std::size_t at_ = reach;
    std::size_t scan_end_ = reach;
    std::size_t lines_counted_to_ = reach;
    std::int64_t line_ = 1;
    bool text_ended_ = false;

    Progress game_{Stage::ended};
    std::optional<SkippedMoves> skipped_moves_;
};

}  // namespace ivory::formats::pgn
