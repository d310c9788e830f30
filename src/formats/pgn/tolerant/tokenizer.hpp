#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "formats/language.hpp"
#include "formats/pgn/token.hpp"

namespace ivory::formats::pgn {

/// Cuts one game's text, as people write it, into standard tokens.
class Tokenizer {
public:
    explicit Tokenizer(std::string_view text, Language language = Language::english)
        : text_(text), rest_(text), language_(language) {}

    /// Throws Error.
    Token next();

    /// Where the latest token starts in the text.
    std::size_t offset() const { return offset_; }

    /// The first move so far with a piece letter that English lacks, or empty.
    std::string_view first_foreign_move() const { return first_foreign_move_; }

    /// Whether a pawn's move has been written like `E4`, so that `Cxd4` may be one too.
    bool has_capital_files() const { return has_capital_files_; }

private:
    void skip_filler();
    std::string_view advance(std::size_t length);
    Token take_token();
    Token take_tag();
    Token take_braces();
    Token take_rest_of_line();
    Token take_nag();
    Token take_open_bracket();
    std::optional<Token> take_forfeit();
    Token take_word();
    Token move_token(std::string_view written, std::string_view plain);

    std::string_view text_;
    std::string_view rest_;
    Language language_;
    std::size_t offset_ = 0;
    Token::Kind last_kind_ = Token::Kind::end;
    std::string forfeit_;  ///< The Result tag, if it is a mark such as `0-0` or `+/-` that PGN lacks.
    std::string_view first_foreign_move_;
    bool has_capital_files_ = false;
};

/// Whether the text starts with something shaped like a move, in any language, legal or not.
bool starts_with_move(std::string_view text);

}  // namespace ivory::formats::pgn
