#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "formats/eco.hpp"
#include "formats/game_file.hpp"
#include "review/html_page.hpp"
#include "session/engines.hpp"
#include "session/game_at_hand.hpp"
#include "session/state.hpp"

namespace ivory::session {

struct Options {
    Tier tier = best_tier();
    std::uint64_t seed = 0;
    /// For the computers of level 5, rated or not.
    std::optional<formats::Book> book{};
    human::SharedModel human_model{};
    formats::OpeningNames openings{};
    /// Where my games, name and rating are. Without one there are none.
    std::filesystem::path data_folder{};
    /// Whether a person is there, at a terminal or in the window. A script keeps nothing unasked.
    bool attended = false;
    /// The source of time for the chess clock.
    std::function<TimePoint()> now = std::chrono::steady_clock::now;
};

/// One spelling for the many names of a file.
std::filesystem::path canonical_name(const std::filesystem::path& file);

/// Owns the State that the console and the window show. It alone starts searches, holds the policy and sends
/// events. A command that is refused throws Error and changes nothing.
///
/// One thread owns the session. Searches run on other threads, which only leave their results and wake the
/// owner; it then calls poll().
class Session {
public:
    explicit Session(Options options = {});
    ~Session();

    const State& state() const { return state_; }
    // What is on view.
    const Game& game() const { return state_.game(); }
    const Position& position() const { return state_.position(); }
    const formats::OpeningNames& openings() const { return openings_; }

    /// Gives one of the State's commands, as in `apply(undo, 2)`.
    template <typename... Parameters>
    void apply(Events (*command)(State&, Parameters...), std::type_identity_t<Parameters>... arguments) {
        read_clock();
        commit(command(state_, arguments...));
    }

    // Playing, in games.cpp

    /// From the next game's start, which then goes back to the classical one. Refused while a game runs.
    void start_game(const Seats& seats);
    /// The same, but it drops a running game. The players are by default the last ones.
    void new_game(std::optional<Seats> seats = {});
    /// A new game from the position on view, in which a human has the side to move. The opponent is by
    /// default the last computer to play. Like the next two, it drops a running game.
    void play_from_view(std::optional<Seat> opponent = {});
    /// Starts the last game that was started once more, from the same position.
    void play_again();
    /// A board with no opponent, clock or result. Its position is by default the next game's start.
    void study(const std::optional<Position>& start = {});
    /// Drops the running game, unscored.
    void abort();
    /// Drops a running game or a set-up, if there is one.
    void clear_board();
    void set_seats(const Seats& seats);
    /// The players that were last chosen, or at first a human with White against a computer of their rating.
    Seats usual_seats() const;
    void set_usual_seats(const Seats& seats) { last_seats_ = seats; }
    /// By number, or at random. Returns the number.
    int set_next_chess960(std::optional<int> number = {});
    /// A person's move on the board on view: an attempt during a drill, a variation's while looking back or
    /// after the end, and otherwise the game's. Without a game, it starts one against the computer.
    void enter_move(Move move);
    /// For the only human, or else the side to move. A computer replies at once. A human replies with
    /// answer_draw(), accepts by offering in turn, or declines by moving.
    void offer_draw();
    /// Lets a computer on move play. Two computers play on, with a pause so that a person can follow.
    void let_computers_play();
    bool thinking() const { return engines_.opponent.active(); }
    bool computers_run() const { return thinking() || state_.computers == Computers::whole_game; }
    /// On the clock; or, outside a running game with a clock, as recorded at the move on view.
    std::optional<Milliseconds> time_left(Colour colour) const;

    // Files, in files.cpp

    /// Makes this the current game, between two humans, even if another is running. `file` is where it came
    /// from, if it was not pasted. Returns remarks for the user.
    std::vector<std::string> load(formats::LoadedGame loaded, const std::filesystem::path& file = {},
                                  const formats::ReadOptions& reading = {});
    /// Adds the game to a PGN file, or replaces it there; a name that ends in `.xml` means XML. `force`
    /// replaces the whole file. `variant` spells a Chess960 game's `Variant` tag, in that file from then on.
    /// `encoding` is that of a collection that exists. Returns a sentence that says where the game went.
    std::string save(const std::filesystem::path& file, bool force = false, const std::string& variant = {},
                     const std::string& encoding = {});
    /// Writes the game as a page to read, which is what save() does for a name that ends in `.html`. It does
    /// not count as saving. Only `force` replaces a file that is not such a page.
    std::string save_page(const std::filesystem::path& file, review::PageKind kind, bool force = false) const;

