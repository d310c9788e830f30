#pragma once

// All that the console and the window draw, as one value. The commands on it are in play.hpp, cursor.hpp,
// edits.hpp, setup.hpp and retry.hpp. Each returns its events, or else throws Error and changes nothing.

#include <compare>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <vector>

#include "formats/game_tree.hpp"
#include "review/review.hpp"
#include "session/clock.hpp"
#include "session/events.hpp"
#include "session/seat.hpp"

namespace ivory::session {

using formats::GameTree;
using formats::NodeId;

enum class Phase : std::uint8_t {
    idle,  ///< The next game's start is on view.
    setting_up,
    playing,
    over,  ///< The finished game is on view.
};

enum class Origin : std::uint8_t { none, played, loaded };
enum class Flip : std::uint8_t { white_below, black_below, human_below };
/// When a computer on move starts to think.
enum class Computers : std::uint8_t { on_auto_reply, paused, one_move, whole_game };

/// A later version has something that an earlier one lacks. Taking moves back loses nothing, so it counts
/// down `steps` and leaves the revision alone.
struct Version {
    unsigned revision = 0;
    std::size_t steps = 0;

    auto operator<=>(const Version&) const = default;
};

/// An end that is no move: a resignation, an agreed draw or a fallen flag.
struct UndoneEnd {
    Outcome outcome;
    std::optional<Clock> clock;
};

/// Going through one side's mistakes, like Lichess's "learn from your mistakes".
struct Retry {
    bool waits_for_review = false;
    std::optional<Colour> side{};
    std::vector<std::size_t> plies{};  ///< Of the mistakes, from 0.
    std::size_t index = 0;
    bool solved = false;  ///< A good move is on the board, found or revealed.
    int found = 0;
    std::optional<review::Attempt> attempt{};  ///< The last one at this problem.

    bool active() const { return !plies.empty(); }
    std::size_t ply() const { return plies[index]; }
};

/// All that goes when another game takes this one's place.
struct CurrentGame {
    Origin origin = Origin::none;
    GameTree tree{};                    ///< Its end() is the present.
    Game main_line{};                   ///< The positions up to the present.
    Game line_looked_at{};              ///< Those up to `looked_at`.
    std::optional<NodeId> looked_at{};  ///< Absent while the present is on view.
    Seats seats{};
    Computers computers = Computers::on_auto_reply;
    std::optional<Clock> clock{};
    std::optional<Colour> draw_offer{};  ///< Whose offer stands.
    std::vector<NodeId> undone{};        ///< The next move to redo is the last.
    std::optional<UndoneEnd> undone_end{};
    std::set<NodeId> ends_played{};  ///< Only these earn points.
    std::optional<review::Review> last_review{};
    Retry retry{};
    unsigned revision = 0;
    Version saved{};
    std::optional<std::filesystem::path> file{};  ///< Where a bare `save` writes.
};

struct State : CurrentGame {
    TimePoint now{};  ///< When the running command was given.
    /// The next game starts at its last position. Only analysis sees the moves that led there.
    Game next_start{};
    bool shows_next_start = false;              ///< A finished game may stand behind it.
    std::optional<Setup> draft{};               ///< The board of set-up, while that lasts.
    std::optional<TimeControl> time_control{};  ///< For the games started from now on.
    bool auto_reply = false;                    ///< Whether a computer answers a human unasked.
    Flip flip = Flip::white_below;
    MatchScore earlier_games{};
    std::optional<HintGiven> last_hint{};
    std::optional<ThreatFound> last_threat{};
    std::optional<SearchResult> last_search{};

    // The game

    Phase phase() const;
    bool has_game() const { return origin != Origin::none; }
    bool shows_game() const { return has_game() && !draft && !shows_next_start; }
    const std::optional<Outcome>& outcome() const { return tree[tree.end()].outcome; }
    /// The side to move at the present.
    Colour mover() const { return main_line.position().side_to_move(); }
    bool human_to_move() const { return phase() == Phase::playing && seats[mover()].is_human(); }
    bool computer_to_move() const { return phase() == Phase::playing && !seats[mover()].is_human(); }
    /// A human's clock runs on that side's turn, and a computer's while it thinks.
    std::optional<Colour> running_clock() const { return clock ? clock->running() : std::nullopt; }
    MatchScore score() const;
    Version version() const { return {revision, 2 * main_line.moves().size() + (outcome() ? 1 : 0)}; }
    bool unsaved() const { return version() > saved; }
    /// Whether one of the two lines of moves is the beginning of the other.
    bool agrees_with(const Game& other) const;
    /// The last review, while the game on view agrees with it; otherwise null.
    const review::Review* review() const;

    // What is on view

    NodeId node() const { return looked_at.value_or(tree.end()); }
    /// The moves that lead to the position on view.
    const Game& game() const { return !shows_game() ? next_start : looked_at ? line_looked_at : main_line; }
    const Position& position() const { return game().position(); }
    /// What to draw: during set-up, the board that is being edited.
    const Board& board() const { return draft ? draft->board : position().board(); }
    bool is_on_view(const Position& other) const { return !draft && position() == other; }
    int ply() const { return static_cast<int>(game().moves().size()); }
    Move last_move() const { return ply() > 0 ? game().moves().back() : Move{}; }
    bool looking_back() const { return looked_at.has_value(); }
    bool in_variation() const { return !tree.on_main_line(node()); }
    /// Whether a move that is entered leaves the main line and the result alone.
    bool enters_variation() const { return looking_back() || phase() == Phase::over; }
    /// The side at the bottom of the board.
    Colour bottom() const;
    /// The men of `owner` that were captured on the way, dearest first.
    std::vector<PieceType> captured(Colour owner) const;
    /// In pawns. It is counted on the board, so that promotions and set-up positions come out right.
    int material_lead(Colour colour) const;
    /// Whether an unsolved problem of retry is on view, so that a move is an attempt at it.
    bool awaits_attempt() const;
    // Each is empty unless it is for the position on view.
    Move hint() const;
    Move threat() const;
    std::optional<SearchResult> analysis() const;

    // Each throws Error with the reason.

    void require_no_setup() const;
    void require_game() const;
    void require_running_game() const;
    void require_no_running_game() const;
    /// A view asks this before it reads a move.
    void require_may_move() const;

    // For the commands

    void look_at(NodeId id);
    /// After the tree's end has moved other than by a move. It puts the present on view.
    void follow_main_line();
};

}  // namespace ivory::session
