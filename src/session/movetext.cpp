#include "session/movetext.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "formats/comments.hpp"
#include "formats/glyphs.hpp"
#include "notation/san.hpp"
#include "notation/words.hpp"

namespace ivory::session {
namespace {

using Kind = MoveToken::Kind;

bool judges_move(formats::Nag nag) {
    const formats::Glyph* glyph = formats::find_glyph(nag);
    return glyph != nullptr && glyph->kind == formats::GlyphKind::move;
}

struct TokenWriter {
    const GameTree& tree;
    bool unicode;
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
        tokens.push_back({Kind::move, number + san, id, depth, signs_of(tree[id], unicode)});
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

std::string_view mark_of(const GameTree::Node& node) {
    const auto mark = std::ranges::find_if(node.nags, judges_move);
    return mark == node.nags.end() ? "" : formats::find_glyph(*mark)->ascii;
}

std::string signs_of(const GameTree::Node& node, bool unicode) {
    std::vector<formats::Nag> signs = node.nags;
    std::erase_if(signs, judges_move);
    return formats::glyph_text(signs, unicode);
}

std::string comment_of(const GameTree::Node& node) { return formats::prose_of(node.comments); }

std::vector<MoveToken> movetext(const GameTree& tree, bool unicode) {
    TokenWriter writer{tree, unicode};
    writer.write_comments(tree[GameTree::root].comments, GameTree::root, 0);
    writer.write_rest(GameTree::root, tree.start(), 0);
    return std::move(writer.tokens);
}

std::string to_text(const std::vector<MoveToken>& tokens) {
    std::string text;
    for (const MoveToken& token : tokens) {
        if (!text.empty() && text.back() != '(' && token.kind != Kind::close) text += ' ';
        text += token.kind == Kind::comment ? '{' + token.text + '}' : token.text + token.signs;
    }
    std::ranges::replace(text, '\n', ' ');
    return text;
}

}  // namespace ivory::session
