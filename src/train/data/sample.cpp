#include "train/data/sample.hpp"

#include <fmt/format.h>

#include "eval/embedded.hpp"
#include "train/data/playout.hpp"

namespace ivory::train {

Sampler::Sampler(const SamplerSettings& settings)
    : settings_(settings), network_(eval::open_network(settings.network)), starts_(settings.starts) {}

std::vector<Record> Sampler::sample(std::size_t size, std::uint64_t seed) const {
    const auto from_trees = static_cast<std::size_t>(settings_.tree_share * static_cast<double>(size));
    std::vector<Record> records = sample_trees(network_, starts_, settings_.trees, from_trees, ~seed);
    const std::vector<Record> walks = IVORY_FOR_TIER(best_tier(), sample_walks)(
        *network_, starts_, settings_.walk_share, size - from_trees, seed);
    records.insert(records.end(), walks.begin(), walks.end());
    return records;
}

std::string Sampler::description() const {
    const TreeSettings& trees = settings_.trees;
    std::string text = fmt::format(
        "--player {} --trees {} --tree-nodes {} --tree-plies {} --keep {} --keep-lopsided {} --walks {} "
        "--endings {} --varied {}",
        fingerprint_of(*network_), settings_.tree_share, trees.nodes, trees.plies, trees.kept_share,
        trees.lopsided_share, settings_.walk_share, settings_.starts.endgame_share,
        settings_.starts.varied_share);
    for (const std::filesystem::path& file : settings_.starts.files)
        text += " --starts " + fingerprint_of(file);
    return text;
}

void sample(const SampleSettings& settings, std::ostream& out) {
    const Sampler sampler{settings.sampler};
    const auto source = [&](std::size_t size, std::uint64_t seed, std::size_t /*thread*/) {
        return sampler.sample(size, seed);
    };
    fill_series(settings.series, {.maker = "sample " + sampler.description()}, source, out);
}

}  // namespace ivory::train
