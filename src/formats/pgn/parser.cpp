#include "formats/pgn/parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "chess/rules.hpp"
#include "formats/comments.hpp"
#include "formats/pgn/moves.hpp"
#include "formats/pgn/syntax.hpp"
#include "formats/pgn/tags.hpp"
#include "formats/pgn/tolerant/spellings.hpp"
#include "formats/pgn/tolerant/word.hpp"
#include "notation/fen.hpp"
#include "notation/san.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"

namespace ivory::formats::pgn {
namespace {

using notation::excerpt;

Error damage_error(std::string_view text) {
    if (text.starts_with('{')) return Error{"the comment that opens here has no closing '}'"};
    return Error{text == "}" ? "this '}' closes no comment"
                             : excerpt(text) + " is not a glyph from $0 to $255"};
}

/// A first variation that only repeats the last move before it goes on is how to_pgn() writes the lines after
/// the main line's end.
void attach_lines_after_end(GameTree& tree) {
    const NodeId end = tree.end();
    std::vector<NodeId>& siblings = tree[tree[end].parent].children;
    if (siblings.size() < 2 || (siblings.size() > 2 && tree[siblings[2]].written_inside == siblings[1]))
        return;
    GameTree::Node& repeat = tree[siblings[1]];
    const bool is_bare = repeat.nags.empty() && !repeat.clock && repeat.comments_before.empty();
    if (repeat.move != tree[end].move || repeat.children.empty() || !is_bare) return;
    tree[repeat.children.front()].comments_before = std::move(repeat.comments);
    tree[repeat.children.front()].comments_after = std::move(repeat.comments_after);
    for (const NodeId child : repeat.children) tree[child].parent = end;
    tree[end].children = std::move(repeat.children);
    siblings.erase(siblings.begin() + 1);
}

/// Builds the tree with a stack of the lines that are open, innermost last.
class TreeBuilder {
public:
    TreeBuilder(std::span<const Token> tokens, Language language) : tokens_(tokens), language_(language) {}

    ParsedGame build() {
        try {
            read_tags();
            for (at_ = 0; token().kind != Kind::end; ++at_) accept();
            if (open_.size() > 1) throw Error("the game ends inside a variation: a ')' is missing");
        } catch (const Error& error) {
            game_.fault = Remark{at_, error.what()};
            if (!has_ended_ || open_.size() == 1) return std::move(game_);
            keep_as_comment();
        }
        if (tree_.end() == root) tree_[root].comments = std::move(open_[0].early_comments);
        attach_lines_after_end(tree_);
        finish_result();
        game_.tree = std::move(tree_);
        return std::move(game_);
    }

private:
    using Kind = Token::Kind;
    static constexpr NodeId root = GameTree::root;

    struct OpenLine {
        Position position;
        Position before_last_move{};
        std::size_t bracket = 0;  ///< The token that opened it.
        NodeId fork = root;
        // Each is the root until there is one.
        NodeId first = root;
        NodeId last = root;
        NodeId last_variation = root;  ///< The latest since the last move.
        // Written before the first move.
        std::vector<std::string> early_comments{};
        std::vector<Nag> early_nags{};
        const Token* number = nullptr;  ///< Of the move to come.
    };

    const Token& token() const { return tokens_[at_]; }
    std::string_view text_between(std::size_t first, std::size_t end) const {
        return {tokens_[first].text.data(), tokens_[end].text.data()};
    }

    void warn(std::string text) {
        if (game_.warnings.size() < most_warnings) game_.warnings.push_back({at_, std::move(text)});
    }

    void read_tags() {
        bool is_classical = false;
        Position start;
        for (unsigned seen = 0; !token().is_movetext(); ++at_) {
            if (token().kind != Kind::tag) continue;
            Tag tag = read_tag(token().text);
            const unsigned bit = unique_tag_bit(tag.name);
            const bool is_second = (std::exchange(seen, seen | bit) & bit) != 0;
            if (is_second && game_.warnings.size() < most_warnings && tree_.tag(tag.name) != tag.value)
                warn(fmt::format("the game has a second {} tag, {}", tag.name, excerpt(tag.value)));
            if (notation::equal_ignoring_case(tag.name, "Variant"))
                is_classical = names_classical_chess(tag.value);
            if (bit == fen_tag_bit && !notation::trimmed(tag.value).empty())
                start = notation::parse_fen(tag.value);
            tree_.tags.push_back(std::move(tag));
        }
        movetext_start_ = at_;
        open_.push_back({is_classical && start.needs_chess960() ? classical_position(start) : start});
        tree_.tags = std::exchange(tree_, GameTree{open_[0].position}).tags;
        if (tree_.tag("FEN").empty()) number_shift_ = 0;
        if (const auto mark = result_at(after_blanks(tree_.tag("Result")))) result_ = mark->result;
        for (closing_ = tokens_.size() - 1; closing_ > at_ && tokens_[closing_ - 1].kind == Kind::comment;)
            --closing_;
    }

