#include "session/edits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "formats/comments.hpp"
#include "formats/glyphs.hpp"
#include "platform/error.hpp"
#include "review/saved_review.hpp"
#include "session/cursor.hpp"
#include "session/movetext.hpp"
#include "session/play.hpp"
#include "session/tags.hpp"

namespace ivory::session {
namespace {

void require_game_on_view(const State& state) {
    state.require_game();
    if (state.shows_next_start) throw Error("the next game's start is on view, and it has no moves");
}

NodeId variation_on_view(const State& state) {
    require_game_on_view(state);
    if (const auto first = state.tree.variation_start(state.node())) return *first;
    throw Error("the main line is on view, not a variation");
}

/// Calls `change`, and remembers it for revert. If it is known to touch only one node, the tree is not
/// copied.
template <typename Change>
Events edit(State& state, std::string_view name, std::optional<NodeId> only_node, const Change& change) {
    GameTree& tree = state.tree;
    Edit record{.name = name, .view_before = state.node()};
    if (only_node) {
        const GameTree::Node before = tree[*only_node];
        change();
        record.changes.push_back({*only_node, before, tree[*only_node]});
    } else {
        const GameTree before = tree;
        change();
        for (NodeId id = GameTree::root; id < before.size(); ++id) {
            if (before[id] != tree[id]) record.changes.push_back({id, before[id], tree[id]});
        }
        if (before.tags != tree.tags) record.tags_before = before.tags;
        if (before.end() != tree.end()) record.end_before = before.end();
    }
    record.view_after = state.node();
    record.first_later_node = tree.size();
    state.edits.push_back(std::move(record));
    ++state.recent_edits;
    ++state.revision;
    return {NotesChanged{}};
}

/// After an edit has given the game another main line.
void adopt_main_line(State& state, NodeId on_view) {
    state.follow_main_line();
    if (!state.outcome() && state.origin != Origin::study)
        state.tree[state.tree.end()].outcome = outcome_by_rules(state.main_line);
    state.undone.clear();
    state.undone_end.reset();
    state.computers = Computers::paused;
    rewind_clock(state);
    state.look_at(on_view);
}

void keep_view_in_game(State& state) {
    while (!state.tree.contains(state.node())) state.look_at(state.tree[state.node()].parent);
}

bool leads_to_node_from(const GameTree& tree, NodeId id, NodeId first) {
    std::vector<NodeId> waiting{id};
    while (!waiting.empty() && waiting.back() < first) {
        const std::vector<NodeId>& children = tree[waiting.back()].children;
        waiting.pop_back();
        waiting.insert(waiting.end(), children.begin(), children.end());
    }
    return !waiting.empty();
}

void revert_node(GameTree& tree, const Edit::Change& change, NodeId first_later_node) {
    using Node = GameTree::Node;
    Node& node = tree[change.id];
    const auto restore = [&](auto Node::*... fields) {
        ((node.*fields =
              change.before.*fields == change.after.*fields ? node.*fields : change.before.*fields),
         ...);
    };
    restore(&Node::nags, &Node::comments, &Node::comments_before, &Node::comments_after,
            &Node::written_inside);

    const std::vector<NodeId>& before = change.before.children;
    const std::vector<NodeId>& after = change.after.children;
    // A line that the edit added stays if the user has since gone on from it.
    std::erase_if(node.children, [&](NodeId child) {
        return std::ranges::count(after, child) > std::ranges::count(before, child) &&
               !leads_to_node_from(tree, child, first_later_node);
    });
    for (const NodeId child : before) {
        if (std::ranges::count(after, child) + std::ranges::count(node.children, child) == 0)
            node.children.push_back(child);
    }
    std::ranges::stable_sort(node.children, {},
                             [&](NodeId child) { return std::ranges::find(before, child); });
}

}  // namespace

Events follow_move(State& state, Move move) {
    GameTree& tree = state.tree;
    const NodeId parent = state.node();
    if (const auto known = tree.child(parent, move)) {
        state.look_at(*known);
        return {CursorMoved{}};
    }
    const bool branches = parent == tree.end() || !tree[parent].children.empty();
    if (branches && tree.depth(parent) >= formats::deepest_variation)
        throw Error(fmt::format("variations nest no deeper than {}", formats::deepest_variation));
    state.look_at(tree.append(parent, move));
    state.recent_edits = 0;
    ++state.revision;
    return {NotesChanged{}, CursorMoved{}};
}

Events add_comment(State& state, std::string_view text) {
    require_game_on_view(state);
    const std::string comment = formats::typed_comment(text);
    if (comment.empty()) throw Error("the comment is empty");
    return edit(state, "comment", state.node(),
                [&] { state.tree[state.node()].comments.push_back(comment); });
}

Events set_comment(State& state, NodeId node, std::string_view text) {
    require_game_on_view(state);
    if (!state.tree.contains(node)) throw Error("the game no longer has that move");
    return edit(state, "comment", node, [&] {
        std::vector<std::string>& comments = state.tree[node].comments;
        comments = {formats::commands_of(comments), formats::typed_comment(text)};
        std::erase(comments, "");
    });
}

Events set_mark(State& state, std::optional<formats::Nag> mark) {
    require_game_on_view(state);
    if (state.node() == GameTree::root) throw Error("there is no move on view");
    return edit(state, "mark", state.node(), [&] {
        std::vector<formats::Nag>& nags = state.tree[state.node()].nags;
        const std::optional<formats::Nag> old_mark = formats::parse_glyph(mark_of(state.tree[state.node()]));
        if (mark) {
            formats::set_glyph(nags, *mark);
        } else if (old_mark) {
            std::erase(nags, *old_mark);
        } else {
            nags.clear();
        }
    });
}

Events toggle_shape(State& state, formats::Shape shape) {
    require_game_on_view(state);
    return edit(state, shape.is_circle() ? "circle" : "arrow", state.node(),
                [&] { formats::toggle_shape(state.tree[state.node()].comments, shape); });
}

Events remove_shapes(State& state, bool circles) {
    require_game_on_view(state);
    return edit(state, "deletion", state.node(),
                [&] { formats::remove_shapes(state.tree[state.node()].comments, circles); });
}

Events set_tag(State& state, std::string_view name, std::string_view value) {
    require_game_on_view(state);
    check_tag(name, value);
    return edit(state, "tag", {},
                [&] { value.empty() ? state.tree.erase_tag(name) : state.tree.set_tag(name, value); });
}

Events promote(State& state) {
    GameTree& tree = state.tree;
    const NodeId first = variation_on_view(state);
    const NodeId on_view = state.node();
    const Events events = edit(state, "promotion", {}, [&] {
        tree.promote(first);
        if (!tree.on_main_line(on_view)) return;
        // A line that was once the game ends where the game did, before any moves that were tried afterwards.
        NodeId last = on_view;
        while (!tree[last].outcome && tree.next(last)) last = *tree.next(last);
        tree.set_end(last);
        adopt_main_line(state, on_view);
    });
    return state.in_variation() ? events : Events{GameChanged{}};
}

Events prune(State& state) {
    const NodeId first = variation_on_view(state);
    const bool would_redo_it = std::ranges::count(state.undone, first) != 0;
    edit(state, "deletion", {}, [&] {
        state.tree.remove(first);
        keep_view_in_game(state);
    });
    if (would_redo_it) {
        state.undone.clear();
        state.undone_end.reset();
    }
    return {NotesChanged{}, CursorMoved{}};
}

Events add_review(State& state, review::Review review) {
    state.last_review = std::move(review);
    return edit(state, "review", {}, [&] {
        review::add_notes(state.tree, *state.last_review);
        keep_view_in_game(state);
    });
}

Events revert(State& state) {
    state.require_game();
    if (state.edits.empty()) throw Error("there is no edit to take back");
    const Edit last = std::move(state.edits.back());
    state.edits.pop_back();
    if (state.recent_edits > 0) --state.recent_edits;
    ++state.revision;

    GameTree& tree = state.tree;
    const NodeId was_on_view = state.node();
    const NodeId on_view = was_on_view == last.view_after ? last.view_before : was_on_view;
    for (const Edit::Change& change : last.changes) revert_node(tree, change, last.first_later_node);
    // An undo may have dropped the moves that get their notes back.
    for (const Edit::Change& change : last.changes) {
        const GameTree::Node& node = tree[change.id];
        if (node.has_notes() || !node.children.empty()) tree.restore(change.id);
    }
    tree.set_end(last.end_before.value_or(tree.end()));
    if (last.tags_before) tree.tags = *last.tags_before;
    if (last.name == "review") state.last_review = review::read_review(tree);
    last.end_before ? adopt_main_line(state, on_view) : state.look_at(on_view);
    keep_view_in_game(state);
    if (last.end_before) return {GameChanged{}};
    return state.node() == was_on_view ? Events{NotesChanged{}} : Events{NotesChanged{}, CursorMoved{}};
}

Events revert_or_undo(State& state) {
    if (state.recent_edits > 0) return revert(state);
    return state.in_variation() ? step(state, -1) : undo(state, 1);
}

}  // namespace ivory::session
