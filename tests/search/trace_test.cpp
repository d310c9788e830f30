#include <doctest/doctest.h>

#include <algorithm>
#include <memory>
#include <set>
#include <string>
#include <utility>

#include "chess/rules.hpp"
#include "notation/fen.hpp"
#include "search/searcher.hpp"
#include "search/trace/tracer.hpp"
#include "support/networks.hpp"

namespace ivory::search {
namespace {

constexpr std::string_view traced_fen = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq";
constexpr std::string_view traced_ending = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w";

/// A searcher with a small network that never changes, so that a new default one moves none of these trees.
struct FixedSearcher {
    FixedSearcher() {
        const std::string file = testing::lively_network_file(testing::ladder.front());
        const auto loaded = std::make_shared<const eval::LoadedNetwork>(std::span{file});
        searcher.set_network({loaded, &loaded->network()});
        searcher.resize_hash(1);
    }

    Trace trace(const Game& game, int depth, const std::vector<Move>& line = {}, RuleSet disabled = {}) {
        Limits limits;
        limits.depth = depth;
        limits.disabled_rules = disabled;
        return searcher.trace(game, limits, line);
    }

    Searcher searcher{best_tier()};
};

TEST_CASE("a trace searches the tree of an ordinary search, whatever came before") {
    const Game game{notation::parse_fen(traced_fen)};
    Searcher searcher{best_tier()};
    Limits limits;
    limits.depth = 9;
    const Report ordinary = searcher.search(game, limits);
    const Trace trace = searcher.trace(game, limits, ordinary.best().moves);
    CHECK(trace.report.nodes == ordinary.nodes);
    CHECK(trace.report.best().moves == ordinary.best().moves);

    REQUIRE_FALSE(trace.steps.empty());
    CHECK(std::get<TraceStep::Entry>(trace.steps.front().event).depth == *limits.depth);
    CHECK(std::get<TraceStep::Result>(trace.steps.back().event).value == ordinary.best().value);
}

/// Replays traces, and requires that the named rules account for all that happens to the line.
class Auditor {
public:
    void audit(const Trace& trace, int line_length) {
        for (const TraceStep& step : trace.steps) {
            ply_ = step.ply;
            has_next_move_ = ply_ < line_length;
            if (!std::holds_alternative<TraceStep::Entry>(step.event))
                REQUIRE((!visits_.empty() && visits_.back().ply == ply_));
            std::visit([this](const auto& event) { take(event); }, step.event);
        }
        CHECK(visits_.empty());
    }

    std::set<std::string_view> rules;

private:
    struct OpenVisit {
        int ply;
        Depth depth;
        Depth extension = 0;
        std::optional<Depth> next_search_depth{};  ///< Where a rule sets it for one search only.
        bool is_move_accounted_for = false;
    };

    void take(const TraceStep::Entry& entry) {
        if (!visits_.empty() && visits_.back().ply < ply_) {
            OpenVisit& parent = visits_.back();
            const Depth usual = parent.depth - 1 + parent.extension;
            CHECK(entry.depth == std::max(std::exchange(parent.next_search_depth, {}).value_or(usual), 0));
            parent.is_move_accounted_for = true;
        }
        visits_.push_back({ply_, entry.depth});
    }

    void take(const TraceStep::Rule& rule) {
        using enum TraceStep::Effect;
        OpenVisit& visit = visits_.back();
        rules.insert(rule.name);
        if (rule.effect == changes_node_depth) visit.depth += rule.plies;
        if (rule.effect == tries_move) visit.next_search_depth = rule.plies;
        if (rule.effect == prunes_move) visit.is_move_accounted_for = true;
        if (rule.name == "late move reduction") {
            visit.next_search_depth = visit.depth - 1 + visit.extension + rule.plies;
        } else if (rule.effect == changes_move_depth) {
            visit.extension += rule.plies;
        }
    }

    void take(const TraceStep::Cut& cut) {
        rules.insert(cut.rule);
        visits_.pop_back();
    }

    void take(const TraceStep::Result& /*result*/) {
        CHECK(visits_.back().is_move_accounted_for == has_next_move_);
        visits_.pop_back();
    }

    std::vector<OpenVisit> visits_;
    int ply_ = 0;
    bool has_next_move_ = false;
};

TEST_CASE("the rules that a trace names account for every depth, and for every move that is not searched") {
    FixedSearcher fixed;
    Auditor auditor;
    const auto audit = [&](const Game& game, int depth, const std::vector<Move>& line) {
        auditor.audit(fixed.trace(game, depth, line), static_cast<int>(line.size()));
    };

    const Game game{notation::parse_fen(traced_ending)};
    for (const int depth : {8, 10, 12}) audit(game, depth, fixed.trace(game, depth).report.best().moves);
    for (const Move first : legal_moves(game.position())) {
        const Position after = game.position().after(first);
        const MoveList replies = legal_moves(after);
        audit(game, 2, {first, replies[0]});
        audit(game, 6, {first, replies[replies.size() / 2]});
        if (!in_check(after)) audit(game, 6, {first, Move{}});
    }

    for (const std::string rule : {"reverse futility pruning", "null move pruning", "late move reduction",
                                   "singular extension", "beta cutoff", "stand pat"}) {
        CAPTURE(rule);
        CHECK(auditor.rules.contains(rule));
    }
}

TEST_CASE("a rule that is turned off never applies, and the search differs for it") {
    FixedSearcher fixed;
    const Game game{notation::parse_fen(traced_ending)};
    constexpr int depth = 10;
    const Trace usual = fixed.trace(game, depth);
    RuleSet all;
    for (std::size_t rule = 0; rule < named_rules.size(); ++rule) {
        all[rule] = named_rules[rule].is_optional;
        // A rule that applies only now and then may happen to change nothing.
        if (!all[rule] || usual.statistics.applied[rule] < 20) continue;
        CAPTURE(named_rules[rule].name);
        const Trace without = fixed.trace(game, depth, {}, RuleSet{}.set(rule));
        CHECK(without.statistics.applied[rule] == 0);
        CHECK(without.report.nodes != usual.report.nodes);
    }

    const Trace plain = fixed.trace(game, 4, {}, all);
    for (std::size_t rule = 0; rule < named_rules.size(); ++rule) {
        if (all[rule]) CHECK_MESSAGE(plain.statistics.applied[rule] == 0, named_rules[rule].name);
    }
    CHECK(plain.report.nodes > fixed.trace(game, 4).report.nodes);

    Limits limits;
    limits.depth = 4;
    limits.disabled_rules = all;
    CHECK(fixed.searcher.search(game, limits).nodes == plain.report.nodes);
}

TEST_CASE("the statistics count each iteration, probe and cutoff") {
    const Trace trace = FixedSearcher{}.trace(Game{notation::parse_fen(traced_ending)}, 8);
    const Statistics& counts = trace.statistics;
    REQUIRE(counts.nodes_by_depth.size() == 8);
    CHECK(counts.nodes_by_depth.back() == trace.report.nodes);
    CHECK((counts.tt_hits > 0 && counts.tt_hits < counts.tt_probes));
    CHECK((counts.first_move_cutoffs > 0 && counts.first_move_cutoffs < counts.beta_cutoffs));
    CHECK(Statistics{.nodes_by_depth = {7, 10, 30, 90}}.branching_factor() == doctest::Approx(3));
    CHECK_FALSE(Statistics{.nodes_by_depth = {7}}.branching_factor());
}

}  // namespace
}  // namespace ivory::search
