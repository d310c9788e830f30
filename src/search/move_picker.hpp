#pragma once

#include "chess/tier_rules.hpp"
#include "search/history.hpp"

namespace ivory::search::IVORY_TIER {

/// Moves with priorities, taken best first. The move is part of the sort key, so the order does not depend on
/// that of generation, and every tier searches the same tree.
class MoveQueue {
public:
    MoveQueue() {}  // NOLINT(modernize-use-equals-default): the slots stay unwritten.

    static constexpr int max_priority = 32767;

    template <typename Priority>
    void fill(const MoveList& moves, Priority priority) {
        size_ = left_ = moves.size();
        last_ = ~0U;
        std::uint32_t highest = 0;
        for (std::size_t place = 0; place < moves.size(); ++place) {
            const auto rank = static_cast<std::uint32_t>(priority(moves[place]) + max_priority);
            assert(rank <= 2 * max_priority);
            keys_[place] = rank << 16 | moves[place].bits();
            highest = std::max(highest, keys_[place]);
        }
        next_ = highest;
        simd::store(&keys_[size_], simd::Uint32s{});
    }

    bool empty() const { return left_ == 0; }
    /// The move that take() will return, if any.
    Move peek() const { return empty() ? Move{} : Move::from_bits(static_cast<std::uint16_t>(next_)); }

    Move take() {
        assert(!empty());
        const Move move = peek();
        --left_;
        last_ = next_;
        next_ = highest_below(last_);
        return move;
    }

    int priority_of_last() const { return static_cast<int>(last_ >> 16) - max_priority; }

private:
    /// Up to this many, a plain loop beats waiting for a wide load of fresh stores.
    static constexpr std::size_t few = 4;

    /// Keys above the ceiling wrap around, and seem farthest away.
    std::uint32_t highest_below(std::uint32_t ceiling) const {
        const std::uint32_t top = ceiling - 1;
        if (size_ <= few) {
            std::uint32_t gap = ~0U;
            for (std::size_t place = 0; place < size_; ++place) gap = std::min(gap, top - keys_[place]);
            return top - gap;
        }
        simd::Uint32s gaps = ~simd::Uint32s{};
        for (std::size_t place = 0; place < size_; place += simd::register_bytes / sizeof(std::uint32_t))
            gaps = simd::min(gaps, top - simd::load<simd::Uint32s>(&keys_[place]));
        return top - simd::least(gaps);
    }

    std::size_t size_ = 0;
    std::size_t left_ = 0;
    std::uint32_t last_ = 0;  ///< The key of the move last taken.
    std::uint32_t next_ = 0;
    union {
        alignas(64) std::array<std::uint32_t, MoveList::capacity> keys_;
    };
};

IVORY_TUNABLE(victim_weight, 9, 2, 14);
IVORY_TUNABLE(good_capture_divisor, 21, 10, 100);
IVORY_TUNABLE(threat_weight, 54, 0, 90);
IVORY_TUNABLE(check_priority, 16384, 0, 32000);
IVORY_TUNABLE(bad_quiet_margin, 14000, 2000, 40000);

/// Staged move ordering: the TT move, good captures, quiet moves, bad captures, bad quiet moves. Each stage
/// is generated only when it is reached, and every move is legal.
class MovePicker {
public:
    enum class Scope : std::uint8_t { all, noisy };

    MovePicker(const Node& node, const MoveHistory& history, Move tt_move, Scope scope)
        : node_(node), history_(history), generator_(node.position), tt_move_(tt_move), scope_(scope) {}

    SquareSet threatened() const { return generator_.threatened(); }
    /// Discovered checks are overlooked.
    bool gives_check(Move move) const {
        return checking_squares()[index(type_after(node_.position, move))].contains(move.to());
    }
    void skip_quiets() { wants_quiets_ = false; }
    /// For prefetching. It may be another move than next() gives, or none.
    Move likely_next() const { return queue_.peek(); }

