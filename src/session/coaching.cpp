// Session: drills, and reports on a player's games.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "drill/gather.hpp"
#include "formats/player_name.hpp"
#include "formats/text_reader.hpp"
#include "platform/error.hpp"
#include "session/drill.hpp"
#include "session/session.hpp"
#include "session/tags.hpp"

namespace ivory::session {
namespace {

std::vector<drill::Problem> mistakes_of(Colour side, const review::Review& review, const GameTree& tree,
                                        std::optional<int> rating, search::Searcher& searcher,
                                        const search::Signals& signals) {
    std::vector<drill::Problem> problems;
    for (const std::size_t ply : review.worth_retrying(side)) {
        drill::Problem problem = drill::mistake_at(review, ply, tree);
        if (ply < tree.main_line().size() && drill::prepare(problem, review, rating, searcher, signals))
            problems.push_back(std::move(problem));
    }
    return problems;
}

drill::Deck open_deck(const std::filesystem::path& data_folder) {
    return {data_folder / "drill.pgn", drill::parse_date(today()).value()};
}

bool gives_help(const Event& event) {
    const auto* analysis = std::get_if<AnalysisUpdated>(&event);
    return is_any_of<HintGiven>(event) || (analysis != nullptr && analysis->asked);
}

}  // namespace

void Session::begin_retry(std::optional<Colour> side, const review::Effort& effort) {
    state_.require_game();
    const AfterReview begin = [this, side = side ? side : my_side(state_.me, state_.tree),
                               bottom = state_.bottom(), tree = state_.tree, rating = state_.me.rating](
                                  const review::Review& review, auto& searcher, auto& signals, auto& send) {
        const bool only_other_erred =
            review.worth_retrying(bottom).empty() && !review.worth_retrying(~bottom).empty();
        const Colour chosen = side.value_or(only_other_erred ? ~bottom : bottom);
        const Drill retry{mistakes_of(chosen, review, tree, rating, searcher, signals), chosen};
        if (signals.stop) return;
        send([this, retry, game = review.game] {
            if (!state_.agrees_with(game)) return;
            state_.drill = retry;
            retry.active() ? put_problem_on_board() : post({DrillEnded{retry.retried_side}});
        });
    };
    // A saved review may stop short of the last moves.
    const review::Review* review = state_.review();
    const bool is_whole =
        review != nullptr && (review->game.moves().size() >= state_.main_line.moves().size() ||
                              (!review->saved.empty() && !state_.changed()));
    if (!is_whole) return start_review(effort, begin);
    run_with_callbacks("", [begin, known = *review](auto& searcher, auto& signals, auto& send) {
        begin(known, searcher, signals, send);
    });
}

review::PlayersGames Session::games_in(const FileAndWords& subject) {
    const std::filesystem::path file = subject.file.empty() ? my_games() : subject.file;
    const bool is_mine = !data_folder_.empty() && canonical_name(file) == my_games_file();
    // A collection that does not exist has no games, so a mistyped name would go unnoticed.
    if (!is_mine) formats::open_ordinary_file(file);
    const auto copy = state_.copies.find(canonical_name(file));
    return {.collection = formats::Collection{file, subject.reading},
            .sides_in =
                [me = state_.me](const GameTree& tree) {
                    const std::optional<Colour> side = my_side(me, tree);
                    return side ? std::vector{*side} : std::vector<Colour>{};
                },
            .openings = &openings_,
            .is_mine = is_mine,
            .keeps_reviews = is_mine && attended_,
            .open_game = copy == state_.copies.end() ? std::nullopt : copy->second.bookmark};
}

void Session::begin_drill(const FileAndWords& subject) {
    state_.require_no_setup();
    if (data_folder_.empty()) throw Error("there is no home folder, so a drill cannot remember its answers");
    const drill::Request request{games_in(subject), subject.file.empty() && subject.words.empty(),
                                 subject.words, state_.me.rating};
    const auto begin = [this](const drill::Gathered& gathered, std::optional<drill::Day> next_day) {
        if (!gathered.damage.empty()) {
            post({Warning{fmt::format("{} could not be read and {} left out; the first is {}",
                                      gathered.damage.size(), gathered.damage.size() == 1 ? "was" : "were",
                                      gathered.damage.front())}});
        }
        if (gathered.problems.empty()) {
            return post(
                {Notice{next_day ? fmt::format("Nothing is due until {}.", drill::date_text(*next_day))
                                 : "Nothing is due. Play a game, or drill a file."}});
        }
        if (state_.draft) return;
        state_.drill = {gathered.problems};
        put_problem_on_board();
    };
    constexpr std::string_view activity = "Looking for problems";
    run_with_callbacks(
        std::string{activity}, [=, this, folder = data_folder_](auto& searcher, auto& signals, auto& send) {
            const drill::Deck deck = open_deck(folder);
            drill::Gathered gathered =
                drill::gather(request, deck, searcher, signals, progress_of(activity, send));
            gathered.damage.insert(gathered.damage.end(), deck.damage().begin(), deck.damage().end());
            if (!signals.stop)
                send([begin, gathered, next_day = deck.next_day()] { begin(gathered, next_day); });
        });
    commit({StatusChanged{}});
}

void Session::put_problem_on_board() {
    if (state_.drill.retried_side) {
        post({CursorMoved{}});
    } else {
        const drill::Problem& problem = state_.drill.problem();
        CurrentGame board = fresh_study(problem.lead_in.start());
        for (const Move move : problem.lead_in.moves()) board.tree.extend_main_line(move);
        board.saved = board.opened = board.version();
        board.facing = problem.solver();
        board.drill = std::exchange(state_.drill, {});
        replace_game(std::move(board));
    }
    post(pose_problem(state_));
}

void Session::next_problem() {
    require_drill(state_);
    if (state_.drill.index + 1 == state_.drill.problems.size()) return apply(stop_drill);
    ++state_.drill.index;
    put_problem_on_board();
    commit();
}

void Session::judge_attempt(Move move) {
    run_with_callbacks("", [this, problem = state_.drill.problem(), solution = state_.drill.progress.solution,
                            board = game(), move](auto& searcher, auto& signals, auto& send) {
        if (const auto answer = drill::judge(problem, board, solution, move, searcher, signals))
            send([this, answer] { post(take_answer(state_, *answer)); });
    });
}

void Session::steer_drill() {
    post(check_drill(state_));
    Drill& running = state_.drill;
    Drill::Progress& progress = running.progress;
    if (state_.awaits_attempt() && std::ranges::any_of(unsent_, gives_help)) progress.is_missed = true;
    const bool is_decided = running.active() && (progress.is_missed || !running.is_open());
    if (!is_decided || std::exchange(progress.is_recorded, true)) return;
    if (data_folder_.empty() || !running.problem().is_fair || (running.retried_side && !attended_)) return;
    try {
        std::error_code shown_by_saving;
        std::filesystem::create_directories(data_folder_, shown_by_saving);
        open_deck(data_folder_).record(running.problem(), !progress.is_missed);
    } catch (const Error& error) {
        post({Warning{fmt::format("this answer could not be recorded: {}", error.what())}});
    }
}

void Session::request_report(const FileAndWords& subject) {
    review::PlayersGames games = games_in(subject);
    const std::string player = fmt::format("{}", fmt::join(subject.words, " "));
    if (!player.empty())
        games.sides_in = [player](const GameTree& tree) { return formats::sides_played_by(player, tree); };
    constexpr std::string_view activity = "Reviewing the games";
    run_with_callbacks(std::string{activity}, [=, this](auto& searcher, auto& signals, auto& send) {
        const ReportReady ready{
            subject, review::report_on(games, games.is_mine ? "mine" : subject.file.string(), player,
                                       searcher, signals, progress_of(activity, send))};
        if (!signals.stop) send([this, ready] { post({ready}); });
    });
    commit({StatusChanged{}});
}

}  // namespace ivory::session
