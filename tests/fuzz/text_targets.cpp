#include <algorithm>
#include <sstream>
#include <string>

#include "chess/rules.hpp"
#include "formats/encoded_text.hpp"
#include "formats/epd.hpp"
#include "formats/pgn/reader.hpp"
#include "formats/pgn/writer.hpp"
#include "formats/text_reader.hpp"
#include "formats/xml/saved_game.hpp"
#include "fuzz/checks.hpp"
#include "fuzz/targets.hpp"
#include "notation/encoding.hpp"

namespace ivory::fuzz {
namespace {

using formats::GameTree;

void require_sound(const formats::EpdRecord& record) {
    require_playable(record.position);
    const auto is_playable = [legal = legal_moves(record.position)](Move move) {
        return legal.contains(move);
    };
    require(std::ranges::all_of(record.best_moves, is_playable) &&
                std::ranges::all_of(record.avoid_moves, is_playable) &&
                std::ranges::all_of(record.move_points, is_playable, &formats::MovePoints::move),
            "the moves of an EPD record are legal");
    for (const formats::PerftCount& count : record.perft) require(count.depth >= 0, "no depth is negative");
}

/// Writing may change the control characters in a comment, but nothing else of a line.
bool has_same_lines(const GameTree& one, const GameTree& other) {
    return std::ranges::equal(one.nodes(), other.nodes(), [&](formats::NodeId left, formats::NodeId right) {
        return one[left].move == other[right].move && one[left].nags == other[right].nags &&
               one[left].children.size() == other[right].children.size();
    });
}

GameTree only_game_in(const std::string& pgn) {
    std::istringstream in{pgn};
    formats::PgnReader reader{in, "saved"};
    require(reader.next_game(), "a saved game is found");
    GameTree record = reader.read();
    require(!reader.next_game(), "a saved game is one game");
    return record;
}

void require_saved_as_pgn(const GameTree& record) {
    const std::string text = formats::to_pgn(record);
    require(notation::terminal_safe_lines(text) == text, "saved PGN is safe for a terminal");
    const GameTree again = only_game_in(text);
    require(
        again.start() == record.start() && again.result() == record.result() && has_same_lines(again, record),
        "a game comes back from its PGN");
    require(only_game_in(formats::to_pgn(again)) == again,
            "a saved game loses nothing when it is saved again");
}

void require_saved_as_xml(const GameTree& record) {
    const Game game = record.game();
    if (std::ranges::count(game.moves(), Move{}) > 0) return;
    std::istringstream in{formats::to_xml(record)};
    const Game again = formats::read_xml(in, "saved").tree.game();
    require(again.start() == game.start() && std::ranges::equal(again.moves(), game.moves()),
            "a game comes back from its XML");
}

void require_sound(const GameTree& record) {
    require_playable(record.game().position());
    require_saved_as_pgn(record);
    require_saved_as_xml(record);
}

}  // namespace

void try_epd(std::string_view input) {
    std::istringstream in{std::string{input}};
    formats::LineReader lines{in};
    while (const auto line = lines.next()) {
        require(notation::to_utf8(*line) == *line, "a line that is read is UTF-8");
        if (const auto record = accepted([&] { return formats::parse_epd(*line); })) require_sound(*record);
    }
}

void try_pgn(std::string_view input) {
    std::istringstream in{std::string{input}};
    const auto is_text = accepted([&] {
        formats::refuse_compressed(in, "input");
        return true;
    });
    if (!is_text) return;
    formats::PgnReader reader{in, "input"};
    std::string parts;
    while (reader.next_game()) {
        parts.append(reader.text_before()).append(reader.text());
        require(reader.game_number() <= std::ssize(input), "each game takes some of the text");
        const std::vector<formats::Tag> tags = reader.read_tags();
        const auto record = accepted([&] { return reader.read(); });
        require(std::ranges::all_of(reader.take_warnings(), is_printable), "a warning is a printable line");
        if (!record) continue;
        require(tags.size() <= record->tags.size() + 1, "a listing invents no tag but the result");
        require_sound(*record);
    }
    require(parts.append(reader.text_before()) == formats::EncodedText{std::string{input}, {}}.text(),
            "the games and the text between them are the whole file");
}

void try_xml(std::string_view input) {
    std::istringstream in{std::string{input}};
    const auto loaded = accepted([&] { return formats::read_xml(in, "input"); });
    if (!loaded) return;
    require(std::ranges::all_of(loaded->warnings, is_printable), "a warning is a printable line");
    require_sound(loaded->tree);
}

}  // namespace ivory::fuzz
