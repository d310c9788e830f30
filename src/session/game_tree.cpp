#include "session/game_tree.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <utility>

#include "platform/error.hpp"

namespace ivory::session {

GameTree::GameTree(const Position& start, const formats::Variation& main_line) : start_(start) {
    const std::vector<NodeId> line = add_line(root, main_line);
    main_line_.insert(main_line_.end(), line.begin(), line.end());
    nodes_[root].comments = main_line.comments;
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
    formats::Variation line = next(root) ? line_from(*next(root), 0) : formats::Variation{};
    line.comments.insert(line.comments.begin(), nodes_[root].comments.begin(), nodes_[root].comments.end());
    if (line.plies.empty()) return line;

    // In PGN a variation replaces a move, so one that goes on after the end starts by repeating the last.
    std::vector<formats::Variation>& last = line.plies.back().variations;
    auto place = last.begin();
    for (const NodeId child : variations(end())) {
        formats::Variation after_end = line_from(child, 1);
        after_end.plies.insert(after_end.plies.begin(),
                               {nodes_[end()].move, {}, std::exchange(after_end.comments, {})});
        place = last.insert(place, std::move(after_end)) + 1;
    }
    return line;
}

formats::Variation GameTree::line_from(NodeId first, std::size_t depth) const {
    if (depth > formats::deepest_variation)
        throw Error(fmt::format("variations nest deeper than the limit of {}", formats::deepest_variation));
    formats::Variation line{nodes_[first].comments_before, {}};
    for (std::optional<NodeId> id = first; id; id = next(*id)) {
        const Node& node = nodes_[*id];
        if (id != first)
            std::ranges::copy(node.comments_before, std::back_inserter(line.plies.back().comments));
        line.plies.push_back({node.move, node.nags, node.comments});
        if (next(node.parent) != id) continue;
        for (const NodeId other : variations(node.parent))
            line.plies.back().variations.push_back(line_from(other, depth + 1));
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

NodeId GameTree::add(NodeId parent, Move move) {
    for (const NodeId child : nodes_[parent].children) {
        if (nodes_[child].move == move) return child;
    }
    return append(parent, move);
}

void GameTree::extend_main_line(Move move) {
    const NodeId child = add(end(), move);
    std::vector<NodeId>& siblings = nodes_[end()].children;
    const auto place = std::ranges::find(siblings, child);
    std::rotate(siblings.begin(), place, place + 1);
    main_line_.push_back(child);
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

}  // namespace ivory::session
