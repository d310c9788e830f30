#include "formats/pgn/tolerant/word.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "formats/language.hpp"
#include "formats/pgn/syntax.hpp"
#include "formats/pgn/tolerant/spellings.hpp"
#include "notation/typed_move.hpp"

namespace ivory::formats::pgn {
namespace {

struct Sign {
    std::string_view text;
    std::uint8_t nag;
};

/// The signs of chess books. A longer one precedes its endings. The numbers are the PGN standard's, but for
/// the novelty and the diagram, which have Scid's.
constexpr auto signs = std::to_array<Sign>(
    {{"!!", 3},   {"??", 4},  {"!?", 5},  {"?!", 6},   {"!", 1},   {"?", 2},   {"□", 7},    {"∞", 13},
     {"+/=", 14}, {"+=", 14}, {"⩲", 14},  {"=/+", 15}, {"=+", 15}, {"⩱", 15},  {"+/-", 16}, {"±", 16},
     {"-/+", 17}, {"∓", 17},  {"+-", 18}, {"-+", 19},  {"=", 10},  {"N", 146}, {"D", 201}});

bool ends_on_last_rank(std::string_view move) { return move.ends_with('1') || move.ends_with('8'); }

/// Whether a letter after this move names a new piece: `e8N` does, and `Re8N` is a novelty.
bool awaits_promotion(std::string_view move, char letter) {
    if (is_one_of(move.back(), "=/(")) return ends_on_last_rank(move.substr(0, move.size() - 1));
    const bool is_pawns = is_one_of(move.front(), "abcdefghpEGH") || (move.front() == 'P' && letter == 'N') ||
                          (is_one_of(move.front(), "ABCDF") && std::ranges::none_of(move, is_lower));
    return is_pawns && ends_on_last_rank(move);
}

/// Whether `sign`, which follows `stem`, is a sign and not the end of a move or of some other word.
bool stands_apart(std::string_view stem, const Sign& sign) {
    if (!is_letter(sign.text.front())) return true;
    const auto is_other_letter = [](char letter) { return is_letter(letter) && !is_one_of(letter, "ND"); };
    const bool is_prose = std::ranges::any_of(stem, is_other_letter) &&
                          std::ranges::none_of(stem, is_digit) && castling_length(stem) == 0;
    return !is_prose && !awaits_promotion(stem, sign.text.front());
}

/// The length of a promotion that brackets or spaces set apart from its square: `(Q)` or ` = Q`.
std::size_t detached_promotion_length(std::string_view text) {
    std::string_view rest = text;
    const bool has_equals = take(rest, " = ");
    const bool has_bracket = take(rest, " ( ");
    if ((!has_equals && !has_bracket) || rest.empty()) return 0;
    if (!is_one_of(rest.front(), "QRBNDTLSFCAPqrbn")) return 0;
    rest.remove_prefix(1);
    const bool is_alone = has_bracket ? take(rest, " )")
                                      : rest.empty() || (!is_letter(rest.front()) && !is_digit(rest.front()));
    return is_alone ? text.size() - rest.size() : 0;
}

/// The first word, with the parts of a move that spaces or brackets would cut off, and without a result that
/// is joined to it, as in `R8xg20-1`.
std::string_view whole_word(std::string_view text) {
    const std::size_t castling = castling_length(text);
    std::size_t length = castling + first_word(text.substr(castling)).size();
    for (std::size_t cut = std::max<std::size_t>(castling, 1); cut < length; ++cut) {
        const bool follows_move =
            cut == castling || (!is_digit(text[0]) && is_one_of(text[cut - 1], "12345678+#!?QRBN"));
        if (follows_move && !is_letter(text[cut]) && result_at(text.substr(cut))) return text.substr(0, cut);
    }
    std::string_view square = text.substr(0, length);
    if (square.ends_with('=')) square.remove_suffix(1);
    if (square.empty() || !awaits_promotion(square, 'N')) return text.substr(0, length);
    const std::size_t promotion = detached_promotion_length(text.substr(square.size()));
    if (promotion == 0) return text.substr(0, length);
    length = square.size() + promotion;
    return text.substr(0, length + first_word(text.substr(length)).size());
}

/// A word in plain characters, and where in the text each of its bytes ends.
struct PlainWord {
    std::string letters;
    std::vector<std::size_t> ends;
    std::size_t before_invisible = 0;  ///< How many letters precede the first invisible character, if any.
};

PlainWord plain_word(std::string_view text) {
    PlainWord word;
    word.ends.reserve(text.size());
    for (std::size_t at = 0; at < text.size();) {
        const auto [letter, length] = notation::plain_character(text.substr(at));
        if (letter == notation::PlainCharacter::invisible && word.before_invisible == 0)
            word.before_invisible = word.letters.size();
        if (blank_length(text.substr(at)) == 0) {
            word.letters += static_cast<unsigned char>(letter) < 0x80 ? std::string_view{&letter, 1}
                                                                      : text.substr(at, length);
        }
        at += length;
        word.ends.resize(word.letters.size(), at);
    }
    return word;
}

/// Signs come off the end, so that the `+` of `Nf3+!` stays a check and that of `Nf3+-` does not.
Word without_signs(std::string_view letters, const std::vector<std::size_t>& ends) {
    while (true) {
        // A full stop may end the sentence, but the one in `e.p.` belongs to the move.
        while (letters.size() > 1 && letters.ends_with('.') && !letters.ends_with("p."))
            letters.remove_suffix(1);
        const auto* const sign =
            std::find_if(signs.data(), signs.data() + signs.size(), [letters](const Sign& known) {
                if (letters.back() != known.text.back() || !letters.ends_with(known.text)) return false;
                return letters == known.text ||
                       stands_apart(letters.substr(0, letters.size() - known.text.size()), known);
            });
        const std::size_t length = ends[letters.size() - 1];
        if (sign == signs.data() + signs.size()) return {length, std::string{letters}};
        if (letters == sign->text) return {length, std::string{letters}, static_cast<Nag>(sign->nag)};
        letters.remove_suffix(sign->text.size());
    }
}

}  // namespace

Word word_at(std::string_view text) {
    const std::string_view written = whole_word(text);
    const PlainWord plain = plain_word(written);
    if (plain.letters.empty()) return {written.size()};
    Word word = without_signs(plain.letters, plain.ends);
    if (plain.before_invisible == 0 || plain.before_invisible >= word.plain.size()) return word;
    // A zero-width space may lie inside a move, or be all that parts two of them.
    Word first = without_signs(std::string_view{plain.letters}.substr(0, plain.before_invisible), plain.ends);
    const bool is_cut_short = is_one_of(plain.letters[plain.before_invisible], "-x:=+#(");
    return notation::looks_like_move(first.plain) && !is_cut_short ? first : word;
}

bool starts_with_move(std::string_view text) {
    const Word word = word_at(text);
    if (word.nag || word.plain.empty()) return false;
    return notation::looks_like_move(word.plain) ||
           std::ranges::any_of(foreign_alphabets, [&word](Language language) {
               return has_foreign_letter(word.plain) &&
                      notation::looks_like_move(in_english(word.plain, language).value_or(""));
           });
}

std::size_t castling_length(std::string_view text) {
    if (text.empty() || !is_one_of(text.front(), "Oo0")) return 0;
    for (const std::string_view castling : {"o - o - o", "0 - 0 - 0", "o - o", "0 - 0"}) {
        std::string_view rest = text;
        if (take(rest, castling)) return text.size() - rest.size();
    }
    return 0;
}

}  // namespace ivory::formats::pgn
