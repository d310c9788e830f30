#include "session/document.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <ctime>
#include <system_error>
#include <utility>

#include "chess/rules.hpp"
#include "formats/pgn/reader.hpp"
#include "notation/encoding.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"
#include "platform/overwrite.hpp"
#include "review/notes.hpp"
#include "session/movetext.hpp"
#include "session/session.hpp"

namespace ivory::session {
namespace {

using formats::Result;

std::string today() { return fmt::format("{:%Y.%m.%d}", fmt::gmtime(std::time(nullptr))); }

std::string player_tag(const Seat& seat) { return seat.is_human() ? "Human" : "Ivory " + name_of(seat); }

double in_seconds(Milliseconds time) { return std::chrono::duration<double>{time}.count(); }

/// How a recorded game ended, if it did. Its result outranks a draw that nobody claimed.
std::optional<Outcome> recorded_outcome(const Game& game, Result result) {
    const std::optional<Outcome> by_rules = outcome_by_rules(game);
    if (result == Result::unfinished || result == result_of(by_rules) ||
        legal_moves(game.position()).empty()) {
        return by_rules;
    }
    if (result == Result::draw) return Outcome{Outcome::Cause::recorded, {}};
    return Outcome{Outcome::Cause::recorded, result == Result::white_wins ? Colour::white : Colour::black};
}

/// One spelling for the many names of a file. A path that cannot be resolved is left for the writer to
/// explain.
std::filesystem::path canonical_name(const std::filesystem::path& file) {
    std::error_code error;
    const auto name = std::filesystem::weakly_canonical(std::filesystem::absolute(file, error), error);
    return error ? file : name;
}

}  // namespace

void Document::begin_game(const Position& start) {
    tree() = GameTree{start};
    header_ = {};
    header_.tags = {{"Event", "Casual game"}, {"Site", "?"}, {"Date", today()}, {"Round", "-"}};
    if (const auto control = session().play.time_control()) {
        header_.set_tag("TimeControl",
                        fmt::format("{}+{}", in_seconds(control->initial), in_seconds(control->increment)));
    }
    loaded_.reset();
    mark_saved(std::nullopt);
    saved_ = {};
}

formats::GameTree Document::record() const {
    const Play& play = session().play;
    if (!play.has_game()) throw Error("there is no game");
    formats::GameTree record = tree();
    record.tags = header_.tags;
    record.set_result(header_.result());
    if (loaded_ == snapshot()) return record;

    record.set_result(result_of(play.outcome()));
    // These describe the end that the file had.
    std::erase_if(record.tags, [](const formats::Tag& tag) {
        return tag.name == "Termination" || tag.name == "PlyCount";
    });
    if (!loaded_) {
        record.set_tag("White", player_tag(play.seats().white));
        record.set_tag("Black", player_tag(play.seats().black));
    }
    if (play.outcome() && play.outcome()->is_on_time()) record.set_tag("Termination", "time forfeit");
    return record;
}

void Document::load(formats::GameTree record) {
    session().setup.require_inactive();
    const Game game = record.game();
    session().play.replace_game(Timeline{game, recorded_outcome(game, record.result())}, {});
    header_.tags = std::move(record.tags);
    header_.set_result(record.result());
    record.set_result(Result::unfinished);
    tree() = std::move(record);
    loaded_ = snapshot();
    mark_saved(std::nullopt);
    commit(GameLoaded{});
}

std::vector<std::string> Document::open(const std::filesystem::path& file, std::int64_t number,
                                        const formats::ReadOptions& options) {
    formats::LoadedGame loaded = formats::load_game(file, number, options);
    load(std::move(loaded.tree));
    if (loaded.more_games_follow && number == 1)
        loaded.warnings.emplace_back("the file has more games; this is the first");
    return loaded.warnings;
}

std::vector<std::string> Document::paste(std::string_view text) {
    formats::LoadedGame loaded = formats::load_pgn_text(text);
    load(std::move(loaded.tree));
    if (loaded.more_games_follow) loaded.warnings.emplace_back("the text has more games; this is the first");
    return loaded.warnings;
}

void Document::check_replaceable(const std::filesystem::path& file) const {
    std::error_code unreadable;
    if (!files_written_.contains(canonical_name(file)) &&
        std::filesystem::is_regular_file(file, unreadable)) {
        throw Error(fmt::format("{} already exists; add --force to replace it",
                                notation::terminal_safe(notation::to_utf8(file.string()))));
    }
    // Another program may have put something else there since.
    check_overwrite(file, "a saved game", [](std::string_view first_bytes) {
        return formats::looks_like_pgn(notation::trimmed(first_bytes)) ||
               first_bytes.find("<chessgame") != std::string_view::npos;
    });
}

void Document::save(const std::filesystem::path& file, bool force, const std::string& variant) {
    const formats::GameTree game = record();
    const std::filesystem::path name = canonical_name(file);
    if (!force) check_replaceable(file);
    formats::WriteOptions writing{variant};
    if (writing.variant.empty() && files_written_.contains(name)) writing = files_written_.at(name);
    formats::save_game(file, game, writing);
    files_written_[name] = writing;
    // XML has no place for notes, so they are still unsaved.
    const bool notes_left = notes_edited_ && formats::has_xml_ending(file);
    mark_saved(name);
    notes_edited_ = notes_left;
    commit(SettingsChanged{});
}

void Document::add_review(const review::Review& review) {
    // Without a move, all of them have been taken back since the review began.
    if (tree().end() == GameTree::root) return;
    tree().tags = header_.tags;
    review::add_notes(tree(), review);
    header_.tags = tree().tags;
    review_added_ = true;
    post(NotesChanged{});
}

void Document::mark_saved(std::optional<std::filesystem::path> file) {
    saved_ = snapshot();
    notes_edited_ = review_added_ = false;
    file_ = std::move(file);
}

bool Document::unsaved() const {
    if (notes_edited_ || review_added_) return true;
    const Snapshot now = snapshot();
    // Taking moves back loses nothing.
    return now.outcome ? now != saved_
                       : std::ranges::mismatch(now.moves, saved_.moves).in1 != now.moves.end();
}

Document::Snapshot Document::snapshot() const {
    return {tree().moves_to(tree().end()), session().play.outcome()};
}

}  // namespace ivory::session
