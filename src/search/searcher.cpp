#include "search/searcher.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "chess/rules.hpp"
#include "eval/embedded.hpp"
#include "eval/kbnk_table.hpp"
#include "platform/error.hpp"
#include "search/endings/root_ranking.hpp"
#include "search/mate/mate_search.hpp"
#include "search/thread_pool.hpp"
#include "search/trace/tracer.hpp"
#include "search/win_model.hpp"

namespace ivory::search {
namespace {

/// For a look at the position before its search: at most a quarter of each limit.
Limits brief(Limits limits) {
    constexpr std::uint64_t most_nodes = 50'000;
    limits.nodes = limits.nodes ? std::min(*limits.nodes / 4, most_nodes) : most_nodes;
    if (limits.time_left) *limits.time_left /= 4;
    if (limits.move_time) *limits.move_time /= 4;
    limits.increment /= 4;
    limits.multipv = 1;
    return limits;
}

Game without_past(const Position& position) {
    Setup setup = position.setup();
    setup.halfmove_clock = 0;
    return Game{Position{setup}};
}

}  // namespace

std::vector<Move> root_moves(const Position& position, const Limits& limits) {
    const MoveList legal = legal_moves(position);
    std::vector<Move> moves;
    for (const Move move : legal) {
        if (std::ranges::count(limits.search_moves, move) > 0) moves.push_back(move);
    }
    if (moves.empty()) moves.assign(legal.begin(), legal.end());
    return moves;
}

struct Searcher::Parts {
    explicit Parts(Tier chosen) : tier(chosen), pool(chosen) {}

    const eval::Network& network() const {
        return loaded_network ? *loaded_network : eval::embedded_network();
    }

    /// Solving the ending cannot be cut short, so it is not begun on a clock that it might run out.
    const eval::KbnkTable* kbnk_for(const Position& root, const Limits& limits) {
        constexpr Milliseconds enough{400};
        if (!eval::is_kbnk(root) || !limits.solves_kbnk) return nullptr;
        if (!kbnk && limits.time_left.value_or(enough) >= enough) kbnk = std::make_unique<eval::KbnkTable>();
        return kbnk.get();
    }

    MoveRanker ranker(const eval::KbnkTable* solved) const {
        return {Oracle{tablebases, tablebase_settings.probe_limit, solved}, tablebase_settings};
    }

    /// Ranks the root moves if the ending is known, and calls `run` with the context of a search among them.
    template <typename Run>
    auto with_context(const Game& game, std::vector<Move> moves, const Limits& limits, const Signals& signals,
                      Run run) {
        RootRanking ranking{ranker(kbnk_for(game.position(), limits)), game, moves, limits};
        if (!ranking.moves().empty()) moves = ranking.moves_to_search();
        tablebase::Settings in_tree = tablebase_settings;
        if (ranking.knows_distances()) in_tree.probe_limit = 0;
        tablebase::Prober prober{tablebases, in_tree};
        const TimeManager time{ranking.less_time_for_lines(), game.position().men(), signals};
        SearchContext context{game, network(), prober, limits, signals, moves, ranking, time};
        return run(context);
    }

    /// Just before the fifty-move limit even a blunder reads as a draw, but that draw must be claimed, which
    /// an engine cannot do. So a brief search without the counter finds the move that wins ties.
    void prefer_move_that_holds(SearchContext& context) {
        constexpr int near_limit = fifty_move_plies - 10;
        if (context.game.position().halfmove_clock() < near_limit) return;
        if (!context.ranking.moves().empty() || context.moves.size() < 2) return;
        const Report report =
            with_context(without_past(context.game.position()), {context.moves.begin(), context.moves.end()},
                         brief(context.limits), context.signals,
                         [&](SearchContext& look) { return pool.search(look, {}); });
        context.preferred = report.best_move();
        context.nodes = report.nodes;
    }

