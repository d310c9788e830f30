#pragma once

// An accumulator is the biases plus the weights of every feature that one side sees. It is kept up to date
// by adding and subtracting the weights of the features that change.

#include <algorithm>
#include <array>
#include <cassert>
#include <utility>
#include <vector>

#include "chess/score.hpp"
#include "chess/tier_rules.hpp"
#include "eval/network.hpp"
#include "eval/threats.hpp"
#include "platform/prefetch.hpp"
#include "simd/lanes.hpp"

namespace ivory::eval::inline IVORY_TIER {

using PieceList = FeatureList<std::size_t{2} * Position::max_men_per_side>;

/// The features that come and go between two boards.
struct FeatureChange {
    PieceList added_pieces;
    PieceList removed_pieces;
    ThreatChange threats;
};

/// Applies the whole change to one block of registers at a time, so each sum is loaded and stored once.
template <int registers>
[[gnu::noinline]] void update_in_blocks(const Network& network, auto width, Perspective perspective,
                                        const FeatureChange& change, const std::int16_t* source,
                                        std::int16_t* target) {
    constexpr int lanes = simd::register_bytes / sizeof(std::int16_t);
    const auto* const piece_weights = network.row<std::int16_t>(Tensor::piece_weights, 0);
    const auto* const threat_weights = static_cast<const std::int8_t*>(network.data(Tensor::threat_weights));
    for (int start = 0; start < width; start += registers * lanes) {
        std::array<simd::Uint16s, registers> sums;
        const auto each_register = [&](auto act) {
#pragma GCC unroll 16
            for (int part = 0; part < registers; ++part) act(sums[part], part * lanes);
        };
        const auto pieces = [&](int feature) {
            return &piece_weights[perspective.piece_row(feature) * width + start];
        };
        const auto threats = [&](int feature) {
            return &threat_weights[perspective.threat_row(feature) * width + start];
        };
        each_register([&](auto& sum, int at) { sum = simd::load<simd::Uint16s>(source + start + at); });
        for (const int feature : change.added_pieces)
            each_register(
                [row = pieces(feature)](auto& sum, int at) { sum += simd::load<simd::Uint16s>(row + at); });
        for (const int feature : change.removed_pieces)
            each_register(
                [row = pieces(feature)](auto& sum, int at) { sum -= simd::load<simd::Uint16s>(row + at); });
        for (const int feature : change.threats.added())
            each_register(
                [row = threats(feature)](auto& sum, int at) { sum += simd::load_widened(row + at); });
        for (const int feature : change.threats.removed())
            each_register(
                [row = threats(feature)](auto& sum, int at) { sum -= simd::load_widened(row + at); });
        each_register([&](auto& sum, int at) { simd::store(target + start + at, sum); });
    }
}

inline void update_accumulator(const Network& network, Perspective perspective, const FeatureChange& change,
                               const std::int16_t* source, std::int16_t* target) {
    constexpr int lanes = simd::register_bytes / sizeof(std::int16_t);
    constexpr int most = simd::register_count / 2;
    constexpr int fewest = std::min(most, width_unit / lanes);
    static_assert(shipped_width % (most * lanes) == 0);
    const int width = network.architecture().width;
    if (width == shipped_width) {
        update_in_blocks<most>(network, shipped_width, perspective, change, source, target);
    } else if (width % (most * lanes) == 0) {
        update_in_blocks<most>(network, width, perspective, change, source, target);
    } else {
        update_in_blocks<fewest>(network, width, perspective, change, source, target);
    }
}

/// Both sides' accumulators along one path of the search. Frame 0 is the root, and each move adds a frame. A
/// move is only noted when it is made; the accumulators catch up if a position below it is evaluated.
class AccumulatorStack {
public:
    /// Each position given to the stack must stay in place for as long as its frame is on the path.
    void reset(const Network& network, const Position& root) {
        network_ = network;
        lines_per_accumulator_ = network.architecture().width * sizeof(std::int16_t) / sizeof(CacheLine);
        storage_.resize(2 * (frame_count + Perspective::count) * lines_per_accumulator_);
        is_cached_ = {};
        push(0, {}, root);
        for (const Colour side : both_colours) refresh(0, side);
    }

    /// `change` leads to `position`, in `frame`, from the frame before.
    void push(int frame, const BoardChange& change, const Position& position) {
        assert(frame >= 0 && frame < frame_count);
        Frame& entry = frames_[frame];
        entry.change = change;
        entry.position = &position;
        entry.is_current = {};
        entry.has_threats = false;
    }

    const Network& network() const { return network_; }
    const Board& board(int frame) const { return frames_[frame].position->board(); }

    /// Brings both accumulators of `frame` up to date.
    [[gnu::always_inline]] void catch_up(int frame) {
        const std::array perspectives{perspective_of(frame, Colour::white),
                                      perspective_of(frame, Colour::black)};
        std::array<int, 2> current{};
        for (const Colour side : both_colours) current[index(side)] = find_base_or_refresh(frame, side);
        for (int next = std::min(current[0], current[1]) + 1; next <= frame; ++next) {
            for (const Perspective seen_from : perspectives) prefetch_arrival(next, seen_from);
            find_move_change(next);
            for (const Colour side : both_colours) {
                if (next <= current[index(side)]) continue;
                update_accumulator(network_, perspectives[index(side)], change_, accumulator(next - 1, side),
                                   accumulator(next, side));
                frames_[next].is_current[index(side)] = true;
            }
        }
    }

