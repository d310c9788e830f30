#include "formats/collection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <fstream>
#include <istream>
#include <streambuf>
#include <string_view>
#include <system_error>

#include "formats/encoded_text.hpp"
#include "formats/pgn/reader.hpp"
#include "formats/text_reader.hpp"
#include "notation/encoding.hpp"
#include "notation/words.hpp"
#include "platform/atomic_file.hpp"
#include "platform/error.hpp"
#include "platform/folder_lock.hpp"

namespace ivory::formats {
namespace {

namespace fs = std::filesystem;

/// A stream on text, without a copy of it.
class TextStream : private std::streambuf, public std::istream {
public:
    explicit TextStream(std::string_view text) : std::istream(this) {
        char* const start = const_cast<char*>(text.data());
        setg(start, start, start + text.size());
    }
};

struct GamePlace {
    std::size_t start = 0;
    std::size_t length = 0;
};

bool is_absent(const fs::path& file) {
    std::error_code unknown;
    return fs::status(file, unknown).type() == fs::file_type::not_found;
}

/// Tells whether a program that knows nothing of the lock has written to the file.
std::pair<std::uintmax_t, fs::file_time_type> stamp_of(const fs::path& file) {
    std::error_code absent;
    return {fs::file_size(file, absent), fs::last_write_time(file, absent)};
}

std::string bytes_of(const fs::path& file) {
    constexpr std::uintmax_t largest_file = std::uintmax_t{1} << 30;
    if (is_absent(file)) return {};
    std::ifstream in = open_ordinary_file(file);
    const std::uintmax_t size = stamp_of(file).first;
    if (size > largest_file)
        throw Error(display_name(file) + " is larger than the limit of 1 GiB for saving into a collection");
    refuse_compressed(in, display_name(file));
    std::string bytes(size, '\0');
    if (in.rdbuf()->sgetn(bytes.data(), std::ssize(bytes)) != std::ssize(bytes))
        throw Error("cannot read all of " + display_name(file));
    return bytes;
}

bool has_tags_or_moves(PgnReader& reader) try {
    const auto is_written = [&reader](const Tag& tag) {
        return tag.name != "Result" || reader.text().starts_with('[');
    };
    return std::ranges::any_of(reader.read_tags(), is_written) || !reader.read().main_line().empty();
} catch (const Error&) {
    return false;
}

/// Throws Error if the text is something other than games.
std::vector<GamePlace> places_in(const std::string& text, const std::string& name) {
    TextStream in{text};
    PgnReader reader{in, name};
    std::vector<GamePlace> places;
    bool is_pgn = notation::trimmed(text).empty();
    // The reader drops a byte-order mark, which may have been there twice.
    for (std::size_t end = text.starts_with("\uFEFF") ? 3 : 0; reader.next_game();
         end = places.back().start + places.back().length) {
        places.push_back({end + reader.text_before().size(), reader.text().size()});
        is_pgn = is_pgn || has_tags_or_moves(reader);
    }
    if (!is_pgn) throw Error(name + " is not a file of games; add --force to replace it");
    return places;
}

/// Of several games with the bookmark's text, the nearest to where it was.
std::optional<std::size_t> find_game(std::string_view text, std::span<const GamePlace> places,
                                     const Bookmark& bookmark) {
    const std::int64_t count = std::ssize(places);
    const std::int64_t expected = std::clamp<std::int64_t>(bookmark.number, 1, count + 1) - 1;
    for (std::int64_t distance = 0; distance <= count; ++distance) {
        for (const std::int64_t index : {expected + distance, expected - distance - 1}) {
            if (index < 0 || index >= count) continue;
            if (bookmark_of(0, text.substr(places[index].start, places[index].length)).hash == bookmark.hash)
                return index;
        }
    }
    return std::nullopt;
}

/// A collection in memory, while games are saved into it.
class Draft {
public:
    Draft(const fs::path& file, const std::string& encoding)
        : name_(display_name(file)),
          contents_(bytes_of(file), encoding),
          places_(places_in(contents_.text(), name_)) {}

    const std::string& bytes() const { return contents_.bytes(); }

    SavedGame put(std::string_view pgn, const std::optional<Bookmark>& bookmark) {
        const std::string_view game = notation::trimmed(pgn);
        const auto found = bookmark ? find_game(contents_.text(), places_, *bookmark) : std::nullopt;
        try {
            found ? replace(*found, game) : add(game);
        } catch (const Error& refusal) {
            throw Error(fmt::format("cannot save to {}: {}", name_, refusal.what()));
        }
        const std::size_t index = found.value_or(places_.size() - 1);
        changed_.push_back(index);
        const auto is_ascii = [](unsigned char byte) { return byte < 0x80; };
        return {bookmark_of(static_cast<std::int64_t>(index) + 1, game), found.has_value(),
                bookmark && !found, contents_.assumes_windows_1252() && !std::ranges::all_of(game, is_ascii)};
    }

