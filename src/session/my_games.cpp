// Session: keeping the user's games without being asked.

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <utility>

#include "formats/collection.hpp"
#include "platform/error.hpp"
#include "session/cursor.hpp"
#include "session/play.hpp"
#include "session/profile.hpp"
#include "session/session.hpp"
#include "session/tags.hpp"

namespace ivory::session {

Session::~Session() {
    on_wake({});
    if (!at_hand_ || !state_.changed() || !(state_.outcome() || state_.copies.contains(my_games_file())))
        return;
    try {
        add_to_my_games(state_);
        at_hand_->write(state_);
    } catch (const std::exception&) {
        // The game at hand stays, and joins my games in a later run.
    }
}

std::filesystem::path Session::my_games_file() const { return canonical_name(data_folder_ / "games.pgn"); }

std::filesystem::path Session::my_games() {
    if (data_folder_.empty()) throw Error("there is no home folder, so no games are kept");
    if (at_hand_ && (state_.outcome() || state_.copies.contains(my_games_file()))) {
        add_to_my_games(state_);
        is_kept_ = false;
        commit();
    }
    return my_games_file();
}

void Session::add_to_my_games(CurrentGame& game) const {
    const std::filesystem::path file = my_games_file();
    FileCopy copy = game.copies.contains(file) ? game.copies.at(file) : FileCopy{};
    const GameTree::Node& root = game.tree[GameTree::root];
    if (!game.changed() || game.version() <= copy.version || (root.children.empty() && !root.has_notes()))
        return;
    GameTree record = game.record();
    const formats::Opening* opening = openings_.find(record.game());
    if (opening != nullptr && (game.origin == Origin::played || record.tag("Opening").empty())) {
        if (!opening->code.empty()) record.set_tag("ECO", opening->code);
        record.set_tag("Opening", opening->name);
    }
    copy.bookmark = formats::Collection{file}.save(record, copy.bookmark).bookmark;
    copy.version = game.version();
    game.copies[file] = copy;
}

void Session::keep_game() {
    if (!attended_ || data_folder_.empty() || !state_.changed()) return;
    const bool has_ended = std::ranges::any_of(unsent_, is_any_of<GameEnded>);
    const bool is_stale =
        has_ended || std::ranges::any_of(unsent_, is_any_of<GameChanged, MovePlayed, NotesChanged>);
    if (!is_stale && (is_kept_ || keeping_failed_)) return;
    part_from_my_finished_game();
    try {
        is_kept_ = false;
        if (!at_hand_) {
            at_hand_ = GameAtHand::take_free(data_folder_);
            collect_left_games();
        }
        at_hand_->write(state_);
        is_kept_ = true;
        if (has_ended) {
            add_to_my_games(state_);
            at_hand_->write(state_);
        }
        keeping_failed_ = false;
    } catch (const Error& error) {
        keeping_failed_ = true;
        post({Warning{fmt::format(
            "{}: {}", is_kept_ ? "this game could not join your games yet" : "this game is not being kept",
            error.what())}});
    }
}

/// A finished game of mine that is opened and takes another course becomes a new game, so that the old one
/// keeps its moves and its result.
void Session::part_from_my_finished_game() {
    const auto& [end, outcome] = state_.first_end;
    const bool has_turned = outcome && (end != state_.tree.end() || !state_.outcome());
    if (state_.origin == Origin::loaded && has_turned && !std::exchange(has_parted_, true))
        state_.copies.erase(my_games_file());
}

void Session::collect_left_games() {
    for (const GameAtHand& left : GameAtHand::take_left(data_folder_)) {
        if (!left_before_start_.contains(left.file())) continue;
        try {
            CurrentGame game = left.read();
            add_to_my_games(game);
            left.erase();
        } catch (const Error& error) {
            post({Warning{fmt::format("an earlier game could not join your games yet: {}", error.what())}});
        }
    }
    left_before_start_.clear();
}

void Session::put_game_away() {
    const std::optional<GameAtHand> at_hand = std::exchange(at_hand_, std::nullopt);
    is_kept_ = keeping_failed_ = has_parted_ = false;
    if (!at_hand) return;
    try {
        add_to_my_games(state_);
        at_hand->erase();
    } catch (const Error& error) {
        post({Warning{fmt::format("the last game could not join your games yet: {}", error.what())}});
    }
}

void Session::resume() {
    state_.require_no_setup();
    if (state_.origin == Origin::loaded) {
        const auto control = recorded_time_control(state_.tree);
        state_.seats = recorded_seats(state_.tree);
        state_.follow_main_line();
        if (control && !state_.clock) {
            state_.clock.emplace(*control);
            rewind_clock(state_);
        }
        post({GameChanged{}});
    } else {
        std::vector<GameAtHand> left;
        if (!data_folder_.empty()) left = GameAtHand::take_left(data_folder_);
        if (left.empty()) throw Error("no game was left to resume; 'games' lists the earlier ones");
        replace_game(left.front().read());
        left_before_start_.erase(left.front().file());
        if (attended_) at_hand_ = std::move(left.front());
    }
    if (state_.seats != Seats{} || state_.origin == Origin::played) {
        last_seats_ = state_.seats;
        last_start_ = state_.tree.start();
    }
    if (attended_) {
        state_.auto_reply = state_.auto_reply || state_.seats.only_human();
        post(face_human(state_));
    }
    commit();
}

void Session::set_profile(const Profile& profile) {
    check_tag("White", profile.name);
    if (attended_ && !data_folder_.empty()) write_profile(data_folder_, profile, state_.me);
    change_profile(state_, profile);
    commit({NotesChanged{}});
}

}  // namespace ivory::session
