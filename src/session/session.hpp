#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "chess/game.hpp"
#include "formats/game_record.hpp"
#include "formats/polyglot/book.hpp"
#include "review/review.hpp"
#include "search/searcher.hpp"
#include "session/clock.hpp"
#include "session/events.hpp"
#include "session/seat.hpp"

namespace ivory::session {

enum class Phase : std::uint8_t {
    idle,  ///< The next game's position is on the board.
    setting_up,
    playing,
    over,  ///< The finished game is on the board.
};

enum class Flip : std::uint8_t { white_below, black_below, human_below };

enum class DrawReply : std::uint8_t { accepted, declined, awaited };

struct Options {
    Tier tier = best_tier();
    std::uint64_t seed = 0;
    /// For the computers of level 5, rated or not.
    std::optional<formats::Book> book{};
    /// The source of time for the chess clock.
    std::function<TimePoint()> now = std::chrono::steady_clock::now;
};

/// People playing chess: all the state and rules that the console and the window show. It does no I/O.
///
/// One thread owns it. Computers think on other threads, which only leave their results and call `wake`; the
/// owner then calls poll(). A command that is refused throws Error and changes nothing.
class Session {
public:
    static constexpr Milliseconds default_thinking_time{1000};

    explicit Session(Options options = {});
    /// Interrupts any thinking.
    ~Session();
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    // ---- Watching and waiting

    /// The observer hears every event until the result is dropped, which may be after the session has gone.
    using Subscription = std::shared_ptr<const Observer>;
    [[nodiscard]] Subscription observe(Observer observer);

    /// `wake` runs on another thread when poll() has something to do, and must not call the session. Once
    /// this returns, the previous one is never called again. It may be empty.
    void on_wake(std::function<void()> wake);
    /// Takes in the computers' results and notices a fallen flag. It never blocks.
    void poll();
    /// When poll() is due even without a wake: the fall of a flag.
    std::optional<TimePoint> next_deadline() const;
    /// Whether a computer's move, a hint, analyse() or a review is under way. Live analysis does not count.
    bool busy() const;
    /// Polls, sleeping in between, until not busy().
    void wait();
    /// The same for at most `patience`. Returns whether the session has ceased to be busy.
    bool wait_for(Milliseconds patience);
    /// Ctrl-C: stops a computer's thinking and play_out(), and keeps the game. A hint or a review is dropped,
    /// and analyse() ends with what it has at the next poll.
    void interrupt();

    // ---- What there is to see

    Phase phase() const;
    /// Whether there is a game at hand: running, finished, or finished and behind the next one's position.
    bool has_game() const;
    /// The game at hand up to its present position; without one, the next game's start and no moves.
    const Game& game() const;
    /// The game's present position while playing or over, and otherwise the next game's.
    const Position& position() const;
    /// The moves that redo() would play, in order.
    std::vector<Move> undone_moves() const;
    /// How the game at hand ended, if it has.
    std::optional<Outcome> outcome() const;
    const Seats& seats() const;
    /// Whether a game is running and that kind of player is on move.
    bool human_to_move() const;
    bool computer_to_move() const;
    /// Whether a computer is choosing its move.
    bool thinking() const;
    Tally score() const;

    // ---- The view. Looking back changes nothing in the game, and every command that does returns the view
    //      to the present. A computer's move leaves it where it is.

    /// What to draw: the set-up's board, or shown_position()'s.
    const Board& shown_board() const;
    /// position(), or an earlier one of the game.
    const Position& shown_position() const;
    /// The move that led to shown_position(), or no move.
    Move shown_move() const;
    /// The number of moves of game() that lead to shown_position().
    int shown_ply() const;
    bool looking_back() const;
    /// Clamped to the game: `show_ply(shown_ply() - 1)` steps back.
    void show_ply(int ply);
    /// The men of `owner` that were captured up to shown_position(), dearest first.
    std::vector<PieceType> captured(Colour owner) const;

    /// The side at the bottom of the board.
    Colour bottom() const;
    Flip flip_mode() const;
    void set_flip_mode(Flip mode);
    /// Turns the board, and leaves it that way up.
    void flip();

    // ---- Playing

    /// Starts from next_start(), which then goes back to the classical one. Refused while playing or setting
    /// up.
    void start(const Seats& seats);
    /// Changes who plays the game at hand.
    void set_seats(const Seats& seats);
    /// Throws Error, with the reason, unless a human may move. For a view to ask before it reads a move.
    void require_human_to_move() const;
    /// A human's move in position().
    void play(Move move);
    /// The computer on move starts to think; its move comes with a later poll(). Harmless if it already is.
    void request_move();
    /// Two computers play on until the game ends, or until interrupt(), undo(), redo() or set_seats().
    void play_out();
    bool playing_out() const;
    /// Whether a computer answers a human unprompted. Two computers still need play_out().
    bool auto_reply() const;
    void set_auto_reply(bool on);

