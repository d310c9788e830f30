// The hot core as one unit, compiled for each tier.

#include <cmath>

#include "search/extensions.hpp"
#include "search/quiescence.hpp"

namespace ivory::search::IVORY_TIER {

// NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): clear() clears the histories.
AlphaBeta::AlphaBeta(TranspositionTable& tt, CorrectionHistory& corrections)
    : tt_(tt), corrections_(corrections) {
    for (std::size_t number = 1; number < logarithms_.size(); ++number) {
        logarithms_[number] = static_cast<int>(32 * std::log(static_cast<double>(number)));
    }
    int ply = -Node::max_look_back;
    for (Node& node : stack_) node.ply = ply++;
    clear();
}

void AlphaBeta::clear() { history_.clear(); }

void AlphaBeta::set_root(const Game& game, const eval::Network& network, tablebase::Prober& prober,
                         Value contempt, Supervisor& supervisor) {
    prober_ = &prober;
    supervisor_ = &supervisor;
    draw_values_ = {-contempt, contempt};
    // Ageing costs as much as dozens of nodes, so a run of very short searches goes without.
    constexpr std::uint64_t fewest_nodes_to_age = 1000;
    if (nodes_ >= fewest_nodes_to_age) history_.age();
    nodes_ = nodes_at_last_root_move_ = 0;
    granted_nodes_ = supervisor.grant(0, game.position());
    stopped_ = granted_nodes_ == 0;

    Node& node = root();
    node.position = game.position();
    node.in_check = fast::Generator::in_check(node.position);
    node.child().cutoff_count = 0;
    node.follows_pv = true;
    evaluator_.start(network, node.position);
    node.reversible_plies = keys_.set_root(game);
}

std::optional<Value> AlphaBeta::search_root(std::span<RootMove> moves, Window window, Depth depth,
                                            std::optional<Value> first_line) {
    if (stopped_) return {};
    for (RootMove& move : moves) move.sort_value = -Value::infinite();
    root_moves_ = moves;
    first_line_ = first_line;
    root_depth_ = depth;
    root_window_width_ = window.beta - window.alpha;
    *std::ranges::copy(moves.front().line.moves, last_pv_.begin()).out = Move{};
    selective_depth_ = 0;
    const Value value = search<NodeType::root>(root(), window, depth);
    return stopped_ ? std::nullopt : std::optional{value};
}

std::unique_ptr<SearchCore> make_search_core(TranspositionTable& tt, CorrectionHistory& corrections) {
    return std::make_unique<AlphaBeta>(tt, corrections);
}

Value evaluate(const Position& position, const eval::Network& network) {
    eval::Evaluator evaluator;
    evaluator.start(network, position);
    return eval::known_endgame_value(position).value_or(
        eval::scaled_if_drawish(position, evaluator.evaluate(0, position)));
}

namespace {

/// `line` holds the position, and room for one more at each ply.
std::uint64_t count_leaves(Position* line, int depth, const Signals& signals) {
    MoveList moves;
    fast::Generator{*line}.generate<MoveKind::any>(moves);
    if (depth == 1) return moves.size();
    if (signals.stop.load(std::memory_order_relaxed)) return 0;

    std::uint64_t leaves = 0;
    for (const Move move : moves) {
        line[1].make_move<fast::BoardEditor>(*line, move);
        leaves += count_leaves(line + 1, depth - 1, signals);
    }
    return leaves;
}

}  // namespace

std::uint64_t perft(const Position& position, int depth, const Signals& signals) {
    if (depth <= 0) return 1;
    std::vector<Position> line(depth, position);
    return count_leaves(line.data(), depth, signals);
}

}  // namespace ivory::search::IVORY_TIER
