#include "formats/pgn/writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "formats/comments.hpp"
#include "formats/pgn/syntax.hpp"
#include "formats/pgn/tolerant/spellings.hpp"
#include "notation/encoding.hpp"
#include "notation/fen.hpp"
#include "notation/san.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"

namespace ivory::formats {
namespace {

/// Whether a FEN tag that was read can be written back as its author spelled it.
bool spells_position(std::string_view fen, const Position& position) {
    try {
        return notation::split_words(fen).size() == 6 && notation::parse_fen(fen) == position;
    } catch (const Error&) {
        return false;
    }
}

/// The tree's tags, brought into line with its start and result.
std::vector<Tag> reconciled_tags(const GameTree& tree, const WriteOptions& options) {
    GameTree header;
    header.tags = tree.tags;
    // What PGN has no mark for, such as a forfeit's `+/-` or `1-0 ff`, lives in the tag alone.
    const auto tagged = pgn::result_at(pgn::after_blanks(tree.tag("Result")));
    if ((tagged ? tagged->result : Result::unfinished) != tree.result() || parse_result(tree.tag("Result")))
        header.set_tag("Result", to_text(tree.result()));
    if (tree.is_chess960() && !names_chess960(tree.tag("Variant"))) header.set_tag("Variant", "Chess960");
    if (!options.variant.empty() && !names_chess960(options.variant)) {
        throw Error(fmt::format("{} is not a name of Chess960, such as Chess960 or fischerandom",
                                notation::excerpt(options.variant)));
    }
    if (!options.variant.empty() && tree.is_chess960()) header.set_tag("Variant", options.variant);
    if (tree.start() != Position{} || tree.is_chess960() || !tree.tag("FEN").empty()) {
        header.set_tag("SetUp", "1");
        if (!spells_position(tree.tag("FEN"), tree.start()))
            header.set_tag("FEN", notation::to_fen(tree.start()));
    }
    return header.tags;
}

std::string tag_line(std::string name, std::string_view value) {
    std::ranges::replace_if(name, std::not_fn(pgn::is_tag_name_letter), '_');
    std::string escaped;
    for (const char letter : notation::terminal_safe(value)) {
        if (letter == '"' || letter == '\\') escaped += '\\';
        escaped += letter;
    }
    return fmt::format("[{} \"{}\"]\n", name, escaped);
}

std::string tag_section(std::vector<Tag> tags) {
    std::string text;
    for (const auto& [name, unknown] : pgn::seven_tag_roster) {
        const auto is_it = [wanted = name](const Tag& tag) {
            return notation::equal_ignoring_case(tag.name, wanted);
        };
        const auto found = std::ranges::find_if(tags, is_it);
        text += tag_line(std::string{name}, found == tags.end() ? unknown : std::string_view{found->value});
        std::erase_if(tags, is_it);
    }
    std::ranges::stable_sort(tags, {}, &Tag::name);
    for (const Tag& tag : tags) text += tag_line(tag.name, tag.value);
    return text;
}

constexpr std::size_t longest_line = 79;

/// Where to break a comment's line: at the last space that fits, or else the first. No break falls inside a
/// command like `[%eval 0.3]`, or before a `%` or a `[`, which other readers take for an escape or a tag.
std::size_t wrap_place(std::string_view line, std::size_t width) {
    std::size_t place = std::string_view::npos;
    if (line.size() <= width) return place;
    bool has_text = false;
    for (std::size_t at = 0; at + 1 < line.size() && (at <= width || place == std::string_view::npos); ++at) {
        const std::string_view next = line.substr(at + 1);
        if (line[at] == ' ' && has_text && (!pgn::is_one_of(next.front(), " %[") || next.starts_with("[%")))
            place = at;
        has_text = has_text || line[at] != ' ';
        if (!line.substr(at).starts_with("[%")) continue;
        if (const std::size_t end = line.substr(at, width - 2).find(']'); end != std::string_view::npos)
            at += end;
    }
    return place;
}

/// Wraps the lines that are too long, and leaves the others as their author broke them. A wrapped comment
/// therefore stays as it is when it is saved again.
std::string wrapped(std::string text, std::size_t width) {
    for (std::size_t start = 0; start < text.size(); ++start) {
        std::string_view line = pgn::first_line(std::string_view{text}.substr(start));
        for (std::size_t place = 0; (place = wrap_place(line, width)) != std::string_view::npos;
             start += place + 1) {
            text[start + place] = '\n';
            line.remove_prefix(place + 1);
        }
        start += line.size();
    }
    return text;
}

class MoveTextWriter {
public:
    explicit MoveTextWriter(const GameTree& tree) : tree_(tree) {
        write_comments(tree[GameTree::root].comments);
        if (const auto first = tree.next(GameTree::root)) write_line(*first, tree.start());
    }