    /// `loser` is by default the side to move.
    void resign(std::optional<Colour> loser = {});
    /// `by` is by default the only human, or else the side to move. A computer replies at once. A human's
    /// reply is awaited: it is answer_draw(), or a move, which declines. Offering while an offer stands
    /// accepts it.
    DrawReply offer_draw(std::optional<Colour> by = {});
    void answer_draw(bool accept);
    /// Whose offer stands.
    std::optional<Colour> draw_offer() const;
    /// Drops the running game, unscored.
    void abort();

    /// A step is a ply, or a resignation, agreement or fallen flag. With auto-reply against a computer it
    /// goes on to a human's turn. Clocks and points follow. It takes as many of the steps as there are, and
    /// is refused if there is none.
    void undo(int steps = 1);
    void redo(int steps = 1);
    bool can_undo() const;
    bool can_redo() const;

    // ---- Time. A human's clock runs on that side's turn, and a computer's while it thinks.

    /// For the games started from now on.
    void set_time_control(std::optional<TimeControl> control);
    std::optional<TimeControl> time_control() const;
    /// Absent if the game on the board has no clock.
    std::optional<Milliseconds> time_left(Colour colour) const;
    std::optional<Colour> running_clock() const;
    /// For the full level in a game without a clock, and for a hint. From 1 ms to a day.
    void set_thinking_time(Milliseconds time);
    Milliseconds thinking_time() const;

    // ---- The next game's position. Changing it is refused while a game runs.

    const Position& next_start() const;
    void set_next_start(const Position& position);
    /// By number, or at random. Returns the number.
    int set_next_chess960(std::optional<int> number = {});

    /// From an empty board with White to move. The calls below are refused outside set-up.
    void begin_setup();
    /// An empty piece clears the square.
    void setup_place(Square square, Piece piece);
    void setup_first_mover(Colour colour);
    /// Replaces all the men: `Board{}` clears the board, and `Position{}.board()` is the usual start.
    void setup_fill(const Board& board);
    /// Refused, with the rule that fails, unless the position may be played.
    void finish_setup();
    void cancel_setup();
    /// The board and the first mover so far.
    const Setup& setup() const;

    // ---- Advice, always from the full engine

    /// For position(). It arrives as HintGiven.
    void request_hint();
    /// The last hint, while its position is on view; otherwise no move.
    Move hint() const;
    /// Searches for `time` with an AnalysisUpdated for each depth; the last is `finished`. The subject is
    /// subject().
    void analyse(Milliseconds time, int lines = 1);
    /// Keeps analysis() up with shown_position(). It rests after a few seconds on each.
    void set_live_analysis(bool on);
    bool live_analysis() const;
    /// The latest analysis, while its position is on view.
    std::optional<Analysis> analysis() const;
    /// Judges every move of the game at hand, with a ReviewUpdated as it goes. Refused without a move. A
    /// hint, analyse(), interrupt() or a departure from the game's moves drops it.
    void request_review(const review::Effort& effort = {});
    bool reviewing() const;
    /// The last review, while the game on the board agrees with it as far as both go; otherwise null.
    const review::Review* review() const;
    /// What a debugger looks at: the running game, or else the next one's start.
    Game subject() const;
    /// The book's moves for subject(), heaviest first. Refused without a book.
    std::vector<formats::BookEntry> book_entries() const;
    /// For evaluate() and perft(), until the next command or poll. It cuts short any analysis, hint or
    /// review.
    search::Searcher& searcher();

    // ---- Saved games; files.hpp takes them to and from the disk

    /// The game at hand, with the tags and notes that it was loaded with. Refused without one.
    formats::GameRecord record() const;
    /// Makes the record the game at hand, between two humans, even if another is running.
    void load(formats::GameRecord record);
    /// Notes that `file` holds record().
    void mark_saved(const std::filesystem::path& file);
    /// Whether mark_saved() has been given this very path.
    bool wrote(const std::filesystem::path& file) const;
    /// Whether the game at hand has moves or a result that no file holds.
    bool unsaved() const;
    /// The file that the game at hand was last saved to in this run.
    std::optional<std::filesystem::path> saved_as() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace ivory::session
