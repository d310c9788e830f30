#include "session/movetext.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <utility>

#include "formats/comments.hpp"
#include "notation/san.hpp"
#include "notation/words.hpp"

namespace ivory::session {
namespace {

using Kind = MoveToken::Kind;

/// By NAG.
constexpr std::array<std::string_view, 7> marks{"", "!", "?", "!!", "??", "!?", "?!"};

struct TokenWriter {
    const GameTree& tree;
    std::vector<MoveToken> tokens{};

    void write_comments(const std::vector<std::string>& comments, NodeId id, int depth) {
        for (const std::string& comment : comments) {
            std::string prose = formats::prose_of({comment});
            if (!prose.empty()) tokens.push_back({Kind::comment, std::move(prose), id, depth});
        }
    }

    void write_move(NodeId id, const Position& before, int depth) {
        write_comments(tree[id].comments_before, id, depth);
        const bool follows_move = !tokens.empty() && tokens.back().kind == Kind::move;
        const bool is_numbered = before.side_to_move() == Colour::white || !follows_move;
        const std::string number = is_numbered ? notation::move_label(before) + ' ' : "";
        const std::string san = notation::to_san(before, tree[id].move).append(mark_of(tree[id]));
        tokens.push_back({Kind::move, number + san, id, depth});
        write_comments(tree[id].comments, id, depth);
    }

    /// All that comes after a node, whose position is given.
    void write_rest(NodeId id, const Position& start, int depth) {
        Position position = start;
        while (true) {
            const std::optional<NodeId> next = tree.next(id);
            if (next) write_move(*next, position, depth);
            for (const NodeId first : tree.variations(id)) {
                tokens.push_back({Kind::open, "(", first, depth + 1});
                write_move(first, position, depth + 1);
                write_rest(first, position.after(tree[first].move), depth + 1);
                tokens.push_back({Kind::close, ")", first, depth + 1});
                write_comments(tree[first].comments_after, next.value_or(id), depth);
            }
            if (!next) return;
            id = *next;
            position = position.after(tree[id].move);
        }
    }
};

}  // namespace

std::optional<formats::Nag> parse_mark(std::string_view text) {
    const auto index = std::ranges::find(marks, text) - marks.begin();
    if (index == 0 || index == std::ssize(marks)) return std::nullopt;
    return static_cast<formats::Nag>(index);
}

std::string_view mark_of(formats::Nag nag) {
    const auto index = static_cast<std::size_t>(nag);
    return index < marks.size() ? marks[index] : "";
}

std::string_view mark_of(const GameTree::Node& node) {
    for (const formats::Nag nag : node.nags) {
        if (!mark_of(nag).empty()) return mark_of(nag);
    }
    return {};
}

std::string comment_of(const GameTree::Node& node) { return formats::prose_of(node.comments); }

std::vector<MoveToken> movetext(const GameTree& tree) {
    TokenWriter writer{tree};
    writer.write_comments(tree[GameTree::root].comments, GameTree::root, 0);
    writer.write_rest(GameTree::root, tree.start(), 0);
    return std::move(writer.tokens);
}

std::string to_text(const std::vector<MoveToken>& tokens) {
    std::string text;
    for (const MoveToken& token : tokens) {
        if (!text.empty() && text.back() != '(' && token.kind != Kind::close) text += ' ';
        text += token.kind == Kind::comment ? '{' + token.text + '}' : token.text;
    }
    std::ranges::replace(text, '\n', ' ');
    return text;
}

}  // namespace ivory::session
