#include "session/timeline.hpp"

namespace ivory::session {

Timeline::Timeline(const Position& start, std::optional<TimeControl> control) : game_(start) {
    if (control) clock_.emplace(*control);
    steps_.push_back({std::nullopt, start.side_to_move(), outcome_by_rules(game_), clock_});
}

Timeline::Timeline(const Game& game, std::optional<Outcome> outcome, std::optional<Clock> clock)
    : game_(game.start()), clock_(clock) {
    steps_.push_back({std::nullopt, game.start().side_to_move(), std::nullopt, clock_});
    for (const Move move : game.moves()) {
        game_.play(move);
        append(move, std::nullopt);
    }
    steps_.back().outcome = outcome;
    steps_.back().earns_points = false;
}

MatchScore Timeline::added_to(MatchScore score) const {
    const Step& step = steps_[present_];
    if (step.outcome && step.earns_points) score.add(*step.outcome);
    return score;
}

std::vector<Move> Timeline::undone_moves() const {
    std::vector<Move> moves;
    for (std::size_t step = present_ + 1; step < steps_.size(); ++step) {
        if (const auto move = steps_[step].move) moves.push_back(*move);
    }
    return moves;
}

void Timeline::run_clock(std::optional<Colour> colour, TimePoint now) {
    if (clock_) clock_->run(colour, now);
}

void Timeline::play(Move move, TimePoint now) {
    if (clock_) clock_->press(game_.position().side_to_move(), now);
    game_.play(move);
    append(move, outcome_by_rules(game_));
}

void Timeline::end(Outcome outcome, TimePoint now) {
    run_clock(std::nullopt, now);
    append(std::nullopt, outcome);
}

void Timeline::append(std::optional<Move> move, std::optional<Outcome> outcome) {
    steps_.resize(++present_);
    steps_.push_back({move, game_.position().side_to_move(), outcome, clock_});
}

std::size_t Timeline::earlier(int count, std::optional<Colour> turn) const {
    std::size_t found = present_;
    for (std::size_t step = present_; step > 0 && count > 0; --step) {
        if (!turn || steps_[step - 1].to_move == turn || !steps_[step].move) {
            found = step - 1;
            --count;
        }
    }
    return found;
}

std::size_t Timeline::later(int count, std::optional<Colour> turn) const {
    std::size_t step = present_;
    while (step + 1 < steps_.size() && count > 0) {
        ++step;
        if (!turn || steps_[step].to_move == turn) --count;
    }
    return step;
}

int Timeline::go_to(std::size_t step) {
    int plies = 0;
    while (present_ != step) {
        const bool back = present_ > step;
        const std::optional<Move> move = steps_[back ? present_-- : ++present_].move;
        if (!move) continue;
        ++plies;
        back ? game_.undo() : game_.play(*move);
    }
    clock_ = steps_[present_].clock;
    return plies;
}

}  // namespace ivory::session
