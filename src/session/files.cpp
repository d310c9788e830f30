// Session: loading and saving.

#include <fmt/format.h>

#include <fstream>
#include <iterator>
#include <system_error>
#include <utility>

#include "formats/collection.hpp"
#include "formats/text_reader.hpp"
#include "platform/atomic_file.hpp"
#include "platform/error.hpp"
#include "platform/overwrite.hpp"
#include "session/session.hpp"
#include "session/tags.hpp"

namespace ivory::session {
namespace {

/// An XML file holds one game, so it has the bookmark of its whole text.
formats::Bookmark xml_bookmark(const std::filesystem::path& file) {
    std::ifstream in{file, std::ios::binary};
    return formats::bookmark_of(1, std::string{std::istreambuf_iterator{in}, {}});
}

void check_xml_is_own(const std::filesystem::path& file, const FileCopy& copy) {
    std::error_code absent;
    if (!std::filesystem::is_regular_file(file, absent) || std::filesystem::is_empty(file, absent)) return;
    if (copy.bookmark && copy.bookmark == xml_bookmark(file)) return;
    throw Error(fmt::format("{} {}, and XML holds only one game; add --force to replace it",
                            formats::display_name(file),
                            copy.bookmark ? "has changed on disk" : "already exists"));
}

/// A game from a FEN is a problem or a lesson, whose end would give it away; unless it is Chess960, or one
/// that was begun here and is to be played on.
bool opens_at_start(const GameTree& tree) {
    const bool is_adjourned =
        tree.result() == formats::Result::unfinished && tree.tag("Event") == played_here;
    return !tree.tag("FEN").empty() && tree.start() != Position{} && !tree.is_chess960() && !is_adjourned;
}

}  // namespace

std::filesystem::path canonical_name(const std::filesystem::path& file) {
    std::error_code error;
    const auto name = std::filesystem::weakly_canonical(std::filesystem::absolute(file, error), error);
    return error ? file : name;
}

std::vector<std::string> Session::load(formats::LoadedGame loaded, const std::filesystem::path& file,
                                       const formats::ReadOptions& reading) {
    state_.require_no_setup();
    replace_game(loaded_game(std::move(loaded.tree)));
    if (opens_at_start(state_.tree)) state_.look_at(GameTree::root);
    if (!file.empty() && loaded.bookmark) {
        state_.file = canonical_name(file);
        state_.copies[*state_.file] = {loaded.bookmark, reading, {}, state_.version()};
    }
    commit();
    if (loaded.more_games_follow && (!loaded.bookmark || loaded.bookmark->number == 1))
        loaded.warnings.emplace_back("there are more games; this is the first");
    return loaded.warnings;
}

std::string Session::save(const std::filesystem::path& file, bool force, const std::string& variant,
                          const std::string& encoding) {
    if (review::has_html_ending(file)) return save_page(file, review::PageKind::lesson, force);
    if (!state_.has_game()) throw Error("there is no game");
    const std::filesystem::path name = canonical_name(file);
    const std::string shown = formats::display_name(file.filename());
    const GameTree record = state_.record();
    FileCopy copy = state_.copies.contains(name) ? state_.copies.at(name) : FileCopy{};
    if (!variant.empty()) copy.writing.variant = variant;
    if (!encoding.empty()) {
        std::error_code absent;
        if (force || formats::has_xml_ending(file) || !std::filesystem::exists(file, absent))
            throw Error("--encoding is for adding to a PGN file that exists; a new file is UTF-8");
        copy.reading.encoding = encoding;
    }
    std::string news = fmt::format("Saved as {}.", shown);
    std::string dropped;
    if (formats::has_xml_ending(file)) {
        if (!force) check_xml_is_own(file, copy);
        formats::save_game(file, record, copy.writing);
        copy.bookmark = xml_bookmark(file);
        dropped = formats::dropped_by_xml(record);
    } else if (force) {
        copy.bookmark = formats::save_game(file, record, copy.writing);
        copy.reading = {};
    } else {
        const formats::SavedGame saved =
            formats::Collection{file, copy.reading}.save(record, copy.bookmark, copy.writing);
        // A file that the game came from has had this notice.
        if (saved.assumed_windows_1252 && !copy.bookmark)
            post({Warning{formats::windows_1252_notice(shown)}});
        copy.bookmark = saved.bookmark;
        if (saved.bookmark.number > 1 || saved.replaced)
            news = fmt::format("{} game {} of {}.", saved.replaced ? "Updated" : "Added as",
                               saved.bookmark.number, shown);
        if (saved.changed_on_disk) {
            post({Warning{fmt::format(
                "this game has been changed or removed in {} meanwhile, so your version was added as game {}",
                shown, saved.bookmark.number)}});
        }
    }
    if (!dropped.empty())
        post({Warning{fmt::format("XML has no place for {}; save as PGN to keep everything", dropped)}});
    state_.saved = copy.version = dropped.empty() ? state_.version() : Version{};
    state_.copies[name] = copy;
    state_.file = name;
    is_kept_ = false;
    commit({StatusChanged{}});
    return news;
}

std::string Session::save_page(const std::filesystem::path& file, review::PageKind kind, bool force) const {
    if (!state_.has_game()) throw Error("there is no game");
    if (!review::has_html_ending(file)) throw Error("a quiz is a page, so its name must end in .html");
    if (!force) check_overwrite(file, "a page of Ivory's", review::is_html_page);
    const GameTree record = state_.record();
    write_atomically(file, review::html_page({&record, 1}, kind));
    return fmt::format("The page is written as {}.", formats::display_name(file.filename()));
}

}  // namespace ivory::session
