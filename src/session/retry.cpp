#include "session/retry.hpp"

#include <utility>

#include "platform/error.hpp"
#include "session/session.hpp"

namespace ivory::session {

void Retry::begin(std::optional<Colour> side, const review::Effort& effort) {
    const review::Review* review = session().analysis.review();
    if (review == nullptr || review->game.moves().size() < session().play.game().moves().size())
        session().analysis.request_review(effort);
    plies_.clear();
    side_ = side ? side : session().play.seats().only_human();
    waits_for_review_ = true;
    commit();
}

void Retry::update() {
    const bool has_review = session().analysis.review() != nullptr;
    if (active() && (!has_review || plies_.back() >= session().play.game().moves().size() ||
                     plies_.back() >= session().analysis.review()->game.moves().size())) {
        plies_.clear();
        post(RetryChanged{});
    }
    if (!session().analysis.reviewing() && std::exchange(waits_for_review_, false) && has_review)
        collect_problems();
}

void Retry::collect_problems() {
    const auto mistakes_of = [this](Colour side) {
        std::vector<std::size_t> plies = session().analysis.review()->mistakes(side);
        std::erase_if(plies, [&](std::size_t ply) { return ply >= session().play.game().moves().size(); });
        return plies;
    };
    const Colour bottom = session().cursor.bottom();
    if (!side_) side_ = mistakes_of(bottom).empty() && !mistakes_of(~bottom).empty() ? ~bottom : bottom;
    plies_ = mistakes_of(*side_);
    found_ = 0;
    active() ? show_problem(0) : finish();
}

std::optional<RetryProblem> Retry::problem() const {
    if (!active()) return std::nullopt;
    const review::Review& review = *session().analysis.review();
    return RetryProblem{.position = review.game.positions()[ply()],
                        .played = review.game.moves()[ply()],
                        .verdict = review.verdict(ply()),
                        .number = static_cast<int>(index_) + 1,
                        .total = static_cast<int>(plies_.size()),
                        .solved = solved_};
}

bool Retry::awaits_move() const {
    return active() && !solved_ && session().cursor.node() == tree().main_line_node(static_cast<int>(ply()));
}

void Retry::try_move(Move move) {
    session().analysis.run_with_callbacks([this, review = *session().analysis.review(), tried_ply = ply(),
                                           move](auto& searcher, auto& signals, auto& send) {
        const auto attempt = review::judge_attempt(searcher, review, tried_ply, move, signals);
        if (!attempt) return;
        send([this, attempt, tried_ply, position = review.game.positions()[tried_ply]] {
            if (!awaits_move() || ply() != tried_ply) return;
            attempt_ = attempt;
            found_ += attempt->accepted ? 1 : 0;
            if (attempt->accepted) show_solution(attempt->move);
            post(AttemptJudged{position, *attempt});
        });
    });
}

void Retry::reveal() {
    require_active();
    const Move best = session().analysis.review()->positions[ply()].best_line.front();
    show_solution(best);
    commit(RetryChanged{});
}

void Retry::show_again() {
    require_active();
    show_problem(index_);
    commit();
}

void Retry::next() {
    require_active();
    index_ + 1 < plies_.size() ? show_problem(index_ + 1) : finish();
    commit();
}

void Retry::stop() {
    require_active();
    finish();
    commit();
}

void Retry::require_active() const {
    if (!active()) throw Error("no mistake is being retried");
}

void Retry::show_problem(std::size_t index) {
    index_ = index;
    solved_ = false;
    attempt_.reset();
    session().cursor.show(tree().main_line_node(static_cast<int>(ply())));
    post(RetryChanged{});
}

void Retry::show_solution(Move move) {
    solved_ = true;
    session().cursor.show(tree().add(tree().main_line_node(static_cast<int>(ply())), move));
    post(NotesChanged{});
}

void Retry::finish() {
    post(RetryEnded{*side_, found_, static_cast<int>(plies_.size())});
    plies_.clear();
}

}  // namespace ivory::session
