#include "train/data/datagen_game.hpp"

#include <algorithm>
#include <cstdlib>

#include "chess/rules.hpp"
#include "train/data/openings.hpp"

namespace ivory::train {
namespace {

constexpr double endgame_share = 0.08;
/// Some won games go on to mate, so that the network also sees how to finish.
constexpr double played_out_share = 0.08;
/// An early random move, at this chance per search, leads to positions that good play never shows.
constexpr double random_move_chance = 0.02;
constexpr std::size_t last_random_ply = 40;

// In centipawns.
constexpr int lopsided_opening = 450;
constexpr int won_game = 650;
constexpr int level_game = 10;
/// A side line this close to the best takes the game's result. A worse one is adjudicated by its score.
constexpr int near_best = 50;
constexpr int likely_win = 100;

constexpr int level_searches_to_draw = 5;
constexpr int most_men_in_dead_draw = 16;
/// The network cannot see the fifty-move clock, which drags a teacher's scores towards zero.
constexpr int longest_shuffle = 50;

/// A guess that keeps the games still in play from overfilling a shard by much.
constexpr std::size_t records_in_long_game = 512;

constexpr Wdl reversed(Wdl outcome) { return static_cast<Wdl>(2 - static_cast<int>(outcome)); }

}  // namespace

DatagenGame::DatagenGame(std::uint64_t seed)
    : random_(seed),
      tag_(static_cast<std::uint32_t>(1 + random_.below(Record::largest_game_tag))),
      is_endgame_(random_.fraction() < endgame_share),
      is_played_out_(is_endgame_ || random_.fraction() < played_out_share),
      game_(is_endgame_ ? random_endgame(random_) : random_opening(random_)) {
    play_forced_moves();
}

void DatagenGame::follow(const Analysis& analysis, int stride) {
    const ScoredLine& best = analysis.front();
    if (searches_++ == 0 && !is_played_out_ && std::abs(best.centipawns) > lopsided_opening) {
        finish(Wdl::draw);
        return;
    }
    const int white_centipawns =
        game_.position().side_to_move() == Colour::white ? best.centipawns : -best.centipawns;
    for (const ScoredLine& line : std::span{analysis}.subspan(1)) record_side_line(line, best.centipawns);
    play_along(best, stride);
    if (!is_over_) adjudicate(white_centipawns);
    const bool may_stray = !is_over_ && !is_endgame_ && game_.moves().size() < last_random_ply;
    if (may_stray && random_.fraction() < random_move_chance) play(random_move(game_.position(), random_));
    play_forced_moves();
}

void DatagenGame::skip(Analyser& player, int plies) {
    const Game* const game = &game_;
    for (; plies > 0 && !is_over_; --plies) {
        play(player.analyse({&game, 1}).front().front().moves.front());
        play_forced_moves();
    }
}

void DatagenGame::record_side_line(const ScoredLine& line, int best_centipawns) {
    Position position = game_.position();
    int centipawns = line.centipawns;
    for (std::size_t ply = 1; ply <= line.moves.size(); ++ply) {
        position = position.after(line.moves[ply - 1]);
        centipawns = -centipawns;
        // A line ends where the search found no capture worth making.
        if (in_check(position) || (ply < line.moves.size() && position.is_noisy(line.moves[ply]))) continue;
        record(position, centipawns, best_centipawns - line.centipawns <= near_best);
        return;
    }
}

void DatagenGame::record(const Position& position, int centipawns, bool shares_result) {
    Record& added = records_.emplace_back(Record::of(position, centipawns, tag_));
    if (std::abs(centipawns) > likely_win) added.outcome = centipawns > 0 ? Wdl::win : Wdl::loss;
    movers_.push_back(shares_result ? std::optional{position.side_to_move()} : std::nullopt);
}

void DatagenGame::play_along(const ScoredLine& line, int stride) {
    int centipawns = line.centipawns;
    int plies = 0;
    for (const Move move : line.moves) {
        const bool is_quiet = !game_.position().is_noisy(move) && !in_check(game_.position());
        // Going on through an exchange saves a search whose first positions would leave no record.
        if (is_over_ || (plies++ >= stride && is_quiet)) return;
        if (is_quiet) record(game_.position(), centipawns, true);
        play(move);
        centipawns = -centipawns;
    }
}

void DatagenGame::play(Move move) {
    game_.play(move);
    const Ending ending = game_.ending();
    if (ending == Ending::checkmate) {
        finish(game_.position().side_to_move() == Colour::white ? Wdl::loss : Wdl::win);
    } else if (ending != Ending::none) {
        finish(Wdl::draw);
    }
}

/// Many engines make an only move at once, and give no score for it.
void DatagenGame::play_forced_moves() {
    while (!is_over_) {
        const MoveList moves = legal_moves(game_.position());
        if (moves.size() > 1) return;
        play(moves[0]);
    }
}

void DatagenGame::adjudicate(int white_centipawns) {
    const auto [least, most] = std::minmax({white_centipawns, last_white_centipawns_});
    last_white_centipawns_ = white_centipawns;
    const bool is_level =
        std::abs(white_centipawns) <= level_game && game_.position().men() <= most_men_in_dead_draw;
    level_streak_ = is_level ? level_streak_ + 1 : 0;
    const bool is_stuck = game_.position().halfmove_clock() >= longest_shuffle;

    if (least >= won_game || most <= -won_game) {
        if (!is_played_out_ || is_stuck) finish(least > 0 ? Wdl::win : Wdl::loss);
    } else if (is_stuck || level_streak_ >= level_searches_to_draw) {
        finish(Wdl::draw);
    }
}

void DatagenGame::finish(Wdl for_white) {
    for (std::size_t place = 0; place < records_.size(); ++place) {
        if (!movers_[place]) continue;
        records_[place].outcome = movers_[place] == Colour::white ? for_white : reversed(for_white);
    }
    is_over_ = true;
}

std::vector<Record> play_datagen_games(Analyser& analyser, std::size_t count, Pace pace, std::uint64_t seed) {
    const std::unique_ptr<Analyser> skipper =
        pace.skip > 0 ? make_own_analyser({.program = {}, .network = {}, .depth = 1}) : nullptr;
    Random random{seed};
    std::vector<Record> records;
    std::vector<DatagenGame> playing;
    while (records.size() < count || !playing.empty()) {
        while (playing.size() < analyser.batch_size() &&
               records.size() + playing.size() * records_in_long_game < count) {
            if (playing.emplace_back(random.next()).is_over()) playing.pop_back();
        }
        std::vector<const Game*> games;
        games.reserve(playing.size());
        for (const DatagenGame& game : playing) games.push_back(&game.game());
        const std::vector<Analysis> analyses = analyser.analyse(games);
        for (std::size_t place = 0; place < playing.size(); ++place) {
            DatagenGame& game = playing[place];
            game.follow(analyses[place], pace.stride);
            if (skipper) game.skip(*skipper, pace.skip);
            if (game.is_over()) records.insert(records.end(), game.records().begin(), game.records().end());
        }
        std::erase_if(playing, [](const DatagenGame& game) { return game.is_over(); });
    }
    return records;
}

}  // namespace ivory::train
