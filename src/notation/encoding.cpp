#include "notation/encoding.hpp"

#include <iconv.h>
#include <utf8proc.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <utility>

#include "notation/words.hpp"
#include "platform/error.hpp"

namespace ivory::notation {
namespace {

constexpr std::string_view replacement_character = "\uFFFD";

std::size_t ascii_length(std::string_view bytes) {
    // Whole blocks are tested first, in a loop that the compiler vectorises.
    constexpr std::size_t block = 64;
    std::size_t length = 0;
    for (unsigned char bits = 0; length + block <= bytes.size(); length += block) {
        for (std::size_t place = 0; place < block; ++place)
            bits |= static_cast<unsigned char>(bytes[length + place]);
        if (bits >= 0x80) break;
    }
    while (length < bytes.size() && static_cast<unsigned char>(bytes[length]) < 0x80) ++length;
    return length;
}

/// UTF-8 sorts as its code points do.
std::string_view harmless(std::string_view character) {
    const auto within = [character](std::string_view first, std::string_view last) {
        return character >= first && character <= last;
    };
    if (character[0] >= ' ' && character[0] <= '~') return character;
    if (within("\t", "\r") || within("\u2028", "\u2029")) return " ";
    const bool reorders = within("\xE2\x80\xAA", "\xE2\x80\xAE") || within("\xE2\x81\xA6", "\xE2\x81\xA9");
    // XML has no place for U+FFFE and U+FFFF.
    if (within("\xEF\xBF\xBE", "\xEF\xBF\xBF")) return "?";
    return character < " " || within("\x7F", "\xC2\x9F") || reorders ? "?" : character;
}

std::string without_controls(std::string_view bytes, bool keeps_lines) {
    const std::string text = to_utf8(bytes);
    std::string safe;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view character = first_character(rest);
        safe += keeps_lines && character == "\n" ? character : harmless(character);
        rest.remove_prefix(character.size());
    }
    return safe;
}

}  // namespace

Decoder::Stop Decoder::Converter::convert(std::string_view& bytes, std::string& converted) {
    if (!descriptor) {
        iconv_t opened = iconv_open(to, from.c_str());
        if (reinterpret_cast<std::intptr_t>(opened) == -1) {
            throw Error("the encoding " + excerpt(from) + " is unknown; try a name such as windows-1251");
        }
        descriptor.reset(opened, [](iconv_t closing) { iconv_close(closing); });
    }
    while (!bytes.empty()) {
        std::array<char, 4096> buffer;
        char* in = const_cast<char*>(bytes.data());
        char* out = buffer.data();
        std::size_t unread = bytes.size();
        std::size_t room = buffer.size();
        const std::size_t status = iconv(static_cast<iconv_t>(descriptor.get()), &in, &unread, &out, &room);
        const int fault = status == static_cast<std::size_t>(-1) ? errno : 0;
        converted.append(buffer.data(), out);
        bytes = {in, unread};
        if (fault != 0 && fault != E2BIG) return fault == EINVAL ? Stop::cut_off : Stop::invalid;
    }
    return Stop::end;
}

void Decoder::Converter::flush(std::string& converted) const {
    std::array<char, 64> buffer;
    char* out = buffer.data();
    std::size_t room = buffer.size();
    iconv(static_cast<iconv_t>(descriptor.get()), nullptr, nullptr, &out, &room);
    converted.append(buffer.data(), out);
}

Decoder::Decoder(std::string encoding) : named_{std::move(encoding), "UTF-8"} {
    // Opened now, so that an unknown name is refused before any reading.
    std::string_view nothing;
    std::string unused;
    if (!named_.from.empty()) named_.convert(nothing, unused);
}

void Decoder::decode(std::string_view& bytes, bool more_follows, std::string& text) {
    if (!named_.from.empty()) return decode_named(bytes, more_follows, text);
    std::string unused;
    while (true) {
        const std::size_t ascii = ascii_length(bytes);
        text += bytes.substr(0, ascii);
        bytes.remove_prefix(ascii);
        if (bytes.empty()) return;

        // A short stretch, so that the ASCII after it takes the fast path again.
        const std::string_view stretch = bytes.substr(0, 64);
        std::string_view rest = stretch;
        unused.clear();
        const Stop stop = utf8_validator_.convert(rest, unused);
        const std::size_t valid = stretch.size() - rest.size();
        text += bytes.substr(0, valid);
        bytes.remove_prefix(valid);
        if (valid > 0) continue;
        if (stop == Stop::cut_off && more_follows && bytes.find_first_of("\r\n") == std::string_view::npos)
            return;

        std::string_view byte = bytes.substr(0, 1);
        if (windows_1252_.convert(byte, text) != Stop::end) text += replacement_character;
        bytes.remove_prefix(1);
    }
}

void Decoder::decode_named(std::string_view& bytes, bool more_follows, std::string& text) {
    while (true) {
        const Stop stop = named_.convert(bytes, text);
        if (stop == Stop::end && !more_follows) named_.flush(text);
        if (stop == Stop::end || (stop == Stop::cut_off && more_follows)) return;
        if (!named_.from.starts_with("UTF-16")) throw Error("the text is not valid " + excerpt(named_.from));
        if (stop == Stop::cut_off) return;
        // Windows programs cut strings between the halves of a surrogate pair.
        text += replacement_character;
        bytes.remove_prefix(2);
    }
}

std::string to_utf8(std::string_view bytes) {
    std::string text;
    Decoder{}.decode(bytes, false, text);
    return text;
}

std::optional<std::string> encode(std::string_view text, const std::string& encoding) {
    Decoder::Converter converter{"UTF-8", encoding.c_str()};
    std::string bytes;
    if (converter.convert(text, bytes) != Decoder::Stop::end) return std::nullopt;
    converter.flush(bytes);
    return bytes;
}

std::string fold_case(std::string_view text) {
    if (ascii_length(text) == text.size()) return lower_case(text);
    const std::string valid = to_utf8(text);
    constexpr int options = UTF8PROC_CASEFOLD | UTF8PROC_COMPAT | UTF8PROC_DECOMPOSE | UTF8PROC_STRIPMARK;
    utf8proc_uint8_t* letters = nullptr;
    const utf8proc_ssize_t length =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(valid.data()), std::ssize(valid), &letters,
                     static_cast<utf8proc_option_t>(options));
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner{letters, std::free};
    return length < 0 ? valid : std::string{letters, letters + length};
}

std::string terminal_safe(std::string_view text) { return without_controls(text, false); }

std::string terminal_safe_lines(std::string_view text) { return without_controls(text, true); }

}  // namespace ivory::notation
