#include "train/commands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <ostream>

#include "chess/score.hpp"
#include "eval/network.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"
#include "train/data/label.hpp"
#include "train/fit/fit.hpp"
#include "train/flags.hpp"
#include "train/inspect.hpp"

namespace ivory::train {
namespace {

using Arguments = std::vector<std::string>;

constexpr double largest_count = 1e15;
constexpr double most_threads = 256;

/// Even a whole number may be written as `5e7`. A default below `least` stands for none, and is not shown.
template <typename Number>
Flag number_flag(std::string name, Number& target, double least, double most, std::string help) {
    constexpr bool is_whole = std::is_integral_v<Number>;
    if (static_cast<double>(target) >= least) help += fmt::format(" (default {})", target);
    return {std::move(name), is_whole ? "N" : "X", std::move(help),
            [&target, least, most](const std::string& text) {
                char* end = nullptr;
                const double value = std::strtod(text.c_str(), &end);
                if (text.empty() || *end != '\0' || !(value >= least && value <= most) ||
                    (is_whole && value != std::floor(value))) {
                    throw Error(fmt::format("{} is not a {}number from {:.10g} to {:.10g}",
                                            notation::excerpt(text), is_whole ? "whole " : "", least, most));
                }
                target = static_cast<Number>(value);
            }};
}

template <typename Text>
Flag file_flag(std::string name, Text& target, std::string help) {
    return {std::move(name), "FILE", std::move(help), [&target](const std::string& text) { target = text; }};
}

struct Command {
    std::string_view name;
    std::string_view operands;
    std::string_view summary;
    void (*run)(const Command& command, const Arguments& arguments, std::ostream& out);

