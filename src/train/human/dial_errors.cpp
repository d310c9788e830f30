// The dial's mistakes and blunders beside people's, in the same positions and by the same judge.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <map>
#include <ostream>

#include "notation/fen.hpp"
#include "player/elo_dial.hpp"
#include "review/review.hpp"
#include "train/human/assess.hpp"

namespace ivory::train {
namespace {

using review::Verdict;

/// A position, and what a person played in it.
struct Sample {
    Game game;
    int rating;
    Move played;
};

/// As Lichess counts it: from 8 up to 25 minutes for forty moves.
bool is_rapid(const RatedGame& game) { return game.seconds >= 8 * 60 && game.seconds < 25 * 60; }

std::vector<Sample> sample_band(const Assessment& assessment, Band band, Random& random) {
    std::vector<std::pair<const RatedGame*, std::size_t>> places;
    for (const RatedGame& game : assessment.games) {
        for (std::size_t ply = opening_plies; ply < game.moves.size(); ++ply) {
            if (band.contains(game.rating_at(ply).value_or(0))) places.emplace_back(&game, ply);
        }
    }
    shuffle(places, random);
    places.resize(std::min<std::size_t>(places.size(), assessment.settings.positions));
    std::vector<Sample> samples;
    for (const auto& [rated, ply] : places) {
        Sample& sample = samples.emplace_back(
            Sample{Game{rated->start}, rated->rating_at(ply).value_or(0), rated->moves[ply]});
        for (const Move move : std::span{rated->moves}.first(ply)) sample.game.play(move);
    }
    return samples;
}

/// Gives the review's verdict on any move of one position.
class Judge {
public:
    Judge(search::Searcher& searcher, Game game, std::uint64_t nodes)
        : searcher_(searcher), game_(std::move(game)) {
        limits_.nodes = nodes;
        best_ = review::score_position(searcher_, game_, limits_, {});
    }

    Verdict verdict(Move move) {
        if (move == best_.best_line.front()) return Verdict::sound;
        const auto [known, is_new] = verdicts_.try_emplace(move.bits());
        if (!is_new) return known->second;
        game_.play(move);
        review::Review review{Game{game_.positions()[game_.moves().size() - 1]},
                              {best_, review::score_last_position(searcher_, game_, limits_, {})}};
        game_.undo();
        review.game.play(move);
        return known->second = review.verdict(0);
    }

private:
    search::Searcher& searcher_;
    Game game_;
    search::Limits limits_;
    review::PositionScore best_;
    std::map<std::uint16_t, Verdict> verdicts_;
};

/// How often people and the dial made one kind of error.
class PairedCount {
public:
    void add(bool by_person, bool by_dial) {
        ++positions_;
        if (by_person) ++people_;
        if (by_dial) ++dial_;
        if (by_person != by_dial) ++disagreements_;
    }

    /// Both rates, and the dial's excess as a share of the people's.
    std::string text() const {
        const double percent = 100 / std::max(people_, 1.0);
        return fmt::format("{:5.2f}% {:5.2f}% {:+4.0f}% +/- {:2.0f}", 100 * people_ / positions_,
                           100 * dial_ / positions_, percent * (dial_ - people_),
                           percent * 1.96 * std::sqrt(disagreements_));
    }

private:
    double positions_ = 0;
    double people_ = 0;
    double dial_ = 0;
    double disagreements_ = 0;
};

struct Comparison {
    PairedCount mistakes;
    PairedCount blunders;
    PairedCount both;

    void add(Verdict person, Verdict dial) {
        mistakes.add(person == Verdict::mistake, dial == Verdict::mistake);
        blunders.add(person == Verdict::blunder, dial == Verdict::blunder);
        both.add(person >= Verdict::mistake, dial >= Verdict::mistake);
    }
    std::string text() const {
        return fmt::format("{}   {}   {}", mistakes.text(), blunders.text(), both.text());
    }
};

constexpr std::string_view heading =
    "Rates of people and of the dial, and the dial's excess with its 95% interval:\n"
    "                  Mistakes                     Blunders                     Both\n";

/// The dial and its judge, which share nothing.
struct Rig {
    const Assessment& assessment;
    Random random{assessment.settings.seed};
    search::Searcher dial{best_tier()};
    search::Searcher referee{best_tier()};
    search::Signals signals{};
    search::Limits limits{};

