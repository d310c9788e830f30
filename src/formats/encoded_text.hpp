#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace ivory::formats {

/// A file's bytes and their text, as TextReader gives it. An edit of the text changes only the bytes
/// concerned, in the file's own encoding and line ends.
class EncodedText {
public:
    /// `encoding` may be empty, as for TextReader. Throws Error if the bytes do not fit it.
    EncodedText(std::string bytes, const std::string& encoding);

    const std::string& bytes() const { return bytes_; }
    const std::string& text() const { return text_; }
    bool assumes_windows_1252() const { return !is_named_ && encoding_ != "UTF-8"; }

    /// The places are in the text. Throws Error if the encoding cannot hold the new text.
    void replace(std::size_t start, std::size_t length, std::string_view text);

private:
    std::string encoded(std::string_view text) const;
    std::size_t line_start(std::size_t line) const;
    std::size_t line_end(std::size_t from) const;
    std::size_t byte_at(std::size_t place) const;

    std::string bytes_;
    std::string text_;
    std::string encoding_;
    bool is_named_;
    std::string line_feed_;
    std::string carriage_return_;
};

}  // namespace ivory::formats
