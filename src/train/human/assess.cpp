#include "train/human/assess.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ostream>

#include "human/rating.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"
#include "train/workers.hpp"

namespace ivory::train {
namespace {

constexpr Band all_bands{bands.front().low, bands.back().high};

/// How often the likeliest move is the one played.
void measure_moves(const Assessment& assessment) {
    struct Tally {
        Band band;
        double moves = 0;
        double hits = 0;
    };
    std::vector<Tally> tallies{{{1, all_bands.low}}};
    for (const Band band : bands) tallies.push_back({band});
    tallies.insert(tallies.end(), {{{all_bands.high, 4001}}, {all_bands}});

    human::Predictor predictor{assessment.model};
    for (const RatedGame& rated : assessment.games) {
        const Game game = rated.game();
        for (std::size_t ply = opening_plies; ply < rated.moves.size(); ++ply) {
            const std::optional<int> rating = rated.rating_at(ply);
            if (!rating) continue;
            const bool is_hit = predictor.predict({game, ply}, *rating).front().move == rated.moves[ply];
            for (Tally& tally : tallies) {
                if (!tally.band.contains(*rating)) continue;
                ++tally.moves;
                if (is_hit) ++tally.hits;
            }
        }
    }
    assessment.out << fmt::format("The likeliest move is the one played, from ply {} on (95% intervals):\n",
                                  opening_plies + 1);
    for (const auto& [band, moves, hits] : tallies) {
        if (moves == 0) continue;
        const double share = hits / moves;
        assessment.out << fmt::format("{:>9}  {:.1f}% +/- {:.1f} of {:.0f} moves\n", band.name(), 100 * share,
                                      196 * std::sqrt(share * (1 - share) / moves), moves);
    }
}

/// One side of one game.
struct Performance {
    int rating;
    human::RatingEvidence evidence;
};

/// Pools each run of `size` performances, which are sorted by rating.
void report_estimates(std::span<const Performance> performances, std::size_t size, std::ostream& out) {
    double mean = 0;
    for (const Performance& performance : performances)
        mean += performance.rating / static_cast<double>(performances.size());
    double pools = 0;
    double error = 0;
    double bias = 0;
    double guessing_error = 0;
    double width = 0;
    double covered = 0;
    for (std::size_t first = 0; first + size <= performances.size(); first += size) {
        human::RatingEvidence evidence;
        double truth = 0;
        for (const Performance& performance : performances.subspan(first, size)) {
            evidence += performance.evidence;
            truth += performance.rating / static_cast<double>(size);
        }
        const auto estimate = evidence.estimate();
        if (!estimate) continue;
        ++pools;
        error += std::abs(estimate->rating - truth);
        bias += estimate->rating - truth;
        guessing_error += std::abs(mean - truth);
        width += estimate->high - estimate->low;
        if (truth >= estimate->low && truth <= estimate->high) ++covered;
    }
    if (pools == 0) return;
    out << fmt::format("{:>5} {:>6.0f} {:>11.0f} {:>14.0f} {:>+5.0f} {:>12.0f} {:>12.0f}%\n", size, pools,
                       error / pools, guessing_error / pools, bias / pools, width / pools,
                       100 * covered / pools);
}

void measure_ratings(const Assessment& assessment) {
    human::Predictor predictor{assessment.model};
    std::vector<Performance> performances;
    for (const RatedGame& rated : assessment.games) {
        for (const Colour side : both_colours) {
            const std::optional<int> rating = rated.ratings[index(side)];
            if (rating && all_bands.contains(*rating))
                performances.emplace_back(Performance{*rating, {}})
                    .evidence.add(predictor, rated.game(), side);
        }
    }
    std::ranges::stable_sort(performances, {}, &Performance::rating);
    assessment.out << fmt::format("The rating estimate for {}, with games pooled by rating:\n",
                                  all_bands.name())
                   << "Games  Pools  Mean error  Guessing mean  Bias  Range width  Within range\n";
    for (const std::size_t size : {1, 10, 50}) report_estimates(performances, size, assessment.out);
}

struct Measure {
    std::string_view name;
    void (*run)(const Assessment& assessment);
};

constexpr std::array measures{Measure{"moves", measure_moves}, Measure{"ratings", measure_ratings},
                              Measure{"errors", measure_errors}, Measure{"care", measure_care},
                              Measure{"pace", measure_pace}};

}  // namespace

void assess(const AssessSettings& settings, std::ostream& out) {
    const auto* const measure =
        std::find_if(measures.data(), measures.data() + measures.size(),
                     [&](const Measure& known) { return known.name == settings.measure; });
    if (measure == measures.data() + measures.size())
        throw Error(fmt::format("the measures are moves, ratings, errors, care and pace, not {}",
                                notation::excerpt(settings.measure)));
    const human::Weights model =
        settings.model.empty() ? human::embedded_model() : human::load_model(settings.model);
    Assessment assessment{settings, model, {}, out};
    for (const std::filesystem::path& file : settings.games) {
        for (RatedGame& game : read_rated_games(file, 0, out)) {
            if (game.held_out || !settings.held_out) assessment.games.push_back(std::move(game));
        }
    }
    if (assessment.games.empty()) throw Error("no game is held out: only every fiftieth is");
    // A search needs a worker's stack.
    Workers{1}.for_each(1, [&](std::size_t /*task*/, std::size_t /*thread*/) { measure->run(assessment); });
}

}  // namespace ivory::train
