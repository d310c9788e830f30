#include "formats/pgn/parser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "chess/rules.hpp"
#include "formats/pgn/syntax.hpp"
#include "formats/pgn/tokenizer.hpp"
#include "formats/text_reader.hpp"
#include "notation/fen.hpp"
#include "notation/san.hpp"
#include "notation/typed_move.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"

namespace ivory::formats::pgn {
namespace {

bool names_null_move(std::string_view text) {
    return text == "--" || text == "Z0" || text == "z0" || text == "0000" || text == "@@@@";
}

Move read_move(const Position& position, std::string_view text) {
    if (names_null_move(text)) {
        if (in_check(position)) throw Error("a null move cannot be made in check");
        return {};
    }
    if (const Move move = notation::find_san(position, text)) return move;
    if (!notation::looks_like_move(text)) throw Error(notation::excerpt(text) + " is not a move");
    try {
        const notation::MoveChoice choice = notation::parse_move(Game{position}, text);
        if (choice.needs_promotion) throw Error("it does not say what the pawn becomes");
        return choice.move;
    } catch (const Error& refusal) {
        throw Error(fmt::format("move {} {} cannot be played: {}", notation::move_label(position),
                                notation::excerpt(text), refusal.what()));
    }
}

void check_variant(std::string_view name) {
    if (names_chess960(name)) return;
    for (const std::string_view known :
         {"", "?", "standard", "chess", "normal", "classical", "from position"}) {
        if (notation::equal_ignoring_case(name, known)) return;
    }
    throw Error(fmt::format("the variant {} is not chess or Chess960", notation::excerpt(name)));
}

/// Builds the tree with a stack of the lines that are open, innermost last.
class RecordBuilder {
public:
    void accept(Token token) {
        switch (token.kind) {
            case Token::Kind::tag: return add_tag({std::string{token.text}, std::move(token.value)});
            case Token::Kind::comment: return add_comment(notation::trimmed(token.text));
            case Token::Kind::nag: return add_nag(token.nag);
            case Token::Kind::open: return open_variation();
            case Token::Kind::close: return close_variation();
            case Token::Kind::result:
                return add_result(parse_result(token.text).value_or(Result::unfinished));
            case Token::Kind::move: return add_move(token.text);
            case Token::Kind::end: return;
        }
    }

    GameRecord finish() {
        if (open_.size() > 1) throw Error("the game ends inside a variation: a ')' is missing");
        record_.main_line = std::move(open_.back().line);
        return std::move(record_);
    }

private:
    struct OpenLine {
        Position position;
        Position before_last_move{};
        Variation line{};
        std::vector<Nag> early_nags{};  ///< Written before the first move, which they are about.
    };

    void add_tag(Tag tag) {
        if (!open_.back().line.plies.empty()) throw Error("a tag stands among the moves");
        const auto is = [&tag](std::string_view name) {
            return notation::equal_ignoring_case(tag.name, name);
        };
        if (is("Variant")) check_variant(notation::trimmed(tag.value));
        if (is("Result")) add_result(parse_result(notation::trimmed(tag.value)).value_or(Result::unfinished));
        if (is("FEN") && !notation::trimmed(tag.value).empty()) {
            open_.back().position = record_.start = notation::parse_fen(tag.value);
        }
        record_.tags.push_back(std::move(tag));
    }

    void add_comment(std::string_view text) {
        Variation& line = open_.back().line;
        if (!text.empty())
            (line.plies.empty() ? line.comments : line.plies.back().comments).emplace_back(text);
    }

    void add_nag(Nag nag) {
        OpenLine& open = open_.back();
        (open.line.plies.empty() ? open.early_nags : open.line.plies.back().nags).push_back(nag);
    }

    /// The first that is decided counts, so the tag outranks the mark after the moves.
    void add_result(Result result) {
        if (open_.size() == 1 && record_.result == Result::unfinished) record_.result = result;
    }

    void add_move(std::string_view text) {
        if (++plies_ > most_plies)
            throw Error(fmt::format("the game is longer than the limit of {} plies", most_plies));
        OpenLine& open = open_.back();
        const Move move = read_move(open.position, text);
        open.line.plies.push_back({move, std::exchange(open.early_nags, {})});
        open.before_last_move = std::exchange(open.position, open.position.after(move));
    }

    void open_variation() {
        if (open_.back().line.plies.empty())
            throw Error("a variation opens before any move that it could replace");
        if (open_.size() > deepest_variation) {
            throw Error(fmt::format("variations nest deeper than the limit of {}", deepest_variation));
        }
        open_.push_back({open_.back().before_last_move});
    }

    void close_variation() {
        if (open_.size() == 1) throw Error("this ')' closes no variation");
        Variation line = std::move(open_.back().line);
        open_.pop_back();
        Ply& replaced = open_.back().line.plies.back();
        if (line.plies.empty()) {
            std::ranges::move(line.comments, std::back_inserter(replaced.comments));
        } else {
            replaced.variations.push_back(std::move(line));
        }
    }

    GameRecord record_;
    std::vector<OpenLine> open_{OpenLine{Position{}}};
    std::size_t plies_ = 0;
};

}  // namespace

GameRecord parse_game(std::string_view text, std::string_view file, std::int64_t first_line) {
    Tokenizer tokens{text};
    try {
        RecordBuilder builder;
        for (Token token = tokens.next(); token.kind != Token::Kind::end; token = tokens.next()) {
            builder.accept(std::move(token));
        }
        return builder.finish();
    } catch (const Error& fault) {
        // A fault at the very end belongs to the last line with anything on it.
        const std::string_view before =
            text.substr(0, std::min(tokens.offset(), text.find_last_not_of(" \n")));
        throw located_error(file, first_line + std::ranges::count(before, '\n'), fault.what());
    }
}

}  // namespace ivory::formats::pgn
