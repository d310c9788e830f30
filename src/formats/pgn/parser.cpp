#include "formats/pgn/parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "chess/rules.hpp"
#include "formats/pgn/syntax.hpp"
#include "notation/fen.hpp"
#include "notation/san.hpp"
#include "notation/typed_move.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"

namespace ivory::formats::pgn {
namespace {

class MoveError : public Error {
public:
    MoveError(Fault::Kind kind, const std::string& cause) : Error(cause), kind_(kind) {}
    Fault::Kind kind() const { return kind_; }

private:
    Fault::Kind kind_;
};

Move read_move(const Position& position, const Token& token) {
    if (token.value == "--") {
        if (in_check(position)) throw Error("a null move cannot be made in check");
        return {};
    }
    if (const Move move = notation::find_san(position, token.value)) return move;
    if (!notation::looks_like_move(token.value))
        throw MoveError(Fault::Kind::unknown_move, notation::excerpt(token.text) + " is not a move");
    try {
        const notation::MoveChoice choice = notation::parse_move(Game{position}, token.value);
        if (choice.needs_promotion) throw Error("it does not say what the pawn becomes");
        return choice.move;
    } catch (const Error& refusal) {
        throw MoveError(Fault::Kind::illegal_move,
                        fmt::format("move {} {} cannot be played: {}", notation::move_label(position),
                                    notation::excerpt(token.text), refusal.what()));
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
    void accept(Token token, std::size_t offset) {
        offset_ = offset;
        switch (token.kind) {
            case Token::Kind::tag: return add_tag({std::string{token.text}, std::move(token.value)});
            case Token::Kind::comment: return add_comment(token);
            case Token::Kind::nag: return add_nag(token.nag);
            case Token::Kind::open: return open_variation();
            case Token::Kind::close: return close_variation();
            case Token::Kind::result: return add_result(token);
            case Token::Kind::number: open_.back().written_number = token.number; return;
            case Token::Kind::move: return add_move(token);
            case Token::Kind::end: return;
        }
    }

    void check_complete() const {
        if (open_.size() > 1) throw Error("the game ends inside a variation: a ')' is missing");
    }

    ParsedGame finish(std::optional<Fault> fault) {
        if (fault && !(has_ended_ && open_.size() > 1)) return {std::nullopt, std::move(fault), {}};
        record_.main_line = std::move(open_.front().line);
        return {std::move(record_), std::move(fault), std::move(warnings_)};
    }

private:
    struct OpenLine {
        Position position;
        Position before_last_move{};
        Variation line{};
        std::vector<Nag> early_nags{};  ///< Written before the first move, which they are about.
        std::optional<std::int64_t> written_number{};  ///< Before the move to come.
    };

    void warn(std::string text) {
        constexpr std::size_t most_warnings = 10;
        if (warnings_.size() < most_warnings) warnings_.push_back({offset_, std::move(text)});
    }

    void add_tag(Tag tag) {
        if (!open_.back().line.plies.empty()) throw Error("a tag stands among the moves");
        const auto is = [&tag](std::string_view name) {
            return notation::equal_ignoring_case(tag.name, name);
        };
        if (is("Variant")) check_variant(notation::trimmed(tag.value));
        if (is("Result") && record_.result == Result::unfinished)
            record_.result = parse_result(tag.value).value_or(Result::unfinished);
        if (const unsigned bit = unique_tag_bit(tag.name);
            (std::exchange(unique_tags_, unique_tags_ | bit) & bit) != 0) {
            if (warnings_.empty() && record_.tag(tag.name) != tag.value)
                warn(fmt::format("the game has a second {} tag, {}", tag.name, notation::excerpt(tag.value)));
        }
        if (is("FEN") && !notation::trimmed(tag.value).empty()) {
            open_.back().position = record_.start = notation::parse_fen(tag.value);
        }
        record_.tags.push_back(std::move(tag));
    }

    void add_comment(const Token& comment) {
        const std::string_view text = notation::trimmed(comment.text);
        if (comment.may_be_moves)
            warn("a ';' starts a comment, so these moves are not played: " + notation::excerpt(text));
        Variation& line = open_.back().line;
        if (!text.empty())
            (line.plies.empty() ? line.comments : line.plies.back().comments).emplace_back(text);
    }

    void add_nag(Nag nag) {
        OpenLine& open = open_.back();
        (open.line.plies.empty() ? open.early_nags : open.line.plies.back().nags).push_back(nag);
    }

    /// The first that is decided counts, so the tag outranks the mark after the moves.
    void add_result(const Token& mark) {
        if (open_.size() > 1) return;
        has_ended_ = true;
        if (record_.result == Result::unfinished) record_.result = mark.result;
        if (mark.result != Result::unfinished && mark.result != record_.result) {
            warn(fmt::format("the result is given as both {} and {}; the first is kept",
                             to_text(record_.result), notation::excerpt(mark.text)));
        }
    }

    /// A number that skips or repeats is the only sign of lost moves, if the rest happen to be legal. After a
    /// FEN, whose counter is often left at 1, the numbers may start anywhere.
    void check_number(std::int64_t written, const Token& move) {
        const int expected = open_.back().position.move_number();
        const bool may_start_anywhere = !number_shift_ && (unique_tags_ & fen_tag_bit) != 0;
        if (!may_start_anywhere && written - expected != number_shift_.value_or(0)) {
            warn(fmt::format("{} is numbered {}, which is out of sequence: moves may be missing",
                             notation::excerpt(move.text), written));
        }
        number_shift_ = written - expected;
    }

    void add_move(const Token& token) {
        if (++plies_ > most_plies)
            throw Error(fmt::format("the game is longer than the limit of {} plies", most_plies));
        OpenLine& open = open_.back();
        const Move move = read_move(open.position, token);
        if (const auto number = std::exchange(open.written_number, {}); number && open_.size() == 1)
            check_number(*number, token);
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
        const std::vector<Nag> signs = std::move(open_.back().early_nags);
        open_.pop_back();
        Ply& replaced = open_.back().line.plies.back();
        if (line.plies.empty()) {
            // Brackets without a move, as in `Nf3 (!)` or `Nf3 (D)`, speak of the move before them.
            std::ranges::copy(signs, std::back_inserter(replaced.nags));
            std::ranges::move(line.comments, std::back_inserter(replaced.comments));
        } else {
            replaced.variations.push_back(std::move(line));
        }
    }

    GameRecord record_;
    std::vector<OpenLine> open_{OpenLine{Position{}}};
    std::vector<Remark> warnings_;
    std::size_t plies_ = 0;
    std::size_t offset_ = 0;
    unsigned unique_tags_ = 0;
    std::optional<std::int64_t> number_shift_;  ///< The last written move number, less the position's.
    bool has_ended_ = false;
};

}  // namespace

ParsedGame parse_game(Tokenizer& tokens) {
    RecordBuilder builder;
    try {
        for (Token token = tokens.next(); token.kind != Token::Kind::end; token = tokens.next())
            builder.accept(std::move(token), tokens.offset());
        builder.check_complete();
    } catch (const MoveError& error) {
        return builder.finish(Fault{{tokens.offset(), error.what()}, error.kind()});
    } catch (const Error& error) {
        return builder.finish(Fault{{tokens.offset(), error.what()}});
    }
    return builder.finish(std::nullopt);
}

}  // namespace ivory::formats::pgn
