#include "session/edits.hpp"

#include <fmt/format.h>

#include <utility>
#include <vector>

#include "formats/comments.hpp"
#include "platform/error.hpp"
#include "review/saved_review.hpp"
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

Events finish_edit(State& state) {
    ++state.revision;
    return {NotesChanged{}};
}

/// After an edit has given the game another main line.
void adopt_main_line(State& state, NodeId on_view) {
    state.follow_main_line();
    if (!state.outcome()) state.tree[state.tree.end()].outcome = outcome_by_rules(state.main_line);
    state.undone.clear();
    state.undone_end.reset();
    state.computers = Computers::paused;
    state.look_at(on_view);
    rewind_clock(state);
    describe_end(state.tree);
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
    ++state.revision;
    return {NotesChanged{}, CursorMoved{}};
}

Events add_comment(State& state, std::string_view text) {
    require_game_on_view(state);
    std::string comment = formats::typed_comment(text);
    if (comment.empty()) throw Error("the comment is empty");
    state.tree[state.node()].comments.push_back(std::move(comment));
    return finish_edit(state);
}

Events set_comment(State& state, NodeId node, std::string_view text) {
    require_game_on_view(state);
    if (!state.tree.contains(node)) throw Error("the game no longer has that move");
    std::vector<std::string>& comments = state.tree[node].comments;
    comments = {formats::commands_of(comments), formats::typed_comment(text)};
    std::erase(comments, "");
    return finish_edit(state);
}

Events set_mark(State& state, std::optional<formats::Nag> mark) {
    require_game_on_view(state);
    if (state.node() == GameTree::root) throw Error("there is no move on view");
    std::vector<formats::Nag>& nags = state.tree[state.node()].nags;
    std::erase_if(nags, [](formats::Nag nag) { return !mark_of(nag).empty(); });
    if (mark) nags.insert(nags.begin(), *mark);
    return finish_edit(state);
}

Events promote(State& state) {
    GameTree& tree = state.tree;
    const NodeId on_view = state.node();
    tree.promote(variation_on_view(state));
    Events events = finish_edit(state);
    if (!tree.on_main_line(on_view)) return events;
    // A line that was once the game ends where the game did, before any moves that were tried afterwards.
    NodeId last = on_view;
    while (!tree[last].outcome && tree.next(last)) last = *tree.next(last);
    tree.set_end(last);
    adopt_main_line(state, on_view);
    return {GameChanged{}};
}

Events prune(State& state) {
    const NodeId first = variation_on_view(state);
    const bool could_redo = !state.undone.empty() && state.tree.contains(state.undone.front());
    state.tree.remove(first);
    if (could_redo && !state.tree.contains(state.undone.front())) {
        state.undone.clear();
        state.undone_end.reset();
    }
    state.look_at(state.tree[first].parent);
    finish_edit(state);
    return {NotesChanged{}, CursorMoved{}};
}

Events add_review(State& state, review::Review review) {
    review.ratings = {state.tree.rating(Colour::white), state.tree.rating(Colour::black)};
    review::add_notes(state.tree, review);
    state.last_review = std::move(review);
    // A new review removes the lines of an earlier one.
    while (!state.tree.contains(state.node())) state.look_at(state.tree[state.node()].parent);
    return finish_edit(state);
}

}  // namespace ivory::session
