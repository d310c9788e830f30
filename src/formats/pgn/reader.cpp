#include "formats/pgn/reader.hpp"

#include <algorithm>

#include "formats/pgn/tolerant/any_language.hpp"
#include "formats/pgn/tolerant/prose.hpp"
#include "formats/pgn/tolerant/spellings.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"

namespace ivory::formats {

bool PgnReader::next_game() {
    text_.clear();
    warnings_.clear();
    bool found = false;
    try {
        found = splitter_.next_game();
    } catch (const Error& fault) {
        throw located_error(name_, splitter_.line(), fault.what());
    }
    if (const auto& skipped = splitter_.skipped_moves()) {
        const std::string cause =
            "text that looks like moves was skipped: " + notation::excerpt(skipped->text);
        warnings_.emplace_back(located_error(name_, skipped->line, cause).what());
    }
    if (!found) return false;
    first_line_ = splitter_.line();
    ++game_number_;
    return true;
}

GameTree PgnReader::read() {
    if (!gather_text()) throw error_at(0, "the game is larger than the limit of 16 MiB");
    pgn::ParsedGame game = pgn::parse_in_any_language(text_, language_);
    if (!game.tree) throw error_at(game.fault->offset, game.fault->text);
    if (game.fault)
        game.warnings.push_back(
            {game.fault->offset, "a variation after the result was dropped: " + game.fault->text});
    for (const pgn::Remark& warning : game.warnings)
        warnings_.emplace_back(error_at(warning.offset, warning.text).what());
    return std::move(*game.tree);
}

std::vector<Tag> PgnReader::read_tags() {
    using Kind = pgn::Token::Kind;
    gather_text();
    GameTree header;
    pgn::Tokenizer tokens{text_};
    try {
        pgn::Token token = tokens.next();
        for (; token.kind == Kind::tag || token.kind == Kind::comment; token = tokens.next()) {
            if (token.kind == Kind::tag)
                header.tags.push_back({std::string{token.text}, std::move(token.value)});
        }
        if (!header.tag("Result").empty()) return std::move(header.tags);
        for (std::int64_t depth = 0; token.kind != Kind::end; token = tokens.next()) {
            depth += token.kind == Kind::open ? 1 : token.kind == Kind::close ? -1 : 0;
            if (token.kind != Kind::result || depth > 0) continue;
            header.set_tag("Result", to_text(token.result));
            break;
        }
    } catch (const Error&) {
        // A damaged game is still listed; reading it tells what is wrong.
    }
    return std::move(header.tags);
}

void PgnReader::copy_text(const std::function<void(std::string_view)>& sink) {
    gather_text();
    sink(text_);
    for (std::string_view part = splitter_.next_part(); !part.empty(); part = splitter_.next_part())
        sink(part);
}

/// False if the game goes on past the limit.
bool PgnReader::gather_text() try {
    while (text_.size() <= largest_game) {
        const std::string_view part = splitter_.next_part();
        if (part.empty()) return true;
        text_ += part;
    }
    return false;
} catch (const Error& fault) {
    throw located_error(name_, splitter_.line(), fault.what());
}

Error PgnReader::error_at(std::size_t offset, std::string_view cause) const {
    // A fault at the very end belongs to the last line with anything on it.
    const auto before = std::string_view{text_}.substr(0, std::min(offset, text_.find_last_not_of(" \n")));
    return located_error(name_, first_line_ + std::ranges::count(before, '\n'), cause);
}

bool looks_like_pgn(std::string_view line) {
    line = pgn::after_blanks(line);
    if (!pgn::tag_name_at(line).empty() || pgn::forum_mark_length(line) > 0) return true;
    return pgn::move_number_at(line) && pgn::looks_like_moves(line);
}

}  // namespace ivory::formats
