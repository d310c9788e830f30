#include "formats/game_tree.hpp"

#include <algorithm>
#include <cassert>
#include <iterator>
#include <utility>

#include "notation/words.hpp"

namespace ivory::formats {

bool names_chess960(std::string_view variant) {
    if (variant.empty()) return false;
    const std::string name = notation::lower_case(notation::trimmed(variant));
    return name.ends_with("960") || name.starts_with("fischer") || name.starts_with("freestyle") ||
           name == "frc" || name == "wild/fr";
}

bool GameTree::Node::has_notes() const {
    return !nags.empty() || !comments.empty() || !comments_before.empty() || !comments_after.empty();
}

GameTree::GameTree(const Game& game) : start_(game.start()) {
    for (const Move move : game.moves()) extend_main_line(move);
}

std::string_view GameTree::tag(std::string_view name) const {
    for (const Tag& tag : tags) {
        if (notation::equal_ignoring_case(tag.name, name)) return tag.value;
    }
    return {};
}

void GameTree::set_tag(std::string_view name, std::string_view value) {
    for (Tag& tag : tags) {
        if (!notation::equal_ignoring_case(tag.name, name)) continue;
        tag.value = value;
        return;
    }
    tags.push_back({std::string{name}, std::string{value}});
}

void GameTree::erase_tag(std::string_view name) {
    std::erase_if(tags, [name](const Tag& tag) { return notation::equal_ignoring_case(tag.name, name); });
}

std::optional<int> GameTree::rating(Colour side) const {
    constexpr int highest = 4000;
    const std::string_view text = tag(side == Colour::white ? "WhiteElo" : "BlackElo");
    const auto number = notation::parse_integer(notation::trimmed(text.substr(0, text.find('?'))));
    if (!number || *number <= 0 || *number > highest) return std::nullopt;
    return static_cast<int>(*number);
}

bool GameTree::is_chess960() const { return names_chess960(tag("Variant")) || start_.needs_chess960(); }

void GameTree::set_result(Result result) {
    std::optional<Outcome>& outcome = nodes_[end()].outcome;
    outcome.reset();
    if (result == Result::unfinished) return;
    outcome.emplace();
    if (result != Result::draw)
        outcome->winner = result == Result::white_wins ? Colour::white : Colour::black;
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

std::optional<NodeId> GameTree::child(NodeId parent, Move move) const {
    for (const NodeId id : nodes_[parent].children) {
        if (nodes_[id].move == move) return id;
    }
    return std::nullopt;
}

std::vector<NodeId> GameTree::nodes() const {
    std::vector<NodeId> found{root};
    for (std::size_t place = 0; place < found.size(); ++place)
        std::ranges::copy(nodes_[found[place]].children, std::back_inserter(found));
    return found;
}

bool GameTree::contains(NodeId id) const {
    if (id >= nodes_.size()) return false;
    for (; id != root; id = nodes_[id].parent) {
        if (std::ranges::count(nodes_[nodes_[id].parent].children, id) == 0) return false;
    }
    return true;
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
    const std::optional<NodeId> known = child(parent, move);
    return known ? *known : append(parent, move);
}

NodeId GameTree::append(NodeId parent, Move move) {
    const auto id = static_cast<NodeId>(nodes_.size());
    Node& node = nodes_.emplace_back();
    node.parent = parent;
    node.move = move;
    nodes_[parent].children.push_back(id);
    return id;
}

/// A comment that followed the variation now follows the line that it changes places with.
void GameTree::make_first_child(NodeId id) {
    std::vector<NodeId>& siblings = nodes_[nodes_[id].parent].children;
    if (siblings.front() == id) return;
    nodes_[id].comments_after.swap(nodes_[siblings.front()].comments_after);
    nodes_[id].written_inside = root;
    const auto place = std::ranges::find(siblings, id);
    std::rotate(siblings.begin(), place, place + 1);
}

NodeId GameTree::extend_main_line(Move move) {
    main_line_.push_back(add(end(), move));
    make_first_child(end());
    return end();
}

void GameTree::shorten_main_line(std::size_t plies) {
    assert(plies < main_line_.size());
    const auto is_bare = [this](NodeId id) {
        return !nodes_[id].has_notes() && variations(nodes_[id].parent).empty() && variations(id).empty();
    };
    const std::span<const NodeId> rest = main_line().subspan(plies);
    if (!rest.empty() && std::ranges::all_of(rest, is_bare)) nodes_[main_line_[plies]].children.clear();
    main_line_.resize(plies + 1);
}

void GameTree::restore(NodeId id) {
    for (; id != root; id = nodes_[id].parent) {
        std::vector<NodeId>& siblings = nodes_[nodes_[id].parent].children;
        if (std::ranges::count(siblings, id) == 0) siblings.push_back(id);
    }
}

void GameTree::set_end(NodeId id) {
    restore(id);
    main_line_.clear();
    for (; id != root; id = nodes_[id].parent) {
        make_first_child(id);
        main_line_.push_back(id);
    }
    main_line_.push_back(root);
    std::ranges::reverse(main_line_);
}

void GameTree::promote(NodeId first) {
    assert(variation_start(first) == first);
    const bool joins_main_line = on_main_line(nodes_[first].parent);
    make_first_child(first);
    if (!joins_main_line) return;
    NodeId last = first;
    while (!nodes_[last].children.empty()) last = nodes_[last].children.front();
    set_end(last);
}

void GameTree::remove(NodeId first) {
    assert(variation_start(first) == first);
    const NodeId parent = nodes_[first].parent;
    std::vector<NodeId>& siblings = nodes_[parent].children;
    const auto place = std::ranges::find(siblings, first);
    const NodeId heir = place == siblings.begin() ? parent : place[-1];
    const bool follows_bracket = heir != parent && heir != next(parent);
    std::ranges::move(
        std::exchange(nodes_[first].comments_after, {}),
        std::back_inserter(follows_bracket ? nodes_[heir].comments_after : nodes_[heir].comments));
    siblings.erase(place);
}

bool GameTree::has_same_movetext(const GameTree& other) const {
    const auto is_same_node = [&](NodeId own, NodeId others) {
        const Node& one = nodes_[own];
        const Node& two = other.nodes_[others];
        return one.move == two.move && one.children.size() == two.children.size() && one.nags == two.nags &&
               one.comments == two.comments && one.comments_before == two.comments_before &&
               one.comments_after == two.comments_after && one.clock == two.clock;
    };
    return start_ == other.start_ && main_line_.size() == other.main_line_.size() &&
           std::ranges::equal(nodes(), other.nodes(), is_same_node);
}

bool GameTree::operator==(const GameTree& other) const {
    return tags == other.tags && result() == other.result() && has_same_movetext(other);
}

}  // namespace ivory::formats
