#include "review/signature.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdint>

#include "formats/comments.hpp"
#include "notation/words.hpp"
#include "platform/checked_file.hpp"

namespace ivory::review {
namespace {

constexpr std::string_view command_name = "ivory";
/// No comment of Ivory's is nearly this long.
constexpr std::int64_t most_signed_words = 200;

std::string fingerprint_of_words(std::span<const std::string_view> words) {
    std::string text = fmt::format("{}", fmt::join(words, " "));
    text.resize((text.size() + 7) / 8 * 8);
    const std::uint64_t checksum = checksum_of(text);
    return fmt::format("{}:{:06x}", words.size(), (checksum ^ checksum >> 32) & 0xFFFFFF);
}

}  // namespace

std::string Signature::command() const {
    std::string fields;
    if (has_evaluation) fields += " eval";
    if (has_evaluation && is_best) fields += " best";
    if (mark) fields += fmt::format(" mark={}", static_cast<int>(*mark));
    if (!text.empty()) fields += " text=" + text;
    if (!line.empty()) fields += " line=" + line;
    return fields.empty() ? "" : fmt::format("[%{}{}]", command_name, fields);
}

Signature signature_in(const std::vector<std::string>& comments) {
    Signature signature;
    const std::string fields = formats::find_command(comments, command_name).value_or("");
    for (const std::string_view field : notation::split_words(fields)) {
        const std::string_view value = field.substr(field.find('=') + 1);
        if (field == "eval") signature.has_evaluation = true;
        if (field == "best") signature.is_best = true;
        if (field.starts_with("text=")) signature.text = value;
        if (field.starts_with("line=")) signature.line = value;
        if (const auto number = notation::parse_integer(value); number && field.starts_with("mark="))
            signature.mark = static_cast<formats::Nag>(*number);
    }
    return signature;
}

void erase_signature(std::vector<std::string>& comments) { formats::erase_command(comments, command_name); }

std::string fingerprint_of(std::string_view text) {
    return fingerprint_of_words(notation::split_words(text));
}

std::string fingerprint_of(std::span<const Move> moves) {
    std::string text;
    for (const Move move : moves)
        text += fmt::format("{}{}{} ", move.from().name(), move.to().name(), index(move.promotion()));
    return fingerprint_of(text);
}

std::string_view find_signed_text(std::string_view comment, std::string_view fingerprint) {
    const std::int64_t count =
        notation::parse_integer(fingerprint.substr(0, fingerprint.find(':'))).value_or(0);
    if (count < 1 || count > most_signed_words) return {};
    const std::vector<std::string_view> words = notation::split_words(comment);
    for (std::int64_t first = 0; first + count <= std::ssize(words); ++first) {
        const auto run =
            std::span{words}.subspan(static_cast<std::size_t>(first), static_cast<std::size_t>(count));
        if (fingerprint_of_words(run) == fingerprint) return {run.front().begin(), run.back().end()};
    }
    return {};
}

}  // namespace ivory::review
