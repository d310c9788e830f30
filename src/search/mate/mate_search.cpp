#include "search/mate/mate_search.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <limits>
#include <utility>

#include "search/mate/solver.hpp"
#include "search/searcher.hpp"

namespace ivory::search {
namespace {

// The prover's nodes, which are some 30 times as quick as the ordinary search's.
constexpr std::uint64_t nodes_between_polls = 1024;
constexpr std::uint64_t first_turn_nodes = 20'000;
/// Enough for nearly any mate in four. Even a hopeless proof gets these, since there may be a shorter mate.
constexpr std::uint64_t short_proof_nodes = 20'000'000;
/// A proof that would take more is out of reach.
constexpr std::uint64_t long_proof_nodes = 500'000'000;

/// For each node of the ordinary search, the prover gets this many.
constexpr std::uint64_t share_within_reach = 64;
constexpr std::uint64_t share_out_of_reach = 2;

/// The ordinary search's nodes for scoring the moves that do not mate.
constexpr std::uint64_t scoring_nodes = 20'000;

class MateSearch final : private NodeBudget {
public:
    MateSearch(Tier tier, ThreadPool& pool, SearchContext& context)
        : pool_(pool),
          context_(context),
          limits_(context.limits),
          max_plies_(std::min(2 * std::min(*limits_.mate, max_ply), limits_.depth.value_or(2 * max_ply))),
          moves_(root_moves(context.game.position(), limits_)),
          wanted_lines_(std::clamp<std::size_t>(limits_.multipv, 1, moves_.size())),
          solver_(tier, context.game, {moves_, max_plies_, wanted_lines_}, *this) {}

    Report run(const Listener& listener) {
        Report ordinary;
        prove_until(first_turn_nodes);
        if (!solver_.is_finished()) {
            ordinary = pool_.search(context_, [&](const Report& report) {
                if (listener) listener(merged(report));
                take_turn(report);
                context_.finished = solver_.is_finished();
            });
        }
        if (!solver_.is_finished()) {
            if (listener) listener(merged(ordinary));
            finish_proof(ordinary);
        } else if (!has_all_lines() && ordinary.nodes < scoring_nodes) {
            ordinary = score_other_moves(ordinary.nodes);
        }
        return final_report(ordinary);
    }

private:
    std::uint64_t grant(std::uint64_t nodes) override {
        context_.time.notice_ponderhit();
        if (context_.signals.stop || context_.time.is_out_of_time()) return 0;
        const std::uint64_t last_node = std::min(turn_end_, limits_.nodes.value_or(turn_end_));
        return std::min(nodes_between_polls, last_node - std::min(nodes, last_node));
    }

    void prove_until(std::uint64_t nodes) {
        turn_end_ = nodes;
        solver_.run();
    }

    bool has_all_lines() const { return solver_.lines().size() >= wanted_lines_; }

    bool is_within_reach(int plies) const {
        return solver_.projected_nodes(plies) <= static_cast<double>(long_proof_nodes);
    }

    void take_turn(const Report& ordinary) {
        const std::uint64_t share = is_within_reach(max_plies_ - 1) ? share_within_reach : share_out_of_reach;
        solver_.prefer(ordinary.best_move());
        prove_until(turn_end_ + share * (context_.nodes - nodes_at_last_turn_) / pool_.size());
        // The helpers searched on meanwhile, which must not earn the prover more.
        nodes_at_last_turn_ = context_.nodes;
    }

    /// After the ordinary search, the proof goes on to the limits. If there are none, but there is an answer,
    /// it goes on only while it is within reach: nobody would wait to learn that a mate in 15 is the
    /// shortest.
    void finish_proof(const Report& ordinary) {
        solver_.prefer(ordinary.best_move());
        const Value value = merged(ordinary).best().value;
        const bool has_mate = value.is_mate() && std::abs(value.moves_to_mate()) <= *limits_.mate;
        if (limits_.nodes || limits_.move_time || limits_.time_left || !(has_mate || limits_.depth)) {
            return prove_until(std::numeric_limits<std::uint64_t>::max());
        }
        // One line needs only a proof that no mate is shorter.
        const int needed_plies = has_mate && wanted_lines_ == 1 ? value.plies_to_mate() - 2 : max_plies_ - 1;
        do {
            prove_until(solver_.nodes() + short_proof_nodes);
        } while (solver_.nodes() == turn_end_ && solver_.nodes() < long_proof_nodes &&
                 solver_.searched_plies() < needed_plies && is_within_reach(needed_plies));
    }

