#pragma once

#include <array>
#include <utility>
#include <vector>

#include "chess/score.hpp"
#include "chess/tier_rules.hpp"
#include "eval/bare_king.hpp"
#include "eval/layers.hpp"

namespace ivory::eval::inline IVORY_TIER {

/// Evaluates the positions along one path. Frame 0 is the start and each move adds one. A move is only noted
/// when it is made; the hidden layer catches up if a position below it is evaluated.
class Evaluator {
public:
    void start(const Network& network, const Position& position) {
        network_ = network;
        lines_per_layer_ = network.width * sizeof(std::int16_t) / sizeof(CacheLine);
        storage_.resize(2 * (frame_count + View::count) * lines_per_layer_);
        is_cached_ = {};
        for (const Colour side : both_colours) rebuild(0, side, position);
    }

    /// `change` leads to `frame` from the one before.
    void record(int frame, const BoardChange& change) { frames_[frame] = {change, {}}; }

    /// `position` is that of `frame`. The score is for its side to move.
    [[gnu::noinline]] Value evaluate(int frame, const Position& position) {
        for (const Colour side : both_colours) catch_up(frame, side, position);
        const Colour mover = position.side_to_move();
        const int units =
            output(network_, layer(frame, mover), layer(frame, ~mover), bucket_for(position.men()));
        return Value::estimate(has_bare_king(position) ? against_bare_king(position, units) : units);
    }

private:
    static constexpr int frame_count = max_ply + 1;

    struct Frame {
        BoardChange change;
        std::array<bool, 2> is_current{};
    };
    struct alignas(64) CacheLine {
        std::array<std::int16_t, 32> values;
    };

    std::int16_t* layer(int frame, Colour side) {
        return reinterpret_cast<std::int16_t*>(&storage_[(2 * frame + index(side)) * lines_per_layer_]);
    }
    View view_of(Colour side, Square king) const { return {side, king, network_.zones}; }
    const std::int16_t* weights(View view, Placement man) const {
        return &network_.input_weights[static_cast<std::size_t>(view.input(man)) * network_.width];
    }

    /// When a king crosses the middle or leaves its zone, every input of its side changes.
    bool turns_view(const BoardChange& change, Colour side) const {
        return change.removed.piece == Piece{side, PieceType::king} &&
               view_of(side, change.removed.square).number() != view_of(side, change.added.square).number();
    }

    [[gnu::always_inline]] void catch_up(int frame, Colour side, const Position& position) {
        int known = frame;
        for (; !frames_[known].is_current[index(side)]; --known) {
            if (turns_view(frames_[known].change, side)) return rebuild(frame, side, position);
        }
        const View view = view_of(side, position.king(side));
        while (known < frame) advance(++known, side, view);
    }

    [[gnu::always_inline]] void advance(int frame, Colour side, View view) {
        const BoardChange& change = frames_[frame].change;
        const auto update = [&](auto added, auto removed) {
            update_layer(layer(frame, side), layer(frame - 1, side), network_.width, added, removed);
        };
        const std::int16_t* const dropped = weights(view, change.added);
        const std::int16_t* const lifted = weights(view, change.removed);
        if (!change.captured.piece) {
            update(std::array{dropped}, std::array{lifted});
        } else if (!change.castled_rook.piece) {
            update(std::array{dropped}, std::array{lifted, weights(view, change.captured)});
        } else {
            update(std::array{dropped, weights(view, change.castled_rook)},
                   std::array{lifted, weights(view, change.captured)});
        }
        frames_[frame].is_current[index(side)] = true;
    }

    /// Starts from the last position that was rebuilt in the same view, which seldom differs by much.
    [[gnu::noinline]] void rebuild(int frame, Colour side, const Position& position) {
        const View view = view_of(side, position.king(side));
        Board& cached_board = cached_boards_[index(side)][view.number()];
        std::int16_t* const cached = layer(frame_count + view.number(), side);
        if (!std::exchange(is_cached_[index(side)][view.number()], true)) {
            cached_board = {};
            std::ranges::copy(network_.hidden_biases, cached);
        }
        Rows added;
        Rows removed;
        for (const Square square : fast::differing_squares(cached_board, position.board())) {
            if (position[square]) added.push_back(weights(view, {position[square], square}));
            if (cached_board[square]) removed.push_back(weights(view, {cached_board[square], square}));
        }
        update_layer(cached, cached, network_.width, added, removed);
        cached_board = position.board();
        std::copy_n(cached, network_.width, layer(frame, side));
        frames_[frame].is_current[index(side)] = true;
    }

    std::array<std::array<Board, View::count>, 2> cached_boards_;
    std::array<std::array<bool, View::count>, 2> is_cached_{};
    Network network_;
    std::size_t lines_per_layer_ = 0;
    std::vector<CacheLine> storage_;
    std::array<Frame, frame_count> frames_;
};

}  // namespace ivory::eval::inline IVORY_TIER
