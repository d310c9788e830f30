#include "search/endings/root_ranking.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "chess/rules.hpp"

namespace ivory::search {
namespace {

/// Completing lines takes some milliseconds, but large tables on a slow disk could take minutes.
constexpr Milliseconds longest_completion{1000};

/// Whether the search has proved a mate that agrees with the known result.
bool has_found_mate(const Line& line, Value known) {
    if (!line.value.is_mate() || !known.is_decisive() || known.is_mate()) return false;
    return line.value.is_win() == known.is_win() &&
           line.bound != (known.is_win() ? Bound::upper : Bound::lower);
}

/// Whether a move of a line keeps its result. A win must also keep its rank, or it may never end.
bool is_sound(std::span<const RankedMove> ranked, Move move) {
    const RankedMove& entry = *std::ranges::find(ranked, move, &RankedMove::move);
    return entry.value == ranked.front().value &&
           (!entry.value.is_win() || entry.rank == ranked.front().rank);
}

/// The quickest win or the longest defence, and of those the one that gains most material.
Move next_by_distance(const Position& position, std::span<const RankedMove> ranked) {
    return std::ranges::max(
               ranked, {},
               [&](const RankedMove& entry) {
                   const bool ties = entry.rank == ranked.front().rank && entry.plies == ranked.front().plies;
                   return std::pair{ties, ties ? play_out_exchange(position, entry.move).value : 0};
               })
        .move;
}

}  // namespace

RootRanking::RootRanking(MoveRanker ranker, const Game& game, std::span<const Move> moves,
                         const Limits& limits)
    : ranker_(std::move(ranker)), game_(game), limits_(limits) {
    if (!ranker_.oracle().may_know(game.position())) return;
    Game recent = game.recent_at(game.moves().size());
    moves_ = ranker_.rank(recent, deadline());
    std::erase_if(moves_,
                  [&](const RankedMove& entry) { return std::ranges::count(moves, entry.move) == 0; });
    metric_ = ranker_.oracle().distances(game.position()).metric;
}

const RankedMove* RootRanking::find(Move move) const {
    const auto found = std::ranges::find(moves_, move, &RankedMove::move);
    return found == moves_.end() ? nullptr : &*found;
}

int RootRanking::rank_of(Move move) const { return moves_.empty() ? 0 : find(move)->rank; }

std::vector<Move> RootRanking::moves_to_search() const {
    const int lowest = moves_[std::clamp<std::size_t>(limits_.multipv, 1, moves_.size()) - 1].rank;
    std::vector<Move> moves;
    for (const RankedMove& entry : moves_) {
        if (entry.rank >= lowest) moves.push_back(entry.move);
    }
    return moves;
}

Limits RootRanking::less_time_for_lines() const {
    Limits limits = limits_;
    if (limits.move_time && tablebase_hits() > 0)
        *limits.move_time -= std::min(*limits.move_time / 10, longest_completion);
    return limits;
}

TimePoint RootRanking::deadline() const {
    const TimePoint now = std::chrono::steady_clock::now();
    TimePoint end = now + longest_completion;
    if (limits_.time_left) end = std::min(end, now + (*limits_.time_left - limits_.move_overhead) / 100);
    if (limits_.move_time) {
        end = std::min({end, now + *limits_.move_time / 10,
                        limits_.start + *limits_.move_time - limits_.move_overhead / 2});
    }
    return end;
}

void RootRanking::complete(std::span<Line> lines) {
    if (!moves_.empty()) set_values(lines);
    const TimePoint end = deadline();
    for (Line& line : lines) {
        if (!moves_.empty() || (line.value.is_decisive() && ranker_.oracle().has_tables()))
            complete_moves(line, end);
    }
}

/// A line has its known value, unless it has found a mate that fits both that and the order.
void RootRanking::set_values(std::span<Line> lines) const {
    Value next = -Value::infinite();
    for (std::size_t place = lines.size(); place-- > 0; next = lines[place].value) {
        Line& line = lines[place];
        const Value known = find(line.moves.front())->value;
        line.is_draw = !known.is_decisive();
        if (has_found_mate(line, known) && line.value >= next) continue;
        line.value = known;
        line.bound = Bound::exact;
    }
}

void RootRanking::complete_moves(Line& line, TimePoint deadline) {
    // A mate with all its moves is a proof by itself, unless the value is the oracle's.
    const bool is_searched_mate = line.value.is_mate() && metric_ != Distances::Metric::dtm;
    if (is_searched_mate && std::ssize(line.moves) == line.value.plies_to_mate()) return;

    Game game = game_.recent_at(game_.moves().size());
    game.play(line.moves.front());
    for (std::size_t ply = 1; game.ending() == Ending::none; game.play(line.moves[ply++])) {
        if (!ranker_.oracle().may_know(game.position())) {
            if (ply < line.moves.size()) continue;
            return;
        }
        // There is always time for the reply, which clients ponder on, and for what is in memory.
        if (ply > 1 && !ranker_.oracle().is_at_hand(game.position()) &&
            std::chrono::steady_clock::now() >= deadline)
            return line.moves.resize(ply);
        const std::vector<RankedMove> ranked = ranker_.rank(game, deadline);
        if (ply < line.moves.size() && (ranked.empty() || is_sound(ranked, line.moves[ply]))) continue;

        line.moves.resize(ply);
        const bool leads_to_mate =
            !ranked.empty() && ranked.front().value.is_decisive() &&
            ranker_.oracle().distances(game.position()).metric != Distances::Metric::wdl;
        if (!leads_to_mate) return;
        line.moves.push_back(next_by_distance(game.position(), ranked));
    }
}

}  // namespace ivory::search
