// Random commands against a plain model: no move or note is ever lost unless that was asked for.

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "chess/rules.hpp"
#include "formats/collection.hpp"
#include "platform/environment.hpp"
#include "platform/random.hpp"
#include "session/cursor.hpp"
#include "session/edits.hpp"
#include "session/play.hpp"
#include "session/test_session.hpp"
#include "support/files.hpp"

namespace ivory::session {
namespace {

/// A move is its line from the start, as `e2e4 e7e5 `. A note is that line and then its text, as `e2e4 #7`.
using Fact = std::string;
using Facts = std::set<Fact>;

Fact line_to(const GameTree& tree, NodeId id) {
    Fact line;
    for (const Move move : tree.moves_to(id)) line += notation::to_uci(move) + ' ';
    return line;
}

bool is_note(const Fact& fact) { return fact.find('#') != std::string::npos; }

Facts facts_of(const GameTree& tree) {
    Facts facts;
    for (const NodeId id : tree.nodes()) {
        facts.insert(line_to(tree, id));
        for (const std::string& comment : tree[id].comments) {
            for (const std::string_view word : notation::split_words(comment)) {
                if (word.starts_with("#note")) facts.insert(line_to(tree, id).append(word));
            }
        }
    }
    return facts;
}

Fact without_last_move(const Fact& line) { return line.substr(0, line.rfind(' ', line.size() - 2) + 1); }

class RandomUser : testing::TestSession {
public:
    RandomUser(const std::filesystem::path& folder, std::uint64_t seed)
        : TestSession({.data_folder = folder / "data", .attended = true}),
          folder_(folder),
          random_(seed),
          reviews_(seed % 4 == 0) {
        start();
    }

    void act() {
        using Action = void (RandomUser::*)();
        constexpr auto actions = std::to_array<std::pair<Action, int>>({{&RandomUser::move, 30},
                                                                        {&RandomUser::look, 14},
                                                                        {&RandomUser::comment, 10},
                                                                        {&RandomUser::remove_comments, 3},
                                                                        {&RandomUser::take_back, 8},
                                                                        {&RandomUser::play_again, 5},
                                                                        {&RandomUser::raise_line, 6},
                                                                        {&RandomUser::delete_line, 5},
                                                                        {&RandomUser::revert_edit, 9},
                                                                        {&RandomUser::give_up, 2},
                                                                        {&RandomUser::review_game, 1},
                                                                        {&RandomUser::save, 3},
                                                                        {&RandomUser::kill, 3},
                                                                        {&RandomUser::replace, 1}});
        auto lot = static_cast<int>(random_.below(100));
        const auto chosen =
            std::ranges::find_if(actions, [&](const auto& action) { return (lot -= action.second) < 0; });
        (this->*chosen->first)();

        INFO("action ", chosen - actions.begin(), ": ", text());
        REQUIRE(line_to(state.tree, state.tree.end()) == main_line_);
        REQUIRE(state.tree.game().position() == state.main_line.position());
        REQUIRE(state.tree.game_to(state.node()).position() == state.position());
        REQUIRE(state.tree.contains(state.node()));
        REQUIRE(holds_all(state.tree));
        // Nor does a note come back unasked. A review may add a second line with the same moves.
        for (const Fact& fact : facts_of(state.tree)) {
            if (is_note(fact) && !reviews_) REQUIRE(owed_.contains(fact));
            seen_.insert(fact);
        }
        REQUIRE(heard<Warning>().empty());
    }

private:
    /// What revert must do to the model.
    struct Undoing {
        Facts bring_back{};
        Fact remove{};
        std::optional<Fact> main_line{};
    };

    bool holds_all(const GameTree& tree) const { return std::ranges::includes(facts_of(tree), owed_); }
    Fact on_view() const { return line_to(state.tree, state.node()); }

    Facts forget(const Fact& prefix) {
        Facts gone;
        for (const Fact& fact : owed_) {
            if (fact.starts_with(prefix)) gone.insert(fact);
        }
        for (const Fact& fact : gone) owed_.erase(fact);
        return gone;
    }

    void move() {
        const MoveList moves = legal_moves(state.position());
        if (moves.empty()) return;
        const Move chosen = moves[random_.below(moves.size()) % 4];
        const Fact line = on_view() + notation::to_uci(chosen) + ' ';
        // Revert would bring a second line with these moves back, which the model cannot tell apart.
        if (seen_.contains(line) && !state.tree.child(state.node(), chosen) && !undoings_.empty()) return;
        if (!state.enters_variation()) main_line_ = line;
        if (!state.enters_variation() || !state.tree.child(state.node(), chosen)) owed_.insert(line);
        session.enter_move(chosen);
    }

