#include "search/worker.hpp"

#include <algorithm>
#include <utility>

#include "search/tunable.hpp"
#include "search/win_model.hpp"

namespace ivory::search {
namespace {

/// Best first, and equals in the order that they had. The list is nearly sorted, so insertion is quickest.
void sort_root_moves(std::span<RootMove> moves) {
    const auto merit = [](const RootMove& move) { return std::pair{move.rank, move.sort_value}; };
    for (auto next = moves.begin(); next != moves.end(); ++next)
        std::rotate(std::ranges::upper_bound(moves.begin(), next, merit(*next), std::greater{}, merit), next,
                    next + 1);
}

IVORY_TUNABLE(aspiration_depth, 4, 2, 7);
IVORY_TUNABLE(aspiration_margin, 9, 3, 40);
IVORY_TUNABLE(aspiration_square_divisor, 5096, 2000, 20000);
IVORY_TUNABLE(aspiration_growth_percent, 155, 134, 240);

Value widened(Value value, int margin) {
    return std::clamp(value + margin, -Value::infinite(), Value::infinite());
}

}  // namespace

Worker::Worker(std::unique_ptr<SearchCore> core, bool is_main) : core_(std::move(core)), is_main_(is_main) {}

void Worker::iterative_deepening(SearchContext& context, const std::function<void(Milestone)>& on_milestone) {
    context_ = &context;
    on_milestone_ = &on_milestone;
    counted_nodes_ = 0;
    progress_ = {};
    set_root_moves();
    const Value contempt = from_centipawns(context.limits.contempt, context.game.position());
    core_->set_root(context.game, context.network, context.prober, contempt, *this);

    for (Depth depth = 1;; ++depth) {
        const Move previous_best = root_moves_.front().move;
        depth_ = depth;
        bool is_complete = true;
        for (std::size_t line = 0; line < multipv_ && is_complete; ++line) {
            pv_index_ = line;
            if (line > 0) report_lines();
            is_complete = search_line(line, depth);
        }
        add_to_total(core_->nodes());
        if (!is_complete) break;
        if (multipv_ > 1) completed_.assign(root_moves_.data(), root_moves_.data() + multipv_);
        track_progress(previous_best, depth);
        if (should_stop(depth)) break;
        if (is_main_) on_milestone(Milestone::iteration);
    }
}

void Worker::set_root_moves() {
    // The old entries are reused, so that a short search allocates nothing for them.
    root_moves_.resize(context_->moves.size());
    for (std::size_t place = 0; place < root_moves_.size(); ++place) {
        RootMove& entry = root_moves_[place];
        entry = {.move = context_->moves[place], .line = {.score = {}, .moves = std::move(entry.line.moves)}};
        entry.line.moves.assign(1, entry.move);
        entry.rank = context_->ranking.rank_of(entry.move);
    }
    multipv_ = std::clamp<std::size_t>(context_->limits.multipv, 1, root_moves_.size());
    completed_.clear();
}

std::vector<Line> Worker::lines(Milestone milestone) const {
    const std::span<const RootMove> moves = completed_.empty() || milestone == Milestone::line
                                                ? std::span{root_moves_}.first(multipv_)
                                                : std::span{completed_};
    std::vector<Line> result;
    for (const RootMove& move : moves) result.push_back(move.line);
    // If even depth 1 was cut short, the moves not yet searched are taken to be no better than the last.
    for (std::size_t place = 1; place < result.size(); ++place) {
        if (result[place].depth > 0 && result[place].value <= result[place - 1].value) continue;
        result[place].value = result[place - 1].value;
        result[place].bound = Bound::upper;
    }
    return result;
}

/// Finds the best of the moves from `pv_index` on. False if the search was stopped.
bool Worker::search_line(std::size_t pv_index, Depth depth) {
    const std::span<RootMove> moves = std::span{root_moves_}.subspan(pv_index);
    const auto ranks_lower = [&](const RootMove& move) { return move.rank < moves.front().rank; };
    if (!aspiration_search({moves.begin(), std::ranges::find_if(moves, ranks_lower)}, depth)) return false;
    sort_root_moves(std::span{root_moves_}.first(pv_index + 1));
    return pv_index > 0 || try_preferred_move(depth);
}

/// Puts the preferred move first if it is as good as the best. False if the search was stopped.
bool Worker::try_preferred_move(Depth depth) {
    const auto preferred = std::ranges::find(root_moves_, context_->preferred, &RootMove::move);
    if (preferred == root_moves_.begin() || preferred == root_moves_.end()) return true;
    const Value best = root_moves_.front().line.value;
    const std::optional<Value> value =
        core_->search_root({preferred, 1}, {best - 1, Value::infinite()}, depth, std::nullopt);
    if (value >= best) std::rotate(root_moves_.begin(), preferred, preferred + 1);
    return value.has_value();
}

/// Aspiration windows: the moves are searched in a narrow window around the first one's last value, which is
/// widened until the best value falls inside. They end up best first. False if the search was stopped.
bool Worker::aspiration_search(std::span<RootMove> moves, Depth depth) {
    const Value expected = moves.front().line.value;
    int margin = aspiration_margin + expected.value() * expected.value() / aspiration_square_divisor;
    Window window;
    if (depth >= aspiration_depth) window = {widened(expected, -margin), widened(expected, margin)};
    const auto first_line = pv_index_ > 0 ? std::optional{root_moves_.front().line.value} : std::nullopt;

    for (int fail_highs = 0;; margin = std::min(margin * aspiration_growth_percent / 100, 1 << 16)) {
        // A move that keeps failing high is confirmed more cheaply, a little shallower.
        const std::optional<Value> value = core_->search_root(moves, window, depth - fail_highs, first_line);
        for (RootMove& move : moves) {
            if (move.sort_value != -Value::infinite()) move.line.depth = depth;
        }
        sort_root_moves(moves);
        if (!value) return false;

        if (*value <= window.alpha) {
            window = {widened(*value, -margin), window.alpha + 1};
            fail_highs = 0;
        } else if (window.fails_high(*value)) {
            window.beta = widened(*value, margin);
            if (!value->is_decisive()) fail_highs = std::min(fail_highs + 1, depth / 2);
        } else {
            return true;
        }
        report_lines();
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
    const bool is_only_move = root_moves_.size() == 1 || best.rank > root_moves_[1].rank;
    // Even a forced move gets a brief search, since clients act on its score and ponder on its reply.
    constexpr Depth forced_move_depth = 8;
    progress_.is_forced = (is_only_move && depth >= forced_move_depth) || is_sure_mate;
    if (is_main_ && (!is_only_move || progress_.is_forced)) context_->time.update(progress_);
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

bool Worker::is_long_search() const {
    return is_main_ && context_->time.elapsed() >= context_->details.after;
}

void Worker::begin_root_move(Move move, int number) {
    if (context_->details.on_move && is_long_search())
        context_->details.on_move({move, static_cast<int>(pv_index_) + number, depth_});
}

void Worker::report_lines() const {
    if (context_->details.on_lines && is_long_search()) (*on_milestone_)(Milestone::line);
}

/// Adds this thread's new nodes to the context's count, and returns that.
std::uint64_t Worker::add_to_total(std::uint64_t nodes) {
    const std::uint64_t fresh = nodes - std::exchange(counted_nodes_, nodes);
    return context_->nodes.fetch_add(fresh, std::memory_order_relaxed) + fresh;
}

std::uint64_t Worker::grant(std::uint64_t nodes, const Position& latest) {
    // A `stop` waits for the main worker's batch. The helpers' are longer, since all add to one count.
    const std::uint64_t usual_batch = is_main_ && nodes > 0 ? 32 : 128;
    NodeObserver* const observer = context_->limits.observer;
    const std::uint64_t batch = observer != nullptr ? observer->observe(latest) : usual_batch;
    const std::uint64_t total = add_to_total(nodes);
    const std::optional<std::uint64_t> max_nodes = context_->limits.nodes;
    if (is_main_) context_->time.notice_ponderhit();
    // Even with no time at all, the first batch is searched: it takes microseconds and avoids a blind move.
    if (nodes > 0 && is_main_ && (context_->signals.stop || context_->time.is_out_of_time())) return 0;
    if (context_->finished || (max_nodes && total >= *max_nodes)) return 0;
    return max_nodes ? std::min(batch, *max_nodes - total) : batch;
}

}  // namespace ivory::search