    void accept() {
        if (take_closing_mark()) return;
        switch (token().kind) {
            case Kind::move: return add_move();
            case Kind::number: return add_number();
            case Kind::comment: return add_comment();
            case Kind::escape: return add_comment(token().text);
            case Kind::nag: return add_nag();
            case Kind::open: return open_variation();
            case Kind::close: return close_variation();
            case Kind::result:
                return open_.size() == 1 ? add_result(token())
                                         : add_comment(token().text == "*" ? "" : token().text);
            case Kind::damage: throw damage_error(token().text);
            case Kind::tag:
                if (at_ > movetext_start_) read_tag(token().text);
                return;
            case Kind::forum_mark:
            case Kind::end: return;
        }
    }

    /// `(1-0)` at the end is no variation, and a `0-0` that repeats the tag is no castling, unless it is
    /// numbered.
    bool take_closing_mark() {
        if (at_ >= closing_ || at_ + 3 < closing_ || open_[0].number) return false;
        if (at_ + 3 == closing_ && token().kind == Kind::open && tokens_[at_ + 1].kind == Kind::result &&
            tokens_[at_ + 2].kind == Kind::close) {
            add_result(tokens_[at_ + 1]);
        } else if (!repeats_forfeit(text_between(at_, closing_), tree_.tag("Result"))) {
            return false;
        }
        at_ = closing_ - 1;
        return true;
    }

    void add_comment() {
        const std::string_view text = token().text;
        if (text.starts_with('(')) return add_comment("(=)");
        const std::string_view inside = text.substr(1, text.size() - (text.starts_with('{') ? 2 : 1));
        if (text.starts_with('{') && inside.find('{') != std::string_view::npos)
            warn("a comment was not closed before the next one, so no moves in it are played: " +
                 excerpt(text));
        // Some people write `1. e4, e5; 2. Nf3`.
        if (text.starts_with(';') && !is_one_of(*std::prev(text.data()), " \t\n") &&
            starts_with_move(after_move_number(inside)))
            warn("a ';' starts a comment, so these moves are not played: " +
                 excerpt(notation::trimmed(inside)));
        add_comment(inside);
    }

    void add_comment(std::string_view written) {
        OpenLine& open = open_.back();
        std::string text{notation::trimmed(written)};
        std::vector<std::string>& comments = open.last == root ? open.early_comments
                                             : open.last_variation == root
                                                 ? tree_[open.last].comments
                                                 : tree_[open.last_variation].comments_after;
        if (open.last != root && open.last_variation == root && !tree_[open.last].clock)
            tree_[open.last].clock = take_clock(text);
        if (!text.empty()) comments.push_back(std::move(text));
    }

    /// The `N` of `Nf3 N f6` may be a knight's as well as a novelty's, and that of `2. N f3` is no novelty.
    void add_nag() {
        const Token& next = tokens_[at_ + 1];
        if (is_letter(token().text.front())) {
            if (open_.back().number) throw Error(excerpt(token().text) + " is not a move");
            const std::string joined = (token().nag == Nag::novelty ? "N" : "Q") + word_at(next.text).plain;
            if (next.kind == Kind::move && notation::find_san(open_.back().position, joined))
                warn(fmt::format("{} was read as a sign, and not as the piece that goes to {}",
                                 excerpt(token().text), excerpt(next.text)));
        }
        add_nag(token().nag);
    }

    void add_nag(Nag nag) {
        OpenLine& open = open_.back();
        (open.last == root ? open.early_nags : tree_[open.last].nags).push_back(nag);
    }

    /// The first that is decided counts, so the tag outranks the mark after the moves.
    void add_result(const Token& mark) {
        has_ended_ = true;
        if (result_ == Result::unfinished) result_ = mark.result;
        if (mark.result != Result::unfinished && mark.result != result_)
            warn(fmt::format("the result is given as both {} and {}; the first is kept", to_text(result_),
                             excerpt(mark.text)));
    }

    void finish_result() {
        tree_.set_result(result_);
        if (result_ == Result::unfinished) return;
        if (const std::string_view tag = tree_.tag("Result");
            !tag.empty() && tag != "?" && !result_at(after_blanks(tag)))
            tree_[tree_.end()].comments.push_back(typed_comment(fmt::format("Result: {}", tag)));
        const Position& last = open_[0].position;
        if (!legal_moves(last).empty()) return;
        const auto winner = in_check(last) ? std::optional{~last.side_to_move()} : std::nullopt;
        if (winner == tree_[tree_.end()].outcome->winner) return;
        warn(fmt::format(
            "the result is given as {}, but {}", to_text(result_),
            winner ? fmt::format("{} has mated", name_of(*winner)) : "the game ends in stalemate"));
    }

