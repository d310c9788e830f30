#pragma once

// A player of a given rating. It draws a move from the human model and checks it with a brief search. The
// more the move loses, the likelier the player is to think again and draw another.

#include <vector>

#include "human/predictor.hpp"
#include "player/turn.hpp"
#include "search/searcher.hpp"

namespace ivory::player {

/// What a rating amounts to, beside what the model knows of it.
struct Ability {
    double nodes;      ///< For each search.
    double care;       ///< A move is kept with a chance of exp(-care * loss).
    double focus = 1;  ///< The power to which the model's chances are raised.
    bool solves_kbnk = false;
};

Ability ability_at(int elo);

/// One turn. The position must have a legal move.
class RatedPlayer {
public:
    RatedPlayer(int elo, const Turn& turn, search::Searcher& searcher, const human::Weights& model);

    search::Report play() { return play(ability_.care, turn_.random); }
    /// For calibration, this may be called with one care after another. No search is repeated.
    search::Report play(double care, Random& random);

private:
    search::Line search(std::vector<Move> moves, std::optional<int> depth);
    search::Line line_of(Move move);
    search::Line choose(double care, Random& random);

    const Turn& turn_;
    search::Searcher& searcher_;
    Ability ability_;
    std::vector<Move> choices_;  ///< The likeliest first, if there are predictions.
    std::vector<human::Prediction> predictions_;
    std::vector<search::Line>
        lines_;  ///< Of the moves searched so far. The first is the search's own choice.
    std::uint64_t nodes_ = 0;
};

}  // namespace ivory::player
