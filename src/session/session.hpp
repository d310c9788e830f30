#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "session/analysis.hpp"
#include "session/cursor.hpp"
#include "session/document.hpp"
#include "session/engines.hpp"
#include "session/play.hpp"
#include "session/retry.hpp"
#include "session/setup_editor.hpp"

namespace ivory::session {

enum class Phase : std::uint8_t {
    idle,  ///< The next game's start is on view.
    setting_up,
    playing,
    over,  ///< The finished game is on view.
};

struct Options {
    Tier tier = best_tier();
    std::uint64_t seed = 0;
    /// For the computers of level 5, rated or not.
    std::optional<formats::Book> book{};
    human::SharedModel human_model{};
    formats::OpeningNames openings{};
    /// The source of time for the chess clock.
    std::function<TimePoint()> now = std::chrono::steady_clock::now;
};

/// All the state and rules that the console and the window show. Each part has its own commands, and a
/// command that is refused throws Error and changes nothing.
///
/// One thread owns the session. Searches run on other threads, which only leave their results and wake the
/// owner; it then calls poll().
class Session {
public:
    explicit Session(Options options = {});
    ~Session() { on_wake({}); }

    Engines engines;
    Play play;
    Cursor cursor{*this};
    SetupEditor setup{*this};
    Analysis analysis{*this};
    Retry retry{*this};
    Document document{*this};

    const GameTree& tree() const { return tree_; }
    const formats::OpeningNames& openings() const { return openings_; }
    Phase phase() const;
    /// Whether a game is on view, running or finished.
    bool shows_game() const { return phase() == Phase::playing || phase() == Phase::over; }

    /// A person's move on the board on view: an attempt during retry, a variation's while looking back or
    /// after the end, and otherwise the game's.
    void enter_move(Move move);
    /// Throws Error, with the reason, if no move may be entered. A view asks before it reads one.
    void require_may_move() const;
    /// Whether a move that is entered leaves the main line and the result alone.
    bool studying() const { return cursor.looking_back() || phase() == Phase::over; }

    /// The observer hears every event until the result is dropped, which may be after the session has gone.
    using Subscription = std::shared_ptr<const Observer>;
    [[nodiscard]] Subscription observe(Observer observer);

    /// `wake` runs on another thread when poll() has something to do, and must not call the session. Once
    /// this returns, the previous one is never called again. It may be empty.
    void on_wake(std::function<void()> wake) { engines.notifier.on_notify(std::move(wake)); }
    /// Takes in the searches' results and notices a fallen flag. It never blocks.
    void poll();
    /// Whether somebody waits for a computer's move or for the analysis. Live analysis does not count.
    bool busy() const { return play.thinking() || analysis.busy(); }
    /// Polls, sleeping in between, until not busy() or `patience` runs out. Returns whether it is not busy.
    bool wait(Milliseconds patience = std::chrono::years{1});
    /// Ctrl-C: stops the computers and the analysis, and keeps the game.
    void interrupt();

private:
    friend class Part;
    void commit();

    GameTree tree_;
    formats::OpeningNames openings_;
    std::vector<std::weak_ptr<const Observer>> observers_;
    std::vector<Event> unsent_;
};

}  // namespace ivory::session