    Tier tier;
    ThreadPool pool;
    std::filesystem::path network_file;
    std::shared_ptr<const eval::Network> loaded_network;
    tablebase::Syzygy tablebases;
    tablebase::Settings tablebase_settings;
    std::unique_ptr<eval::KbnkTable> kbnk;  ///< Made when that ending first stands on the board.
};

Searcher::Searcher(Tier tier) : parts_(std::make_unique<Parts>(tier)) {}
Searcher::~Searcher() = default;

void Searcher::resize_hash(std::uint64_t megabytes) {
    megabytes = std::clamp<std::uint64_t>(megabytes, 1, max_hash_megabytes);
    if (megabytes != parts_->pool.tt().megabytes()) parts_->pool.resize_tt(megabytes);
}

void Searcher::set_threads(int count) { parts_->pool.resize(std::clamp(count, 1, max_threads)); }

void Searcher::load_network(const std::filesystem::path& file) {
    set_network(eval::open_network(file));
    parts_->network_file = file;
}

void Searcher::set_network(std::shared_ptr<const eval::Network> network) {
    // The transposition table holds the old network's evaluations.
    if (network->checksum() != parts_->network().checksum()) clear();
    parts_->loaded_network = std::move(network);
}

void Searcher::open_tablebases(const std::string& folders) {
    const std::vector<std::string> faults = parts_->tablebases.open(folders);
    if (!faults.empty()) throw Error(fmt::format("{}", fmt::join(faults, "; ")));
}

bool Searcher::has_tablebases() const { return parts_->tablebases.max_men() > 0; }

tablebase::Settings& Searcher::tablebase_settings() { return parts_->tablebase_settings; }

void Searcher::prepare() {
    if (parts_->pool.tt().megabytes() == 0) resize_hash(default_hash_megabytes);
    if (parts_->pool.empty()) set_threads(1);
    parts_->pool.start_threads();
    parts_->network();
}

void Searcher::clear() { parts_->pool.clear(); }
void Searcher::new_game() { parts_->pool.new_game(); }

void Searcher::save_hash(const std::filesystem::path& file) const {
    parts_->pool.save_tt(file, parts_->network());
}

std::uint64_t Searcher::load_hash(const std::filesystem::path& file) {
    prepare();
    return parts_->pool.load_tt(file, parts_->network());
}

std::uint64_t Searcher::hash_megabytes() const { return parts_->pool.tt().megabytes(); }

Report Searcher::search(const Game& game, const Limits& limits, const Signals& signals,
                        const Listener& listener, const DetailListener& details) {
    std::vector<Move> moves = root_moves(game.position(), limits);
    if (moves.empty()) {
        return {.lines = {
                    {.score = in_check(game.position()) ? Score::mated_in(0) : Score::draw(), .moves = {}}}};
    }
    prepare();
    return parts_->with_context(game, std::move(moves), limits, signals, [&](SearchContext& context) {
        context.details = details;
        if (limits.mate > 0) return search_for_mate(parts_->tier, parts_->pool, context, listener);
        parts_->prefer_move_that_holds(context);
        Report report = parts_->pool.search(context, listener);
        if (limits.search_moves.empty()) parts_->pool.remember_root(game.position(), report.best());
        return report;
    });
}

std::vector<Line> Searcher::solve(const Game& game, int moves, const Signals& signals,
                                  const LineListener& listener) const {
    return solve_mate(parts_->tier, game, moves, signals, listener);
}

Trace Searcher::trace(const Game& game, const Limits& limits, std::span<const Move> line,
                      const Signals& signals) {
    prepare();
    return parts_->with_context(game, root_moves(game.position(), limits), limits, signals,
                                [&](SearchContext& context) { return parts_->pool.trace(context, line); });
}

TTEntry Searcher::tt_entry(const Position& position) const {
    const TranspositionTable& tt = parts_->pool.tt();
    return tt.megabytes() == 0 ? TTEntry{} : tt.probe(tt_key(position));
}

std::vector<RankedMove> Searcher::rank_by_tablebases(const Game& game) const {
    const Limits limits;
    const RootRanking ranking{parts_->ranker(nullptr), game, root_moves(game.position(), limits), limits};
    return {ranking.moves().begin(), ranking.moves().end()};
}

const tablebase::Syzygy& Searcher::tablebases() const { return parts_->tablebases; }
const std::filesystem::path& Searcher::network_file() const { return parts_->network_file; }

Score Searcher::evaluate(const Position& position) {
    return to_centipawns(IVORY_FOR_TIER(parts_->tier, evaluate)(position, parts_->network()), position);
}

std::uint64_t Searcher::perft(const Position& position, int depth, const Signals& signals) const {
    return IVORY_FOR_TIER(parts_->tier, perft)(position, std::min(depth, max_ply), signals);
}

}  // namespace ivory::search
