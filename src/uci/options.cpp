#include "uci/commands.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdint>
#include <exception>
#include <filesystem>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <system_error>
#include <type_traits>
#include <utility>

#include "eval/embedded.hpp"
#include "platform/error.hpp"
#include "platform/paths.hpp"
#include "search/tunable.hpp"

namespace ivory::uci {
namespace {

using search::Searcher;
using search::Signals;
using Probing = tablebase::Settings;

enum class OptionType : std::uint8_t { button, check, spin, string };

/// A check is the number 0 or 1.
struct OptionValue {
    std::int64_t number = 0;
    std::string text;

    int as_int() const { return static_cast<int>(number); }
};

struct OptionForm {
    OptionType type;
    std::int64_t initial = 0;
    std::int64_t min = 0;
    std::int64_t max = 0;
};

constexpr OptionForm button_form{OptionType::button};
constexpr OptionForm string_form{OptionType::string};
constexpr OptionForm check_form(bool initial) { return {OptionType::check, initial ? 1 : 0}; }
constexpr OptionForm spin_form(std::int64_t initial, std::int64_t min, std::int64_t max) {
    return {OptionType::spin, initial, min, max};
}

struct Option {
    std::string_view name;
    OptionForm form;
    void (*apply)(Engine&, const OptionValue&);
};

void set_hash(Engine& engine, const OptionValue& value) {
    engine.post([value](Searcher& searcher, const Signals&) { searcher.resize_hash(value.number); });
}

void clear_hash(Engine& engine, const OptionValue& /*value*/) {
    engine.post([](Searcher& searcher, const Signals&) { searcher.clear(); });
}

void set_thread_count(Engine& engine, const OptionValue& value) {
    engine.post([value](Searcher& searcher, const Signals&) { searcher.set_threads(value.as_int()); });
}

void set_hash_file(Engine& engine, const OptionValue& value) {
    engine.settings().hash_file = path_named(value.text);
}

const std::filesystem::path& hash_file_of(Engine& engine) {
    if (engine.settings().hash_file.empty()) throw Error("set 'Hash File' first");
    return engine.settings().hash_file;
}

void save_hash(Engine& engine, const OptionValue& /*value*/) {
    engine.post(
        [&output = engine.output(), file = hash_file_of(engine)](Searcher& searcher, const Signals&) {
            searcher.save_hash(file);
            output.info_string(
                fmt::format("saved the hash of {} MB to {}", searcher.hash_megabytes(), file.string()));
        },
        engine.settings().hash_file.native().size());
}

void load_hash(Engine& engine, const OptionValue& /*value*/) {
    engine.require_network();
    engine.post(
        [&output = engine.output(), file = hash_file_of(engine)](Searcher& searcher, const Signals&) {
            const std::uint64_t megabytes = searcher.load_hash(file);
            output.info_string(fmt::format("loaded the hash of {} MB from {}", megabytes, file.string()));
            if (megabytes <= searcher.hash_megabytes()) return;
            output.info_string(fmt::format(
                "Hash is {} MB, so only the deepest entries are kept; set it to {} and load again for all",
                searcher.hash_megabytes(), megabytes));
        },
        engine.settings().hash_file.native().size());
}

/// The file is read at once, so that the next `go` knows whether to refuse.
void set_eval_file(Engine& engine, const OptionValue& value) try {
    Settings& settings = engine.settings();
    const bool had_file = std::exchange(settings.has_eval_file, !value.text.empty());
    if (!had_file && !settings.has_eval_file) return;
    const std::filesystem::path file = path_named(value.text);
    const std::shared_ptr<const eval::Network> network = eval::open_network(file);
    settings.network_refusal.clear();
    engine.output().info_string(fmt::format("using the {}, with checksum {:016x}",
                                            file.empty() ? "built-in network" : "network " + file.string(),
                                            network->checksum()));
    std::error_code unknown;
    const std::uintmax_t bytes = std::filesystem::file_size(file, unknown);
    engine.post([network](Searcher& searcher, const Signals&) { searcher.set_network(network); },
                unknown ? 0 : bytes);
} catch (const std::exception& error) {
    engine.settings().network_refusal = cause_of(error);
    throw;
}

void set_syzygy_path(Engine& engine, const OptionValue& value) {
    engine.post([value](Searcher& searcher, const Signals&) { searcher.open_tablebases(value.text); },
                value.text.size());
    if (value.text.empty() || !tablebase::Syzygy::is_supported()) return;
    engine.post([&engine](Searcher& searcher, const Signals&) {
        engine.output().info_string(searcher.tablebases().summary());
    });
}

template <auto member>
void set_probing(Engine& engine, const OptionValue& value) {
    engine.post([value](Searcher& searcher, const Signals&) {
        searcher.tablebase_settings().*member = value.as_int();
    });
}

/// For a switch or a number that `go` reads from the settings.
template <auto member>
void set_setting(Engine& engine, const OptionValue& value) {
    auto& setting = engine.settings().*member;
    setting = static_cast<std::remove_reference_t<decltype(setting)>>(value.as_int());
}

void set_chess960(Engine& engine, const OptionValue& value) {
    using enum notation::CastlingStyle;
    const notation::CastlingStyle style = value.number != 0 ? king_takes_rook : king_two_squares;
    if (std::exchange(engine.settings().castling, style) != style)
        engine.current().read_again(style, engine.output());
}

/// The value is `TITLE RATING computer|human NAME`, with `none` for a title or a rating that is missing.
void set_opponent(Engine& engine, const OptionValue& value) {
    std::optional<int>& elo = engine.settings().opponent_elo;
    elo.reset();
    const auto words = notation::split_words(value.text);
    if (words.empty() || (words.size() > 1 && notation::equal_ignoring_case(words[1], "none"))) return;
    const auto rating = words.size() > 1 ? notation::parse_integer(words[1]) : std::nullopt;
    if (!rating) {
        throw Error(
            fmt::format("UCI_Opponent needs a title and a rating, as in 'none 1500 human Ann', not {}",
                        notation::excerpt(value.text)));
    }
    // Some clients write an unknown rating as zero.
    if (*rating > 0) elo = static_cast<int>(std::min<std::int64_t>(*rating, player::Strength::highest_elo));
}

void set_book_file(Engine& engine, const OptionValue& value) {
    engine.settings().book =
        value.text.empty() ? std::nullopt : std::optional{formats::Book{path_named(value.text)}};
}

void set_log_file(Engine& engine, const OptionValue& value) {
    engine.output().log_to(path_named(value.text));
}

void set_human_file(Engine& engine, const OptionValue& value) {
    engine.player().set_human_model(human::SharedModel{path_named(value.text)});
}

void set_random_seed(Engine& engine, const OptionValue& value) { engine.set_seed(value.number); }

constexpr std::array options{
    Option{"Hash", spin_form(Searcher::default_hash_megabytes, 1, Searcher::max_hash_megabytes), set_hash},
    Option{"Clear Hash", button_form, clear_hash},
    Option{"Hash File", string_form, set_hash_file},
    Option{"Save Hash", button_form, save_hash},
    Option{"Load Hash", button_form, load_hash},
    Option{"Threads", spin_form(1, 1, Searcher::max_threads), set_thread_count},
    Option{"Ponder", check_form(false), set_setting<&Settings::ponders>},
    Option{"Move Overhead", spin_form(Settings::default_move_overhead.count(), 0, 10'000),
           set_setting<&Settings::move_overhead>},
    Option{"MultiPV", spin_form(1, 1, Searcher::max_multipv), set_setting<&Settings::multipv>},
    Option{"Contempt", spin_form(0, -200, 200), set_setting<&Settings::contempt>},
    Option{"UCI_Chess960", check_form(false), set_chess960},
    Option{"UCI_ShowWDL", check_form(false), set_setting<&Settings::shows_wdl>},
    Option{"Skill Level", spin_form(player::Strength::full_level, 1, player::Strength::full_level),
           set_setting<&Settings::level>},
    Option{"UCI_LimitStrength", check_form(false), set_setting<&Settings::limits_strength>},
    Option{"UCI_Elo",
           spin_form(Settings::default_elo, player::Strength::lowest_elo, player::Strength::highest_elo),
           set_setting<&Settings::elo>},
    Option{"Human Pace", check_form(false), set_setting<&Settings::has_human_pace>},
    Option{"UCI_Opponent", string_form, set_opponent},
    Option{"Match Opponent", check_form(false), set_setting<&Settings::matches_opponent>},
    Option{"OwnBook", check_form(false), set_setting<&Settings::uses_book>},
    Option{"Book File", string_form, set_book_file},
    // Clients keep a spin in 32 bits.
    Option{"Seed", spin_form(0, 0, std::numeric_limits<std::int32_t>::max()), set_random_seed},
    Option{"EvalFile", string_form, set_eval_file},
    Option{"HumanFile", string_form, set_human_file},
    Option{"SyzygyPath", string_form, set_syzygy_path},
    Option{"SyzygyProbeDepth", spin_form(Probing{}.probe_depth, 1, 100), set_probing<&Probing::probe_depth>},
    Option{"SyzygyProbeLimit", spin_form(Probing{}.probe_limit, 0, tablebase::Syzygy::max_men_supported),
           set_probing<&Probing::probe_limit>},
    Option{"Syzygy50MoveRule", check_form(Probing{}.obeys_fifty_move_rule),
           set_probing<&Probing::obeys_fifty_move_rule>},
    Option{"UCI_AnalyseMode", check_form(false), set_setting<&Settings::analyse_mode>},
    Option{"Debug Log File", string_form, set_log_file},
};

std::string describe_form(const OptionForm& form) {
    if (form.type == OptionType::button) return "button";
    if (form.type == OptionType::string) return "string default <empty>";
    if (form.type == OptionType::check) return fmt::format("check default {}", form.initial != 0);
    return fmt::format("spin default {} min {} max {}", form.initial, form.min, form.max);
}

std::int64_t read_check(const Option& option, std::string_view text) {
    if (notation::equal_ignoring_case(text, "true")) return 1;
    if (notation::equal_ignoring_case(text, "false")) return 0;
    throw Error(fmt::format("{} needs true or false, not {}", option.name, notation::excerpt(text)));
}

std::int64_t read_spin(const Option& option, std::string_view text, Output& output) {
    const auto number = notation::parse_integer(text);
    if (!number)
        throw Error(fmt::format("{} needs a whole number, not {}", option.name, notation::excerpt(text)));
    const std::int64_t clamped = std::clamp(*number, option.form.min, option.form.max);
    if (clamped != *number) {
        output.info_string(fmt::format("{} goes from {} to {}, so it is set to {}", option.name,
                                       option.form.min, option.form.max, clamped));
    }
    return clamped;
}

OptionValue read_value(const Option& option, std::string_view text, Output& output) {
    OptionValue value;
    if (option.form.type == OptionType::check) value.number = read_check(option, text);
    if (option.form.type == OptionType::spin) value.number = read_spin(option, text, output);
    if (option.form.type == OptionType::string && text != "<empty>") value.text = text;
    return value;
}

std::string with_single_spaces(Words words) {
    std::string text;
    for (const std::string_view word : words) text.append(text.empty() ? "" : " ").append(word);
    return text;
}

Option option_for(const search::Tunable& tunable) {
    return {tunable.name, spin_form(tunable.initial, tunable.min, tunable.max), nullptr};
}

void set_tunable(Engine& engine, const search::Tunable& tunable, const OptionValue& value) {
    engine.post([&tunable, value](Searcher&, const Signals&) {
        for (int* const copy : tunable.copies) *copy = value.as_int();
    });
}

}  // namespace

void declare_options(Output& output) {
    const auto declare = [&output](const Option& option) {
        output.line(fmt::format("option name {} type {}", option.name, describe_form(option.form)));
    };
    for (const Option& option : options) declare(option);
    for (const search::Tunable& tunable : search::tunables()) declare(option_for(tunable));
}

void show_spsa_input(Engine& engine, Words /*words*/) {
    if (search::tunables().empty())
        throw Error("this build has no tunables: configure it with -DIVORY_TUNING=ON");
    for (const search::Tunable& tunable : search::tunables()) {
        // OpenBench's customary last step and learning rate; a step below a half would round to nothing.
        const double last_step = std::max((tunable.max - tunable.min) / 20.0, 0.5);
        engine.output().line(fmt::format("{}, int, {}, {}, {}, {}, 0.002", tunable.name, tunable.initial,
                                         tunable.min, tunable.max, last_step));
    }
}

void set_option(Engine& engine, Words words) {
    const Halves halves = split_at_keyword(split_at_keyword(words, "name").after, "value");
    if (halves.before.empty()) throw Error("'setoption' needs 'name NAME value VALUE'");
    const std::string name = with_single_spaces(halves.before);
    if (const search::Tunable* tunable = find_named(search::tunables(), name)) {
        set_tunable(engine, *tunable,
                    read_value(option_for(*tunable), text_of(halves.after), engine.output()));
        return;
    }
    const Option* option = find_named(options, name);
    if (option == nullptr) throw Error(fmt::format("there is no option {}", notation::excerpt(name)));
    const OptionValue value = read_value(*option, text_of(halves.after), engine.output());
    option->apply(engine, value);
}

}  // namespace ivory::uci
