#include "session/files.hpp"

#include <fmt/core.h>

#include <system_error>
#include <utility>

#include "formats/game_file.hpp"
#include "notation/encoding.hpp"
#include "platform/error.hpp"

namespace ivory::session {

void save_game(Session& session, const std::filesystem::path& file, bool force) {
    const formats::GameRecord record = session.record();
    // One file has many names. A path that cannot be resolved is left for the writer to explain.
    std::error_code trouble;
    std::filesystem::path identity =
        std::filesystem::weakly_canonical(std::filesystem::absolute(file, trouble), trouble);
    if (trouble) identity = file;
    if (!force && !session.wrote(identity) && std::filesystem::is_regular_file(file, trouble)) {
        throw Error(fmt::format("{} already exists; add --force to replace it",
                                notation::terminal_safe(notation::to_utf8(file.string()))));
    }
    formats::save_game(file, record);
    session.mark_saved(identity);
}

std::vector<std::string> load_game(Session& session, const std::filesystem::path& file, int number) {
    formats::LoadedGame loaded = formats::load_game(file, number);
    session.load(std::move(loaded.record));
    if (loaded.more_games_follow && number == 1)
        loaded.warnings.emplace_back("the file has more games; this is the first");
    return loaded.warnings;
}

}  // namespace ivory::session
