#include <fmt/format.h>
#include <fmt/ranges.h>

#include <limits>
#include <memory>
#include <span>
#include <system_error>
#include <utility>

#include "console/commands/arguments.hpp"
#include "console/commands/confirm.hpp"
#include "console/commands/file_arguments.hpp"
#include "console/commands/handlers.hpp"
#include "console/options.hpp"
#include "formats/explorer.hpp"
#include "notation/encoding.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"
#include "session/edits.hpp"
#include "session/play.hpp"

namespace ivory::console {
namespace {

void warn_of(Context& context, const std::vector<std::string>& remarks) {
    for (const std::string& remark : remarks) context.display.warn(remark);
}

struct GameList {
    std::filesystem::path file;
    formats::ReadOptions options;
    std::string filter;
    bool for_terminal;
    bool is_mine;  ///< Then each row names the opening, and no row is left out.
    /// With these, it lists the games that reach the position, instead of the file's.
    std::shared_ptr<const formats::Explorer> explorer{};
    Position position{};

    std::string row(const formats::GameSummary& game) const {
        const auto cell = [this](const std::string& text, int width) {
            const std::string shown = text.empty() ? "?" : text;
            return padded(for_terminal ? cut_to(shown, width) : shown, width);
        };
        if (!game.chapter.empty()) return fmt::format("{:>6}  {}", game.number, game.chapter);
        if (!is_mine) {
            return fmt::format("{:>6}  {}  {}  {}  {}", game.number, cell(game.white, 24),
                               cell(game.black, 24), cell(game.date, 10),
                               notation::trimmed(cell(game.result, 7)));
        }
        return fmt::format("{:>4}  {}  {} {} {} {}", game.number, cell(game.date, 10), cell(game.white, 15),
                           cell(game.black, 15), cell(game.result == "1/2-1/2" ? "1/2" : game.result, 4),
                           notation::trimmed(cell(game.opening, 24)));
    }

    void print(const search::Signals& signals, const session::Session::Say& say) const {
        const std::int64_t most_rows =
            for_terminal && !is_mine ? 200 : std::numeric_limits<std::int64_t>::max();
        constexpr std::size_t bytes_per_write = 1 << 16;
        std::string rows;
        std::int64_t total = 0;
        std::int64_t found = 0;
        const auto take = [&](const formats::GameSummary& game) {
            ++total;
            if ((filter.empty() || game.matches(filter)) && ++found <= most_rows)
                rows.append(rows.empty() ? "" : "\n").append(row(game));
            if ((found == most_rows && !rows.empty()) || rows.size() > bytes_per_write)
                say(std::exchange(rows, {}));
            return !signals.stop;
        };
        std::vector<std::string> remarks;
        if (explorer) {
            for (const formats::GameSummary* game : explorer->games(position)) take(*game);
        } else {
            remarks = formats::list_games(file, options, take);
        }
        if (signals.stop) return;
        if (!rows.empty()) say(rows);
        const std::string share = filter.empty() ? "" : fmt::format("{} of ", found);
        say(fmt::format("{}{} {}.", share, total, total == 1 ? "game" : "games"));
        for (const std::string& remark : remarks) say("Note: " + remark);
        if (found > most_rows)
            say(fmt::format("Only {} are listed; add a name or a year to narrow them down.", most_rows));
        if (for_terminal && found > 0)
            say(fmt::format("'load {} N' opens game N.", is_mine ? "mine" : "FILE"));
    }
};

}  // namespace

void handle::save(Context& context, std::string_view arguments) {
    const flags::Parsed given =
        read_flags("save", arguments,
                   {{"force", "", ""}, {"quiz", "", ""}, {"variant", "NAME", ""}, {"encoding", "NAME", ""}});
    const auto file =
        given.operands.empty() ? context.session.state().file : read_path(given.operands.front());
    if (given.operands.size() > 1) refuse_file_arguments("save");
    if (!file) throw Error{"there is no file to save to yet; the usage is 'save FILE'"};
    if (given.has("quiz"))
        return context.display.remark(
            context.session.save_page(*file, review::PageKind::quiz, given.has("force")));
    context.display.remark(context.session.save(*file, given.has("force"), given.text("variant").value_or(""),
                                                given.text("encoding").value_or("")));
}

void handle::load(Context& context, std::string_view arguments) {
    const flags::Parsed given = read_flags("load", arguments, reading_flags());
    const std::vector<std::string>& words = given.operands;
    const bool numbered = words.size() == 2 && notation::parse_integer(words[1]);
    if (words.size() != 1 && !numbered) refuse_file_arguments("load");
    const int number = numbered ? read_number(words[1], 1, std::numeric_limits<int>::max(), "the game") : 1;
    confirm_if_unsaved(
        context, "Load",
        [&context, file = read_collection(context, words[0]), number, options = read_options(given)] {
            warn_of(context, context.session.load(formats::load_game(file, number, options), file, options));
        });
}

void handle::paste(Context& context, std::string_view arguments) {
    const auto load = [&context, text = std::string{arguments}] {
        warn_of(context, context.session.load(formats::load_pgn_text(text)));
    };
    // A paste often ends with an empty line, which is no answer.
    confirm_if_unsaved(context, "Paste", load, /*enter_declines=*/false);
}

void handle::games(Context& context, std::string_view arguments) {
    const flags::Parsed given = read_flags("games", arguments, reading_flags());
    const std::span<const std::string> words{given.operands};
    const std::filesystem::path file =
        words.empty() ? context.session.my_games() : read_collection(context, words.front());
    const bool is_mine = words.empty() || file != read_path(words.front());
    std::error_code absent;
    if (is_mine && !std::filesystem::exists(file, absent))
        return context.display.say("You have no games yet.");
    GameList list{file, read_options(given),
                  fmt::format("{}", fmt::join(words.subspan(words.empty() ? 0 : 1), " ")),
                  context.display.mode().prompts(), is_mine};
    if (!words.empty() && notation::equal_ignoring_case(words.front(), "here")) {
        list.explorer = context.session.state().explorer;
        list.position = context.session.position();
        if (!list.explorer) throw Error{"no collection is being explored; start with 'explore FILE'"};
    }
    context.session.run([list](auto& /*searcher*/, auto& signals, auto& say) { list.print(signals, say); });
}

void handle::tag(Context& context, std::string_view arguments) {
    const session::State& state = context.session.state();
    state.require_game();
    const auto [name, typed] = split_first(arguments);
    if (typed.empty()) {
        session::GameTree record = state.record();
        record.set_tag("Result", to_text(record.result()));
        if (!name.empty() && record.tag(name).empty())
            throw Error{fmt::format("the game has no tag {}", notation::excerpt(name))};
        for (const formats::Tag& tag : record.tags) {
            if (name.empty() || notation::equal_ignoring_case(name, tag.name))
                context.display.say(notation::terminal_safe(fmt::format("{:<12} {}", tag.name, tag.value)));
        }
    } else if (notation::equal_ignoring_case(name, "Result")) {
        const auto result = formats::parse_result(unquoted(typed));
        if (!result) throw Error{"a result is 1-0, 0-1, 1/2-1/2 or *"};
        context.session.apply(session::set_result, *result);
    } else {
        context.session.apply(session::set_tag, name, typed == "-" ? "" : unquoted(typed));
        context.display.remark(typed == "-" ? "The tag is removed." : "The tag is set.");
    }
}

void handle::quit(Context& context, std::string_view /*arguments*/) {
    confirm_if_unsaved(context, "Quit", [&context] { context.quitting = true; });
}

}  // namespace ivory::console
