#include <doctest/doctest.h>

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "chess/rules.hpp"
#include "notation/fen.hpp"
#include "search/searcher.hpp"
#include "search/trace/tracer.hpp"

namespace ivory::search {
namespace {

constexpr std::string_view traced_fen = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq";

TEST_CASE("a trace searches the tree of an ordinary search, whatever came before") {
    const Game game{notation::parse_fen(traced_fen)};
    Searcher searcher{best_tier()};
    Limits limits;
    limits.depth = 9;
    const Report ordinary = searcher.search(game, limits);
    const Trace trace = searcher.trace(game, *limits.depth, ordinary.best().moves);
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
    Searcher searcher{best_tier()};
    searcher.resize_hash(1);
    Auditor auditor;
    const auto audit = [&](const Game& game, int depth, const std::vector<Move>& line) {
        const Trace trace = searcher.trace(game, depth, line);
        auditor.audit(trace, static_cast<int>(line.size()));
        return trace.report.best().moves;
    };

    const Game game{notation::parse_fen(traced_fen)};
    for (const Move first : legal_moves(game.position())) {
        const MoveList replies = legal_moves(game.position().after(first));
        audit(game, 3, {first, replies[replies.size() / 2]});
    }
    // Extensions, reductions and null moves need more depth, which is cheap in an ending.
    const Game ending{notation::parse_fen("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w")};
    // How much depends on the network.
    for (int depth = 9; depth <= 16 && !auditor.rules.contains("singular extension"); ++depth)
        audit(ending, depth, audit(ending, depth, {}));
    for (int depth = 5; depth <= 16 && !auditor.rules.contains("late move reduction"); ++depth) {
        for (const Move first : legal_moves(ending.position())) {
            for (const Move reply : legal_moves(ending.position().after(first))) {
                if (!auditor.rules.contains("late move reduction")) audit(ending, depth, {first, reply});
            }
        }
    }
    // Whatever the network, some reply refutes a poor move before the other replies have their turn.
    for (const Move first : legal_moves(ending.position())) {
        for (const Move reply : legal_moves(ending.position().after(first))) {
            if (!auditor.rules.contains("beta cutoff")) audit(ending, 3, {first, reply});
        }
    }
    for (int depth = 5; depth <= 10 && !auditor.rules.contains("null move pruning"); ++depth) {
        for (const Move first : legal_moves(ending.position())) {
            if (!in_check(ending.position().after(first))) audit(ending, depth, {first, Move{}});
        }
    }

    for (const std::string rule : {"reverse futility pruning", "null move pruning", "late move reduction",
                                   "singular extension", "beta cutoff", "stand pat"}) {
        CAPTURE(rule);
        CHECK(auditor.rules.contains(rule));
    }
}

}  // namespace
}  // namespace ivory::search
