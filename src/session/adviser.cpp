#include "session/adviser.hpp"

#include <algorithm>
#include <utility>

namespace ivory::session {

void Adviser::begin(Job job, const Game& game, Milliseconds time, int lines) {
    search::Limits limits;
    limits.move_time = time;
    limits.multipv = lines;
    thinker_.ask(game, limits, true);
    job_ = job;
    subject_ = game;
}

void Adviser::begin_review(const Game& game, const review::Effort& effort) {
    thinker_.ask_for_review(game, effort);
    job_ = Job::review;
    subject_ = game;
}

void Adviser::cancel() {
    if (!thinker_.active()) return;
    thinker_.cancel();
    job_ = Job::none;
}

void Adviser::collect(std::vector<Event>& events) {
    const auto announce = [&](const search::Report& report, bool finished) {
        analysis_ = Analysis{subject_.position(), report, finished};
        events.emplace_back(AnalysisUpdated{*analysis_, job_ == Job::analysis});
    };
    Thinker::News news = thinker_.collect();
    if (news.failure) events.emplace_back(*news.failure);
    if (news.review) {
        review_ = std::move(news.review);
        events.emplace_back(ReviewUpdated{review_->positions.size(), review_->positions.size()});
    } else if (news.progress && news.progress->done < news.progress->total) {
        events.emplace_back(*news.progress);
    }
    for (const search::Report& report : news.reports) announce(report, false);
    if (!news.answer) return;
    announce(news.answer->report, true);
    if (job_ == Job::hint) {
        hint_ = HintGiven{subject_.position(), news.answer->move};
        events.emplace_back(*hint_);
    }
}

Move Adviser::hint_for(const Position& position) const {
    return hint_ && hint_->position == position ? hint_->move : Move{};
}

std::optional<Analysis> Adviser::analysis_of(const Position& position) const {
    return analysis_ && analysis_->position == position ? analysis_ : std::nullopt;
}

const review::Review* Adviser::review_of(const Game& game) const {
    return review_ && agree(review_->game, game) ? &*review_ : nullptr;
}

Score Adviser::judge(const Game& game) {
    constexpr std::uint64_t nodes = 10'000;
    cancel();
    Score score;
    player::Request request;
    request.game = game;
    request.limits.nodes = nodes;
    request.on_answer = [&score](const player::Answer& answer) { score = answer.report.best().score; };
    thinker_.player().go(std::move(request));
    thinker_.player().wait();
    return score;
}

search::Searcher& Adviser::searcher() {
    cancel();
    return thinker_.player().searcher();
}

bool agree(const Game& one, const Game& other) {
    const std::size_t plies = std::min(one.moves().size(), other.moves().size());
    return one.start() == other.start() &&
           std::ranges::equal(one.moves().first(plies), other.moves().first(plies));
}

}  // namespace ivory::session
