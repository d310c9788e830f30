#include "formats/game_file.hpp"

#include <fmt/core.h>

#include "formats/pgn/reader.hpp"
#include "formats/pgn/syntax.hpp"
#include "formats/pgn/writer.hpp"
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
    if (has_xml_ending(file)) return false;
    std::ifstream in{file, std::ios::binary};
    PgnReader reader{in, display_name(file)};
    const bool has_first = has_another_game(reader);
    return has_first && has_another_game(reader);
}

LoadedGame load_game(const std::filesystem::path& file, std::int64_t number) {
    if (number < 1) throw Error("games are numbered from 1");
    const std::string name = display_name(file);
    std::ifstream in = open_input(file);
    if (has_xml_ending(file)) {
        if (number > 1) throw no_such_game(name, number, 1);
        return read_xml(in, name);
    }
    PgnReader reader{in, name};
    while (reader.game_number() < number) {
        if (!reader.next_game()) throw no_such_game(name, number, reader.game_number());
    }
    return {reader.read(), {}, has_another_game(reader)};
}

void save_game(const std::filesystem::path& file, const GameRecord& record) {
    if (plies_in(record.main_line) > pgn::most_plies) {
        throw Error(fmt::format("the game is longer than the limit of {} plies, and would not load",
                                pgn::most_plies));
    }
    const std::string text = has_xml_ending(file) ? to_xml(record) : to_pgn(record);
    if (text.size() > largest_game)
        throw Error("the game is larger than the limit of 16 MiB, and would not load");
    try {
        write_atomically(file, text);
    } catch (const Error& failure) {
        throw Error(notation::terminal_safe(failure.what()));
    }
}

}  // namespace ivory::formats
