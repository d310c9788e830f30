#include "formats/text_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "notation/encoding.hpp"
#include "platform/error.hpp"

namespace ivory::formats {

std::string display_name(const std::filesystem::path& file) { return notation::terminal_safe(file.string()); }

Error located_error(std::string_view file, std::int64_t line, std::string_view cause) {
    return Error{fmt::format("{}:{}: {}", file, line, cause)};
}

std::ifstream open_input(const std::filesystem::path& file) {
    std::error_code unknown;
    if (std::filesystem::is_directory(file, unknown)) {
        throw Error(fmt::format("cannot read {}: it is a folder", display_name(file)));
    }
    std::ifstream in{file, std::ios::binary};
    if (in) return in;
    const std::string cause = std::generic_category().message(errno);
    throw Error(fmt::format("cannot read {}: {}", display_name(file), cause));
}

std::string_view TextReader::read() {
    piece_.clear();
    while (piece_.empty() && take_available()) {
        if (encoding_ == Encoding::unknown) detect_encoding();
        if (encoding_ == Encoding::bytes) {
            piece_.swap(undecoded_);
        } else {
            decode_utf16();
        }
        unify_line_ends();
    }
    return piece_;
}

bool TextReader::take_available() {
    constexpr std::streamsize largest_piece = 1 << 16;
    try {
        if (source_.sgetc() == std::streambuf::traits_type::eof()) return false;
        const std::streamsize wanted = std::clamp<std::streamsize>(source_.in_avail(), 1, largest_piece);
        const std::size_t kept = undecoded_.size();
        undecoded_.resize(kept + wanted);
        undecoded_.resize(kept + source_.sgetn(undecoded_.data() + kept, wanted));
        return undecoded_.size() > kept;
    } catch (const std::ios_base::failure& failure) {
        throw Error("cannot read the input: " + failure.code().message());
    }
}

void TextReader::detect_encoding() {
    // A second byte is sure to come, unless the first ends a line that someone waits to have answered.
    if (undecoded_.size() == 1 && undecoded_ != "\n" && undecoded_ != "\r") take_available();
    if (undecoded_ == "\xEF\xBB") take_available();

    const auto drop_mark = [this](std::string_view mark) {
        const bool found = undecoded_.starts_with(mark);
        if (found) undecoded_.erase(0, mark.size());
        return found;
    };
    // Without a mark, UTF-16 shows by the zero half of its first character.
    const bool has_pair = undecoded_.size() >= 2;
    if (drop_mark("\xFF\xFE") || (has_pair && undecoded_[0] != '\0' && undecoded_[1] == '\0')) {
        encoding_ = Encoding::utf16_little;
    } else if (drop_mark("\xFE\xFF") || (has_pair && undecoded_[0] == '\0' && undecoded_[1] != '\0')) {
        encoding_ = Encoding::utf16_big;
    } else {
        drop_mark("\xEF\xBB\xBF");
        encoding_ = Encoding::bytes;
    }
}

void TextReader::decode_utf16() {
    const std::size_t high_byte = encoding_ == Encoding::utf16_little ? 1 : 0;
    const auto unit_at = [&](std::size_t place) -> char32_t {
        return static_cast<unsigned char>(undecoded_[place + high_byte]) * 256U +
               static_cast<unsigned char>(undecoded_[place + 1 - high_byte]);
    };
    const auto is_half = [](char32_t unit, char32_t first) { return unit >= first && unit < first + 0x400; };
    constexpr char32_t high_half = 0xD800;
    constexpr char32_t low_half = 0xDC00;

    std::size_t place = 0;
    for (; place + 2 <= undecoded_.size(); place += 2) {
        char32_t code_point = unit_at(place);
        if (is_half(code_point, high_half)) {
            if (place + 4 > undecoded_.size()) break;
            if (is_half(unit_at(place + 2), low_half)) {
                place += 2;
                code_point = 0x10000 + (code_point - high_half) * 0x400 + (unit_at(place) - low_half);
            }
        }
        const bool is_unpaired = is_half(code_point, high_half) || is_half(code_point, low_half);
        notation::append_utf8(piece_, is_unpaired ? U'\uFFFD' : code_point);
    }
    undecoded_.erase(0, place);
}

void TextReader::unify_line_ends() {
    if (!after_carriage_return_ && piece_.find('\r') == std::string::npos) return;
    char* kept = piece_.data();
    for (const char byte : piece_) {
        if (byte != '\n' || !after_carriage_return_) *kept++ = byte == '\r' ? '\n' : byte;
        after_carriage_return_ = byte == '\r';
    }
    piece_.resize(kept - piece_.data());
}

std::optional<std::string> LineReader::next() {
    if (inside_long_line_) drop_rest_of_line();
    if (!refill()) return std::nullopt;
    ++line_number_;
    std::string line;
    do {
        const std::size_t end = unread_.find('\n');
        line += unread_.substr(0, end);
        if (line.size() > longest_line) {
            inside_long_line_ = true;
            throw Error("the line is longer than the limit of 1 MiB");
        }
        if (end != std::string_view::npos) {
            unread_.remove_prefix(end + 1);
            break;
        }
        unread_ = {};
    } while (refill());
    return notation::to_utf8(line);
}

bool LineReader::refill() {
    if (unread_.empty()) unread_ = text_.read();
    return !unread_.empty();
}

void LineReader::drop_rest_of_line() {
    inside_long_line_ = false;
    while (refill()) {
        const std::size_t end = unread_.find('\n');
        if (end != std::string_view::npos) return unread_.remove_prefix(end + 1);
        unread_ = {};
    }
}

}  // namespace ivory::formats