    /// A short ordinary search, which counts on from the nodes that are spent.
    Report score_other_moves(std::uint64_t spent) {
        Limits limits = limits_;
        limits.nodes = std::min(scoring_nodes, limits.nodes.value_or(scoring_nodes));
        SearchContext context{context_.game,    context_.network,
                              context_.prober,  limits,
                              context_.signals, context_.moves,
                              context_.ranking, {limits, context_.game.position().men(), context_.signals}};
        context.nodes = spent;
        std::vector<Line> settled;
        Report report = pool_.search(context, [&](const Report& iteration) { settled = iteration.lines; });
        // The node limit may cut an iteration short with only a bound, which clients do not show as a score.
        if (report.best().bound != Bound::exact && !settled.empty()) report.lines = std::move(settled);
        return report;
    }

    /// The proved lines, and as many of the ordinary search's as it takes to fill the report.
    Report merged(Report report) const {
        if (solver_.lines().empty()) return report;
        std::vector<Line> lines = solver_.lines();
        const auto first_move = [](const Line& line) { return line.moves.front(); };
        for (const Line& line : report.lines) {
            if (std::ranges::count(lines, first_move(line), first_move) == 0) lines.push_back(line);
        }
        std::ranges::stable_sort(lines, std::greater{}, &Line::value);
        lines.resize(std::min(lines.size(), wanted_lines_));
        report.lines = std::move(lines);
        report.nodes = std::max(report.nodes, solver_.nodes());
        return report;
    }

    Report final_report(const Report& ordinary) const {
        Report report = merged(ordinary);
        report.elapsed = context_.time.elapsed();
        MateProof proof{.searched_moves = (solver_.searched_plies() + 1) / 2, .nodes = solver_.nodes()};
        if (!solver_.lines().empty()) {
            if (has_all_lines() || proof.searched_moves >= *limits_.mate)
                proof.result = MateProof::Result::mate;
        } else if (proof.searched_moves >= *limits_.mate) {
            proof.result = MateProof::Result::no_mate;
        }
        report.mate_proof = proof;
        return report;
    }

    ThreadPool& pool_;
    SearchContext& context_;
    const Limits& limits_;
    int max_plies_;
    std::vector<Move> moves_;  ///< The context's lack those that rank lower in a known ending.
    std::size_t wanted_lines_;
    MateSolver solver_;
    std::uint64_t turn_end_ = 0;            ///< In the prover's nodes.
    std::uint64_t nodes_at_last_turn_ = 0;  ///< In the ordinary search's.
};

class UntilStopped final : public NodeBudget {
public:
    explicit UntilStopped(const Signals& signals) : signals_(signals) {}
    std::uint64_t grant(std::uint64_t /*nodes*/) override { return signals_.stop ? 0 : nodes_between_polls; }

private:
    const Signals& signals_;
};

}  // namespace

Report search_for_mate(Tier tier, ThreadPool& pool, SearchContext& context, const Listener& listener) {
    return MateSearch{tier, pool, context}.run(listener);
}

std::vector<Line> solve_mate(Tier tier, const Game& game, int moves, const Signals& signals,
                             const LineListener& listener) {
    const std::vector<Move> choices = root_moves(game.position(), {});
    if (choices.empty()) return {};
    UntilStopped budget{signals};
    MateSolver solver{tier, game, {choices, 2 * moves, choices.size()}, budget};
    std::size_t told = 0;
    for (bool goes_on = true; goes_on;) {
        goes_on = solver.deepen();
        while (listener && told < solver.lines().size()) listener(solver.lines()[told++]);
    }
    return solver.lines();
}

}  // namespace ivory::search
