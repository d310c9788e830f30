#include "formats/pgn/tags.hpp"

#include <fmt/format.h>

#include <string>

#include "formats/pgn/syntax.hpp"
#include "formats/pgn/tolerant/spellings.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"

namespace ivory::formats::pgn {
namespace {

/// `0-0`, `+/-` or the like in plain characters, or empty.
std::string_view forfeit_mark(std::string_view text) {
    for (const std::string_view mark :
         {"0 - 0", "0 : 0", "+ / -", "- / +", "- / -", "+ : -", "- : +", "- : -", "+ -", "- +", "- -"}) {
        std::string_view rest = after_blanks(text);
        if (take(rest, mark) && after_blanks(rest).empty()) return mark.starts_with('0') ? "0-0" : mark;
    }
    return {};
}

}  // namespace

Tag read_tag(std::string_view text) {
    const TagText written = tag_at(text);
    if (written.name.empty()) throw Error(notation::excerpt(text) + " is not a tag like [Event \"Name\"]");
    if (!written.value)
        throw Error(fmt::format("the tag {} does not end with \"]", notation::excerpt(written.name)));
    Tag tag{std::string{written.name}, std::string{*written.value}};
    for (std::size_t at = tag.value.find('\\'); at != std::string::npos; at = tag.value.find('\\', at + 1)) {
        if (is_one_of(tag.value[at + 1], "\"\\")) tag.value[at++] = '\n';
    }
    std::erase(tag.value, '\n');
    if (!notation::equal_ignoring_case(tag.name, "Result")) return tag;
    if (const auto result = parse_result(tag.value)) tag.value = to_text(*result);
    if (forfeit_mark(tag.value) == "0-0") tag.value = "0-0";
    return tag;
}

bool names_classical_chess(std::string_view variant) {
    std::string name = notation::lower_case(variant);
    std::erase_if(name, [](char letter) { return is_one_of(letter, " \t-_?"); });
    if (name.empty() || names_chess960(variant)) return false;
    if (name.ends_with("chess")) name.resize(name.size() - 5);
    for (const std::string_view known :
         {"", "standard", "normal", "classical", "regular", "odds", "fromposition"}) {
        if (name == known) return true;
    }
    throw Error(fmt::format("the variant {} is not chess or Chess960", notation::excerpt(variant)));
}

Position classical_position(const Position& position) {
    Setup setup = position.setup();
    for (const Colour side : both_colours) {
        for (const Wing wing : {Wing::kingside, Wing::queenside}) {
            const Square corner = Square::at(7 * index(wing), relative_rank(side, 0));
            const bool may_castle =
                setup.castling.rook(side, wing) == corner && position.king(side) == corner.with_file(4);
            if (!may_castle) setup.castling.set(side, wing, Square{});
        }
    }
    return Position{setup};
}

bool repeats_forfeit(std::string_view text, std::string_view result_tag) {
    return !forfeit_mark(text).empty() && forfeit_mark(text) == forfeit_mark(result_tag);
}

}  // namespace ivory::formats::pgn