    std::string finish(Result result) {
        write(to_text(result));
        return std::move(text_) + "\n\n";
    }

private:
    /// From a node to its line's end.
    void write_line(NodeId first, const Position& start) {
        Position position = start;
        for (std::optional<NodeId> id = first; id; id = tree_.next(*id)) {
            const GameTree::Node& node = tree_[*id];
            const bool starts_variation = tree_.next(node.parent) != id;
            write_move(*id, position);
            if (!starts_variation) write_comments(node.comments_after);
            if (*id == tree_.end()) write_lines_after_end(position);
            write_alternatives(*id, position);
            position = position.after(node.move);
        }
    }

    void write_move(NodeId id, const Position& position) {
        const GameTree::Node& node = tree_[id];
        write_comments(node.comments_before);
        write_san(node.move, position);
        for (const Nag nag : node.nags) write(fmt::format("${}", static_cast<int>(nag)));
        write_comments(node.clock ? with_clock(node.comments, *node.clock) : node.comments);
    }

    void write_san(Move move, const Position& position) {
        const bool needs_label =
            std::exchange(interrupted_, false) || position.side_to_move() == Colour::white;
        write((needs_label ? notation::move_label(position) + ' ' : "") + notation::to_san(position, move));
    }

    /// The variations that are written after this node's move.
    void write_alternatives(NodeId id, const Position& position) {
        const std::vector<NodeId>& siblings = tree_[tree_[id].parent].children;
        if (id == siblings.front()) next_sibling_.push_back(1);
        const std::size_t level = next_sibling_.size() - 1;
        while (next_sibling_[level] < siblings.size()) {
            const NodeId other = siblings[next_sibling_[level]];
            if (id != siblings.front() && tree_[other].written_inside != id) break;
            ++next_sibling_[level];
            open_bracket();
            write_line(other, position);
            close_bracket();
            write_comments(tree_[other].comments_after);
        }
        if (id == siblings.front()) next_sibling_.pop_back();
    }

    void write_lines_after_end(const Position& before_end) {
        const GameTree::Node& end = tree_[tree_.end()];
        if (end.children.empty()) return;
        open_bracket();
        write_san(end.move, before_end);
        write_line(end.children.front(), before_end.after(end.move));
        close_bracket();
        write_comments(tree_[end.children.front()].comments_after);
    }

    void open_bracket() {
        if (++depth_ > deepest_variation) {
            throw Error(fmt::format("variations nest deeper than the limit of {}, and would not load",
                                    deepest_variation));
        }
        opening_ = "(";
        interrupted_ = true;
    }

    void close_bracket() {
        if (column_ >= longest_line) break_line();
        append(")");
        --depth_;
        interrupted_ = true;
    }

    void write_comments(const std::vector<std::string>& comments) {
        for (const std::string& comment : comments) write_comment(comment);
        interrupted_ = interrupted_ || !comments.empty();
    }

    /// Braces have no escape, so a comment that holds a closing one takes the rest-of-line form.
    void write_comment(std::string_view comment) {
        if (comment.find('}') == std::string_view::npos) {
            // Trimmed as the reader will trim it, so that the next save wraps it alike.
            const std::string safe = notation::terminal_safe_lines(comment);
            return write(wrapped(
                fmt::format("{}{{{}}}", std::exchange(opening_, ""), notation::trimmed(safe)), longest_line));
        }
        // That form is one line long, so each line of a wrapped one becomes a comment of its own.
        const std::string text =
            wrapped(notation::terminal_safe(comment), longest_line - std::string_view{"(; "}.size());
        if (text.find('\n') != std::string::npos) {
            for (const std::string_view line : notation::split_at(text, '\n'))
                write_comment(notation::trimmed(line));
            return;
        }
        write("; " + text);
        break_line();
    }

    void write(std::string_view token) {
        const std::size_t width = opening_.size() + std::min(token.find('\n'), token.size());
        if (column_ > 0 && column_ + 1 + width > longest_line) break_line();
        if (column_ > 0) append(" ");
        append(std::exchange(opening_, ""));
        append(token);
    }

    void append(std::string_view text) {
        text_ += text;
        const std::size_t last_break = text.rfind('\n');
        column_ = last_break == std::string_view::npos ? column_ + text.size() : text.size() - last_break - 1;
    }

    void break_line() { append("\n"); }

    const GameTree& tree_;
    std::vector<std::size_t>
        next_sibling_;  ///< For each fork that is being written, the child to write next.
    std::size_t depth_ = 0;
    bool interrupted_ = true;  ///< Whether Black's move needs a number.
    std::string text_;
    std::string opening_;  ///< A bracket that waits to be written together with the next token.
    std::size_t column_ = 0;
};

}  // namespace

std::string to_pgn(const GameTree& tree, const WriteOptions& options) {
    if (tree.end() == GameTree::root && !tree[GameTree::root].children.empty()) {
        GameTree promoted = tree;
        promoted.promote(tree[GameTree::root].children.front());
        if (tree.result() != Result::unfinished) promoted.set_result(tree.result());
        return to_pgn(promoted, options);
    }
    return tag_section(reconciled_tags(tree, options)) + '\n' + MoveTextWriter{tree}.finish(tree.result());
}

}  // namespace ivory::formats
