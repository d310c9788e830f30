// Session: loading and saving.

#include <fmt/format.h>

#include <system_error>
#include <utility>

#include "formats/pgn/reader.hpp"
#include "notation/encoding.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"
#include "platform/overwrite.hpp"
#include "session/session.hpp"
#include "session/tags.hpp"

namespace ivory::session {
namespace {

/// One spelling for the many names of a file. A path that cannot be resolved is left for the writer to
/// explain.
std::filesystem::path canonical_name(const std::filesystem::path& file) {
    std::error_code error;
    const auto name = std::filesystem::weakly_canonical(std::filesystem::absolute(file, error), error);
    return error ? file : name;
}

bool is_saved_game(std::string_view first_bytes) {
    return formats::looks_like_pgn(notation::trimmed(first_bytes)) ||
           first_bytes.find("<chessgame") != std::string_view::npos;
}

}  // namespace

std::vector<std::string> Session::load(formats::LoadedGame loaded) {
    state_.require_no_setup();
    replace_game(loaded_game(std::move(loaded.tree)));
    commit();
    if (loaded.more_games_follow && (!loaded.bookmark || loaded.bookmark->number == 1))
        loaded.warnings.emplace_back("there are more games; this is the first");
    return loaded.warnings;
}

void Session::save(const std::filesystem::path& file, bool force, const std::string& variant) {
    if (!state_.has_game()) throw Error("there is no game");
    const std::filesystem::path name = canonical_name(file);
    std::error_code unreadable;
    if (!force && !files_written_.contains(name) && std::filesystem::is_regular_file(file, unreadable)) {
        throw Error(fmt::format("{} already exists; add --force to replace it",
                                notation::terminal_safe(notation::to_utf8(file.string()))));
    }
    if (!force) check_overwrite(file, "a saved game", is_saved_game);
    formats::WriteOptions writing{variant};
    if (writing.variant.empty() && files_written_.contains(name)) writing = files_written_.at(name);
    formats::save_game(file, state_.tree, writing);
    files_written_[name] = writing;
    state_.file = name;
    if (formats::has_xml_ending(file) && !state_.tree.has_same_movetext(GameTree{state_.main_line}))
        return commit({Warning{"XML holds no variations, comments or marks; PGN does"}});
    state_.saved = state_.version();
    commit({StatusChanged{}});
}

}  // namespace ivory::session
