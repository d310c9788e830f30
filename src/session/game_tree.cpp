#include "session/game_tree.hpp"

#include <algorithm>
#include <cassert>
#include <iterator>
#include <utility>

namespace ivory::session {

GameTree::GameTree(const Position& start, const formats::Variation& main_line) : start_(start) {
    const std::vector<NodeId> line = add_line(root, main_line);
    main_line_.insert(main_line_.end(), line.begin(), line.end());
    nodes_[root].comments = main_line.comments;
    if (end() != root) attach_continuations();
}

/// Variations that only repeat the last move before they go on, as to_pgn_line() writes them, belong to the
/// end.
void GameTree::attach_continuations() {
    std::vector<NodeId>& siblings = nodes_[nodes_[end()].parent].children;
    while (siblings.size() > 1) {
        const Node& repeat = nodes_[siblings[1]];
        if (repeat.move != nodes_[end()].move || repeat.children.empty() || !repeat.nags.empty() ||
            !repeat.comments_before.empty()) {
            return;
        }
        nodes_[repeat.children.front()].comments_before = repeat.comments;
        for (const NodeId child : repeat.children) {
            nodes_[child].parent = end();
            nodes_[end()].children.push_back(child);
        }
        siblings.erase(siblings.begin() + 1);
    }
}

NodeId GameTree::append(NodeId parent, Move move) {
    const auto id = static_cast<NodeId>(nodes_.size());
    nodes_.push_back({parent, move});
    nodes_[parent].children.push_back(id);
    return id;
}

std::vector<NodeId> GameTree::add_line(NodeId parent, const formats::Variation& line) {
    std::vector<NodeId> added;
    for (const formats::Ply& ply : line.plies) {
        added.push_back(append(parent, ply.move));
        nodes_.back().nags = ply.nags;
        nodes_.back().comments = ply.comments;
        for (const formats::Variation& variation : ply.variations) {
            const std::vector<NodeId> alternative = add_line(parent, variation);
            if (!alternative.empty()) nodes_[alternative.front()].comments_before = variation.comments;
        }
        parent = added.back();
    }
    return added;
}

formats::Variation GameTree::to_pgn_line() const {
    formats::Variation line = next(root) ? line_from(*next(root)) : formats::Variation{};
    line.comments.insert(line.comments.begin(), nodes_[root].comments.begin(), nodes_[root].comments.end());
    if (line.plies.empty()) return line;

    // In PGN a variation replaces a move, so one that goes on after the end starts by repeating the last.
    std::vector<formats::Variation>& last = line.plies.back().variations;
    auto place = last.begin();
    for (const NodeId child : variations(end())) {
        formats::Variation after_end = line_from(child);
        after_end.plies.insert(after_end.plies.begin(),
                               {nodes_[end()].move, {}, std::exchange(after_end.comments, {})});
        place = last.insert(place, std::move(after_end)) + 1;
    }
    return line;
}

formats::Variation GameTree::line_from(NodeId first) const {
    formats::Variation line{nodes_[first].comments_before, {}};
    for (std::optional<NodeId> id = first; id; id = next(*id)) {
        const Node& node = nodes_[*id];
        if (id != first)
            std::ranges::copy(node.comments_before, std::back_inserter(line.plies.back().comments));
        line.plies.push_back({node.move, node.nags, node.comments});
        if (next(node.parent) != id) continue;
        for (const NodeId other : variations(node.parent))
            line.plies.back().variations.push_back(line_from(other));
    }
    return line;
}

NodeId GameTree::main_line_node(int ply) const {
    return main_line_[std::clamp(ply, 0, static_cast<int>(main_line_.size()) - 1)];
}

std::optional<NodeId> GameTree::next(NodeId id) const {
    if (id == end() || nodes_[id].children.empty()) return std::nullopt;
    return nodes_[id].children.front();
}

std::span<const NodeId> GameTree::variations(NodeId id) const {
    return std::span{nodes_[id].children}.subspan(next(id) ? 1 : 0);
}

std::vector<Move> GameTree::moves_to(NodeId id) const {
    std::vector<Move> moves;
    for (; id != root; id = nodes_[id].parent) moves.push_back(nodes_[id].move);
    std::ranges::reverse(moves);
    return moves;
}

Game GameTree::game_to(NodeId id) const {
    Game game{start_};
    for (const Move move : moves_to(id)) game.play(move);
    return game;
}

std::optional<NodeId> GameTree::variation_start(NodeId id) const {
    for (; id != root; id = nodes_[id].parent) {
        if (next(nodes_[id].parent) != id) return id;
    }
    return std::nullopt;
}

std::size_t GameTree::depth(NodeId id) const {
    std::size_t count = 0;
    for (auto first = variation_start(id); first; first = variation_start(nodes_[*first].parent)) ++count;
    return count;
}

NodeId GameTree::add(NodeId parent, Move move) {
    for (const NodeId child : nodes_[parent].children) {
        if (nodes_[child].move == move) return child;
    }
    return append(parent, move);
}

void GameTree::make_first_child(NodeId id) {
    std::vector<NodeId>& siblings = nodes_[nodes_[id].parent].children;
    const auto place = std::ranges::find(siblings, id);
    std::rotate(siblings.begin(), place, place + 1);
}

void GameTree::extend_main_line(Move move) {
    main_line_.push_back(add(end(), move));
    make_first_child(end());
}

void GameTree::shorten_main_line(std::size_t plies) {
    assert(plies < main_line_.size());
    const auto is_bare = [this](NodeId id) {
        const Node& node = nodes_[id];
        return node.nags.empty() && node.comments.empty() && node.comments_before.empty() &&
               variations(node.parent).empty() && variations(id).empty();
    };
    const std::span<const NodeId> rest = std::span{main_line_}.subspan(plies + 1);
    if (!rest.empty() && std::ranges::all_of(rest, is_bare)) nodes_[main_line_[plies]].children.clear();
    main_line_.resize(plies + 1);
}

void GameTree::promote(NodeId first) {
    assert(variation_start(first) == first);
    const auto fork = std::ranges::find(main_line_, nodes_[first].parent);
    make_first_child(first);
    if (fork == main_line_.end()) return;
    main_line_.erase(fork + 1, main_line_.end());
    while (!nodes_[end()].children.empty()) main_line_.push_back(nodes_[end()].children.front());
}

void GameTree::remove(NodeId first) {
    assert(variation_start(first) == first);
    std::erase(nodes_[nodes_[first].parent].children, first);
}

}  // namespace ivory::session
