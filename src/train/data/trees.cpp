#include "train/data/trees.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "chess/rules.hpp"
#include "eval/architecture.hpp"
#include "eval/endgames.hpp"
#include "search/searcher.hpp"
#include "search/transposition_table.hpp"

namespace ivory::train {
namespace {

/// A game ends once one side leads by this much, or has shuffled for so many plies.
constexpr int deciding_lead = 5 * eval::units_per_logit / 2;
constexpr int max_shuffling_plies = 30;
constexpr int lopsided_evaluation = 5 * eval::units_per_logit / 2;
/// Neighbouring trees teach much the same, so a game follows each search's line this far.
constexpr std::size_t plies_per_search = 4;

class TreeSampler final : private search::NodeObserver {
public:
    TreeSampler(std::shared_ptr<const eval::Network> network, const TreeSettings& settings,
                std::uint64_t seed)
        : settings_(settings), random_(seed) {
        // A small table stays in the cache.
        searcher_.resize_hash(1);
        searcher_.set_network(std::move(network));
        limits_.nodes = settings.nodes;
        limits_.solves_kbnk = false;
        limits_.observer = this;
    }

    std::vector<Record> run(const Starts& starts, std::size_t count) {
        starts.play_until(records_, count, random_,
                          [this](const Position& start) { play_game(Game{start}); });
        return std::move(records_);
    }

private:
    void play_game(Game game) {
        tag_ = static_cast<std::uint32_t>(1 + random_.below(Record::largest_game_tag));
        while (std::ssize(game.moves()) < settings_.plies && game.ending() == Ending::none &&
               game.position().halfmove_clock() <= max_shuffling_plies) {
            candidates_.clear();
            const search::Report report = searcher_.search(game, limits_);
            const search::Line& line = report.best();
            // A won ending is kept, since the tables may know that it is a draw.
            const bool is_decided = std::abs(line.value.value()) > deciding_lead;
            if (!is_decided || game.position().men() <= tablebase::Syzygy::max_men_supported)
                keep_evaluated();
            if (is_decided) return;
            for (std::size_t ply = 0; ply < std::min(plies_per_search, line.moves.size()); ++ply)
                game.play(line.moves[ply]);
        }
    }

    /// A position that the TT lacks is new to the search. The gaps are geometric, so all have the same
    /// chance.
    std::uint64_t observe(const Position& position) override {
        if (!searcher_.tt_entry(position) && !in_check(position) &&
            !(eval::may_be_known_endgame(position) && eval::known_endgame_value(position)))
            candidates_.push_back(position);
        return 1 + static_cast<std::uint64_t>(std::log1p(-random_.fraction()) / log_of_skipped_share_);
    }

    /// The search saves each evaluation in the TT, so a position that is still missing never had one.
    void keep_evaluated() {
        for (const Position& position : candidates_) {
            const search::TTEntry entry = searcher_.tt_entry(position);
            if (!entry) continue;
            const bool is_lopsided = std::abs(entry.raw_eval().value()) > lopsided_evaluation;
            if (!is_lopsided || random_.fraction() < settings_.lopsided_share)
                records_.push_back(Record::of(position, 0, tag_));
        }
    }

    TreeSettings settings_;
    double log_of_skipped_share_ = std::log1p(-settings_.kept_share);
    Random random_;
    search::Searcher searcher_{best_tier()};
    search::Limits limits_;
    std::uint32_t tag_ = 0;
    std::vector<Position> candidates_;
    std::vector<Record> records_;
};

}  // namespace

std::vector<Record> sample_trees(const std::shared_ptr<const eval::Network>& network, const Starts& starts,
                                 const TreeSettings& settings, std::size_t count, std::uint64_t seed) {
    if (count == 0) return {};
    return TreeSampler{network, settings, seed}.run(starts, count);
}

}  // namespace ivory::train
