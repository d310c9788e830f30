#include "formats/encoded_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "formats/text_reader.hpp"
#include "notation/encoding.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"

namespace ivory::formats {

EncodedText::EncodedText(std::string bytes, const std::string& encoding) : bytes_(std::move(bytes)) {
    // iconv's `UTF-16` would write its own byte order, and a mark before each game.
    const bool has_own_order =
        notation::lower_case(encoding) == "utf-16" || notation::lower_case(encoding) == "utf16";
    std::istringstream in{bytes_};
    TextReader reader{in, has_own_order ? "" : encoding};
    text_.reserve(bytes_.size());
    for (std::string_view piece = reader.read(); !piece.empty(); piece = reader.read()) text_ += piece;
    encoding_ = bytes_.starts_with("\uFEFF") && encoding.empty() ? "UTF-8" : reader.encoding();
    is_named_ = !encoding.empty() || encoding_.starts_with("UTF-16");
    line_feed_ = encoded("\n");
    carriage_return_ = encoded("\r");
}

std::string EncodedText::encoded(std::string_view text) const {
    const auto survives = [this](std::string_view part) {
        const auto bytes = notation::encode(part, encoding_);
        if (!bytes) return false;
        std::string_view unread = *bytes;
        std::string again;
        notation::Decoder{is_named_ ? encoding_ : ""}.decode(unread, false, again);
        return again == part;
    };
    if (survives(text)) return notation::encode(text, encoding_).value_or("");
    while (!text.empty() &&
           (notation::first_character(text).size() == 1 || survives(notation::first_character(text))))
        text.remove_prefix(notation::first_character(text).size());
    throw Error(
        fmt::format("the file is read as {}, which cannot hold {}; {}save to another file",
                    notation::terminal_safe(encoding_),
                    text.empty() ? "the game's text" : notation::excerpt(notation::first_character(text)),
                    assumes_windows_1252() ? "name its encoding with --encoding, or " : ""));
}

std::size_t EncodedText::line_end(std::size_t from) const {
    const std::size_t unit = line_feed_.size();
    const std::string_view bytes = bytes_;
    const auto ends_line = [&](std::size_t at) {
        const bool may_match = unit > 1 || bytes[at] == line_feed_[0] || bytes[at] == carriage_return_[0];
        return may_match &&
               (bytes.substr(at, unit) == line_feed_ || bytes.substr(at, unit) == carriage_return_);
    };
    while (from < bytes.size() && !ends_line(from)) from += unit;
    return std::min(from, bytes.size());
}

/// From 0.
std::size_t EncodedText::line_start(std::size_t line) const {
    const std::string both = carriage_return_ + line_feed_;
    const std::string mark = notation::encode("\uFEFF", encoding_).value_or("");
    std::size_t at = bytes_.starts_with(mark) ? mark.size() : 0;
    for (; line > 0; --line) {
        at = line_end(at);
        at = std::min(
            at + (std::string_view{bytes_}.substr(at).starts_with(both) ? both.size() : line_feed_.size()),
            bytes_.size());
    }
    return at;
}

/// Measured from the nearer end of its line, where games mostly start and stop.
std::size_t EncodedText::byte_at(std::size_t place) const {
    if (place == text_.size()) return bytes_.size();
    const std::string_view text = text_;
    const std::string_view before = text.substr(0, place).substr(text.substr(0, place).rfind('\n') + 1);
    const std::string_view after = text.substr(place, text.find('\n', place) - place);
    const std::size_t start = line_start(static_cast<std::size_t>(count_lines(text.substr(0, place))));
    const std::string_view line = std::string_view{bytes_}.substr(start, line_end(start) - start);
    // A file of no named encoding may mix UTF-8 with Windows-1252.
    for (const std::string& encoding : {encoding_, std::string{"UTF-8"}}) {
        if (before.size() <= after.size()) {
            if (const auto head = notation::encode(before, encoding); head && line.starts_with(*head))
                return start + head->size();
        } else if (const auto tail = notation::encode(after, encoding); tail && line.ends_with(*tail)) {
            return start + line.size() - tail->size();
        }
    }
    throw Error("the game shares a line with damaged text, and cannot be told from it; save to another file");
}

void EncodedText::replace(std::size_t start, std::size_t length, std::string_view text) {
    const std::string_view first_line_end = std::string_view{bytes_}.substr(line_end(0));
    const std::string_view ending = first_line_end.starts_with(carriage_return_ + line_feed_) ? "\r\n"
                                    : first_line_end.starts_with(carriage_return_)            ? "\r"
                                                                                              : "\n";
    std::string lines;
    for (const char letter : text) lines += letter == '\n' ? ending : std::string_view{&letter, 1};
    const std::size_t first = byte_at(start);
    bytes_.replace(first, byte_at(start + length) - first, encoded(lines));
    text_.replace(start, length, text);
}

}  // namespace ivory::formats
