#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "chess/game.hpp"
#include "search/endings/move_ranker.hpp"
#include "search/limits.hpp"
#include "search/report.hpp"

namespace ivory::search {

/// What tablebases and solved endings tell one search: which root moves are worth its time, what they are
/// worth, and how their lines go on. Only the main thread may call what is not const.
class RootRanking {
public:
    /// `moves` are those that the search may choose from. `game` and `limits` must outlive this.
    RootRanking(MoveRanker ranker, const Game& game, std::span<const Move> moves, const Limits& limits);

    /// Best first. Empty unless the root is known.
    std::span<const RankedMove> moves() const { return moves_; }
    /// Zero if the root is not known.
    int rank_of(Move move) const;
    /// The moves of the best rank, and of as many more ranks as it takes to fill the lines asked for.
    std::vector<Move> moves_to_search() const;
    /// Whether the ranks make progress by themselves, so that probes within the tree would add nothing.
    bool knows_distances() const { return metric_ != Distances::Metric::wdl; }
    std::uint64_t tablebase_hits() const { return metric_ == Distances::Metric::dtm ? 0 : moves_.size(); }
    /// The limits, less the time that it takes to complete the last lines within a time for the move.
    Limits less_time_for_lines() const;

    /// Gives the search's lines, which come best first, their known values. Each is cut where it lets its
    /// result go, and a win or a loss is played out to mate, as far as the clock allows.
    void complete(std::span<Line> lines);

private:
    const RankedMove* find(Move move) const;
    TimePoint deadline() const;
    void set_values(std::span<Line> lines) const;
    void complete_moves(Line& line, TimePoint deadline);

    MoveRanker ranker_;
    const Game& game_;
    const Limits& limits_;
    std::vector<RankedMove> moves_;
    Distances::Metric metric_ = Distances::Metric::wdl;
};

}  // namespace ivory::search