    void look() {
        const std::vector<NodeId> nodes = state.tree.nodes();
        session.apply(go_to, random_.below(2) == 0 ? state.tree.end() : nodes[random_.below(nodes.size())]);
    }

    void comment() {
        const std::string note = "#note" + std::to_string(++notes_);
        owed_.insert(on_view() + note);
        undoings_.push_back({.remove = on_view() + note});
        session.apply(add_comment, note);
    }

    void remove_comments() {
        undoings_.push_back({forget(on_view() + '#')});
        session.apply(set_comment, state.node(), "");
    }

    void take_back() {
        if (!can_undo(state)) return;
        if (!state.outcome() || state.outcome()->cause != Outcome::Cause::resignation) {
            owed_.erase(main_line_);
            main_line_ = without_last_move(main_line_);
        }
        session.apply(undo, 1);
    }

    void play_again() {
        if (!can_redo(state)) return;
        session.apply(redo, 1);
        const Fact reached = line_to(state.tree, state.tree.end());
        REQUIRE((without_last_move(reached) == main_line_ || (reached == main_line_ && state.outcome())));
        REQUIRE(seen_.contains(reached));
        owed_.insert(main_line_ = reached);
    }

    void raise_line() {
        if (!state.in_variation()) return;
        undoings_.emplace_back();
        session.apply(promote);
        if (state.in_variation()) return;
        undoings_.back().main_line = std::exchange(main_line_, line_to(state.tree, state.tree.end()));
        REQUIRE(main_line_.starts_with(on_view()));
    }

    void delete_line() {
        if (!state.in_variation()) return;
        undoings_.push_back({forget(line_to(state.tree, *state.tree.variation_start(state.node())))});
        session.apply(prune);
    }

    void revert_edit() {
        if (undoings_.empty()) return;
        Undoing last = std::move(undoings_.back());
        undoings_.pop_back();
        owed_.merge(last.bring_back);
        owed_.erase(last.remove);
        main_line_ = last.main_line.value_or(main_line_);
        session.apply(revert);
    }

    void give_up() {
        if (state.phase() == Phase::playing) session.apply(resign, std::nullopt);
    }

    void review_game() {
        if (!reviews_ || main_line_.empty()) return;
        undoings_.emplace_back();
        session.request_review({.time_per_game = {}, .nodes = 100});
        session.wait();
    }

    void save() {
        session.save(folder_ / "saved.pgn");
        const auto number = state.copies.at(*state.file).bookmark->number;
        REQUIRE(holds_all(formats::load_game(folder_ / "saved.pgn", number).tree));
    }

    /// A copy of the data folder is what a kill would leave now.
    void kill() {
        if (!state.changed()) return;
        std::filesystem::remove_all(folder_ / "copy");
        std::filesystem::copy(folder_ / "data", folder_ / "copy", std::filesystem::copy_options::recursive);
        TestSession next_run{{.data_folder = folder_ / "copy"}};
        next_run.session.resume();
        REQUIRE(holds_all(next_run.state.tree));
    }

    void replace() {
        session.new_game(Seats{});
        bool is_kept = owed_.empty();
        formats::Collection{session.my_games()}.load_each([&](const formats::LoadedGame& game) {
            is_kept = is_kept || holds_all(game.tree);
            return true;
        });
        REQUIRE(is_kept);
        owed_.clear();
        undoings_.clear();
        main_line_.clear();
    }

    std::filesystem::path folder_;
    Random random_;
    bool reviews_;
    Fact main_line_;
    Facts owed_;
    Facts seen_;
    std::vector<Undoing> undoings_;
    int notes_ = 0;
};

TEST_CASE("no move or note is lost unasked, whatever is done") {
    const auto rounds = notation::parse_integer(environment_value("IVORY_STRESS_ROUNDS")).value_or(12);
    for (std::int64_t seed = 1; seed <= rounds; ++seed) {
        CAPTURE(seed);
        const testing::ScratchFolder folder;
        RandomUser user{folder.path(), static_cast<std::uint64_t>(seed)};
        for (int turn = 0; turn < 150; ++turn) user.act();
    }
}

}  // namespace
}  // namespace ivory::session
