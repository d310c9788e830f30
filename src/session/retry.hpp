#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "review/retry.hpp"
#include "session/part.hpp"

namespace ivory::session {

/// One mistake, for which a better move is wanted.
struct RetryProblem {
    Position position;
    Move played;
    review::Verdict verdict;
    int number;  ///< From 1.
    int total;
    bool solved;  ///< A good move is on the board, found or revealed, and next() goes on.
};

/// Steps through one side's mistakes and blunders, like Lichess's "learn from your mistakes". It ends early
/// if the game loses the moves in question.
class Retry : Part {
public:
    using Part::Part;

    /// Reviews the game first, if need be. By default the side is the only human, or else the one at the
    /// bottom unless only the other has made mistakes.
    void begin(std::optional<Colour> side = {}, const review::Effort& effort = {});
    bool active() const { return !plies_.empty(); }
    bool waits_for_review() const { return waits_for_review_; }
    std::optional<RetryProblem> problem() const;
    /// The last attempt at this problem.
    const std::optional<review::Attempt>& attempt() const { return attempt_; }
    /// Whether an unsolved problem is on view, so that a move is an attempt at it.
    bool awaits_move() const;

    // Each is refused unless active().
    /// Puts the best move on the board.
    void reveal();
    /// Puts the problem back on view.
    void show_again();
    /// Goes on to the next problem, or ends after the last.
    void next();
    void stop();

    // For the session.
    /// The verdict arrives as AttemptJudged. A good move is then put on the board; a bad one changes nothing.
    void try_move(Move move);
    /// Begins once the review is there, and ends when it no longer fits the game.
    void update();

private:
    void require_active() const;
    void collect_problems();
    void show_problem(std::size_t index);
    void show_solution(Move move);
    void finish();
    std::size_t ply() const { return plies_[index_]; }

    bool waits_for_review_ = false;
    std::optional<Colour> side_;
    std::vector<std::size_t> plies_;  ///< Of the mistakes, from 0.
    std::size_t index_ = 0;
    bool solved_ = false;
    int found_ = 0;
    std::optional<review::Attempt> attempt_;
};

}  // namespace ivory::session