    // My games, in my_games.cpp

    bool attended() const { return attended_; }
    const std::filesystem::path& data_folder() const { return data_folder_; }
    /// The collection of my games, with the current one brought up to date. It may not exist yet.
    std::filesystem::path my_games();
    /// Gives a loaded game its clocks and its opponent back, or else takes up the game that an earlier run
    /// left.
    void resume();
    /// Whether an earlier run left a game, and none has been started since.
    bool offers_resume() const { return !left_before_start_.empty() && !state_.has_game(); }
    void set_profile(const Profile& profile);
    /// Whether a person must be asked before the game is replaced or the session ends, since no file holds
    /// it.
    bool risks_loss() const { return state_.unsaved() && !(state_.changed() && is_kept_); }

    // Advice from the full engine, in advice.cpp. It does one job at a time, and a new one replaces the last.

    /// Slow work of a view's own. It must not touch the session; what it says arrives as TaskOutput, and what
    /// it throws as TaskFailed. Ctrl-C sets its stop signal, and waits for it to end.
    using Say = std::function<void(std::string)>;
    using Task = std::function<void(search::Searcher&, const search::Signals&, const Say&)>;
    void run(Task task);
    /// What the session's own slow work is at, as `Reading the games: 40%`; or empty.
    std::string activity() const { return job() == Job::task ? activity_ : ""; }
    /// For the position on view. It arrives as HintGiven.
    void request_hint();
    void request_hint_within(const search::Limits& limits);
    /// What the opponent would play if the side to move passed. It arrives as ThreatFound. Refused in check.
    void request_threat();
    /// Searches the position on view, with an AnalysisUpdated for each depth.
    void analyse(const search::Limits& limits);
    /// Live analysis searches each position that comes on view, for a few seconds.
    void set_live_analysis(bool on);
    /// Judges every move of the main line, and writes the result into the game. It is dropped if the game
    /// takes another course meanwhile.
    void request_review(const review::Effort& effort = {});
    /// How far the running review has got, in percent.
    std::optional<int> review_progress() const;

    // Drills and reports, in coaching.cpp

    /// A drill over one side's mistakes in the current game, which is reviewed first if need be. By default
    /// the side is mine, or else the one at the bottom unless only the other has made mistakes.
    void begin_retry(std::optional<Colour> side = {}, const review::Effort& effort = {});
    /// Gathers the problems in the background, and then the first takes the current game's place. With
    /// neither a file nor words, it serves all that is due and the new mistakes of my games.
    void begin_drill(const FileAndWords& subject = {});
    /// Goes on to the next problem, or ends the drill after the last.
    void next_problem();
    /// The words name the player, who is otherwise me. It arrives as ReportReady.
    void request_report(const FileAndWords& subject = {});

    // Openings, in exploring.cpp

    /// Reads the games in the background, and makes them State::explorer. They also become the book if that
    /// is asked for, or if their file already is.
    void explore(const formats::ChosenGames& choice, bool as_book = false);
    void stop_exploring();
    bool is_explored(const std::filesystem::path& file) const;

    // The engines

    const EngineSettings& settings() const { return engines_.settings; }
    void set_settings(const EngineSettings& settings);
    /// Applies any other change to both searchers. It drops any analysis, and a computer thinks afresh.
    void configure(const std::function<void(search::Searcher&)>& change);
    /// For the full level in a game without a clock, and for a hint.
    Milliseconds thinking_time() const { return thinking_time_; }
    void set_thinking_time(Milliseconds time) { thinking_time_ = time; }
    /// The analyst's, for use until the next command or poll. It cuts short any analysis.
    search::Searcher& searcher();
    const std::optional<formats::Book>& book() const { return engines_.opponent.player().book(); }
    const human::Weights& human_model() const { return engines_.opponent.player().human_model(); }

    // Events and waiting

