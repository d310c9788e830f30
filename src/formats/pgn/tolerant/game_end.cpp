#include "formats/pgn/tolerant/game_end.hpp"

#include <algorithm>
#include <cstdint>

#include "formats/pgn/syntax.hpp"
#include "formats/pgn/tolerant/prose.hpp"
#include "formats/pgn/tolerant/spellings.hpp"

namespace ivory::formats::pgn {
namespace {

bool has_blank_line_between(const Token& token, const Token& next) {
    return std::count(token.text.end(), next.text.begin(), '\n') > 1;
}

/// What a game has had so far, which tells whether a token is still its own.
class GameSoFar {
public:
    explicit GameSoFar(std::string_view text) : text_(text), last_{Token::Kind::end, text.substr(0, 0)} {}

    bool ends_before(const Token& token) const {
        using enum Token::Kind;
        if (token.kind == comment || last_.kind == end) return false;
        // Variations after the result belong to its game, and so does the score said twice.
        if (has_result_ && depth_ <= 0) {
            if (token.kind == open) return !starts_variation(after_blanks(ahead(token).substr(1)));
            return token.kind != result || is_letter(token.text.front());
        }
        if (token.kind == forum_mark) return has_movetext_ || token.text.starts_with("[/");
        if (token.kind == tag) return has_movetext_ ? !tag_name_at(token.text).empty() : repeats_tags(token);
        if (depth_ > 0 || !has_moves_) return false;
        if (token.kind == number) return token.number == 1 && restarts_numbers(token);
        return token.kind == move && !token.is_plain && has_blank_line_between(last_, token) &&
               is_title(ahead(token));
    }

    void add(const Token& token) {
        using enum Token::Kind;
        last_ = token;
        if (token.kind == tag) unique_tags_ |= unique_tag_bit(tag_name_at(token.text));
        if (!token.is_movetext()) return;
        has_movetext_ = true;
        depth_ += token.kind == open ? 1 : token.kind == close ? -1 : 0;
        if (depth_ > 0) return;
        has_moves_ = has_moves_ || token.kind == move;
        has_result_ = has_result_ || token.kind == result;
        if (token.kind == number) follows_move_zero_ = token.number == 0;
    }

private:
    std::string_view ahead(const Token& token) const {
        return text_.substr(token.text.data() - text_.data(), lookahead);
    }

    /// A second Event tag, or a new paragraph of tags with one that this game already has.
    bool repeats_tags(const Token& first) const {
        if (!has_blank_line_between(last_, first))
            return (unique_tags_ & event_tag_bit) != 0 && starts_event_tag(first.text);
        Tokenizer tokens{ahead(first)};
        for (Token previous = tokens.next(), token = previous;
             token.kind == Token::Kind::tag &&
             (token.text.data() == first.text.data() || !has_blank_line_between(previous, token));
             previous = token, token = tokens.next()) {
            if ((unique_tag_bit(tag_name_at(token.text)) & unique_tags_) != 0) return true;
        }
        return false;
    }

    /// After a FEN, Black's first move may look like White's, so only a new line counts.
    bool restarts_numbers(const Token& one) const {
        const bool may_restart = (unique_tags_ & fen_tag_bit) == 0 || *std::prev(one.text.data()) == '\n';
        return may_restart && !follows_move_zero_ && starts_first_move(ahead(one));
    }

    std::string_view text_;
    Token last_;
    std::int64_t depth_ = 0;    ///< Of variations.
    unsigned unique_tags_ = 0;  ///< See unique_tag_bit.
    bool has_movetext_ = false;
    bool has_moves_ = false;
    bool has_result_ = false;
    bool follows_move_zero_ = false;
};

}  // namespace

std::size_t tokenize_game(std::string_view text, std::vector<Token>& tokens) {
    tokens.clear();
    Tokenizer tokenizer{text};
    for (GameSoFar game{text};;) {
        const Token token = tokenizer.next();
        if (token.kind == Token::Kind::end || game.ends_before(token)) {
            tokens.push_back({Token::Kind::end, token.text.substr(0, 0)});
            return tokenizer.horizon();
        }
        game.add(token);
        if (tokens.size() <= most_tokens) tokens.push_back(token);
    }
}

}  // namespace ivory::formats::pgn
