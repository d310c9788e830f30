#include "search/searcher.hpp"
#include "train/data/analyser.hpp"
#include "train/data/record.hpp"

namespace ivory::train {
namespace {

class OwnAnalyser : public Analyser {
public:
    explicit OwnAnalyser(const AnalyserSettings& settings) : searcher_(best_tier()) {
        if (settings.depth != 0) limits_.depth = settings.depth;
        if (settings.nodes != 0) limits_.nodes = settings.nodes;
        limits_.multipv = settings.lines;
        // The table need only span a few moves of one game, and a small one stays in the cache.
        searcher_.resize_hash(1);
        searcher_.load_network(settings.network.value_or(""));
    }

    std::vector<Analysis> analyse(std::span<const Game* const> games) override {
        std::vector<Analysis> analyses;
        for (const Game* game : games) {
            Analysis& analysis = analyses.emplace_back();
            for (search::Line& line : searcher_.search(*game, limits_).lines) {
                if (line.depth == 0 && !analysis.empty()) break;
                analysis.push_back({Record::score_of(line.value), std::move(line.moves)});
            }
        }
        return analyses;
    }

private:
    search::Searcher searcher_;
    search::Limits limits_;
};

}  // namespace

std::unique_ptr<Analyser> make_own_analyser(const AnalyserSettings& settings) {
    return std::make_unique<OwnAnalyser>(settings);
}

}  // namespace ivory::train
