#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "console/commands/arguments.hpp"
#include "console/commands/confirm.hpp"
#include "console/commands/handlers.hpp"
#include "console/options.hpp"
#include "notation/encoding.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"

namespace ivory::console {
namespace {

[[noreturn]] void refuse_file_arguments(std::string_view name) {
    throw Error{
        fmt::format("the usage is '{}'; put a name with spaces in quotes", find_command(name)->usage())};
}

/// Unlike on the command line, a flag may be in any letter case, and a word with one dash is a file.
flags::Parsed read_flags(std::string_view command, std::string_view arguments,
                         const std::vector<flags::Flag>& known) {
    std::vector<std::string> words = notation::split_quoted(arguments);
    for (std::string& word : words) {
        const std::size_t name_end = word.find('=');
        if (word.starts_with("--")) {
            word.replace(0, name_end, notation::lower_case(word.substr(0, name_end)));
        } else if (word.starts_with('-') && !notation::parse_integer(word)) {
            word.insert(0, "./");
        }
    }
    flags::Parsed parsed = flags::parse(known, words);
    if (parsed.has("help")) refuse_file_arguments(command);
    return parsed;
}

void take_up(Context& context, formats::LoadedGame loaded) {
    for (const std::string& remark : context.session.load(std::move(loaded))) context.display.warn(remark);
}

struct GameList {
    std::filesystem::path file;
    formats::ReadOptions options;
    std::vector<std::string> filter;  ///< In lower case.
    bool for_terminal;

    bool matches(const formats::GameSummary& game) const {
        const std::string text = notation::lower_case(
            fmt::format("{} {} {} {} {}", game.white, game.black, game.date, game.result, game.event));
        return std::ranges::all_of(filter,
                                   [&](const auto& word) { return text.find(word) != std::string::npos; });
    }

    std::string row(const formats::GameSummary& game) const {
        constexpr int name_width = 24;
        const auto cell = [](const std::string& text) { return text.empty() ? "?" : text; };
        const auto name = [&](const std::string& text) {
            return padded(for_terminal ? cut_to(cell(text), name_width) : cell(text), name_width);
        };
        return fmt::format("{:>6}  {}  {}  {:<10}  {}", game.number, name(game.white), name(game.black),
                           cell(game.date), cell(game.result));
    }

    void print(const search::Signals& signals, const session::Session::Say& say) const {
        constexpr std::int64_t most_rows_at_terminal = 200;
        constexpr std::size_t bytes_per_write = 1 << 16;
        std::string rows;
        std::int64_t total = 0;
        std::int64_t found = 0;
        formats::list_games(file, options, [&](const formats::GameSummary& game) {
            ++total;
            if (matches(game) && (++found <= most_rows_at_terminal || !for_terminal))
                rows.append(rows.empty() ? "" : "\n").append(row(game));
            const bool is_page_full = for_terminal && found == most_rows_at_terminal && !rows.empty();
            if (is_page_full || rows.size() > bytes_per_write) say(std::exchange(rows, {}));
            return !signals.stop;
        });
        if (signals.stop) return;
        if (!rows.empty()) say(rows);
        const std::string share = filter.empty() ? "" : fmt::format("{} of ", found);
        say(fmt::format("{}{} {}.", share, total, total == 1 ? "game" : "games"));
        if (for_terminal && found > most_rows_at_terminal)
            say(fmt::format("Only {} are listed; add a name or a year to narrow them down.",
                            most_rows_at_terminal));
        if (for_terminal && found > 0) say("'load FILE N' opens game N.");
    }
};

}  // namespace

void handle::save(Context& context, std::string_view arguments) {
    const flags::Parsed given = read_flags("save", arguments, {{"force", "", ""}, {"variant", "NAME", ""}});
    const auto file =
        given.operands.empty() ? context.session.state().file : read_path(given.operands.front());
    if (!file || given.operands.size() > 1) refuse_file_arguments("save");
    context.session.save(*file, given.has("force"), given.text("variant").value_or(""));
    context.display.remark(fmt::format("Saved as {}.", notation::terminal_safe(file->string())));
}

void handle::load(Context& context, std::string_view arguments) {
    const flags::Parsed given = read_flags("load", arguments, reading_flags());
    const std::vector<std::string>& words = given.operands;
    const bool numbered = words.size() == 2 && notation::parse_integer(words[1]);
    if (words.size() != 1 && !numbered) refuse_file_arguments("load");
    const int number = numbered ? read_number(words[1], 1, std::numeric_limits<int>::max(), "the game") : 1;
    confirm_if_unsaved(context, "Load",
                       [&context, file = read_path(words[0]), number, options = read_options(given)] {
                           take_up(context, formats::load_game(file, number, options));
                       });
}

void handle::paste(Context& context, std::string_view arguments) {
    const auto load = [&context, text = std::string{arguments}] {
        take_up(context, formats::load_pgn_text(text));
    };
    // A paste often ends with an empty line, which is no answer.
    confirm_if_unsaved(context, "Paste", load, /*enter_declines=*/false);
}

void handle::games(Context& context, std::string_view arguments) {
    const flags::Parsed given = read_flags("games", arguments, reading_flags());
    if (given.operands.empty()) refuse_file_arguments("games");
    GameList list{
        read_path(given.operands.front()), read_options(given), {}, context.display.mode().prompts()};
    for (const std::string& word : std::span{given.operands}.subspan(1))
        list.filter.push_back(notation::lower_case(word));
    context.session.run([list](auto& /*searcher*/, auto& signals, auto& say) { list.print(signals, say); });
}

void handle::quit(Context& context, std::string_view /*arguments*/) {
    confirm_if_unsaved(context, "Quit", [&context] { context.quitting = true; });
}

}  // namespace ivory::console