    /// Damaged text next to a saved game, such as a comment that was never closed, could swallow it.
    void check_games_stand_apart() const {
        const std::size_t first = std::ranges::min(changed_);
        const std::size_t start = first == 0 ? 0 : places_[first - 1].start;
        const std::vector<GamePlace> found = places_in(contents_.text().substr(start), name_);
        const std::size_t skipped = first == 0 ? 0 : first - 1;
        const auto is_found = [&](std::size_t index) {
            return found[index - skipped].start + start == places_[index].start &&
                   found[index - skipped].length == places_[index].length;
        };
        if (found.size() + skipped != places_.size() || !std::ranges::all_of(changed_, is_found))
            throw Error(fmt::format(
                "cannot save to {}: the game would run into the damaged text beside it; save to another file",
                name_));
    }

private:
    void add(std::string_view game) {
        const std::string& text = contents_.text();
        const std::string gap = text.empty() || text.ends_with("\n\n") ? ""
                                : text.ends_with('\n')                 ? "\n"
                                                                       : "\n\n";
        const GamePlace place{text.size() + gap.size(), game.size()};
        contents_.replace(text.size(), 0, fmt::format("{}{}\n\n", gap, game));
        places_.push_back(place);
    }

    void replace(std::size_t index, std::string_view game) {
        const GamePlace old = places_[index];
        contents_.replace(old.start, old.length, game);
        places_[index].length = game.size();
        for (GamePlace& later : std::span{places_}.subspan(index + 1))
            later.start = later.start + game.size() - old.length;
    }

    std::string name_;
    EncodedText contents_;
    std::vector<GamePlace> places_;
    std::vector<std::size_t> changed_;
};

}  // namespace

void Collection::list(const std::function<bool(GameSummary)>& take) const {
    if (!is_absent(file_)) list_games(file_, options_, take);
}

std::vector<std::string> Collection::load_each(const std::function<bool(LoadedGame)>& take) const {
    std::vector<std::string> faults;
    if (is_absent(file_)) return faults;
    std::ifstream in = open_ordinary_file(file_);
    for (PgnReader reader{in, display_name(file_), options_}; reader.next_game();) {
        LoadedGame loaded;
        try {
            loaded = {reader.read(), reader.take_warnings(), false,
                      bookmark_of(reader.game_number(), reader.text())};
        } catch (const Error& fault) {
            faults.emplace_back(fault.what());
            continue;
        }
        if (!take(std::move(loaded))) break;
    }
    return faults;
}

SavedGame Collection::save(const GameTree& tree, const std::optional<Bookmark>& bookmark,
                           const WriteOptions& options) const {
    const GameToSave game{tree, bookmark};
    return save_all({&game, 1}, options).front();
}

std::vector<SavedGame> Collection::save_all(std::span<const GameToSave> games,
                                            const WriteOptions& options) const try {
    if (games.empty()) return {};
    if (has_xml_ending(file_)) throw Error("an XML file holds one game; use a name that ends in .pgn");
    std::vector<std::string> texts;
    for (const GameToSave& game : games) texts.push_back(text_to_save(file_, game.tree, options));

    std::error_code unknown;
    const auto lock = lock_folder(fs::weakly_canonical(fs::absolute(file_, unknown), unknown).parent_path());
    if (lock) remove_drafts_of(file_);
    constexpr int most_attempts = 10;
    for (int attempt = 0; attempt < most_attempts; ++attempt) {
        const auto stamp = stamp_of(file_);
        Draft draft{file_, options_.encoding};
        std::vector<SavedGame> saved;
        for (std::size_t index = 0; index < games.size(); ++index)
            saved.push_back(draft.put(texts[index], games[index].bookmark));
        draft.check_games_stand_apart();
        const std::string_view bytes = draft.bytes();
        if (write_atomically_if(file_, {&bytes, 1}, [&] { return stamp_of(file_) == stamp; })) return saved;
    }
    throw Error(fmt::format("cannot save to {}: another program keeps changing it", display_name(file_)));
} catch (const Error& failure) {
    throw Error(notation::terminal_safe(failure.what()));
}

}  // namespace ivory::formats
