// `set`: the user's name and rating, and the engine's options.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "console/commands/arguments.hpp"
#include "console/commands/exploring.hpp"
#include "console/commands/handlers.hpp"
#include "console/context.hpp"
#include "notation/encoding.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"
#include "session/profile.hpp"

namespace ivory::console {
namespace {

using search::Searcher;
using session::EngineSettings;
using session::Session;

struct Setting {
    std::string_view name;
    std::string_view uci_name;  ///< It is accepted too, if it is one word.
    std::string (*read)(Session& session);
    void (*write)(Session& session, std::string_view value);
};

template <typename Member, typename NewValue>
void change_setting(Session& session, Member EngineSettings::*member, const NewValue& value) {
    EngineSettings settings = session.settings();
    settings.*member = value;
    session.set_settings(settings);
}

/// Quotes are optional, and `none` is the empty path.
std::filesystem::path read_path_or_none(std::string_view text) {
    if (notation::equal_ignoring_case(text, "none") || text == "<empty>") return {};
    const std::vector<std::string> words = notation::split_quoted(text);
    if (words.size() > 1) return read_path(text);
    return words.front().empty() ? std::filesystem::path{} : read_path(words.front());
}

std::string text_or(const std::string& text, std::string_view if_empty) {
    return text.empty() ? std::string{if_empty} : notation::terminal_safe(text);
}

constexpr auto all_settings = std::to_array<Setting>({
    {"threads", "Threads", [](Session& session) { return std::to_string(session.settings().threads); },
     [](Session& session, std::string_view value) {
         change_setting(session, &EngineSettings::threads,
                        read_number(value, 1, Searcher::max_threads, "the number of threads"));
     }},
    {"hash", "Hash", [](Session& session) { return fmt::format("{} MB", session.settings().hash_megabytes); },
     [](Session& session, std::string_view value) {
         change_setting(session, &EngineSettings::hash_megabytes,
                        read_number(value, 1, Searcher::max_hash_megabytes, "the hash in megabytes"));
     }},
    {"lines", "MultiPV", [](Session& session) { return std::to_string(session.settings().lines); },
     [](Session& session, std::string_view value) {
         change_setting(session, &EngineSettings::lines,
                        read_number(value, 1, Searcher::max_multipv, "the number of lines"));
     }},
    {"tablebases", "SyzygyPath",
     [](Session& session) { return text_or(session.settings().tablebases, "none"); },
     [](Session& session, std::string_view value) {
         change_setting(session, &EngineSettings::tablebases, read_path_or_none(value).string());
     }},
    {"network", "EvalFile",
     [](Session& session) { return text_or(session.searcher().network_file().string(), "built-in"); },
     [](Session& session, std::string_view value) {
         const std::filesystem::path file = read_path_or_none(value == "built-in" ? "none" : value);
         session.configure([&](Searcher& searcher) { searcher.load_network(file); });
     }},
    {"book", "", [](Session& session) { return text_or(session.settings().book.string(), "none"); },
     [](Session& session, std::string_view value) {
         const std::optional<formats::ChosenGames> games = read_game_choice(value);
         if (games && formats::has_pgn_ending(games->file) &&
             (games->side || !session.is_explored(games->file)))
             return session.explore(*games, /*as_book=*/true);
         change_setting(session, &EngineSettings::book, read_path_or_none(value));
     }},
    {"name", "", [](Session& session) { return text_or(session.state().me.name, "none"); },
     [](Session& session, std::string_view value) {
         session.set_profile(
             {value == "none" ? "" : notation::terminal_safe(unquoted(value)), session.state().me.rating});
     }},
    {"rating", "",
     [](Session& session) {
         const auto rating = session.state().me.rating;
         return rating ? std::to_string(*rating) : "none";
     },
     [](Session& session, std::string_view value) {
         std::optional<int> rating;
         if (value != "none")
             rating =
                 read_number(value, session::lowest_own_rating, session::highest_own_rating, "the rating");
         session.set_profile({session.state().me.name, rating});
     }},
});

const Setting& setting_named(std::string_view name) {
    std::string names;
    for (const Setting& setting : all_settings) {
        if (notation::equal_ignoring_case(name, setting.name) ||
            notation::equal_ignoring_case(name, setting.uci_name))
            return setting;
        names.append(names.empty() ? "" : ", ").append(setting.name);
    }
    throw Error(fmt::format("there is no option {}; there are {}", notation::excerpt(name), names));
}

}  // namespace

void handle::set(Context& context, std::string_view arguments) {
    Session& session = context.session;
    const auto show = [&](const Setting& setting) {
        context.display.say(fmt::format("{:<12}{}", setting.name, setting.read(session)));
    };
    if (arguments.empty()) {
        std::ranges::for_each(all_settings, show);
        return;
    }
    const auto [name, value] = split_first(arguments);
    const Setting& setting = setting_named(name);
    if (!value.empty()) setting.write(session, value);
    // Games are read in the background, and announced when they are ready.
    if (session.activity().empty()) show(setting);
}

}  // namespace ivory::console
