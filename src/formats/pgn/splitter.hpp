#pragma once

#include <cstddef>
#include <cstdint>
#include <istream>
#include <string>
#include <string_view>

#include "formats/text_reader.hpp"

namespace ivory::formats::pgn {

/// Finds where games begin and end without reading their moves, through a small window on the text. It
/// relies on neither line breaks nor results, so that a damaged game spoils no other.
class Splitter {
public:
    explicit Splitter(std::istream& in) : text_(in) {}

    /// Passes the rest of this game and any prose after it. False at the end of the text. Throws Error
    /// after 16 MiB of prose.
    bool next_game();

    /// The next piece of this game's text, valid until the next call. Empty at the game's end.
    std::string_view next_part();

    /// The line, from 1, on which the unread text starts.
    std::int64_t line();

private:
    /// The part of the game that the scan has reached.
    enum class Stage : std::uint8_t { tags, moves, after_result, ended };
    enum class Inside : std::uint8_t { nothing, tag_name, tag_value, braces, rest_of_line };

    /// How far a scan may look either way from where it stands.
    static constexpr std::size_t reach = 128;

    bool slide_window();
    std::string_view ahead() const { return {window_.data() + at_, window_.size() - at_}; }
    std::string_view behind() const { return {window_.data(), at_}; }
    template <typename Predicate>
    bool advance_to(Predicate stops);

    void scan();
    void scan_tags();
    void scan_moves();
    void scan_after_result();
    void scan_tag_name();
    void scan_tag_value();
    void scan_braces();
    bool pass_blank_or_open_comment();
    bool pass_result();

    TextReader text_;
    std::string window_ = std::string(reach, '\n');
    std::size_t at_ = reach;
    std::size_t scan_end_ = reach;
    std::size_t lines_counted_to_ = reach;
    std::int64_t line_ = 1;
    bool text_ended_ = false;

    Stage stage_ = Stage::ended;
    Inside inside_ = Inside::nothing;
    std::int64_t depth_ = 0;
    bool has_event_ = false;
};

}  // namespace ivory::formats::pgn
