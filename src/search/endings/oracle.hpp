#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "chess/position.hpp"
#include "tablebase/syzygy.hpp"

namespace ivory::eval {
class KbnkTable;
}

namespace ivory::search {

using tablebase::MoveDistance;

/// How far each legal move is from the goal of an ending, whatever the fifty-move counter reads.
struct Distances {
    enum class Metric : std::uint8_t {
        wdl,  ///< Only the result is known, and each distance is the least that fits it.
        dtz,  ///< To the next capture, pawn move or mate. It may be a ply short.
        dtm   ///< To mate, with no capture or pawn move on the way.
    };

    Metric metric = Metric::wdl;
    std::vector<MoveDistance> moves;  ///< Empty if nothing is known.
};

/// All that is known for sure of endings, from tablebases and from those that the engine solves itself. It
/// remembers its answers, and is for one thread.
class Oracle {
public:
    /// The tables are used with up to `max_men`. `kbnk` may be null.
    Oracle(const tablebase::Syzygy& tables, int max_men, const eval::KbnkTable* kbnk);

    bool has_tables() const { return max_men_ > 0; }
    /// A quick test, which most positions fail.
    bool may_know(const Position& position) const;
    /// Whether an answer needs no table from the disk.
    bool is_at_hand(const Position& position) const;
    /// From the source that knows most.
    const Distances& distances(const Position& position);

private:
    bool is_solved(const Position& position) const;
    Distances look_up(const Position& position) const;

    const tablebase::Syzygy& tables_;
    int max_men_;
    const eval::KbnkTable* kbnk_;
    std::unordered_map<Key, Distances> answers_;
};

}  // namespace ivory::search
