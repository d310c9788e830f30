#include "train/commands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <ostream>

#include "notation/words.hpp"
#include "platform/error.hpp"
#include "train/command_flags.hpp"
#include "train/inspect.hpp"

namespace ivory::train {
namespace {

using Arguments = std::vector<std::string>;

struct Command {
    std::string_view name;
    std::string_view operands;
    std::string_view summary;
    void (*run)(const Command& command, const Arguments& arguments, std::ostream& out);

    /// The paths among the arguments, of which there must be some; or none, once help has been shown.
    std::vector<std::filesystem::path> parse(const Flags& known, const Arguments& arguments,
                                             std::ostream& out) const {
        const flags::Parsed parsed = flags::parse(known, arguments);
        const std::string usage = fmt::format("engine-train {} {}", name, operands);
        if (parsed.has("help")) {
            out << fmt::format("Usage: {}\n{}\n\n{}", usage, summary, flags::describe(known));
            return {};
        }
        if (parsed.operands.empty()) throw Error(fmt::format("a path is missing: {}", usage));
        return {parsed.operands.begin(), parsed.operands.end()};
    }

    /// Fills in the settings and their one folder. Returns false once help has been shown.
    template <typename Settings>
    bool parse_with_folder(Settings& settings, std::filesystem::path& folder, const Arguments& arguments,
                           std::ostream& out) const {
        const std::vector<std::filesystem::path> paths = parse(flags_of(settings), arguments, out);
        if (paths.size() > 1) throw Error(fmt::format("{} writes to one folder", name));
        if (!paths.empty()) folder = paths.front();
        return !paths.empty();
    }

    /// Gives the network the shape of its start, but for what the arguments set, and checks the result.
    template <typename Settings>
    void settle_shape(Settings& settings, const Arguments& arguments) const {
        TrainingSettings& training = settings.training;
        if (training.output.empty()) throw Error(fmt::format("{} needs --output", name));
        Settings shaped;
        shaped.training.architecture = shape_of_start(training);
        flags::parse(flags_of(shaped), arguments);
        training.architecture = shaped.training.architecture;
        if (training.architecture.width % eval::width_unit != 0)
            throw Error(fmt::format("the width must be a multiple of {} up to {}", eval::width_unit,
                                    eval::max_width));
    }
};

void label_command(const Command& command, const Arguments& arguments, std::ostream& out) {
    LabelSettings settings;
    if (!command.parse_with_folder(settings, settings.series.folder, arguments, out)) return;
    if (settings.analyser.depth == 0 && settings.analyser.nodes == 0)
        throw Error("label needs --depth or --nodes");
    label(settings, out);
}

void sample_command(const Command& command, const Arguments& arguments, std::ostream& out) {
    SampleSettings settings;
    if (command.parse_with_folder(settings, settings.series.folder, arguments, out)) sample(settings, out);
}

void relabel_command(const Command& command, const Arguments& arguments, std::ostream& out) {
    RelabelSettings settings;
    settings.data = command.parse(flags_of(settings), arguments, out);
    if (settings.data.empty()) return;
    if (settings.output.empty()) throw Error("relabel needs --output");
    relabel(settings, out);
}

void fit_command(const Command& command, const Arguments& arguments, std::ostream& out) {
    FitSettings settings;
    settings.data = command.parse(flags_of(settings), arguments, out);
    if (settings.data.empty()) return;
    command.settle_shape(settings, arguments);
    fit(settings, out);
}

void rounds_command(const Command& command, const Arguments& arguments, std::ostream& out) {
    RoundsSettings settings;
    // Sampled positions have no result, and a checkpoint's recipe includes this share.
    settings.training.objective.result_share = 0;
    if (!command.parse_with_folder(settings, settings.folder, arguments, out)) return;
    command.settle_shape(settings, arguments);
    if (!settings.teacher.names_teacher())
        throw Error("rounds needs a teacher: --program, --network, --depth or --nodes");
    run_rounds(settings, out);
}

void inspect_command(const Command& command, const Arguments& arguments, std::ostream& out) {
    inspect(command.parse({}, arguments, out), out);
}

void imitate_command(const Command& command, const Arguments& arguments, std::ostream& out) {
    ImitateSettings settings;
    settings.games = command.parse(flags_of(settings), arguments, out);
    if (settings.games.empty()) return;
    if (settings.output.empty()) throw Error("imitate needs --output");
    if (settings.refine && !settings.start.empty()) throw Error("give --refine or --start-from, not both");
    imitate(settings, out);
}

void assess_command(const Command& command, const Arguments& arguments, std::ostream& out) {
    AssessSettings settings;
    settings.games = command.parse(flags_of(settings), arguments, out);
    if (!settings.games.empty()) assess(settings, out);
}

constexpr std::array commands{
    Command{"label", "FOLDER (--depth N | --nodes N) [OPTION...]",
            "Plays games, and stores quiet positions with a score and the result.", label_command},
    Command{"sample", "FOLDER [OPTION...]",
            "Stores positions from search trees and quick games, with no label.", sample_command},
    Command{"relabel", "DATA... --output FOLDER [OPTION...]", "Gives the positions of shards new scores.",
            relabel_command},
    Command{"fit", "DATA... --output FILE [OPTION...]", "Trains a network on shards, or folders of them.",
            fit_command},
    Command{"rounds", "FOLDER --output FILE [OPTION...]",
            "Samples, relabels and fits by turns, within a disk budget.", rounds_command},
    Command{"inspect", "PATH...",
            "Summarises networks and shards, and gives each network's error on the shards.", inspect_command},
    Command{"imitate", "PGN... --output FILE [OPTION...]", "Trains a model of people's moves on rated games.",
            imitate_command},
    Command{"assess", "PGN... [OPTION...]", "Measures that model and the Elo dial against people's games.",
            assess_command},
};

void print_overview(std::ostream& out) {
    out << "Usage: engine-train COMMAND [ARGUMENT...]\nMakes Ivory's network and its human model. Each "
           "command has its own "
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
