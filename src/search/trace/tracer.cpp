#include "search/trace/tracer.hpp"

#include <cmath>
#include <utility>

namespace ivory::search {
namespace {

// It is global because passing it down would slow every search.
// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables)
thread_local Tracer* current_tracer = nullptr;

}  // namespace

std::optional<double> Statistics::branching_factor() const {
    const std::size_t plies = nodes_by_depth.size() / 2;
    if (plies == 0) return {};
    const std::uint64_t earlier = nodes_by_depth[nodes_by_depth.size() - 1 - plies];
    return std::pow(static_cast<double>(nodes_by_depth.back()) / static_cast<double>(earlier),
                    1 / static_cast<double>(plies));
}

Tracer::Tracer(std::span<const Move> line, RuleSet disabled_rules)
    : line_(line), disabled_rules_(disabled_rules) {
    current_tracer = this;
}
Tracer::~Tracer() { current_tracer = nullptr; }

Tracer& Tracer::current() {
    assert(current_tracer != nullptr);
    return *current_tracer;
}

void Tracer::count_probe(TTEntry entry) {
    ++statistics_.tt_probes;
    if (entry) ++statistics_.tt_hits;
}

bool Tracer::follows(const Node& node) const {
    if (node.ply > std::ssize(line_)) return false;
    for (int ply = 0; ply < node.ply; ++ply) {
        if (node.before(node.ply - ply).move != line_[ply]) return false;
    }
    return true;
}

void Tracer::record(const Node& node, const TraceStep::Event& event) {
    if (!follows(node)) return;
    steps_.push_back({node.ply, event});
    if (std::holds_alternative<TraceStep::Entry>(event)) {
        fates_.emplace_back();
    } else if (!std::holds_alternative<TraceStep::Rule>(event)) {
        fates_.pop_back();
    }
}

bool Tracer::is_next(const Node& node, Move move) const {
    return node.ply < std::ssize(line_) && move == line_[node.ply] && follows(node);
}

void Tracer::record(const Node& node, Move move, const TraceStep::Rule& rule) {
    if (!is_next(node, move)) return;
    steps_.push_back({node.ply, rule});
    // A null move has no turn in the move loop.
    if (!move) fates_.back().had_turn = true;
}

void Tracer::take_turn(const Node& node, Move move, int pruned_by) {
    last_pruned_by_ = pruned_by;
    if (is_next(node, move)) fates_.back().had_turn = true;
}

void Tracer::skip_quiets(const Node& node, int rule) {
    // This counts once a node, and not at all if the rule was just counted for the move at hand.
    if (!std::exchange(has_skipped_quiets_[node.ply], true) && rule != last_pruned_by_) count(rule);
    if (follows(node) && fates_.back().quiets_skipped_by.empty())
        fates_.back().quiets_skipped_by = named_rules[rule].name;
}

void Tracer::finish(const Visit& visit) {
    const Node& node = visit.node;
    if (visit.depth > 0 && visit.bound() == Bound::lower) {
        ++statistics_.beta_cutoffs;
        if (visit.move_count == 1) ++statistics_.first_move_cutoffs;
    }
    if (!follows(node)) return;
    if (node.ply < std::ssize(line_) && !fates_.back().had_turn)
        record(node, line_[node.ply], {rule_that_denied_turn(visit), TraceStep::Effect::prunes_move});
    record(node, TraceStep::Result{visit.best_value, visit.bound(), visit.best_move});
}

std::string_view Tracer::rule_that_denied_turn(const Visit& visit) const {
    const Node& node = visit.node;
    const Move move = line_[node.ply];
    if (!move) return "null move pruning does not apply";
    if (move == visit.excluded) return "singular search";
    const bool is_quiet = !node.position.is_noisy(move);
    const bool is_underpromotion = move.is_promotion() && move.promotion() != PieceType::queen;
    if (visit.depth == 0 && !node.in_check && (is_quiet || is_underpromotion)) return "quiescence search";
    if (is_quiet && !fates_.back().quiets_skipped_by.empty()) return fates_.back().quiets_skipped_by;
    if (visit.bound() == Bound::lower) return "beta cutoff";
    return node.ply == 0 ? "tablebase ranking" : "move count pruning";
}

void Tracer::next_iteration(std::uint64_t nodes) {
    statistics_.nodes_by_depth.push_back(nodes);
    steps_.clear();
}

Trace Tracer::take_trace(Report report) {
    statistics_.nodes_by_depth.push_back(report.nodes);
    return {std::move(steps_), std::move(statistics_), std::move(report)};
}

}  // namespace ivory::search