    void add_number() {
        const Kind next = tokens_[at_ + 1].kind;
        if (is_digit(token().text.back()) &&
            (next == Kind::number || next == Kind::result || next == Kind::close || next == Kind::end))
            warn(excerpt(token().text) + " is not a move, and was read as a move's number");
        open_.back().number = &token();
    }

    /// Numbers and dots are the only sign of lost moves, if the rest happen to be legal. After a FEN, whose
    /// counter is often left at 1, the numbers may start anywhere. Black's reply may have one dot, as in `1.
    /// e4 1. e5`.
    void check_number(const Token& number, const OpenLine& line) {
        const int shift = number.number - line.position.move_number();
        const bool is_in_sequence = shift == number_shift_.value_or(shift);
        const Colour mover = line.position.side_to_move();
        const bool is_reply = line.last != root && (is_in_sequence || open_.size() == 1);
        if (mover == Colour::white ? number.dots > 1 : number.dots == 1 && !is_reply) {
            warn(fmt::format("{} is numbered {}, but it is {}'s move", excerpt(token().text),
                             excerpt(number.text), name_of(mover)));
        } else if (!is_in_sequence && open_.size() == 1) {
            warn(fmt::format("{} is numbered {}, which is out of sequence: moves may be missing",
                             excerpt(token().text), number.number));
        }
        if (open_.size() == 1) number_shift_ = number.number == 0 ? std::nullopt : std::optional{shift};
    }

    void add_move() {
        if (++plies_ > most_plies)
            throw Error(fmt::format("the game is longer than the limit of {} plies", most_plies));
        OpenLine& open = open_.back();
        const std::string_view written = token().text;
        ReadMove read = token().is_plain && language_ == Language::english
                            ? read_move(open.position, written, written)
                            : read_move(open.position,
                                        in_english(word_at(written).plain, language_).value_or(""), written);
        if (!read.warning.empty()) warn(std::move(read.warning));
        if (open.number) check_number(*std::exchange(open.number, nullptr), open);
        open.last = open_.size() == 1 ? tree_.extend_main_line(read.move)
                                      : tree_.append(open.last == root ? open.fork : open.last, read.move);
        open.last_variation = root;
        open.before_last_move = open.position;
        open.position = open.before_last_move.after(read.move);
        if (open.first != root) return;
        GameTree::Node& first = tree_[open.first = open.last];
        first.nags = std::move(open.early_nags);
        (open_.size() == 1 ? tree_[root].comments : first.comments_before) = std::move(open.early_comments);
        if (open_.size() > 2 && open_.end()[-2].fork == open.fork)
            first.written_inside = open_.end()[-2].first;
    }

    void open_variation() {
        const OpenLine& outer = open_.back();
        if (outer.last == root) throw Error("a variation opens before any move that it could replace");
        if (open_.size() > deepest_variation)
            throw Error(fmt::format("variations nest deeper than the limit of {}", deepest_variation));
        open_.push_back({outer.before_last_move, {}, at_, tree_[outer.last].parent});
    }

    void close_variation() {
        if (open_.size() == 1) throw Error("this ')' closes no variation");
        const OpenLine closed = std::move(open_.back());
        open_.pop_back();
        if (closed.first != root) {
            open_.back().last_variation = closed.first;
            return;
        }
        // Brackets without a move, as in `Nf3 (!)` or `Nf3 (D)`, speak of the move before them.
        for (const Nag nag : closed.early_nags) add_nag(nag);
        for (const std::string& comment : closed.early_comments) add_comment(comment);
    }

    /// For a variation after the result that cannot be played, and all that follows it.
    void keep_as_comment() {
        warn("a variation after the result was kept as a comment: " + game_.fault->text);
        const OpenLine& variation = open_[1];
        // Variations of its own first move are its younger siblings.
        std::erase_if(tree_[variation.fork].children,
                      [&](NodeId id) { return variation.first != root && id >= variation.first; });
        const std::string text = typed_comment(text_between(variation.bracket, tokens_.size() - 1));
        open_.erase(open_.begin() + 1, open_.end());
        add_comment(text);
    }

    static constexpr std::size_t most_warnings = 10;

    std::span<const Token> tokens_;
    Language language_;
    std::size_t at_ = 0;
    std::size_t movetext_start_ = 0;
    std::size_t closing_ = 0;  ///< The token from which on there are only comments.
    ParsedGame game_;
    GameTree tree_;
    Result result_ = Result::unfinished;
    std::vector<OpenLine> open_;
    std::size_t plies_ = 0;
    std::optional<int> number_shift_;  ///< The main line's last written move number, less the position's.
    bool has_ended_ = false;
};

}  // namespace

ParsedGame parse_game(std::span<const Token> tokens, Language language) {
    return TreeBuilder{tokens, language}.build();
}

}  // namespace ivory::formats::pgn