    Judge judge(const Sample& sample) { return {referee, sample.game, assessment.settings.judge_nodes}; }
};

}  // namespace

void measure_errors(const Assessment& assessment) {
    Rig rig{assessment};
    rig.dial.prepare();
    std::vector<std::pair<double, std::string>> times;  // Milliseconds, and the position.
    double matches = 0;
    Comparison total;
    assessment.out << heading;
    for (const Band band : bands) {
        Comparison comparison;
        const std::vector<Sample> samples = sample_band(assessment, band, rig.random);
        for (const Sample& sample : samples) {
            const player::Turn turn{sample.game, rig.limits, rig.signals, rig.random};
            const std::clock_t start = std::clock();
            const Move move =
                player::RatedPlayer{sample.rating, turn, rig.dial, assessment.model}.play().best_move();
            const double milliseconds = 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
            times.emplace_back(milliseconds, notation::to_fen(sample.game.position()));
            if (move == sample.played) ++matches;
            Judge judge = rig.judge(sample);
            const Verdict person = judge.verdict(sample.played);
            for (Comparison* tally : {&comparison, &total}) tally->add(person, judge.verdict(move));
        }
        if (!samples.empty())
            assessment.out << fmt::format("{:>9} {:>6}  {}", band.name(), samples.size(), comparison.text())
                           << std::endl;
    }
    if (times.empty()) return;
    std::ranges::sort(times);
    const std::size_t count = times.size();
    assessment.out
        << fmt::format("{:>9} {:>6}  {}\n", "All", count, total.text())
        << fmt::format("The dial played the person's move {:.1f}% of the time.\n",
                       100 * matches / static_cast<double>(count))
        << fmt::format(
               "CPU time for a move: median {:.1f} ms, 99th percentile {:.1f} ms, longest {:.1f} ms.\n",
               times[count / 2].first, times[count * 99 / 100].first, times.back().first)
        << fmt::format("The longest was in {}\n", times.back().second);
}

void measure_care(const Assessment& assessment) {
    constexpr std::array cares{0.0, 0.2, 0.4, 0.8, 1.6};
    // The dial plays as in a rapid game. People blunder less in slower ones, which would set the care too
    // high.
    Assessment rapid = assessment;
    std::erase_if(rapid.games, [](const RatedGame& game) { return !is_rapid(game); });
    Rig rig{assessment};
    assessment.out << heading;
    for (const Band band : bands) {
        std::array<Comparison, cares.size()> comparisons;
        const std::vector<Sample> samples = sample_band(rapid, band, rig.random);
        if (samples.empty()) continue;
        for (const Sample& sample : samples) {
            const player::Turn turn{sample.game, rig.limits, rig.signals, rig.random};
            player::RatedPlayer player{sample.rating, turn, rig.dial, assessment.model};
            Judge judge = rig.judge(sample);
            // With the same random numbers, the rows differ by their care alone.
            const std::uint64_t seed = rig.random.next();
            for (std::size_t place = 0; place < cares.size(); ++place) {
                Random random{seed};
                const Verdict person = judge.verdict(sample.played);
                comparisons[place].add(person, judge.verdict(player.play(cares[place], random).best_move()));
            }
        }
        assessment.out << fmt::format("{}, {} positions; the dial's care is now {:.2f}\n", band.name(),
                                      samples.size(), player::ability_at((band.low + band.high) / 2).care);
        for (std::size_t place = 0; place < cares.size(); ++place)
            assessment.out << fmt::format("{:>11} {:.2f}  {}", "care", cares[place],
                                          comparisons[place].text())
                           << std::endl;
    }
}

}  // namespace ivory::train
