#include "train/data/datagen_game.hpp"

#include <doctest/doctest.h>

#include <map>

#include "samples.hpp"
#include "train/data/openings.hpp"

namespace ivory::train {
namespace {

/// Gives random lines of three plies, and always the same score for White. It notes what it has shown.
class StubbornAnalyser : public Analyser {
public:
    std::size_t batch_size() const override { return 2; }

    std::vector<Analysis> analyse(std::span<const Game* const> games) override {
        std::vector<Analysis> analyses;
        for (const Game* game : games) {
            CHECK(legal_moves(game->position()).size() > 1);
            const int white_lead = game->moves().size() < 20 ? 300 : 900;
            analyses.push_back(
                {line_from(game->position(), white_lead), line_from(game->position(), white_lead)});
        }
        return analyses;
    }

    /// By the record's bytes, with its score and without its tag.
    std::map<std::array<std::uint64_t, 4>, bool> is_quiet;

    static std::array<std::uint64_t, 4> key_of(Record record) {
        record.spare = {};
        record.outcome = Wdl::draw;
        return std::bit_cast<std::array<std::uint64_t, 4>>(record);
    }

private:
    ScoredLine line_from(const Position& start, int white_lead) {
        const auto lead_in = [&](const Position& at) {
            return at.side_to_move() == Colour::white ? white_lead : -white_lead;
        };
        ScoredLine line{lead_in(start), {}};
        for (Position position = start;; position = position.after(line.moves.back())) {
            const bool goes_on = line.moves.size() < 3 && !legal_moves(position).empty();
            if (goes_on) line.moves.push_back(random_move(position, random_));
            const bool captures = goes_on && position.is_noisy(line.moves.back());
            is_quiet[key_of(Record::of(position, lead_in(position), 0))] |= !captures && !in_check(position);
            if (!goes_on) return line;
        }
    }

    Random random_{1};
};

TEST_CASE("skipping spreads the records over more games") {
    const auto games_behind = [](Pace pace) {
        StubbornAnalyser analyser;
        std::map<std::uint32_t, int> games;
        for (const Record& record : play_datagen_games(analyser, 150, pace, 1)) ++games[record.game_tag()];
        return games.size();
    };
    CHECK(games_behind({.stride = 1, .skip = 6}) > games_behind({.stride = 1}));
}

TEST_CASE("playing leave whole games of quiet positions, scored for the mover") {
    StubbornAnalyser analyser;
    const std::vector<Record> records = play_datagen_games(analyser, 700, {.stride = 2}, 1);
    CHECK(records.size() >= 700);

    std::map<std::uint32_t, int> runs;
    std::size_t agreeing = 0;
    std::uint32_t last_tag = 0;
    for (const Record& record : records) {
        CHECK(record.is_sound());
        CHECK(analyser.is_quiet[StubbornAnalyser::key_of(record)]);
        if (record.game_tag() != last_tag) CHECK(++runs[record.game_tag()] == 1);
        last_tag = record.game_tag();
        if (record.outcome == (record.score > 0 ? Wdl::win : Wdl::loss)) ++agreeing;
    }
    CHECK(runs.size() > 5);
    // White is awarded every game but those that random play ends first.
    CHECK(agreeing > records.size() / 2);
}

TEST_CASE("a poor side line takes its result from its score") {
    DatagenGame game{1};
    const Position start = game.game().position();
    std::vector<Move> quiet;
    for (const Move move : legal_moves(start)) {
        if (!start.is_noisy(move) && !in_check(start.after(move))) quiet.push_back(move);
    }
    game.follow({{0, {quiet.at(0)}}, {-300, {quiet.at(1)}}}, 1);

    Record expected = Record::of(start.after(quiet[1]), 300, game.records().at(0).game_tag());
    expected.outcome = Wdl::win;
    CHECK(game.records().at(0) == expected);
    CHECK(game.game().positions().back() != start);
}

TEST_CASE("random starts can be played") {
    Random random{1};
    for (int count = 0; count < 50; ++count) {
        CHECK(random_endgame(random).ending() == Ending::none);
        const Game opening = random_opening(random);
        CHECK(opening.ending() == Ending::none);
        CHECK_FALSE(opening.position().needs_chess960());
    }
}

}  // namespace
}  // namespace ivory::train
