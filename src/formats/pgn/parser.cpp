#include "formats/pgn/parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "chess/rules.hpp"
#include "formats/comments.hpp"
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
class TreeBuilder {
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
        if (fault && open_[1].first != GameTree::root) tree_.remove(open_[1].first);
        if (tree_.end() == GameTree::root)
            tree_[GameTree::root].comments = std::move(open_[0].early_comments);
        attach_lines_after_end();
        tree_.set_result(result_);
        return {std::move(tree_), std::move(fault), std::move(warnings_)};
    }

private:
    struct OpenLine {
        Position position;
        Position before_last_move{};
        NodeId fork = GameTree::root;  ///< The node that the line starts from.
        NodeId first = GameTree::root;
        NodeId last = GameTree::root;
        NodeId last_variation = GameTree::root;  ///< The latest since the last move.
        std::vector<std::string> early_comments{};
        std::vector<Nag> early_nags{};  ///< Written before the first move, which they are about.
        std::optional<std::int64_t> written_number{};  ///< Before the move to come.
    };

    void warn(std::string text) {
        constexpr std::size_t most_warnings = 10;
        if (warnings_.size() < most_warnings) warnings_.push_back({offset_, std::move(text)});
    }

    void add_tag(Tag tag) {
        if (open_.size() > 1 || plies_ > 0) throw Error("a tag stands among the moves");
        const auto is = [&tag](std::string_view name) {
            return notation::equal_ignoring_case(tag.name, name);
        };
        if (is("Variant")) check_variant(notation::trimmed(tag.value));
        if (is("Result") && result_ == Result::unfinished)
            result_ = parse_result(tag.value).value_or(Result::unfinished);
        if (const unsigned bit = unique_tag_bit(tag.name);
            (std::exchange(unique_tags_, unique_tags_ | bit) & bit) != 0) {
            if (warnings_.empty() && tree_.tag(tag.name) != tag.value)
                warn(fmt::format("the game has a second {} tag, {}", tag.name, notation::excerpt(tag.value)));
        }
        if (is("FEN") && !notation::trimmed(tag.value).empty()) {
            open_.back().position = notation::parse_fen(tag.value);
            GameTree restarted{open_.back().position};
            restarted.tags = std::move(tree_.tags);
            tree_ = std::move(restarted);
        }
        tree_.tags.push_back(std::move(tag));
    }

    void add_comment(const Token& comment) {
        const std::string_view text = notation::trimmed(comment.text);
        if (comment.may_be_moves)
            warn("a ';' starts a comment, so these moves are not played: " + notation::excerpt(text));
        add_comment(std::string{text});
    }

    void add_comment(std::string text) {
        OpenLine& open = open_.back();
        const bool follows_variation = open.last_variation != GameTree::root;
        if (open.last != GameTree::root && !follows_variation && !tree_[open.last].clock)
            tree_[open.last].clock = take_clock(text);
        if (text.empty()) return;
        (open.last == GameTree::root ? open.early_comments
         : follows_variation         ? tree_[open.last_variation].comments_after
                                     : tree_[open.last].comments)
            .push_back(std::move(text));
    }

    void add_nag(Nag nag) {
        OpenLine& open = open_.back();
        (open.last == GameTree::root ? open.early_nags : tree_[open.last].nags).push_back(nag);
    }

    /// The first that is decided counts, so the tag outranks the mark after the moves.
    void add_result(const Token& mark) {
        if (open_.size() > 1) return;
        has_ended_ = true;
        if (result_ == Result::unfinished) result_ = mark.result;
        if (mark.result != Result::unfinished && mark.result != result_) {
            warn(fmt::format("the result is given as both {} and {}; the first is kept", to_text(result_),
                             notation::excerpt(mark.text)));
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
        const bool is_main_line = open_.size() == 1;
        const bool is_first = open.last == GameTree::root;
        open.last = is_main_line ? tree_.extend_main_line(move)
                                 : tree_.append(is_first ? open.fork : open.last, move);
        open.last_variation = GameTree::root;
        if (is_first) {
            open.first = open.last;
            GameTree::Node& node = tree_[open.first];
            node.nags = std::move(open.early_nags);
            (is_main_line ? tree_[GameTree::root].comments : node.comments_before) =
                std::move(open.early_comments);
            if (open_.size() > 2 && open_.end()[-2].fork == open.fork)
                node.written_inside = open_.end()[-2].first;
        }
        open.before_last_move = std::exchange(open.position, open.position.after(move));
    }

    void open_variation() {
        if (open_.back().last == GameTree::root)
            throw Error("a variation opens before any move that it could replace");
        if (open_.size() > deepest_variation) {
            throw Error(fmt::format("variations nest deeper than the limit of {}", deepest_variation));
        }
        open_.push_back({open_.back().before_last_move, {}, tree_[open_.back().last].parent});
    }

    void close_variation() {
        if (open_.size() == 1) throw Error("this ')' closes no variation");
        OpenLine closed = std::move(open_.back());
        open_.pop_back();
        if (closed.first != GameTree::root) {
            open_.back().last_variation = closed.first;
            return;
        }
        // Brackets without a move, as in `Nf3 (!)` or `Nf3 (D)`, speak of the move before them.
        for (const Nag nag : closed.early_nags) add_nag(nag);
        for (std::string& comment : closed.early_comments) add_comment(std::move(comment));
    }

    /// A first variation that only repeats the last move before it goes on is how to_pgn() writes the lines
    /// after the end.
    void attach_lines_after_end() {
        const NodeId end = tree_.end();
        std::vector<NodeId>& siblings = tree_[tree_[end].parent].children;
        if (siblings.size() < 2) return;
        GameTree::Node& repeat = tree_[siblings[1]];
        if (repeat.move != tree_[end].move || repeat.children.empty() || !repeat.nags.empty() ||
            repeat.clock || !repeat.comments_before.empty() ||
            (siblings.size() > 2 && tree_[siblings[2]].written_inside == siblings[1])) {
            return;
        }
        tree_[repeat.children.front()].comments_before = std::move(repeat.comments);
        tree_[repeat.children.front()].comments_after = std::move(repeat.comments_after);
        for (const NodeId child : repeat.children) tree_[child].parent = end;
        tree_[end].children = std::move(repeat.children);
        siblings.erase(siblings.begin() + 1);
    }

    GameTree tree_;
    Result result_ = Result::unfinished;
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
    TreeBuilder builder;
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