    std::int16_t* accumulator(int frame, Colour side) {
        return reinterpret_cast<std::int16_t*>(&storage_[(2 * frame + index(side)) * lines_per_accumulator_]);
    }

private:
    static constexpr int frame_count = max_ply + 1;

    struct Frame {
        BoardChange change;
        std::array<bool, 2> is_current{};
        bool has_threats = false;
        const Position* position = nullptr;
        Threats threats;
    };
    /// The last board that was refreshed in one perspective. Its accumulator lies after those of the frames.
    struct CacheEntry {
        Board board;
        Threats threats;
    };
    struct alignas(64) CacheLine {
        std::array<std::int16_t, 32> values;
    };

    Perspective perspective(Colour side, Square king) const {
        return {side, king, network_.architecture().king_buckets};
    }
    Perspective perspective_of(int frame, Colour side) const {
        return perspective(side, frames_[frame].position->king(side));
    }

    /// When a king crosses the middle or leaves its bucket, every feature of its side changes.
    bool needs_refresh(const BoardChange& change, Colour side) const {
        return change.removed.piece == Piece{side, PieceType::king} &&
               perspective(side, change.removed.square).number() !=
                   perspective(side, change.added.square).number();
    }

    /// The latest frame that is up to date and can be built on. If there is none, it refreshes `frame`
    /// itself.
    [[gnu::always_inline]] int find_base_or_refresh(int frame, Colour side) {
        for (int earlier = frame;; --earlier) {
            assert(earlier >= 0);
            if (frames_[earlier].is_current[index(side)]) return earlier;
            if (needs_refresh(frames_[earlier].change, side)) break;
        }
        refresh(frame, side);
        return frame;
    }

    const Threats& find_threats(int frame) {
        Frame& entry = frames_[frame];
        if (!std::exchange(entry.has_threats, true)) {
            const Position& position = *entry.position;
            entry.threats =
                Threats{position.board(), {position.king(Colour::white), position.king(Colour::black)}};
        }
        return entry.threats;
    }

    void clear_change() {
        change_.added_pieces.clear();
        change_.removed_pieces.clear();
        change_.threats.features.clear();
        change_.threats.added_count = 0;
    }

    /// The moved man's new row is seldom in the cache. Its start loads while the threats are found, and the
    /// CPU then streams the rest.
    [[gnu::always_inline]] void prefetch_arrival(int frame, Perspective seen_from) const {
        const int row = seen_from.piece_row(piece_feature(frames_[frame].change.added));
        const auto* const lines =
            reinterpret_cast<const CacheLine*>(network_.row<std::int16_t>(Tensor::piece_weights, row));
        prefetch(&lines[0]);
        prefetch(&lines[1]);
    }

    [[gnu::always_inline]] void find_move_change(int frame) {
        const BoardChange& move = frames_[frame].change;
        clear_change();
        change_.added_pieces.push_back(piece_feature(move.added));
        change_.removed_pieces.push_back(piece_feature(move.removed));
        if (move.captured.piece) change_.removed_pieces.push_back(piece_feature(move.captured));
        if (move.castled_rook.piece) change_.added_pieces.push_back(piece_feature(move.castled_rook));
        if (network_.architecture().has_threats)
            find_threats(frame).find_change(board(frame), find_threats(frame - 1), board(frame - 1),
                                            change_.threats);
    }

    /// Accumulator refresh, with a cache (a Finny table): it starts from the last board that was refreshed in
    /// the same perspective, which seldom differs by much.
    [[gnu::noinline]] void refresh(int frame, Colour side) {
        const int width = network_.architecture().width;
        const Perspective seen_from = perspective_of(frame, side);
        CacheEntry& cached = cache_[index(side)][seen_from.number()];
        std::int16_t* const cached_sums = accumulator(frame_count + seen_from.number(), side);
        if (!std::exchange(is_cached_[index(side)][seen_from.number()], true)) {
            cached = {};
            std::copy_n(network_.row<std::int16_t>(Tensor::accumulator_biases, 0), width, cached_sums);
        }
        const Board& now = board(frame);
        const SquareSet changed = fast::differing_squares(cached.board, now);
        const SquareSet arrivals = changed & rays::PieceSets{now}.occupied();
        const SquareSet departures = changed & rays::PieceSets{cached.board}.occupied();
        clear_change();
        for (const Square square : arrivals)
            change_.added_pieces.push_back(piece_feature({now[square], square}));
        for (const Square square : departures)
            change_.removed_pieces.push_back(piece_feature({cached.board[square], square}));
        if (network_.architecture().has_threats) {
            find_threats(frame).find_change(now, cached.threats, cached.board, change_.threats);
            cached.threats = frames_[frame].threats;
        }
        cached.board = now;
        update_accumulator(network_, seen_from, change_, cached_sums, cached_sums);
        std::copy_n(cached_sums, width, accumulator(frame, side));
        frames_[frame].is_current[index(side)] = true;
    }

    std::array<std::array<CacheEntry, Perspective::count>, 2> cache_;
    std::array<std::array<bool, Perspective::count>, 2> is_cached_{};
    Network network_;
    std::size_t lines_per_accumulator_ = 0;
    std::vector<CacheLine> storage_;
    std::array<Frame, frame_count> frames_;
    FeatureChange change_;
};

}  // namespace ivory::eval::inline IVORY_TIER
