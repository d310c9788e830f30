#include "search/election.hpp"

#include <algorithm>

#include "search/tunable.hpp"

namespace ivory::search {

IVORY_TUNABLE(least_vote, 14, 1, 50);

std::size_t elect(std::span<const Line> lines) {
    Value lowest = Value::infinite();
    for (const Line& line : lines) {
        if (line.depth > 0) lowest = std::min(lowest, line.value);
    }
    const auto votes_for = [&](const Line& candidate) {
        std::int64_t votes = 0;
        for (const Line& voter : lines) {
            if (voter.moves.front() != candidate.moves.front()) continue;
            votes += std::int64_t{voter.value - lowest + least_vote} * voter.depth;
        }
        return votes;
    };

    std::size_t winner = 0;
    for (std::size_t place = 1; place < lines.size(); ++place) {
        const Line& line = lines[place];
        const Line& best = lines[winner];
        if (line.depth == 0 || line.bound == Bound::upper) continue;
        const bool is_proven = line.value.is_decisive() || best.value.is_decisive();
        if (is_proven ? line.value.is_win() && line.value > best.value : votes_for(line) > votes_for(best))
            winner = place;
    }
    return winner;
}

}  // namespace ivory::search