    /// The observer hears every event until the result is dropped, which may be after the session has gone.
    using Subscription = std::shared_ptr<const Observer>;
    [[nodiscard]] Subscription observe(Observer observer);
    /// `wake` runs on another thread when poll() has something to do, and must not call the session. Once
    /// this returns, the previous one is never called again. It may be empty.
    void on_wake(std::function<void()> wake) { engines_.notifier.on_notify(std::move(wake)); }
    /// For a view without an event loop to sleep on.
    Notifier& notifier() { return engines_.notifier; }
    /// Takes in the searches' results and notices a fallen flag. It never blocks.
    void poll();
    /// How soon a poll is due even without a wake: when a flag falls, or the computers' pause ends.
    std::optional<Milliseconds> next_poll() const;
    /// Whether somebody waits for a computer's move or for the analysis. Live analysis does not count.
    bool busy() const { return thinking() || (job() != Job::none && job() != Job::live); }
    /// Polls, sleeping in between, until not busy() or `patience` runs out. Returns whether it is not busy.
    bool wait(Milliseconds patience = std::chrono::years{1});
    /// Ctrl-C: stops the computers and the analysis, and keeps the game.
    void interrupt();

private:
    enum class Job : std::uint8_t { none, hint, threat, analyse, live, review, task };

    /// Notes the time, and ends the game if a flag has fallen.
    void read_clock();
    /// Queues events for the next commit().
    void post(const Events& events);
    /// Ends a command: starts or stops the searches and the clock to suit, and then sends the events.
    void commit(const Events& events = {});

    void replace_game(CurrentGame game);
    void begin_game(const Position& start, const Seats& seats);
    Seat usual_opponent() const;
    void steer_opponent();
    void start_opponent();

    /// Writes the game at hand after a change, and puts it among my games when it ends.
    void keep_game();
    void part_from_my_finished_game();
    void collect_left_games();
    /// Makes room for another game.
    void put_game_away();
    /// Throws Error.
    void add_to_my_games(CurrentGame& game) const;
    std::filesystem::path my_games_file() const;

    Job job() const { return engines_.analyst.active() ? last_job_ : Job::none; }
    void begin_job(Job job, const Game& subject);
    /// Starts a task. An Error that it throws arrives as TaskFailed.
    void run_with_callbacks(std::string activity, AsyncPlayer::Task task);
    /// For a task's own thread. `activity` must outlive the task.
    review::Progress progress_of(std::string_view activity, const AsyncPlayer::Send& send);
    /// It runs on the analyst's thread.
    using AfterReview = std::function<void(const review::Review&, search::Searcher&, const search::Signals&,
                                           const AsyncPlayer::Send&)>;
    void start_review(const review::Effort& effort, const AfterReview& after);
    void use_explorer_as_book();
    void cancel_job();
    void steer_analyst();
    void search(Job job, const search::Limits& limits);
    /// A score for the side to move. It blocks for a moment.
    Score quick_search(const Game& game);

    review::PlayersGames games_in(const FileAndWords& subject);
    void put_problem_on_board();
    void judge_attempt(Move move);
    /// Counts a hint as a miss, and records a problem once it is missed or solved.
    void steer_drill();

    State state_;
    formats::OpeningNames openings_;  ///< The analyst reads them, so they outlive it.
    Engines engines_;
    std::function<TimePoint()> now_;
    Milliseconds thinking_time_{1000};
    std::optional<Seats> last_seats_;
    std::optional<Position> last_start_;
    bool was_thinking_ = false;
    /// While two computers play for a person to follow: when the next may start to think.
    std::optional<TimePoint> pause_end_;
    Job last_job_ = Job::none;  ///< None if it was cancelled.
    Game job_subject_;
    bool live_analysis_ = false;
    int reviewed_percent_ = 0;
    std::string activity_;
    std::filesystem::path data_folder_;
    bool attended_;
    std::optional<GameAtHand> at_hand_;
    bool is_kept_ = false;         ///< Whether `at_hand_` holds the current game as it is.
    bool keeping_failed_ = false;  ///< Then it is tried again only after the next change.
    bool has_parted_ = false;      ///< See part_from_my_finished_game().
    /// The games that this run's first one replaces. One that another copy leaves later is not among them.
    std::set<std::filesystem::path> left_before_start_;
    std::vector<std::weak_ptr<const Observer>> observers_;
    Events unsent_;
};

}  // namespace ivory::session
