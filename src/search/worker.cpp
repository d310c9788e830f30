#include "search/worker.hpp"

#include <algorithm>
#include <utility>

#include "search/tunable.hpp"

namespace ivory::search {
namespace {

/// Best first, and equals in the order that they had. The list is nearly sorted, so insertion is quickest.
void sort_by_rank(std::span<RootMove> moves) {
    for (auto next = moves.begin(); next != moves.end(); ++next) {
        std::rotate(
            std::ranges::upper_bound(moves.begin(), next, next->rank, std::greater{}, &RootMove::rank), next,
            next + 1);
    }
}

IVORY_TUNABLE(aspiration_depth, 4, 2, 7);
IVORY_TUNABLE(aspiration_margin, 14, 5, 40);
IVORY_TUNABLE(aspiration_growth_percent, 140, 120, 200);

Value widened(Value score, int margin) {
    return std::clamp(score + margin, -Value::infinite(), Value::infinite());
}

}  // namespace

Worker::Worker(Tier tier, Table& table, Role role)
    : walker_(IVORY_FOR_TIER(tier, make_walker)(table)), role_(role) {}

void Worker::run(Job& job, const std::function<void()>& on_iteration) {
    job_ = &job;
    published_nodes_ = 0;
    progress_ = {.is_forced = job.moves.size() == 1};
    // The old entries are reused, so that a short search allocates nothing for them.
    root_moves_.resize(job.moves.size());
    for (std::size_t place = 0; place < job.moves.size(); ++place) {
        RootMove& entry = root_moves_[place];
        entry = {job.moves[place],
                 -Value::infinite(),
                 {.score = {}, .moves = std::move(entry.line.moves), .value = {}},
                 0};
        entry.line.moves.assign(1, entry.move);
    }
    walker_->set_root(job.game, job.network, job.oracle, *this);

    const std::size_t lines = std::clamp<std::size_t>(job.limits.multipv, 1, root_moves_.size());
    for (Depth depth = 1;; ++depth) {
        const Move previous_best = root_moves_.front().move;
        bool is_complete = true;
        for (std::size_t line = 0; line < lines && is_complete; ++line)
            is_complete = search_line(line, depth);
        publish(walker_->nodes());
        if (!is_complete) break;
        track_progress(previous_best, depth);
        if (is_done(depth)) break;
        if (on_iteration) on_iteration();
    }
}

/// Aspiration: the score is likely to be near the last one, and a narrow window cuts off more. False if the
/// search was cut short.
bool Worker::search_line(std::size_t number, Depth depth) {
    const std::span<RootMove> moves = std::span{root_moves_}.subspan(number);
    const Value expected = moves.front().line.value;
    int margin = aspiration_margin + expected.value() * expected.value() / 16384;
    Window window;
    if (depth >= aspiration_depth) window = {widened(expected, -margin), widened(expected, margin)};

    for (int fail_highs = 0;; margin = std::min(margin * aspiration_growth_percent / 100, 1 << 16)) {
        // A move that keeps failing high is confirmed more cheaply, a little shallower.
        const std::optional<Value> score = walker_->search_root(moves, window, depth - fail_highs);
        for (RootMove& move : moves) {
            if (move.rank != -Value::infinite()) move.line.depth = depth;
        }
        sort_by_rank(moves);
        if (!score) return false;

        if (*score <= window.alpha) {
            window = {widened(*score, -margin), Value{(window.alpha.value() + window.beta.value()) / 2}};
            fail_highs = 0;
        } else if (window.closes_on(*score)) {
            window.beta = widened(*score, margin);
            if (!score->is_decisive()) fail_highs = std::min({fail_highs + 1, depth / 4, 3});
        } else {
            sort_by_rank(std::span{root_moves_}.first(number + 1));
            return true;
        }
    }
}

void Worker::track_progress(Move previous_best, Depth depth) {
    const RootMove& best = root_moves_.front();
    const int score = best.line.value.value();
    if (depth == 1) average_score_ = score;
    progress_.stable_iterations = best.move == previous_best ? progress_.stable_iterations + 1 : 0;
    progress_.best_move_share = static_cast<double>(best.nodes) / static_cast<double>(walker_->nodes());
    progress_.score_drop = average_score_ - score;
    average_score_ += (score - average_score_) / 3;
}

bool Worker::is_done(Depth depth) {
    if (depth >= max_ply - 1) return true;
    if (role_ == Role::helper) return false;

    const Limits& limits = job_->limits;
    const Value score = root_moves_.front().line.value;
    if (limits.depth && depth >= *limits.depth) return true;
    if (limits.mate) {
        const int moves = std::min(*limits.mate, max_ply);
        // Reductions hide a mate for a while, but not for this long.
        if (moves <= 0 || depth >= 6 * moves + 12) return true;
        if (score.is_mate() && std::abs(score.moves_to_mate()) <= moves) return true;
    }
    // On the clock, a mate that has survived a search twice its length is not worth more time.
    Progress progress = progress_;
    if (score.is_mate() && depth >= 2 * score.plies_to_mate() + 8) progress.is_forced = true;
    return job_->clock.has_thought_enough(progress);
}

/// Adds this thread's new nodes to the job's count, and returns that.
std::uint64_t Worker::publish(std::uint64_t nodes) {
    const std::uint64_t fresh = nodes - std::exchange(published_nodes_, nodes);
    return job_->nodes.fetch_add(fresh, std::memory_order_relaxed) + fresh;
}

std::uint64_t Worker::grant(std::uint64_t nodes) {
    // A `stop` waits for the leader's batch. The helpers' are longer, since all add to one count.
    const std::uint64_t batch = role_ == Role::leader && nodes > 0 ? 32 : 128;
    const std::uint64_t total = publish(nodes);
    const std::optional<std::uint64_t> most = job_->limits.nodes;
    // Even with no time at all, the first batch is searched: it takes microseconds and avoids a blind move.
    if (nodes > 0 && role_ == Role::leader && (job_->signals.stop || job_->clock.is_out_of_time())) return 0;
    if (job_->finished || (most && total >= *most)) return 0;
    return most ? std::min(batch, *most - total) : batch;
}

}  // namespace ivory::search
