#include "formats/pgn/reader.hpp"

#include <algorithm>

#include "formats/pgn/tags.hpp"
#include "formats/pgn/tolerant/any_language.hpp"
#include "formats/pgn/tolerant/game_end.hpp"
#include "formats/pgn/tolerant/prose.hpp"
#include "formats/pgn/tolerant/spellings.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"

namespace ivory::formats {

bool PgnReader::next_game() {
    if (window_.empty()) refuse_compressed(in_, name_);
    warnings_.clear();
    line_ += count_lines(text_before_) + count_lines(text_);
    start_ += text_before_.size() + text_.size();
    // A game that comes too near the window's end is cut again in a longer window.
    for (;; read_more()) {
        const std::string_view unread = std::string_view{window_}.substr(start_);
        const pgn::Prose prose = pgn::prose_at(unread);
        text_before_ = unread.substr(0, prose.length);
        text_ = unread.substr(prose.length);
        if (prose.length > largest_game) throw error_at(unread.data(), "there is no game in 16 MiB of text");
        if (text_.size() > 4 * largest_game)
            throw error_at(text_.data(), "the game is larger than the limit of 16 MiB");
        if (pgn::tokenize_game(text_, tokens_) + pgn::lookahead > text_.size() && !source_ended_) continue;

        text_ = {text_.data(), tokens_.back().text.data()};
        text_ = text_.substr(0, text_.find_last_not_of(" \t\n") + 1);
        if (!prose.skipped.empty()) {
            const std::string cause =
                "text that looks like moves was skipped: " + notation::excerpt(prose.skipped);
            warnings_.emplace_back(error_at(prose.skipped.data(), cause).what());
        }
        if (!text_.empty()) ++game_number_;
        return !text_.empty();
    }
}

/// Doubles the unread text, so that the work on a long game stays in proportion.
void PgnReader::read_more() try {
    window_.erase(0, std::exchange(start_, 0));
    const std::size_t wanted = std::min(2 * window_.size(), window_.size() + largest_game);
    do {
        const std::string_view piece = source_.read();
        source_ended_ = piece.empty();
        window_ += piece;
    } while (!source_ended_ && window_.size() < wanted);
} catch (const Error& fault) {
    throw error_at(window_.data() + window_.size(), fault.what());
}

GameTree PgnReader::read() {
    if (text_.size() > largest_game)
        throw error_at(text_.data(), "the game is larger than the limit of 16 MiB");
    if (tokens_.size() > pgn::most_tokens + 1)
        throw error_at(text_.data(), "the game has more than the limit of 2,000,000 tokens");
    pgn::ParsedGame game = pgn::parse_in_any_language(tokens_, language_);
    const auto located = [this](const pgn::Remark& remark) {
        return error_at(std::min(tokens_[remark.token].text.data(), text_.data() + text_.size()),
                        remark.text);
    };
    if (!game.tree) throw located(*game.fault);
    for (const pgn::Remark& warning : game.warnings) warnings_.emplace_back(located(warning).what());
    return std::move(*game.tree);
}

std::vector<Tag> PgnReader::read_tags() const {
    using Kind = pgn::Token::Kind;
    GameTree header;
    std::int64_t depth = 0;
    try {
        for (const pgn::Token& token : tokens_) {
            if (token.kind == Kind::tag) header.tags.push_back(pgn::read_tag(token.text));
            depth += token.kind == Kind::open ? 1 : token.kind == Kind::close ? -1 : 0;
            if (token.kind != Kind::result || depth > 0) continue;
            if (header.tag("Result").empty()) header.set_tag("Result", to_text(token.result));
            break;
        }
    } catch (const Error&) {
        // A damaged game is still listed; reading it tells what is wrong.
    }
    return std::move(header.tags);
}

std::vector<std::string> PgnReader::take_warnings() {
    if (source_.has_read_windows_1252() && !std::exchange(has_named_encoding_, true))
        warnings_.insert(warnings_.begin(), windows_1252_notice(name_));
    return std::exchange(warnings_, {});
}

Error PgnReader::error_at(const char* place, std::string_view cause) const {
    return located_error(name_, line_ + count_lines({window_.data() + start_, place}), cause);
}

bool looks_like_pgn(std::string_view line) {
    line = pgn::after_blanks(line);
    if (!pgn::tag_name_at(line).empty() || pgn::forum_mark_length(line) > 0) return true;
    return pgn::move_number_at(line) && pgn::looks_like_moves(line);
}

}  // namespace ivory::formats
