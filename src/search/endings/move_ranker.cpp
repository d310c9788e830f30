#include "search/endings/move_ranker.hpp"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <functional>
#include <utility>
#include <vector>

namespace ivory::search {
namespace {

/// Above the rank of every distance.
constexpr int sure_win_rank = 100'000;

/// The quickest wins, then draws, then the longest defences. The odd ranks between them are for a DTZ that
/// turns out to be a ply short.
int rank_of_distance(int plies) {
    return plies == 0 ? 0 : (plies > 0 ? sure_win_rank : -sure_win_rank) - 2 * plies;
}

/// Whether any position has stood twice since the counter was zeroed.
bool has_repeated(const Game& game) {
    const std::size_t reversible = std::min(game.position().halfmove_clock(), fifty_move_plies);
    const auto recent = game.positions().last(std::min(reversible + 1, game.positions().size()));
    std::vector<Key> keys;
    for (const Position& position : recent) keys.push_back(position.key());
    std::ranges::sort(keys);
    return std::ranges::adjacent_find(keys) != keys.end();
}

/// Whether no capture or pawn move can be part of a win. DTZ then counts the plies to mate.
bool only_mate_zeroes(const Position& position) {
    const auto count = [&](PieceType type) {
        return position.count({Colour::white, type}) + position.count({Colour::black, type});
    };
    if (count(PieceType::pawn) > 0 || !(position.is_bare(Colour::white) || position.is_bare(Colour::black)))
        return false;
    return position.men() == 3 ||
           (position.men() == 4 && count(PieceType::rook) + count(PieceType::queen) == 0);
}

/// Without regard to the fifty-move counter.
std::vector<RankedMove> ranked_by_distance(Game& game, const Distances& known) {
    std::vector<RankedMove> ranked;
    for (const auto [move, plies] : known.moves) {
        game.play(move);
        if (game.occurrences() >= 3) {
            // Of the moves that draw, one that loses if play goes on comes last.
            ranked.push_back({move, 0, plies < 0 ? -1 : 0, Value::draw()});
        } else if (plies == 1 && game.ending() == Ending::checkmate) {
            ranked.push_back({move, plies, sure_win_rank + 1, Value::mate_in(1)});
        } else {
            ranked.push_back({move, plies, rank_of_distance(plies), Value::draw()});
        }
        game.undo();
    }
    return ranked;
}

}  // namespace

std::vector<RankedMove> MoveRanker::rank(Game& game, TimePoint deadline) {
    const Position position = game.position();
    const Distances& known = oracle_.distances(position);
    // If nobody has claimed the draw, a capture, pawn move or mate still comes in time.
    const int room = std::max(fifty_move_plies - position.halfmove_clock(), 1);

    std::vector<RankedMove> ranked = ranked_by_distance(game, known);
    if (ranked.empty()) return ranked;

    const int best_rank = std::ranges::max(ranked, {}, &RankedMove::rank).rank;
    // The quickest capture or pawn move is often a sacrifice. So the search picks the way, for as long as
    // every win can still be had by following the distances.
    const bool ranks_wins_alike =
        known.metric != Distances::Metric::dtm && !only_mate_zeroes(position) && !has_repeated(game);
    for (RankedMove& entry : ranked) {
        if (entry.plies == 0 || entry.value.is_mate()) continue;
        const int distance = std::abs(entry.plies);
        const int sign = entry.plies > 0 ? 1 : -1;
        bool is_late = distance > room;
        if (known.metric == Distances::Metric::dtz && distance == room && distance > 1) {
            // Finding out takes a search, which only the best moves are worth.
            is_late =
                entry.rank < best_rank || !is_in_time(position, {entry.move, entry.plies}, room, deadline);
            if (is_late) entry.rank -= sign;
        }
        if (ranks_wins_alike && entry.plies > 0 && distance < room) entry.rank = sure_win_rank;
        const Value win =
            known.metric == Distances::Metric::dtm && !is_late
                ? Value::mate_in(distance)
                : settings_.value_of(is_late ? tablebase::Wdl::cursed_win : tablebase::Wdl::win, 1);
        entry.value = sign > 0 ? win : -win;
    }
    std::ranges::stable_sort(ranked, std::greater{}, [](const RankedMove& entry) {
        return std::pair{entry.rank, -entry.plies};
    });
    return ranked;
}

/// Whether the winner is sure to zero the counter within `room` plies, after a move that wins or loses. A DTZ
/// of just that many may be a ply short, so such moves are followed until that shows.
bool MoveRanker::is_in_time(const Position& position, MoveDistance move, int room, TimePoint deadline) {
    const int distance = std::abs(move.plies);
    if (distance != room || distance == 1) return distance <= room;
    const Position next = position.after(move.move);
    if (const auto found = in_time_.find({next.key(), room - 1}); found != in_time_.end())
        return found->second;
    if (std::chrono::steady_clock::now() >= deadline) return false;

    const Distances& replies = oracle_.distances(next);
    const auto keeps_result = [&](MoveDistance reply) {
        return reply.plies * move.plies < 0 && is_in_time(next, reply, room - 1, deadline);
    };
    return in_time_[{next.key(), room - 1}] =
               replies.metric == Distances::Metric::dtz &&
               (move.plies > 0 ? std::ranges::all_of(replies.moves, keeps_result)
                               : std::ranges::any_of(replies.moves, keeps_result));
}

}  // namespace ivory::search
