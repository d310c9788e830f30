#include "search/searcher.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "chess/rules.hpp"
#include "eval/embedded.hpp"
#include "eval/kbnk_table.hpp"
#include "platform/error.hpp"
#include "search/mate/mate_search.hpp"
#include "search/thread_pool.hpp"
#include "search/trace/tracer.hpp"
#include "search/win_model.hpp"

namespace ivory::search {
namespace {

/// The moves that keep the best result, or a worse one if it takes that to fill the lines asked for.
std::vector<Move> best_ranked(std::span<const tablebase::RankedMove> ranking, int lines) {
    const Value worst = ranking[std::clamp<std::size_t>(lines, 1, ranking.size()) - 1].value;
    std::vector<Move> moves;
    for (const tablebase::RankedMove& entry : ranking) {
        if (entry.value >= worst) moves.push_back(entry.move);
    }
    return moves;
}

/// For bishop and knight against a king: the quickest mates first, or the longest defences.
std::vector<tablebase::RankedMove> rank_kbnk(Game game, std::span<const Move> moves) {
    const bool defends = game.position().is_bare(game.position().side_to_move());
    std::vector<tablebase::RankedMove> ranking;
    for (const Move move : moves) {
        game.play(move);
        const bool is_drawn = game.ending() != Ending::none && game.ending() != Ending::checkmate;
        const std::optional<int> plies = is_drawn ? std::nullopt : eval::kbnk_plies_to_mate(game.position());
        game.undo();
        const Value attackers = plies ? Value::mate_in(*plies + 1) : Value::draw();
        ranking.push_back({.move = move, .value = defends ? -attackers : attackers});
    }
    std::ranges::stable_sort(ranking, std::greater{}, &tablebase::RankedMove::value);
    return ranking;
}

/// Solving the ending cannot be cut short, so it is not begun on a clock that it might run out.
bool has_time_for_kbnk(const Limits& limits) {
    constexpr Milliseconds enough{400};
    return eval::is_kbnk_solved() || limits.time_left.value_or(enough) >= enough;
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

    /// Ranks the root moves by the tablebases, and calls `run` with the context of a search among them.
    template <typename Run>
    auto with_context(const Game& game, std::vector<Move> moves, const Limits& limits, const Signals& signals,
                      Run run) const {
        tablebase::Prober prober{tablebases, tablebase_settings};
        const std::vector<tablebase::RankedMove> ranking = prober.rank_root(game, moves);
        if (!ranking.empty()) {
            moves = best_ranked(ranking, limits.multipv);
        } else if (eval::is_kbnk(game.position()) && limits.solves_kbnk && has_time_for_kbnk(limits)) {
            moves = best_ranked(rank_kbnk(game, moves), limits.multipv);
        }
        const TimeManager time{limits, game.position().men(), signals};
        SearchContext context{game, network(), prober, limits, signals, moves, ranking, time};
        return run(context);
    }

    Tier tier;
    ThreadPool pool;
    std::filesystem::path network_file;
    std::shared_ptr<const eval::Network> loaded_network;
    tablebase::Syzygy tablebases;
    tablebase::Settings tablebase_settings;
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
        return parts_->pool.search(context, listener);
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
    return tt.megabytes() == 0 ? TTEntry{} : tt.probe(position.key());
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
