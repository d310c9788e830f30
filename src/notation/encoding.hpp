#pragma once

// Turning bytes into UTF-8, through iconv, and UTF-8 into what a terminal may be shown.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace ivory::notation {

class Decoder {
public:
    /// `encoding` is a name that iconv knows. Without one, valid UTF-8 is kept and any other byte is
    /// Windows-1252, which includes the letters of Latin-1. Throws Error for an unknown name.
    explicit Decoder(std::string encoding = {});

    /// Moves `bytes` to the end of `text`. A cut-off last character stays in `bytes` if more may follow.
    /// Throws Error for bytes that are not in the named encoding.
    void decode(std::string_view& bytes, bool more_follows, std::string& text);

    /// Whether no encoding is named, and some byte was not UTF-8.
    bool has_read_windows_1252() const { return windows_1252_.descriptor != nullptr; }

    friend std::optional<std::string> encode(std::string_view text, const std::string& encoding);

private:
    enum class Stop : std::uint8_t { end, invalid, cut_off };

    /// An iconv descriptor, opened on first use since most text is ASCII.
    struct Converter {
        std::string from;
        const char* to;
        std::shared_ptr<void> descriptor{};

        Stop convert(std::string_view& bytes, std::string& converted);
        /// Adds the letter that iconv holds back in case an accent follows.
        void flush(std::string& converted) const;
    };

    void decode_named(std::string_view& bytes, bool more_follows, std::string& text);

    Converter named_;
    Converter utf8_validator_{"UTF-8", "UTF-32LE"};
    Converter windows_1252_{"CP1252", "UTF-8"};
};

/// Decodes a whole string that has no named encoding.
std::string to_utf8(std::string_view bytes);

/// UTF-8 in another encoding; nothing if that lacks one of its characters.
std::optional<std::string> encode(std::string_view text, const std::string& encoding);

/// The same text for all spellings that differ only in letter case, in any script.
std::string fold_case(std::string_view text);

/// The bytes of the first character of valid UTF-8.
constexpr std::string_view first_character(std::string_view text) {
    return text.substr(0,
                       text.empty() ? 0 : std::max(std::countl_one(static_cast<unsigned char>(text[0])), 1));
}

/// Valid UTF-8 that cannot steer a terminal. Tabs and line breaks become spaces; the other C0 and C1
/// controls, and those that reorder text, become `?`.
std::string terminal_safe(std::string_view text);

/// The same, but it keeps line breaks.
std::string terminal_safe_lines(std::string_view text);

}  // namespace ivory::notation
