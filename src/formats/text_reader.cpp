#include "formats/text_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include "notation/encoding.hpp"
#include "platform/error.hpp"

namespace ivory::formats {

std::string display_name(const std::filesystem::path& file) { return notation::terminal_safe(file.string()); }

Error located_error(std::string_view file, std::int64_t line, std::string_view cause) {
    return Error{fmt::format("{}:{}: {}", file, line, cause)};
}

/// In blocks whose count fits a byte, which the compiler vectorises far better than std::count.
std::int64_t count_lines(std::string_view text) {
    constexpr std::size_t block = 64;
    std::int64_t count = 0;
    for (; text.size() >= block; text.remove_prefix(block)) {
        std::uint8_t in_block = 0;
        for (std::size_t at = 0; at < block; ++at)
            in_block = static_cast<std::uint8_t>(in_block + (text[at] == '\n' ? 1 : 0));
        count += in_block;
    }
    return count + std::ranges::count(text, '\n');
}

std::string windows_1252_notice(std::string_view file) {
    return fmt::format(
        "{} is not UTF-8, and was read as Windows-1252; if its letters look wrong, name its encoding with "
        "--encoding",
        file);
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

std::ifstream open_ordinary_file(const std::filesystem::path& file) {
    std::error_code unknown;
    if (std::filesystem::is_other(file, unknown))
        throw Error(fmt::format("cannot read {}: it is not an ordinary file", display_name(file)));
    return open_input(file);
}

void refuse_compressed(std::istream& in, std::string_view name) {
    using namespace std::string_view_literals;
    constexpr std::array marks{std::pair{"\x1F\x8B"sv, "gzip"},
                               std::pair{"BZh91AY"sv, "bzip2"},
                               std::pair{"\xFD"
                                         "7zXZ"sv,
                                         "xz"},
                               std::pair{"\x28\xB5\x2F\xFD"sv, "zstd"},
                               std::pair{"\x50\x2A\x4D\x18"sv, "zstd"},
                               std::pair{"PK\3\4"sv, "zip"},
                               std::pair{"7z\xBC\xAF"sv, "7z"},
                               std::pair{"Rar!\x1A"sv, "RAR"}};
    std::array<char, 8> bytes{};
    in.peek();
    const std::streamsize count = in.readsome(bytes.data(), bytes.size());
    for (std::streamsize taken = 0; taken < count; ++taken) in.unget();
    if (bytes[0] == 'B') bytes[3] = '9';  // The block size of bzip2, from 1 to 9.
    for (const auto& [mark, program] : marks) {
        if (std::string_view{bytes.data(), bytes.size()}.starts_with(mark))
            throw Error(fmt::format("{} is compressed with {}: unpack it first", name, program));
    }
}

std::string_view TextReader::read() {
    piece_.clear();
    for (bool more = true; more && piece_.empty();) {
        more = take_available();
        if (undecoded_.empty() && !decoder_) break;
        if (!decoder_) decoder_.emplace(encoding_ = detect_encoding());
        std::string_view rest = undecoded_;
        try {
            decoder_->decode(rest, more, piece_);
        } catch (const Error&) {
            // The text before the fault comes first, so that the caller can tell where the fault is.
            if (piece_.empty()) throw;
        }
        undecoded_.erase(0, undecoded_.size() - rest.size());
        if (!piece_.empty() && std::exchange(at_start_, false) && piece_.starts_with("\uFEFF"))
            piece_.erase(0, 3);
        unify_line_ends();
    }
    return piece_;
}

bool TextReader::take_available() {
    constexpr std::streamsize largest_piece = 1 << 16;
    try {
        // Asking first spares a file the trip through the stream's small buffer.
        if (source_.in_avail() <= 0 && source_.sgetc() == std::streambuf::traits_type::eof()) return false;
        const std::streamsize wanted = std::clamp<std::streamsize>(source_.in_avail(), 1, largest_piece);
        const std::size_t kept = undecoded_.size();
        undecoded_.resize(kept + wanted);
        undecoded_.resize(kept + source_.sgetn(undecoded_.data() + kept, wanted));
        return undecoded_.size() > kept;
    } catch (const std::ios_base::failure& failure) {
        throw Error("cannot read the input: " + failure.code().message());
    }
}

std::string TextReader::encoding() const {
    if (!encoding_.empty()) return encoding_;
    return decoder_ && decoder_->has_read_windows_1252() ? "Windows-1252" : "UTF-8";
}

std::string TextReader::detect_encoding() {
    // Waiting for a second byte is safe, unless the first is an empty line that awaits an answer.
    if (undecoded_.size() == 1 && undecoded_ != "\n" && undecoded_ != "\r") take_available();
    if (undecoded_.size() < 2) return {};
    if (undecoded_.starts_with("\xFF\xFE") || (undecoded_[0] != '\0' && undecoded_[1] == '\0'))
        return "UTF-16LE";
    if (undecoded_.starts_with("\xFE\xFF") || (undecoded_[0] == '\0' && undecoded_[1] != '\0'))
        return "UTF-16BE";
    return {};
}

void TextReader::unify_line_ends() {
    if (piece_.empty()) return;
    std::string_view rest = piece_;
    if (std::exchange(after_carriage_return_, rest.ends_with('\r')) && rest.starts_with('\n'))
        rest.remove_prefix(1);
    if (rest.size() == piece_.size() && rest.find('\r') == std::string_view::npos) return;
    std::string unified;
    unified.reserve(rest.size());
    for (std::size_t end = rest.find('\r'); end != std::string_view::npos; end = rest.find('\r')) {
        unified.append(rest.substr(0, end)) += '\n';
        rest.remove_prefix(end + (rest.substr(end).starts_with("\r\n") ? 2 : 1));
    }
    piece_ = std::move(unified.append(rest));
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
    return line;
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
