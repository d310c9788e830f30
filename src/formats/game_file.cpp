#include "formats/game_file.hpp"

#include <fmt/format.h>

#include <sstream>
#include <system_error>
#include <utility>

#include "formats/pgn/syntax.hpp"
#include "formats/text_reader.hpp"
#include "formats/xml/saved_game.hpp"
#include "notation/encoding.hpp"
#include "notation/words.hpp"
#include "platform/atomic_file.hpp"
#include "platform/error.hpp"

namespace ivory::formats {
namespace {

Error no_such_game(std::string_view name, std::int64_t number, std::int64_t count) {
    if (count == 0) return Error{fmt::format("{}: there is no game in the file", name)};
    return Error{fmt::format("{}: there is no game {}: the file holds {}", name, number, count)};
}

/// Whatever is wrong further on does not spoil the game that was asked for.
bool has_another_game(PgnReader& reader) {
    try {
        return reader.next_game();
    } catch (const Error&) {
        return false;
    }
}

LoadedGame load_pgn(std::istream& in, const std::string& name, std::int64_t number,
                    const ReadOptions& options) {
    if (number < 1) throw Error("games are numbered from 1");
    PgnReader reader{in, name, options};
    while (reader.game_number() < number) {
        if (reader.next_game()) continue;
        const std::vector<std::string> warnings = reader.take_warnings();
        if (reader.game_number() == 0 && !warnings.empty())
            throw Error("there is no game; " + warnings.front());
        throw no_such_game(name, number, reader.game_number());
    }
    LoadedGame loaded{reader.read(), reader.take_warnings()};
    loaded.more_games_follow = has_another_game(reader);
    for (std::string& warning : reader.take_warnings()) loaded.warnings.push_back(std::move(warning));
    return loaded;
}

std::size_t plies_in(const Variation& line) {
    std::size_t count = line.plies.size();
    for (const Ply& ply : line.plies) {
        for (const Variation& variation : ply.variations) count += plies_in(variation);
    }
    return count;
}

}  // namespace

bool has_xml_ending(const std::filesystem::path& file) {
    return notation::lower_case(file.filename().string()).ends_with(".xml");
}

bool holds_several_games(const std::filesystem::path& file) {
    std::error_code unknown;
    if (has_xml_ending(file) || !std::filesystem::is_regular_file(file, unknown)) return false;
    std::ifstream in{file, std::ios::binary};
    PgnReader reader{in, display_name(file)};
    const bool has_first = has_another_game(reader);
    return has_first && has_another_game(reader);
}

LoadedGame load_game(const std::filesystem::path& file, std::int64_t number, const ReadOptions& options) {
    const std::string name = display_name(file);
    std::ifstream in = open_ordinary_file(file);
    if (!has_xml_ending(file)) return load_pgn(in, name, number, options);
    if (number != 1) throw no_such_game(name, number, 1);
    return read_xml(in, name, options.encoding);
}

LoadedGame load_pgn_text(std::string_view text, std::int64_t number, const ReadOptions& options) {
    std::istringstream in{std::string{text}};
    return load_pgn(in, "the text", number, options);
}

void list_games(const std::filesystem::path& file, const ReadOptions& options,
                const std::function<bool(GameSummary)>& take) {
    const auto summary = [](std::int64_t number, const GameRecord& record) {
        const auto tag = [&record](std::string_view name) {
            return notation::terminal_safe(record.tag(name));
        };
        return GameSummary{number, tag("White"), tag("Black"), tag("Date"), tag("Result"), tag("Event")};
    };
    if (has_xml_ending(file)) {
        take(summary(1, load_game(file, 1, options).record));
        return;
    }
    std::ifstream in = open_ordinary_file(file);
    GameRecord header;
    for (PgnReader reader{in, display_name(file), options}; reader.next_game();) {
        header.tags = reader.read_tags();
        if (!take(summary(reader.game_number(), header))) return;
    }
}

void save_game(const std::filesystem::path& file, const GameRecord& record, const WriteOptions& options) {
    if (plies_in(record.main_line) > pgn::most_plies) {
        throw Error(fmt::format("the game is longer than the limit of {} plies, and would not load",
                                pgn::most_plies));
    }
    const std::string text = has_xml_ending(file) ? to_xml(record) : to_pgn(record, options);
    if (text.size() > largest_game)
        throw Error("the game is larger than the limit of 16 MiB, and would not load");
    try {
        write_atomically(file, text);
    } catch (const Error& failure) {
        throw Error(notation::terminal_safe(failure.what()));
    }
}

}  // namespace ivory::formats
