#include "formats/game_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>
#include <system_error>
#include <utility>

#include "formats/pgn/reader.hpp"
#include "formats/pgn/syntax.hpp"
#include "formats/position_file.hpp"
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
    if (const std::vector<EpdLine> lines = position_lines(in, name, options); !lines.empty())
        return number <= std::ssize(lines)
                   ? LoadedGame{game_from(lines[number - 1], name), {}, number < std::ssize(lines)}
                   : throw no_such_game(name, number, std::ssize(lines));
    PgnReader reader{in, name, options};
    while (reader.game_number() < number) {
        if (reader.next_game()) continue;
        const std::vector<std::string> warnings = reader.take_warnings();
        if (reader.game_number() == 0 && !warnings.empty())
            throw Error("there is no game; " + warnings.back());
        throw no_such_game(name, number, reader.game_number());
    }
    LoadedGame loaded{reader.read(), reader.take_warnings()};
    loaded.bookmark = bookmark_of(number, reader.text());
    loaded.more_games_follow = has_another_game(reader);
    for (std::string& warning : reader.take_warnings()) loaded.warnings.push_back(std::move(warning));
    return loaded;
}

/// False for a tag that is unknown, or that only repeats the start or the result.
bool says_more_than_moves(const Tag& tag) {
    for (const std::string_view name : {"FEN", "SetUp", "Variant", "Result", "PlyCount"}) {
        if (notation::equal_ignoring_case(tag.name, name)) return false;
    }
    return tag.value.find_first_not_of("?.- ") != std::string::npos;
}

}  // namespace

bool GameSummary::matches(std::string_view words) const {
    const std::string text = notation::fold_case(
        fmt::format("{} {} {} {} {} {} {}", white, black, date, result, event, opening, chapter));
    const std::string wanted = notation::fold_case(words);
    return std::ranges::all_of(notation::split_words(wanted), [&text](std::string_view word) {
        return text.find(word) != std::string::npos;
    });
}

GameSummary summary_of(std::int64_t number, const GameTree& tree) {
    const auto tag = [&tree](std::string_view name) { return notation::terminal_safe(tree.tag(name)); };
    const std::string result =
        tree.result() == Result::unfinished ? tag("Result") : std::string{to_text(tree.result())};
    // Lichess's older studies, and many lessons, have a title and no players.
    const auto is_known = [&tree](std::string_view name) {
        return !tree.tag(name).empty() && tree.tag(name) != "?";
    };
    const bool is_named_by_event =
        !is_known("ChapterName") && !is_known("White") && !is_known("Black") && is_known("Event");
    return {number,
            tag("White"),
            tag("Black"),
            tag("Date"),
            result,
            tag("Event"),
            tag(is_known("Opening") ? "Opening" : "ECO"),
            tag(is_named_by_event ? "Event" : "ChapterName")};
}

Bookmark bookmark_of(std::int64_t number, std::string_view text) {
    // FNV-1a.
    std::uint64_t hash = 0xCBF29CE484222325;
    for (const char byte : notation::trimmed(text))
        hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
    return {number, hash};
}

bool has_xml_ending(const std::filesystem::path& file) {
    return notation::lower_case(file.filename().string()).ends_with(".xml");
}

bool holds_several_games(const std::filesystem::path& file) {
    std::error_code unknown;
    if (has_xml_ending(file) || !std::filesystem::is_regular_file(file, unknown)) return false;
    std::ifstream in{file, std::ios::binary};
    try {
        if (const std::size_t count = position_lines(in, display_name(file), {}).size(); count > 0)
            return count > 1;
    } catch (const Error&) {
        return false;
    }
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
    LoadedGame loaded = load_pgn(in, "the text", number, options);
    loaded.bookmark.reset();
    return loaded;
}

std::vector<std::string> list_games(const std::filesystem::path& file, const ReadOptions& options,
                                    const std::function<bool(GameSummary)>& take) {
    if (has_xml_ending(file)) {
        take(summary_of(1, load_game(file, 1, options).tree));
        return {};
    }
    std::ifstream in = open_ordinary_file(file);
    const std::string name = display_name(file);
    if (const std::vector<EpdLine> lines = position_lines(in, name, options); !lines.empty()) {
        for (std::int64_t number = 1;
             number <= std::ssize(lines) &&
             take({number, "", "", "", "", notation::terminal_safe(lines[number - 1].text)});)
            ++number;
        return {};
    }
    GameTree header;
    PgnReader reader{in, name, options};
    while (reader.next_game()) {
        header.tags = reader.read_tags();
        if (!take(summary_of(reader.game_number(), header))) break;
    }
    return reader.take_warnings();
}

std::string text_to_save(const std::filesystem::path& file, const GameTree& tree,
                         const WriteOptions& options) {
    const std::string name = notation::lower_case(file.filename().string());
    for (const std::string_view ending : {".png", ".jpg", ".jpeg", ".svg", ".pdf"}) {
        if (!name.ends_with(ending)) continue;
        throw Error(fmt::format("a game cannot be saved as {}; use a name that ends in .pgn", ending));
    }
    if (tree.nodes().size() - 1 > pgn::most_plies) {
        throw Error(fmt::format("the game is longer than the limit of {} plies, and would not load",
                                pgn::most_plies));
    }
    std::string text = has_xml_ending(file) ? to_xml(tree) : to_pgn(tree, options);
    if (text.size() > largest_game)
        throw Error("the game is larger than the limit of 16 MiB, and would not load");
    return text;
}

std::optional<Bookmark> save_game(const std::filesystem::path& file, const GameTree& tree,
                                  const WriteOptions& options) {
    const std::string text = text_to_save(file, tree, options);
    try {
        write_atomically(file, text);
    } catch (const Error& failure) {
        throw Error(notation::terminal_safe(failure.what()));
    }
    return has_xml_ending(file) ? std::nullopt : std::optional{bookmark_of(1, text)};
}

std::string dropped_by_xml(const GameTree& tree) {
    using Node = GameTree::Node;
    const std::vector<NodeId> ids = tree.nodes();
    const auto some_node = [&](const auto& has) {
        return std::ranges::any_of(ids, [&](NodeId id) { return has(tree[id]); });
    };
    const bool ends_by_rule = tree.game().ending() != Ending::none;
    std::vector<std::string_view> parts;
    if (std::ranges::any_of(tree.tags, says_more_than_moves)) parts.emplace_back("the tags");
    if (some_node([](const Node& node) {
            return !node.comments.empty() || !node.comments_before.empty() || !node.comments_after.empty();
        })) {
        parts.emplace_back("the comments");
    }
    if (some_node([](const Node& node) { return !node.nags.empty(); })) parts.emplace_back("the marks");
    if (ids.size() - 1 > tree.main_line().size()) parts.emplace_back("the variations");
    if (some_node([](const Node& node) { return node.clock.has_value(); }))
        parts.emplace_back("the clock times");
    if (tree.result() != Result::unfinished && !ends_by_rule) parts.emplace_back("the result");
    if (parts.size() < 2) return parts.empty() ? "" : std::string{parts.front()};
    return fmt::format("{} and {}", fmt::join(parts.begin(), parts.end() - 1, ", "), parts.back());
}

}  // namespace ivory::formats
