#pragma once

#include <cassert>

#include "chess/score.hpp"
#include "eval/accumulator.hpp"
#include "eval/head.hpp"

namespace ivory::eval::inline IVORY_TIER {

/// Evaluates the positions along one path. Frame 0 is the root, and each move adds a frame. Each position
/// must stay in place for as long as its frame is on the path.
class Evaluator {
public:
    void start(const Network& network, const Position& root) { accumulators_.reset(network, root); }

    /// `change` leads to `position`, in `frame`, from the frame before.
    void push(int frame, const BoardChange& change, const Position& position) {
        accumulators_.push(frame, change, position);
    }

    /// `position` has the board of `frame`. The value is for its side to move.
    [[gnu::noinline]] Value evaluate(int frame, const Position& position) {
        assert(position.board() == accumulators_.board(frame));
        accumulators_.catch_up(frame);
        const Network& network = accumulators_.network();
        const std::int16_t* const mover = accumulators_.accumulator(frame, position.side_to_move());
        const std::int16_t* const opponent = accumulators_.accumulator(frame, ~position.side_to_move());
        const int bucket = output_bucket(position.men());
        const Architecture& shape = network.architecture();
        if (shape.head == Head::screlu) return Value::estimate(screlu_head(network, mover, opponent, bucket));
        return Value::estimate(shape.width == shipped_width
                                   ? pairwise_head(network, shipped_width, mover, opponent, bucket)
                                   : pairwise_head(network, shape.width, mover, opponent, bucket));
    }

private:
    AccumulatorStack accumulators_;
};

}  // namespace ivory::eval::inline IVORY_TIER
