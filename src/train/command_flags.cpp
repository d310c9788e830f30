#include "train/command_flags.hpp"

#include <fmt/format.h>

#include <cmath>
#include <initializer_list>
#include <type_traits>

#include "chess/score.hpp"
#include "notation/numbers.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"

namespace ivory::train {
namespace {

using flags::Flag;

constexpr double max_count = 1e15;
constexpr double max_threads = 256;

/// Even a whole number may be written as `5e7`. A default below `least` stands for none, and is not shown.
template <typename Number>
Flag number_flag(std::string name, Number& target, double least, double most, std::string help) {
    constexpr bool is_whole = std::is_integral_v<Number>;
    if (static_cast<double>(target) >= least) help += fmt::format(" (default {})", target);
    return {std::move(name), is_whole ? "N" : "X", std::move(help),
            [&target, least, most](const std::string& text) {
                const std::optional<double> value = notation::parse_decimal(text);
                if (!value || !(*value >= least && *value <= most) ||
                    (is_whole && *value != std::floor(*value))) {
                    throw Error(fmt::format("{} is not a {}number from {:.10g} to {:.10g}",
                                            notation::excerpt(text), is_whole ? "whole " : "", least, most));
                }
                target = static_cast<Number>(*value);
            }};
}

template <typename Text>
Flag text_flag(std::string name, Text& target, std::string help, std::string value_name = "FILE") {
    return {std::move(name), std::move(value_name), std::move(help),
            [&target](const std::string& text) { target = text; }};
}

Flag switch_flag(std::string name, bool& target, std::string help) {
    return {std::move(name), "", std::move(help), [&target](const std::string&) { target = true; }};
}

/// `usual` stands for the target's zero, and `other` for its one.
template <typename Choice>
Flag choice_flag(std::string name, Choice& target, std::string_view usual, std::string_view other,
                 std::string_view help) {
    return {
        std::move(name), "KIND", fmt::format("{} (the default), or {}: {}", usual, other, help),
        [&target, usual, other](const std::string& text) {
            if (text != usual && text != other)
                throw Error(fmt::format("{} is neither {} nor {}", notation::excerpt(text), usual, other));
            target = static_cast<Choice>(text == other);
        }};
}

Flags joined(std::initializer_list<Flags> lists) {
    Flags all;
    for (const Flags& list : lists) all.insert(all.end(), list.begin(), list.end());
    return all;
}

Flag shard_size_flag(int& size) { return number_flag("shard-size", size, 1, 1e8, "positions in each file"); }

Flags series_flags(Series& series) {
    return {
        shard_size_flag(series.shard_size),
        number_flag("positions", series.positions, 1, max_count,
                    "how many this seed should have in the folder"),
        number_flag("seed", series.seed, 0, max_count, "runs with different seeds may share a folder"),
        number_flag("threads", series.threads, 1, max_threads, "shards in the making at once"),
    };
}

Flags analyser_flags(AnalyserSettings& analyser) {
    return {
        text_flag("teacher", analyser.program, "a UCI engine to use in place of Ivory"),
        Flag{"network", "FILE", "a network for Ivory as the teacher, or builtin",
             [&](const std::string& name) { analyser.network = name == builtin_network ? "" : name; }},
        number_flag("depth", analyser.depth, 1, max_ply, "the depth of each search"),
        number_flag("nodes", analyser.nodes, 1, max_count, "the most nodes of each search"),
    };
}

Flag queue_flag(std::string name, AnalyserSettings& analyser) {
    return number_flag(std::move(name), analyser.batch, 1, 1024,
                       "searches to send at once, to a UCI engine that queues them");
}

Flags sampler_flags(SamplerSettings& settings) {
    return {
        Flag{"starts", "FILE", "FEN or EPD lines, at which most games begin",
             [&](const std::string& file) { settings.starts.files.emplace_back(file); }},
        text_flag("player", settings.network, "the network that picks the games' moves"),
        number_flag("endings", settings.starts.endgame_share, 0, 1,
                    "the share of games that begin in a basic endgame"),
        number_flag("varied", settings.starts.varied_share, 0, 1,
                    "the share of other starts that may be changed at random"),
        number_flag("trees", settings.tree_share, 0, 1, "the share of positions from search trees"),
        number_flag("tree-nodes", settings.trees.nodes, 20, 1e5, "nodes of each of those searches"),
        number_flag("tree-plies", settings.trees.plies, 1, 1000, "the most plies of a searched game"),
        number_flag("keep", settings.trees.kept_share, 1e-4, 1,
                    "the share that is kept of a tree's evaluations"),
        number_flag("keep-lopsided", settings.trees.lopsided_share, 0, 1,
                    "the share of those that stays if one side is far ahead"),
        number_flag("walks", settings.walk_share, 1e-2, 1,
                    "the share of a quick game's plies that give a position"),
    };
}

Flags teacher_flags(TeacherSettings& settings) {
    return joined(
        {{text_flag("program", settings.program, "a teacher that speaks the binary protocol")},
         analyser_flags(settings.analyser),
         {queue_flag("queue", settings.analyser),
          text_flag("syzygy", settings.tablebases, "tables that overrule the teacher", "FOLDERS")}});
}

Flags training_flags(TrainingSettings& settings) {
    Architecture& architecture = settings.architecture;
    return {
        text_flag("output", settings.output, "the network to write; its checkpoint lies beside it"),
        switch_flag("force", settings.force, "replace an output that this run did not write"),
        number_flag("width", architecture.width, eval::width_unit, eval::max_width,
                    "neurons in each accumulator"),
        number_flag("zones", architecture.king_buckets, 1, eval::max_king_buckets,
                    "king buckets, each with its own inputs"),
        choice_flag("inputs", architecture.has_threats, "pieces", "threats", "also which man attacks which"),
        choice_flag("layers", architecture.head, "screlu", "pairwise", "products, then two hidden layers"),
        number_flag("positions", settings.positions, 1, max_count,
                    "how many to learn from, repeats included"),
        number_flag("batch", settings.batch, 1, 1 << 20, "positions in each step"),
        number_flag("rate", settings.rate, 0, 1, "the peak learning rate"),
        number_flag("weight-decay", settings.decay.of_weights, 0, 1, "AdamW's decay"),
        number_flag("zone-decay", settings.decay.of_king_buckets, 0, 10,
                    "the decay of what sets king buckets apart"),
        number_flag("scale", settings.objective.centipawns_per_logit, 1, 10'000,
                    "the data's centipawns per logit"),
        text_flag("start-from", settings.start_from,
                  "a checkpoint, a network or builtin; its shape becomes the default"),
        Flag{"validate", "PATH", "measure on these shards, not on games that are set aside",
             [&](const std::string& path) { settings.validation.emplace_back(path); }},
        number_flag("checkpoint-every", settings.checkpoint_every, 1, max_count,
                    "positions between checkpoints"),
        number_flag("seed", settings.seed, 0, max_count, "for everything that is random"),
        number_flag("threads", settings.threads, 1, max_threads, "threads that share the work"),
        Flag{"cpu", "TIER", "baseline, avx2, avx512 or neon (default: the best that runs)",
             [&](const std::string& name) { settings.tier = tier_named(name); }},
    };
}

}  // namespace

Flags flags_of(LabelSettings& settings) {
    return joined({
        analyser_flags(settings.analyser),
        {number_flag("lines", settings.analyser.lines, 1, 256,
                     "lines of each search; each leaves a position"),
         number_flag("stride", settings.pace.stride, 1, max_ply,
                     "plies of the best line to play for each search"),
         number_flag("skip", settings.pace.skip, 0, max_ply,
                     "plies that Ivory then plays at depth 1, unrecorded"),
         queue_flag("batch", settings.analyser)},
        series_flags(settings.series),
    });
}

Flags flags_of(SampleSettings& settings) {
    return joined({sampler_flags(settings.sampler), series_flags(settings.series)});
}

Flags flags_of(RelabelSettings& settings) {
    return joined({{text_flag("output", settings.output, "where the new shards go", "FOLDER")},
                   teacher_flags(settings.teacher),
                   {number_flag("threads", settings.threads, 1, max_threads, "teachers at work")}});
}

Flags flags_of(FitSettings& settings) {
    TrainingSettings& training = settings.training;
    return joined({
        training_flags(training),
        {number_flag("result-share", training.objective.result_share, 0, 1,
                     "the game result's share of the target"),
         number_flag("hold-out", training.hold_out, 0, 1e6,
                     "keep one game in this many for validation; 0 for none"),
         number_flag("memory", training.memory_megabytes, 1, 1 << 20, "megabytes for shuffling")},
    });
}

Flags flags_of(RoundsSettings& settings) {
    return joined({
        {number_flag("disk", settings.disk_megabytes, 1, 1 << 30,
                     "megabytes for shards, checkpoint and network"),
         number_flag("memory", settings.training.memory_megabytes, 1, 1 << 20,
                     "megabytes for all but the teachers and --starts"),
         shard_size_flag(settings.shard_size)},
        sampler_flags(settings.sampler),
        teacher_flags(settings.teacher),
        training_flags(settings.training),
    });
}

Flags flags_of(ImitateSettings& settings) {
    return {
        text_flag("output", settings.output, "the model to write"),
        switch_flag("force", settings.force, "replace the output if it exists"),
        Flag{"other-pool", "FILE", "more games, rated on another scale, to learn from first",
             [&](const std::string& file) { settings.other_pool.emplace_back(file); }},
        number_flag("rating", settings.default_rating, 1, 4000, "for players whose games state none"),
        switch_flag("refine", settings.refine, "start from the embedded model: best for a few games"),
        text_flag("start-from", settings.start, "a model to start from"),
        number_flag("epochs", settings.epochs, 0.001, 1000, "passes over the games"),
        number_flag("other-epochs", settings.other_epochs, 0.001, 1000, "passes over the other pool"),
        number_flag("rate", settings.rate, 1e-9, 1,
                    "the peak learning rate (default 0.003, or 0.0005 from a model)"),
        number_flag("seed", settings.seed, 0, max_count, "for the first weights and the order of the games"),
    };
}

Flags flags_of(AssessSettings& settings) {
    return {
        text_flag("measure", settings.measure, "moves (the default), ratings, errors, care or pace", "KIND"),
        text_flag("model", settings.model, "a model in place of the embedded one"),
        switch_flag("held-out", settings.held_out, "use only the games that imitate leaves out"),
        number_flag("positions", settings.positions, 1, 1e8, "in each band of ratings, for errors and care"),
        number_flag("nodes", settings.judge_nodes, 1, max_count, "of each search that judges a move"),
        number_flag("seed", settings.seed, 0, max_count, "for the positions and the dial's moves"),
    };
}

}  // namespace ivory::train