    /// No move when all are taken.
    [[gnu::always_inline]] Move next() {
        switch (stage_) {
            case Stage::tt_move:
                stage_ = Stage::generate_noisy;
                if (is_wanted(tt_move_)) return tt_move_;
                [[fallthrough]];
            case Stage::generate_noisy:
                queue_noisy_moves();
                stage_ = Stage::good_noisy;
                [[fallthrough]];
            case Stage::good_noisy:
                if (const Move move = next_good_noisy()) return move;
                if (scope_ == Scope::noisy) return {};
                if (wants_quiets_) queue_quiet_moves();
                stage_ = Stage::quiet;
                [[fallthrough]];
            case Stage::quiet:
                if (const Move move = next_quiet()) return move;
                stage_ = Stage::bad_noisy;
                [[fallthrough]];
            case Stage::bad_noisy:
                if (has_bad_noisy()) return bad_noisy_[bad_taken_++];
        }
        return {};
    }

private:
    enum class Stage : std::uint8_t { tt_move, generate_noisy, good_noisy, quiet, bad_noisy };

    /// This brings a quiet move's score within the queue's range.
    static constexpr int quiet_priority_shift = 4;

    const SquaresByType& checking_squares() const {
        // A knight could always check from somewhere, so an empty set means not yet known.
        if (!checking_squares_[index(PieceType::knight)]) checking_squares_ = generator_.checking_squares();
        return checking_squares_;
    }

    bool is_wanted(Move move) const {
        return move && (scope_ == Scope::all || node_.position.is_noisy(move)) && generator_.is_legal(move);
    }

    bool has_bad_noisy() const { return bad_taken_ < bad_noisy_.size(); }

    static bool is_underpromotion(Move move) {
        return move.is_promotion() && move.promotion() != PieceType::queen;
    }

    /// By most valuable victim (MVV) and capture history.
    [[gnu::noinline]] void queue_noisy_moves() {
        if (scope_ == Scope::all) history_.prefetch_for_quiets(node_);
        MoveList moves;
        generator_.generate<MoveKind::noisy>(moves);
        queue_.fill(moves, [this](Move move) {
            return victim_weight * immediate_gain(node_.position, move) +
                   history_.noisy_score(node_, move) / 2;
        });
    }

    /// A capture is good if its SEE passes a threshold, which is lower for one with a high priority. With
    /// Scope::noisy, SEE is left to the caller.
    Move next_good_noisy() {
        while (!queue_.empty()) {
            const Move move = queue_.take();
            if (move == tt_move_) continue;
            const int threshold = -queue_.priority_of_last() / good_capture_divisor;
            if (!is_underpromotion(move) &&
                (scope_ == Scope::noisy || fast::see_ge(node_.position, move, threshold))) {
                return move;
            }
            bad_noisy_.push_back(move);
        }
        return {};
    }

    [[gnu::always_inline]] Move next_quiet() {
        while (wants_quiets_ && !queue_.empty()) {
            // Once the quiet moves turn bad, the bad captures go first.
            if (queue_.priority_of_last() < -(bad_quiet_margin >> quiet_priority_shift) && has_bad_noisy())
                return bad_noisy_[bad_taken_++];
            const Move move = queue_.take();
            if (move != tt_move_) return move;
        }
        return {};
    }

    /// By history, plus a bonus for a safe check and for fleeing a cheaper attacker, and a malus for walking
    /// into one.
    [[gnu::noinline]] void queue_quiet_moves() {
        const MoveHistory::Ordering ordering{history_, node_};
        MoveList moves;
        generator_.generate<MoveKind::quiet>(moves);
        const SquaresByType threats = generator_.threatened_by_cheaper();
        const SquaresByType& checks = checking_squares();
        queue_.fill(moves, [&](Move move) {
            const PieceType type = node_.position[move.from()].type();
            const SquareSet unsafe = threats[index(type)];
            const int escapes = int{unsafe.contains(move.from())} - int{unsafe.contains(move.to())};
            const bool checks_safely = (checks[index(type)] - node_.threatened).contains(move.to());
            return (ordering.score(move, piece_to_of(node_.position, move)) +
                    escapes * threat_weight * piece_value(type) + int{checks_safely} * check_priority) >>
                   quiet_priority_shift;
        });
    }

    const Node& node_;
    const MoveHistory& history_;
    fast::Generator generator_;
    Move tt_move_;
    Scope scope_;
    Stage stage_ = Stage::tt_move;
    bool wants_quiets_ = true;
    std::size_t bad_taken_ = 0;
    mutable SquaresByType checking_squares_;
    MoveQueue queue_;
    MoveList bad_noisy_;
};

}  // namespace ivory::search::IVORY_TIER
