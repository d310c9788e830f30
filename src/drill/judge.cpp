#include "drill/judge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>

#include "notation/san.hpp"
#include "review/error_lines.hpp"

namespace ivory::drill {
namespace {

search::Limits judging_limits() {
    search::Limits limits;
    limits.nodes = 200'000;
    limits.depth = 14;
    return limits;
}

/// A review of `game` and `move`, in which only that move is searched.
review::Review trial_of(const Game& game, Move move, Move known_best, search::Searcher& searcher,
                        const search::Signals& signals) {
    const std::size_t ply = game.moves().size();
    review::Review trial{review::continued(game, {&move, 1}), std::vector<review::PositionScore>(ply + 2)};
    // The search might not find a hard solution by itself, and would then pass a worse move.
    review::PositionScore known = review::score_last_position(
        searcher, review::continued(game, {&known_best, 1}), judging_limits(), signals);
    known.score = known.score.nearer_by(-1);
    known.best_line.insert(known.best_line.begin(), known_best);
    trial.positions[ply + 1] = review::score_last_position(searcher, trial.game, judging_limits(), signals);
    trial.positions[ply] = known;
    review::check_missed_mate(searcher, trial, ply, signals);
    review::extend_lines(searcher, trial, ply, signals);
    return trial;
}

/// The best reply and the answer to it, if that mates soon or any other would be a mistake; or else nothing.
std::vector<Move> forced_sequel(Game game, search::Searcher& searcher, const search::Signals& signals) {
    if (game.ending() != Ending::none) return {};
    search::Limits limits = judging_limits();
    const Move reply = searcher.search(game, limits, signals).best_move();
    game.play(reply);
    if (game.ending() != Ending::none) return {};
    limits.multipv = 2;
    const search::Report report = searcher.search(game, limits, signals);
    const Score best = report.best().score;
    const Score second = report.lines.back().score;
    const bool mates_soon =
        best.is_mate() && best.is_win() && best.moves_to_mate() <= review::short_mate_moves;
    const double loss = review::human_expected_score(best) - review::human_expected_score(second);
    const bool is_only_good_move =
        review::verdict_on(review::Scale::human, best, second, loss, false) >= review::Verdict::mistake;
    return mates_soon || is_only_good_move ? std::vector{reply, report.best_move()} : std::vector<Move>{};
}

}  // namespace

std::optional<Answer> judge(const Problem& problem, const Game& game, std::span<const Move> solution,
                            Move move, search::Searcher& searcher, const search::Signals& signals) {
    // A long run of only moves is a defence to the end of the game, and no longer one idea.
    constexpr std::size_t longest_forced_line = 8;
    const std::size_t plies_made = game.moves().size() - problem.lead_in.moves().size();
    Answer answer{game.position(), move};
    if (move == solution.front() && problem.kind != Kind::mistake) {
        answer.rest = {solution.begin() + 1, solution.end()};
        return answer;
    }
    const bool is_in_repertoire =
        std::ranges::count(problem.alternatives, Problem::Alternative{plies_made, move}) > 0;
    if (move != solution.front() && !is_in_repertoire) {
        const review::Review trial = trial_of(game, move, solution.front(), searcher, signals);
        const bool repeats_mistake = plies_made == 0 && move == problem.mistake;
        if (repeats_mistake || trial.verdict(game.moves().size()) != review::Verdict::sound) {
            answer.verdict = Answer::Verdict::wrong;
            answer.refutation = review::refutation_of(trial, game.moves().size());
        }
    }
    if (answer.stands() && problem.kind == Kind::line) answer.verdict = Answer::Verdict::other_line;
    if (answer.stands() && plies_made < longest_forced_line && !signals.stop)
        answer.rest = forced_sequel(review::continued(game, {&move, 1}), searcher, signals);
    return signals.stop ? std::nullopt : std::optional{answer};
}

std::string describe(const Answer& answer, Kind kind) {
    using Verdict = Answer::Verdict;
    const std::string move = notation::to_san(answer.position, answer.move);
    if (answer.verdict == Verdict::other_line) return move + " is playable, but this line has another move.";
    if (answer.verdict == Verdict::wrong) {
        const std::string refutation = answer.refutation.text();
        return fmt::format("{} {}.", move, refutation.empty() ? "is not the best" : refutation);
    }
    std::string text = answer.verdict == Verdict::right ? move + " is good."
                       : kind == Kind::line             ? fmt::format("The line has {}.", move)
                                                        : fmt::format("The best move is {}.", move);
    if (answer.rest.empty()) return text;
    const Position after = answer.position.after(answer.move);
    return fmt::format("{} {} replies {}.", text, name_of(after.side_to_move()),
                       notation::to_san(after, answer.rest.front()));
}

}  // namespace ivory::drill
