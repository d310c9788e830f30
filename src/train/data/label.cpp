#include "train/data/label.hpp"

#include <fmt/format.h>

#include <memory>
#include <vector>

namespace ivory::train {

void label(const LabelSettings& settings, std::ostream& out) {
    std::vector<std::unique_ptr<Analyser>> analysers(settings.series.threads);
    for (std::unique_ptr<Analyser>& analyser : analysers) analyser = make_analyser(settings.analyser);
    const Origin origin{
        .maker = fmt::format("label {} --lines {} --stride {} --skip {}", settings.analyser.description(),
                             settings.analyser.lines, settings.pace.stride, settings.pace.skip),
        .has_scores = true,
        .has_results = true};
    const auto play = [&](std::size_t size, std::uint64_t seed, std::size_t thread) {
        return play_datagen_games(*analysers[thread], size, settings.pace, seed);
    };
    fill_series(settings.series, origin, play, out);
}

}  // namespace ivory::train