    /// The paths among the arguments, of which there must be some; or none, once help has been shown.
    std::vector<std::filesystem::path> parse(std::span<const Flag> flags, const Arguments& arguments,
                                             std::ostream& out) const {
        const std::optional<Arguments> paths = parse_flags(flags, arguments);
        const std::string usage = fmt::format("engine-train {} {}", name, operands);
        if (paths && paths->empty()) throw Error(fmt::format("a path is missing: {}", usage));
        if (paths) return {paths->begin(), paths->end()};
        out << fmt::format("Usage: {}\n{}\n\n{}", usage, summary, describe_flags(flags));
        return {};
    }
};

void run_label(const Command& command, const Arguments& arguments, std::ostream& out) {
    LabelSettings settings;
    TeacherSettings& teacher = settings.teacher;
    const std::array flags{
        file_flag("teacher", teacher.program, "a UCI engine to use in place of Ivory's own search"),
        file_flag("network", teacher.network, "a network for Ivory's own search"),
        number_flag("depth", teacher.depth, 1, max_ply, "the depth of each search"),
        number_flag("nodes", teacher.nodes, 1, largest_count, "the most nodes of each search"),
        number_flag("lines", teacher.lines, 1, 256, "lines of each search; each leaves a position"),
        number_flag("stride", settings.pace.stride, 1, max_ply,
                    "plies of the best line to play for each search"),
        number_flag("skip", settings.pace.skip, 0, max_ply,
                    "plies that Ivory then plays at depth 1, unrecorded"),
        number_flag("batch", teacher.batch, 1, 1024,
                    "searches to send at once, to a UCI engine that queues them"),
        number_flag("positions", settings.positions, 1, largest_count,
                    "how many this seed should have in the folder"),
        number_flag("shard-size", settings.shard_size, 1, 1e8, "positions in each file"),
        number_flag("seed", settings.seed, 0, largest_count, "runs with different seeds may share a folder"),
        number_flag("threads", settings.threads, 1, most_threads, "teachers at work"),
    };
    const std::vector<std::filesystem::path> paths = command.parse(flags, arguments, out);
    if (paths.empty()) return;
    if (paths.size() > 1) throw Error("label writes to one folder");
    if (teacher.depth == 0 && teacher.nodes == 0) throw Error("label needs --depth or --nodes");
    if (!teacher.program.empty() && !teacher.network.empty())
        throw Error("--network cannot go with --teacher");
    settings.folder = paths.front();
    label(settings, out);
}

void run_fit(const Command& command, const Arguments& arguments, std::ostream& out) {
    FitSettings settings;
    const std::array flags{
        file_flag("output", settings.output, "the network to write; its checkpoint lies beside it"),
        number_flag("width", settings.shape.width, eval::width_unit, eval::largest_width,
                    "neurons in the hidden layer"),
        number_flag("zones", settings.shape.zones, 1, eval::most_zones,
                    "king zones, each with its own inputs"),
        number_flag("positions", settings.positions, 1, largest_count,
                    "how many to learn from, repeats included"),
        number_flag("batch", settings.batch, 1, 1 << 20, "positions in each step"),
        number_flag("rate", settings.rate, 0, 1, "the peak learning rate"),
        number_flag("weight-decay", settings.decay.of_weights, 0, 1, "AdamW's decay"),
        number_flag("zone-decay", settings.decay.of_zones, 0, 10, "the decay of what sets zones apart"),
        number_flag("result-share", settings.objective.result_share, 0, 1,
                    "the game result's share of the target"),
        number_flag("scale", settings.objective.centipawns_per_logit, 1, 10'000,
                    "the data's centipawns per logit"),
        number_flag("hold-out", settings.hold_out, 0, 1e6,
                    "keep one game in this many for validation; 0 for none"),
        Flag{"validate", "PATH", "measure on these shards, not on the held-out games",
             [&](const std::string& path) { settings.validation.emplace_back(path); }},
        file_flag("start-from", settings.start_from, "a checkpoint or network, no larger, to start from"),
        number_flag("checkpoint-every", settings.checkpoint_every, 1, largest_count,
                    "positions between checkpoints"),
        number_flag("memory", settings.memory_megabytes, 1, 1 << 20, "megabytes for shuffling"),
        number_flag("seed", settings.seed, 0, largest_count, "for the first weights and the order"),
        number_flag("threads", settings.threads, 1, most_threads, "threads that share each step"),
        Flag{"cpu", "TIER", "baseline, avx2, avx512 or neon (default: the best that runs)",
             [&](const std::string& name) { settings.tier = tier_named(name); }},
    };
    settings.data = command.parse(flags, arguments, out);
    if (settings.data.empty()) return;
    if (settings.output.empty()) throw Error("fit needs --output");
    fit(settings, out);
}

void run_inspect(const Command& command, const Arguments& arguments, std::ostream& out) {
    inspect(command.parse({}, arguments, out), out);
}

constexpr std::array commands{
    Command{"label", "FOLDER (--depth N | --nodes N) [OPTION...]",
            "Plays games, and stores quiet positions with a score and the result.", run_label},
    Command{"fit", "DATA... --output FILE [OPTION...]", "Trains a network on shards, or folders of them.",
            run_fit},
    Command{"inspect", "PATH...", "Summarises networks, shards or folders of shards.", run_inspect},
};

void print_overview(std::ostream& out) {
    out << "Usage: engine-train COMMAND [ARGUMENT...]\nMakes Ivory's network. Each command has its own "
           "--help.\n\n";
    for (const Command& command : commands) out << fmt::format("  {:<9}{}\n", command.name, command.summary);
}

}  // namespace

int run(const Arguments& arguments, std::ostream& out, std::ostream& errors) try {
    if (arguments.empty()) {
        print_overview(errors);
        return EXIT_FAILURE;
    }
    const std::string& name = arguments.front();
    const auto* command = std::find_if(commands.begin(), commands.end(),
                                       [&](const Command& known) { return known.name == name; });
    if (command != commands.end()) {
        command->run(*command, {arguments.begin() + 1, arguments.end()}, out);
    } else if (name == "--help" || name == "-h" || name == "help") {
        print_overview(out);
    } else {
        throw Error(fmt::format("there is no command {}; try --help", notation::excerpt(name)));
    }
    return EXIT_SUCCESS;
} catch (const std::filesystem::filesystem_error& error) {
    errors << fmt::format("engine-train: cannot use {}: {}\n", error.path1().string(),
                          notation::lower_case(error.code().message()));
    return EXIT_FAILURE;
} catch (const std::exception& error) {
    errors << "engine-train: " << error.what() << '\n';
    return EXIT_FAILURE;
}

}  // namespace ivory::train
