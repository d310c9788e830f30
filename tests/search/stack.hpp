#pragma once

// The hot core's headers as the baseline tier compiles them, and a search stack to try them on.
#define IVORY_TIER baseline

#include <memory>
#include <vector>

#include "search/move_picker.hpp"
#include "search/repetition.hpp"

namespace ivory::search::baseline {

/// The nodes that a search has after playing a game's moves from `root_ply` on.
class Stack {
public:
    Stack(const Game& game, std::size_t root_ply)
        : nodes_(Node::max_look_back + game.positions().size() - root_ply) {
        Game played{game.start()};
        for (const Move move : game.moves().first(root_ply)) played.play(move);
        Node* node = &nodes_[Node::max_look_back];
        node->position = played.position();
        node->reversible_plies = keys.set_root(played);
        for (const Move move : game.moves().subspan(root_ply)) {
            node->set_move(move);
            Node& child = node->child();
            child.position = node->position.after(move);
            child.ply = node->ply + 1;
            child.reversible_plies = std::min(node->reversible_plies + 1, child.position.halfmove_clock());
            keys.set(child.ply, child.position.key());
            node = &child;
        }
        node->threatened = classic::Generator{node->position}.threatened();
    }

    Node& top() { return nodes_.back(); }

    KeyHistory keys;

private:
    std::vector<Node> nodes_;
};

}  // namespace ivory::search::baseline
