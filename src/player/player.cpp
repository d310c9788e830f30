#include "player/player.hpp"

#include <algorithm>
#include <chrono>
#include <exception>
#include <new>
#include <random>
#include <utility>
#include <vector>

#include "chess/rules.hpp"
#include "platform/error.hpp"
#include "player/elo_dial.hpp"
#include "player/levels.hpp"
#include "player/pace.hpp"
#include "search/transposition_table.hpp"

namespace ivory::player {
namespace {

std::shared_ptr<Random> random_stream(std::uint64_t seed) {
    if (seed == 0) {
        std::random_device device;
        seed = std::uniform_int_distribution<std::uint64_t>{}(device);
    }
    return std::make_shared<Random>(seed);
}

/// The line's second move, or else the TT's, or else the greediest. None may end the game, since a client
/// would ponder on a finished game.
Move expected_reply(const Game& before, const search::Line& line, const search::Searcher& searcher) {
    if (line.moves.empty()) return {};
    Game game = before.recent_at(before.moves().size());
    game.play(line.moves[0]);
    if (game.draw_by_rule() != Ending::none) return {};
    const auto ends_game = [&game](Move reply) {
        game.play(reply);
        const Ending ending = game.ending();
        game.undo();
        return ending != Ending::none;
    };
    if (line.moves.size() > 1 && !ends_game(line.moves[1])) return line.moves[1];

    std::vector<Move> replies = search::root_moves(game.position(), {});
    std::erase_if(replies, ends_game);
    if (replies.empty()) return {};
    const Move stored = searcher.tt_entry(game.position()).move();
    return std::ranges::count(replies, stored) > 0 ? stored
                                                   : most_profitable(game.position(), replies).front();
}

/// A brief search of a book move alone, which gives it a score and an expected reply.
search::Report score_book_move(Move move, const Turn& turn, search::Searcher& searcher) {
    constexpr int depth = 3;
    search::Limits limits = turn.limits;
    limits.search_moves = {move};
    limits.depth = std::min(depth, limits.depth.value_or(depth));
    return searcher.search(turn.game, limits, turn.signals);
}

/// The best level that there is memory for. Level 4 needs some for its plies, and level 3 next to none.
search::Report play_without_search(const Turn& turn) {
    try {
        return play_level(4, turn);
    } catch (const std::bad_alloc&) {
        return play_level(3, turn);
    }
}

/// A request with the settings that were in force when it was made.
struct PendingRequest {
    Request request;
    Strength strength;
    std::shared_ptr<Random> random;
    std::optional<formats::Book> book;
    human::SharedModel human_model;
    bool clears_hash;
    Answer answer{};

    /// Returns the earliest time to answer.
    search::TimePoint think(search::Searcher& searcher, const search::Signals& signals) {
        const Turn turn{request.game, request.limits, signals, *random};
        search::TimePoint earliest;
        try {
            answer.report = choose(turn, searcher);
            earliest = paced_time(answer.report.best_move());
        } catch (const std::exception& error) {
            answer.failure = cause_of(error);
            answer.report = play_without_search(turn);
        }
        answer.move = answer.report.best_move();
        answer.ponder = expected_reply(request.game, answer.report.best(), searcher);
        return earliest;
    }

    search::TimePoint paced_time(Move move) const {
        const search::Limits& limits = request.limits;
        if (!request.has_human_pace || !limits.time_left || !move || !strength.elo ||
            strength.level < Strength::full_level)
            return {};
        // A copy of the stream is used, so that a seed gives the same moves at any pace.
        Random copy{Random{*random}.next() ^ request.game.position().key()};
        return limits.start +
               human_thinking_time(request.game, move, *strength.elo, limits, human_model.weights(), copy);
    }

    search::Report choose(const Turn& turn, search::Searcher& searcher) const {
        if (legal_moves(turn.position()).empty()) {
            return turn.report({}, in_check(turn.position()) ? Score::mated_in(0) : Score::draw(), 0, 0);
        }
        if (strength.level < Strength::full_level) return play_level(strength.level, turn);
        if (clears_hash) searcher.clear();
        if (const Move move = book ? book->choose(turn.game, turn.random) : Move{})
            return score_book_move(move, turn, searcher);
        if (strength.elo) return RatedPlayer{*strength.elo, turn, searcher, human_model.weights()}.play();
        return searcher.search(turn.game, turn.limits, turn.signals, request.on_report, request.details);
    }
};

}  // namespace

Player::Player(Tier tier) : searcher_(tier), random_(random_stream(seed_)) {}

void Player::set_strength(Strength strength) {
    strength.level = std::clamp(strength.level, Strength::lowest_level, Strength::full_level);
    if (strength.elo) strength.elo = std::clamp(*strength.elo, Strength::lowest_elo, Strength::highest_elo);
    strength_ = strength;
}

void Player::set_seed(std::uint64_t seed) {
    if (std::exchange(seed_, seed) != seed) random_ = random_stream(seed);
}

void Player::go(Request request) {
    stop_open_ended();
    if (request.infinite) request.limits.time_left = request.limits.move_time = std::nullopt;

    WorkQueue::Job job;
    // Only the full search can go on for ever.
    job.bounded = request.limits.is_bounded() || strength_ != Strength{};
    job.infinite = request.infinite;
    job.ponder = request.ponder;
    // A rated player must not find a stronger one's results in the transposition table.
    const bool clears_hash = strength_.level == Strength::full_level &&
                             std::exchange(last_to_search_, strength_) != strength_ && strength_.elo;
    const bool may_use_book =
        job.bounded && !request.infinite && !request.limits.mate && request.limits.search_moves.empty();
    const auto pending = std::make_shared<PendingRequest>(
        PendingRequest{std::move(request), strength_, random_, may_use_book ? book_ : std::nullopt,
                       human_model_, clears_hash});
    job.work = [this, pending, delayed = queue_.owes_answer()](const search::Signals& signals) {
        if (delayed) pending->request.limits.start = std::chrono::steady_clock::now();
        return pending->think(searcher_, signals);
    };
    job.finish = [pending] {
        if (pending->request.on_answer) pending->request.on_answer(pending->answer);
    };
    queue_.add(std::move(job));
}

void Player::post(Task task) {
    WorkQueue::Job job;
    job.work = [this, task = std::move(task)](const search::Signals& signals) {
        task(searcher_, signals);
        return search::TimePoint{};
    };
    queue_.add(std::move(job));
}

void Player::wait() {
    stop_open_ended();
    queue_.wait();
}

search::Searcher& Player::searcher() {
    wait();
    return searcher_;
}

Random& Player::random() {
    wait();
    return *random_;
}

}  // namespace ivory::player
