#pragma once

// A position with a question, and where such positions come from.

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "formats/game_tree.hpp"
#include "formats/puzzles.hpp"
#include "review/review.hpp"

namespace ivory::drill {

enum class Kind : std::uint8_t {
    mistake,  ///< Find something better than the game's move.
    puzzle,
    line,  ///< Remember a line of a repertoire.
};

struct Problem {
    /// Another move of the repertoire, in place of the solution's move at `ply`.
    struct Alternative {
        std::size_t ply;
        Move move;

        bool operator==(const Alternative&) const = default;
    };

    Kind kind = Kind::puzzle;
    Game lead_in;                  ///< It ends at the question.
    std::vector<Move> solution{};  ///< The answer, then pairs of a reply and the next answer.
    std::vector<Alternative> alternatives{};
    Move mistake{};  ///< The game's move.
    review::Verdict verdict = review::Verdict::sound;
    std::string source{};  ///< The game, the puzzle or the chapter. It is safe to print.
    /// False for a lost position, and for a move that almost nobody of the player's rating finds.
    bool is_fair = true;

    Colour solver() const { return lead_in.position().side_to_move(); }
    /// The same for the same question, wherever it comes from.
    Key identity() const;
};

/// The move at `ply` as a problem. Its solution is empty if a saved review names no better move.
Problem mistake_at(const review::Review& review, std::size_t ply, const formats::GameTree& tree);

/// Gives that problem its solution if it has none, and judges whether it is fair. `rating` is the player's,
/// if it is known. Returns false if there is no better move to find.
bool prepare(Problem& problem, const review::Review& review, std::optional<int> rating,
             search::Searcher& searcher, const search::Signals& signals);

/// The row that the reader is at. Throws Error if it is damaged.
Problem puzzle_at(const formats::PuzzleReader& row);

/// One problem for each line of the tree. A line starts where it leaves the lines before it.
std::vector<Problem> lines_of(const formats::GameTree& tree, Colour side);

}  // namespace ivory::drill
