#include "train/data/analyser.hpp"

#include <fmt/format.h>

#include "eval/embedded.hpp"
#include "platform/error.hpp"
#include "train/data/origin.hpp"

namespace ivory::train {

std::string AnalyserSettings::description() const {
    std::string text = program.empty()
                           ? "--network " + fingerprint_of(*eval::open_network(network.value_or("")))
                           : "--teacher " + program;
    if (depth != 0) text += fmt::format(" --depth {}", depth);
    if (nodes != 0) text += fmt::format(" --nodes {}", nodes);
    return text;
}

std::unique_ptr<Analyser> make_analyser(const AnalyserSettings& settings) {
    if (!settings.program.empty() && settings.network) throw Error("--network cannot go with --teacher");
    return settings.program.empty() ? make_own_analyser(settings) : make_uci_analyser(settings);
}

}  // namespace ivory::train
