#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "notation/encoding.hpp"
#include "platform/error.hpp"

namespace ivory::formats {

/// A file's name as messages show it.
std::string display_name(const std::filesystem::path& file);

/// `FILE:LINE: cause`, as compilers write it and editors follow it.
Error located_error(std::string_view file, std::int64_t line, std::string_view cause);

std::int64_t count_lines(std::string_view text);

/// What to tell the user, once, of a file with bytes that are not UTF-8.
std::string windows_1252_notice(std::string_view file);

/// Opens a file in binary mode. Throws Error with the file and the cause.
std::ifstream open_input(const std::filesystem::path& file);

/// The same, but it refuses a pipe or a device, which could keep the caller waiting for ever.
std::ifstream open_ordinary_file(const std::filesystem::path& file);

/// Throws Error if the stream starts as a compressed file does. It takes nothing from the stream.
void refuse_compressed(std::istream& in, std::string_view name);

/// Streams text as pieces of UTF-8, without a leading byte-order mark, and with `\n` for every line end.
/// Unless an encoding is named, UTF-16 is known by its mark or its zero bytes; see notation::Decoder for the
/// rest.
class TextReader {
public:
    explicit TextReader(std::istream& in, std::string encoding = {})
        : source_(*in.rdbuf()), encoding_(std::move(encoding)) {
        if (!encoding_.empty()) decoder_.emplace(encoding_);
    }

    /// The next piece, valid until the next call; empty only at the end. It waits for one character, and
    /// beyond that takes only what is available. Throws Error if the stream fails.
    std::string_view read();

    /// The one that was named, or else what the text has been read as so far.
    std::string encoding() const;
    bool has_read_windows_1252() const { return decoder_ && decoder_->has_read_windows_1252(); }

private:
    bool take_available();
    std::string detect_encoding();
    void unify_line_ends();

    std::streambuf& source_;
    std::string encoding_;
    std::optional<notation::Decoder> decoder_;
    std::string undecoded_;
    std::string piece_;
    bool at_start_ = true;
    bool after_carriage_return_ = false;
};

/// Reads lines from a file or a pipe. It never waits for input beyond the line that it returns.
class LineReader {
public:
    static constexpr std::size_t longest_line = std::size_t{1} << 20;

    explicit LineReader(std::istream& in, std::string encoding = {}) : text_(in, std::move(encoding)) {}

    /// The next line as UTF-8, without its end; nothing at the end of the input. A line over the limit
    /// throws Error at once, and the next call goes on after that line.
    std::optional<std::string> next();

    /// The number, from 1, of the line last returned or refused.
    std::int64_t line_number() const { return line_number_; }

private:
    bool refill();
    void drop_rest_of_line();

    TextReader text_;
    std::string_view unread_;
    std::int64_t line_number_ = 0;
    bool inside_long_line_ = false;
};

}  // namespace ivory::formats
