#include "search/worker.hpp"

#include <algorithm>
#include <utility>

#include "search/tunable.hpp"

namespace ivory::search {
namespace {

/// Best first, and equals in the order that they had. The list is nearly sorted, so insertion is quickest.
void sort_root_moves(std::span<RootMove> moves) {
    for (auto next = moves.begin(); next != moves.end(); ++next) {
        std::rotate(std::ranges::upper_bound(moves.begin(), next, next->sort_value, std::greater{},
                                             &RootMove::sort_value),
                    next, next + 1);
    }
}

IVORY_TUNABLE(aspiration_depth, 4, 2, 7);
IVORY_TUNABLE(aspiration_margin, 14, 5, 40);
IVORY_TUNABLE(aspiration_growth_percent, 140, 120, 200);

Value widened(Value value, int margin) {
    return std::clamp(value + margin, -Value::infinite(), Value::infinite());
}

}  // namespace

Worker::Worker(Tier tier, TranspositionTable& tt, bool is_main)
    : core_(IVORY_FOR_TIER(tier, make_search_core)(tt)), is_main_(is_main) {}

void Worker::iterative_deepening(SearchContext& context, const std::function<void()>& on_iteration) {
    context_ = &context;
    counted_nodes_ = 0;
    progress_ = {};
    // The old entries are reused, so that a short search allocates nothing for them.
    root_moves_.resize(context.moves.size());
    for (std::size_t place = 0; place < context.moves.size(); ++place) {
        RootMove& entry = root_moves_[place];
        entry = {context.moves[place],
                 -Value::infinite(),
                 {.score = {}, .moves = std::move(entry.line.moves), .value = {}},
                 0};
        entry.line.moves.assign(1, entry.move);
    }
    core_->set_root(context.game, context.network, context.prober, *this);

    const std::size_t lines = std::clamp<std::size_t>(context.limits.multipv, 1, root_moves_.size());
    for (Depth depth = 1;; ++depth) {
        const Move previous_best = root_moves_.front().move;
        bool is_complete = true;
        for (std::size_t line = 0; line < lines && is_complete; ++line)
            is_complete = aspiration_search(line, depth);
        add_to_total(core_->nodes());
        if (!is_complete) break;
        track_progress(previous_best, depth);
        if (should_stop(depth)) break;
        if (is_main_) on_iteration();
    }
}

/// Aspiration windows: one line is searched in a narrow window around its last value, which is widened until
/// the value falls inside. False if the search was stopped.
bool Worker::aspiration_search(std::size_t pv_index, Depth depth) {
    const std::span<RootMove> moves = std::span{root_moves_}.subspan(pv_index);
    const Value expected = moves.front().line.value;
    int margin = aspiration_margin + expected.value() * expected.value() / 16384;
    Window window;
    if (depth >= aspiration_depth) window = {widened(expected, -margin), widened(expected, margin)};

    for (int fail_highs = 0;; margin = std::min(margin * aspiration_growth_percent / 100, 1 << 16)) {
        // A move that keeps failing high is confirmed more cheaply, a little shallower.
        const std::optional<Value> value = core_->search_root(moves, window, depth - fail_highs);
        for (RootMove& move : moves) {
            if (move.sort_value != -Value::infinite()) move.line.depth = depth;
        }
        sort_root_moves(moves);
        if (!value) return false;

        if (*value <= window.alpha) {
            window = {widened(*value, -margin), Value{(window.alpha.value() + window.beta.value()) / 2}};
            fail_highs = 0;
        } else if (window.fails_high(*value)) {
            window.beta = widened(*value, margin);
            if (!value->is_decisive()) fail_highs = std::min({fail_highs + 1, depth / 4, 3});
        } else {
            sort_root_moves(std::span{root_moves_}.first(pv_index + 1));
            return true;
        }
    }
}

void Worker::track_progress(Move previous_best, Depth depth) {
    const RootMove& best = root_moves_.front();
    const int value = best.line.value.value();
    if (depth == 1) average_value_ = value;
    progress_.stable_iterations = best.move == previous_best ? progress_.stable_iterations + 1 : 0;
    progress_.best_move_share = static_cast<double>(best.nodes) / static_cast<double>(core_->nodes());
    progress_.value_drop = average_value_ - value;
    average_value_ += (value - average_value_) / 3;
    // A mate that has survived a search twice its length is not worth more time.
    const bool is_sure_mate = best.line.value.is_mate() && depth >= 2 * best.line.value.plies_to_mate() + 8;
    progress_.is_forced = root_moves_.size() == 1 || is_sure_mate;
    if (is_main_) context_->time.update(progress_);
}

bool Worker::should_stop(Depth depth) const {
    if (depth >= max_ply - 1) return true;
    if (!is_main_) return false;

    const Limits& limits = context_->limits;
    const Value value = root_moves_.front().line.value;
    if (limits.depth && depth >= *limits.depth) return true;
    if (limits.mate) {
        const int moves = std::min(*limits.mate, max_ply);
        // Reductions hide a mate for a while, but not for this long.
        if (moves <= 0 || depth >= 6 * moves + 12) return true;
        if (value.is_mate() && std::abs(value.moves_to_mate()) <= moves) return true;
    }
    return context_->time.is_out_of_time();
}

/// Adds this thread's new nodes to the context's count, and returns that.
std::uint64_t Worker::add_to_total(std::uint64_t nodes) {
    const std::uint64_t fresh = nodes - std::exchange(counted_nodes_, nodes);
    return context_->nodes.fetch_add(fresh, std::memory_order_relaxed) + fresh;
}

std::uint64_t Worker::grant(std::uint64_t nodes) {
    // A `stop` waits for the main worker's batch. The helpers' are longer, since all add to one count.
    const std::uint64_t batch = is_main_ && nodes > 0 ? 32 : 128;
    const std::uint64_t total = add_to_total(nodes);
    const std::optional<std::uint64_t> max_nodes = context_->limits.nodes;
    if (is_main_) context_->time.notice_ponderhit();
    // Even with no time at all, the first batch is searched: it takes microseconds and avoids a blind move.
    if (nodes > 0 && is_main_ && (context_->signals.stop || context_->time.is_out_of_time())) return 0;
    if (context_->finished || (max_nodes && total >= *max_nodes)) return 0;
    return max_nodes ? std::min(batch, *max_nodes - total) : batch;
}

}  // namespace ivory::search
