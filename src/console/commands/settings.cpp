// `set`: the engine's options.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "console/commands/arguments.hpp"
#include "console/commands/handlers.hpp"
#include "console/context.hpp"
#include "notation/encoding.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"

namespace ivory::console {
namespace {

using search::Searcher;
using session::Engines;
using session::EngineSettings;

struct Setting {
    std::string_view name;
    std::string_view uci_name;  ///< It is accepted too, if it is one word.
    std::string (*read)(Engines& engines);
    void (*write)(Engines& engines, std::string_view value);
};

template <typename Member, typename NewValue>
void change_setting(Engines& engines, Member EngineSettings::*member, const NewValue& value) {
    EngineSettings settings = engines.settings();
    settings.*member = value;
    engines.set_settings(settings);
}

/// Quotes are optional, and `none` is the empty path.
std::filesystem::path read_path_or_none(std::string_view text) {
    if (notation::equal_ignoring_case(text, "none") || text == "<empty>") return {};
    const std::vector<std::string> words = notation::split_quoted(text);
    if (words.size() > 1) return read_path(text);
    return words.front().empty() ? std::filesystem::path{} : read_path(words.front());
}

std::string path_or(const std::string& path, std::string_view if_empty) {
    return path.empty() ? std::string{if_empty} : notation::terminal_safe(path);
}

constexpr auto engine_settings = std::to_array<Setting>({
    {"threads", "Threads", [](Engines& engines) { return std::to_string(engines.settings().threads); },
     [](Engines& engines, std::string_view value) {
         change_setting(engines, &EngineSettings::threads,
                        read_number(value, 1, Searcher::max_threads, "the number of threads"));
     }},
    {"hash", "Hash", [](Engines& engines) { return fmt::format("{} MB", engines.settings().hash_megabytes); },
     [](Engines& engines, std::string_view value) {
         change_setting(engines, &EngineSettings::hash_megabytes,
                        read_number(value, 1, Searcher::max_hash_megabytes, "the hash in megabytes"));
     }},
    {"lines", "MultiPV", [](Engines& engines) { return std::to_string(engines.settings().lines); },
     [](Engines& engines, std::string_view value) {
         change_setting(engines, &EngineSettings::lines,
                        read_number(value, 1, Searcher::max_multipv, "the number of lines"));
     }},
    {"tablebases", "SyzygyPath",
     [](Engines& engines) { return path_or(engines.settings().tablebases, "none"); },
     [](Engines& engines, std::string_view value) {
         change_setting(engines, &EngineSettings::tablebases, read_path_or_none(value).string());
     }},
    {"network", "EvalFile",
     [](Engines& engines) { return path_or(engines.searcher().network_file().string(), "built-in"); },
     [](Engines& engines, std::string_view value) {
         const std::filesystem::path file = read_path_or_none(value == "built-in" ? "none" : value);
         engines.configure([&](Searcher& searcher) { searcher.load_network(file); });
     }},
    {"book", "", [](Engines& engines) { return path_or(engines.settings().book.string(), "none"); },
     [](Engines& engines, std::string_view value) {
         change_setting(engines, &EngineSettings::book, read_path_or_none(value));
     }},
});

const Setting& setting_named(std::string_view name) {
    std::string names;
    for (const Setting& setting : engine_settings) {
        if (notation::equal_ignoring_case(name, setting.name) ||
            notation::equal_ignoring_case(name, setting.uci_name))
            return setting;
        names.append(names.empty() ? "" : ", ").append(setting.name);
    }
    throw Error(fmt::format("there is no option {}; there are {}", notation::excerpt(name), names));
}

}  // namespace

void handle::set(Context& context, std::string_view arguments) {
    Engines& engines = context.session.engines;
    const auto show = [&](const Setting& setting) {
        context.display.say(fmt::format("{:<12}{}", setting.name, setting.read(engines)));
    };
    if (arguments.empty()) {
        std::ranges::for_each(engine_settings, show);
        return;
    }
    const auto [name, value] = split_first(arguments);
    const Setting& setting = setting_named(name);
    if (!value.empty()) setting.write(engines, value);
    show(setting);
}

}  // namespace ivory::console
