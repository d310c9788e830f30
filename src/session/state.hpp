#pragma once

// All that the console and the window draw, as one value. The commands on it are in play.hpp, cursor.hpp,
// edits.hpp, setup.hpp and drill.hpp. Each returns its events, or else throws Error and changes nothing.

#include <compare>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "drill/judge.hpp"
#include "formats/explorer.hpp"
#include "formats/game_file.hpp"
#include "formats/game_tree.hpp"
#include "formats/shapes.hpp"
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
    studying,
};

enum class Origin : std::uint8_t { none, played, loaded, study };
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

/// What revert needs to take an edit back. It holds only the nodes that changed, so that moves made since
/// stay.
struct Edit {
    struct Change {
        NodeId id;
        GameTree::Node before;
        GameTree::Node after;
    };

    std::string_view name;  ///< As in "the comment".
    std::vector<Change> changes{};
    std::optional<std::vector<formats::Tag>> tags_before{};
    std::optional<NodeId> end_before{};  ///< If the main line changed.
    NodeId view_before = 0;
    NodeId view_after = 0;
    NodeId first_later_node = 0;
};

/// A file that the game was loaded from or saved to.
struct FileCopy {
    std::optional<formats::Bookmark> bookmark{};
    formats::ReadOptions reading{};
    formats::WriteOptions writing{};
    Version version{};
};

/// The user.
struct Profile {
    std::string name{};
    std::optional<int> rating{};

    bool operator==(const Profile&) const = default;
};

/// Problems that are asked one after another.
struct Drill {
    /// The work on one problem.
    struct Progress {
        NodeId node = GameTree::root;  ///< Where the next answer is awaited.
        std::vector<Move> solution{};  ///< What is left to find from there; empty once the problem is over.
        std::optional<drill::Answer> last_answer{};
        bool is_missed = false;  ///< By a wrong move, a hint or the solution being shown.
        bool is_recorded = false;
    };

    std::vector<drill::Problem> problems{};
    /// Set for `retry`, whose problems lie in the current game. Any other problem is put on the board as a
    /// study.
    std::optional<Colour> retried_side{};
    std::size_t index = 0;
    int solved = 0;  ///< Without a miss.
    Progress progress{};

    bool active() const { return !problems.empty(); }
    const drill::Problem& problem() const { return problems[index]; }
    /// Whether the present problem has a move left to find.
    bool is_open() const { return !progress.solution.empty(); }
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
    Drill drill{};
    std::vector<Edit> edits{};
    std::size_t recent_edits = 0;    ///< How many of them came after a person's last move, undo or redo.
    std::optional<Colour> facing{};  ///< The side at the bottom for this game, until the board is turned.
    unsigned revision = 0;
    Version opened{};
    /// The end that the game came with, which its `Termination` and `PlyCount` tags describe.
    std::pair<NodeId, std::optional<Outcome>> first_end{};
    Version saved{};
    std::map<std::filesystem::path, FileCopy> copies{};  ///< By canonical name.
    std::optional<std::filesystem::path> file{};         ///< Where a bare `save` writes.

    const std::optional<Outcome>& outcome() const { return tree[tree.end()].outcome; }
    Version version() const { return {revision, 2 * tree.main_line().size() + (outcome() ? 1 : 0)}; }
    bool unsaved() const { return version() > saved; }
    /// Whether more has been done than to open the game and look at it.
    bool changed() const { return version() > opened; }
    /// The game as a file is to hold it.
    GameTree record() const;
};

struct State : CurrentGame {
    TimePoint now{};  ///< When the running command was given.
    /// The next game starts at its last position. Only analysis sees the moves that led there.
    Game next_start{};
    bool shows_next_start = false;              ///< A finished game may stand behind it.
    std::optional<Setup> draft{};               ///< The board of set-up, while that lasts.
    std::optional<TimeControl> time_control{};  ///< For the games started from now on.
    bool auto_reply = false;                    ///< Whether a computer answers a human unasked.
    Profile me{};
    Flip flip = Flip::white_below;
    MatchScore earlier_games{};
    std::optional<HintGiven> last_hint{};
    std::optional<ThreatFound> last_threat{};
    std::optional<SearchResult> last_search{};
    std::shared_ptr<const formats::Explorer> explorer{};

    // The game

    Phase phase() const;
    bool has_game() const { return origin != Origin::none; }
    bool shows_game() const { return has_game() && !draft && !shows_next_start; }
    /// The side to move at the present.
    Colour mover() const { return main_line.position().side_to_move(); }
    bool human_to_move() const { return phase() == Phase::playing && seats[mover()].is_human(); }
    bool computer_to_move() const { return phase() == Phase::playing && !seats[mover()].is_human(); }
    /// A human's clock runs on that side's turn, and a computer's while it thinks.
    std::optional<Colour> running_clock() const { return clock ? clock->running() : std::nullopt; }
    MatchScore score() const;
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
    bool person_may_move() const { return looking_back() || !computer_to_move(); }
    /// The side at the bottom of the board.
    Colour bottom() const;
    /// The men of `owner` that were captured on the way, dearest first.
    std::vector<PieceType> captured(Colour owner) const;
    /// What that side's clock showed after its last move on the way, if the game records that.
    std::optional<Milliseconds> recorded_time(Colour colour) const;
    /// In pawns. It is counted on the board, so that promotions and set-up positions come out right.
    int material_lead(Colour colour) const;
    /// Whether an open problem is on view, so that a move is an attempt at it.
    bool awaits_attempt() const { return drill.is_open() && shows_game() && node() == drill.progress.node; }
    /// The game's own arrows and circles, unless they could give an answer away.
    std::vector<formats::Shape> shapes() const;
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
