#pragma once

// The interface of the model's hot code, which is compiled once for each tier.

#include <memory>
#include <span>
#include <vector>

#include "chess/game.hpp"
#include "human/layers.hpp"
#include "platform/tier.hpp"

namespace ivory::human {

/// A game up to some position. The game must outlive it.
struct History {
    std::span<const Position> positions;
    std::span<const Move> moves;

    History(const Game& game, std::size_t plies)
        : positions(game.positions().first(plies + 1)), moves(game.moves().first(plies)) {}
    History(const Game& game) : History(game, game.moves().size()) {}  // NOLINT(google-explicit-constructor)

    const Position& position(std::size_t plies_ago = 0) const { return positions[moves.size() - plies_ago]; }
    /// The move made in position(plies_ago); no move for a pass, or before the start.
    Move move(std::size_t plies_ago) const {
        return plies_ago <= moves.size() ? moves[moves.size() - plies_ago] : Move{};
    }
};

class Core {
public:
    virtual ~Core() = default;

    /// The position must have a legal move.
    virtual void describe(History history, Inputs& inputs) = 0;
    /// For each of the conditions, the chance of each move.
    virtual std::vector<std::vector<float>> chances(const Weights& weights, const Inputs& inputs,
                                                    std::span<const Conditions> conditions) = 0;
};

IVORY_IN_EACH_TIER(std::unique_ptr<Core> make_core())

std::unique_ptr<Core> core_for(Tier tier);

}  // namespace ivory::human
