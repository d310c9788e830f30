#include "session/game_at_hand.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <iomanip>
#include <sstream>
#include <string>
#include <system_error>

#include "formats/game_file.hpp"
#include "notation/encoding.hpp"
#include "platform/error.hpp"
#include "platform/paths.hpp"
#include "session/tags.hpp"

namespace ivory::session {
namespace {

constexpr std::string_view folder_name = "current";
/// The origin, the two seats, and whether the clock is in use.
constexpr std::string_view state_tag = "IvoryState";

/// The tag for one of the files that the game is in.
std::string copy_tag(int number) { return fmt::format("IvoryCopy{}", number); }

void describe_copies(GameTree& tree, const CurrentGame& game) {
    int number = 0;
    for (const auto& [file, copy] : game.copies) {
        // A tag holds only printable text. Without its tag, the game is added to that file and not replaced.
        if (!copy.bookmark || notation::terminal_safe(file.string()) != file.string()) continue;
        std::ostringstream text;
        text << copy.bookmark->number << ' ' << copy.bookmark->hash << ' ' << (copy.version >= game.version())
             << ' ' << (file == game.file) << ' ' << std::quoted(copy.reading.encoding, '\'') << ' '
             << std::quoted(copy.writing.variant, '\'') << ' ' << std::quoted(file.string(), '\'');
        tree.set_tag(copy_tag(++number), text.str());
    }
}

void recall_copies(CurrentGame& game) {
    for (int number = 1; !game.tree.tag(copy_tag(number)).empty(); ++number) {
        std::istringstream text{std::string{game.tree.tag(copy_tag(number))}};
        game.tree.erase_tag(copy_tag(number));
        FileCopy copy{formats::Bookmark{}};
        bool is_current = false;
        bool is_saved_to = false;
        std::string name;
        text >> copy.bookmark->number >> copy.bookmark->hash >> is_current >> is_saved_to >>
            std::quoted(copy.reading.encoding, '\'') >> std::quoted(copy.writing.variant, '\'') >>
            std::quoted(name, '\'');
        if (!text) continue;
        if (is_current) copy.version = game.version();
        if (is_saved_to) {
            game.file = path_named(name);
            game.saved = copy.version;
        }
        game.copies[path_named(name)] = copy;
    }
}

}  // namespace

std::optional<GameAtHand> GameAtHand::take(const std::filesystem::path& file) {
    std::optional<FileLock> lock = FileLock::try_lock(std::filesystem::path{file}.replace_extension("lock"));
    return lock ? std::optional{GameAtHand{file, std::move(*lock)}} : std::nullopt;
}

GameAtHand GameAtHand::take_free(const std::filesystem::path& data_folder) {
    std::error_code explained_by_the_lock;
    std::filesystem::create_directories(data_folder / folder_name, explained_by_the_lock);
    for (int number = 1;; ++number) {
        const std::filesystem::path file = data_folder / folder_name / fmt::format("{}.pgn", number);
        std::optional<GameAtHand> taken = take(file);
        if (taken && !std::filesystem::exists(file, explained_by_the_lock)) return std::move(*taken);
    }
}

std::vector<GameAtHand> GameAtHand::take_left(const std::filesystem::path& data_folder) {
    std::vector<GameAtHand> left;
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator{data_folder / folder_name, absent}) {
        if (entry.path().extension() != ".pgn") continue;
        // Its owner may have erased it since the folder was listed.
        if (auto taken = take(entry.path()); taken && std::filesystem::exists(entry.path(), absent))
            left.push_back(std::move(*taken));
    }
    std::ranges::sort(left, std::greater{}, [&](const GameAtHand& game) {
        return std::filesystem::last_write_time(game.file_, absent);
    });
    return left;
}

std::set<std::filesystem::path> GameAtHand::list_left(const std::filesystem::path& data_folder) try {
    std::set<std::filesystem::path> files;
    for (const GameAtHand& left : take_left(data_folder)) files.insert(left.file_);
    return files;
} catch (const Error&) {
    return {};
}

void GameAtHand::write(const CurrentGame& game) const {
    GameTree tree = game.record();
    const char* origin = game.origin == Origin::study    ? "study"
                         : game.origin == Origin::played ? "played"
                                                         : "loaded";
    tree.set_tag(state_tag, fmt::format("{} {} {} {:d}", origin, name_of(game.seats.white),
                                        name_of(game.seats.black), game.clock.has_value()));
    describe_copies(tree, game);
    formats::save_game(file_, tree);
}

CurrentGame GameAtHand::read() const {
    CurrentGame game = loaded_game(formats::load_game(file_).tree);
    std::string origin;
    std::string white = "human";
    std::string black = "human";
    bool has_clock = false;
    std::istringstream{std::string{game.tree.tag(state_tag)}} >> origin >> white >> black >> has_clock;
    game.tree.erase_tag(state_tag);
    game.seats = {parse_seat(white), parse_seat(black)};
    if (const auto control = recorded_time_control(game.tree); control && has_clock)
        game.clock.emplace(*control);
    if (origin == "played") game.origin = Origin::played;
    if (origin == "study") {
        game.origin = Origin::study;
        game.tree.set_result(formats::Result::unfinished);
    }
    game.revision = 1;
    game.opened = game.saved = {};
    recall_copies(game);
    return game;
}

void GameAtHand::erase() const {
    std::error_code ignored;  // If it stays, the game is kept twice.
    std::filesystem::remove(file_, ignored);
}

}  // namespace ivory::session
