#pragma once

// Judging an answer, and deciding whether the problem goes on.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "drill/problem.hpp"
#include "review/reasons.hpp"

namespace ivory::drill {

struct Answer {
    enum class Verdict : std::uint8_t {
        wrong,
        other_line,  ///< A good move, but not the one that this line of the repertoire asks for. It is no
                     ///< miss.
        right,
        shown,  ///< The player asked for it.
    };

    Position position;
    Move move;
    Verdict verdict = Verdict::right;
    review::Reason refutation{};  ///< Of a wrong move. It never names the solution.
    /// After a move that stands: pairs of a reply and the next answer. It is empty if the problem is over.
    std::vector<Move> rest{};

    bool stands() const { return verdict == Verdict::right || verdict == Verdict::shown; }
};

/// `game` is the problem's lead-in with the moves made since, and `solution` is what is left to find from
/// there. It searches for a moment on the calling thread, and returns nothing once `signals.stop` is set.
std::optional<Answer> judge(const Problem& problem, const Game& game, std::span<const Move> solution,
                            Move move, search::Searcher& searcher, const search::Signals& signals = {});

/// `Nc3 is good. Black replies Nf6.` or `g4 allows mate in 1 (2... Qh4#).`
std::string describe(const Answer& answer, Kind kind);

}  // namespace ivory::drill
