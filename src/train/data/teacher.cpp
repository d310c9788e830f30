#include "train/data/teacher.hpp"

#include <algorithm>

#include "chess/rules.hpp"
#include "eval/embedded.hpp"
#include "platform/error.hpp"
#include "train/data/playout.hpp"

namespace ivory::train {
namespace {

/// The least that a tablebase win scores. Above it the teacher's score stays, which tells near wins from far.
constexpr int min_tb_win = 3 * Record::centipawns_per_logit;

/// Many engines give no score for an only move, so those are played first. Returns the sign of the last
/// position's score for the first one's mover.
int play_forced_moves(Game& game) {
    for (int sign = 1;; sign = -sign) {
        const MoveList moves = legal_moves(game.position());
        if (moves.size() != 1 || game.ending() != Ending::none) return sign;
        game.play(moves[0]);
    }
}

void search_records(Analyser& analyser, std::span<Record> records) {
    std::vector<Game> games;
    std::vector<const Game*> unfinished;
    std::vector<int> signs;
    games.reserve(records.size());
    for (const Record& record : records) {
        Game& game = games.emplace_back(record.position());
        signs.push_back(play_forced_moves(game));
        if (game.ending() == Ending::none) unfinished.push_back(&game);
    }
    const std::vector<Analysis> analyses = analyser.analyse(unfinished);
    auto analysis = analyses.begin();
    for (std::size_t place = 0; place < records.size(); ++place) {
        const Ending ending = games[place].ending();
        const int centipawns = ending == Ending::none        ? (analysis++)->front().centipawns
                               : ending == Ending::checkmate ? -Record::largest_score
                                                             : 0;
        records[place].score = static_cast<std::int16_t>(signs[place] * centipawns);
    }
}

Teacher make_teacher(const TeacherSettings& settings) {
    const bool searches = settings.searches();
    const bool names_engine = !settings.analyser.program.empty();
    const bool names_network = settings.analyser.network.has_value();
    if (!settings.program.empty()) {
        if (searches || names_engine || names_network)
            throw Error("--program cannot go with --teacher, --network, --depth or --nodes");
        return make_program_teacher(settings.program);
    }
    if (names_engine && !searches) throw Error("--teacher needs --depth or --nodes");
    if (!settings.scores_every_record()) return [](std::span<Record> /*records*/) {};
    if (!searches) {
        return [network =
                    eval::open_network(settings.analyser.network.value_or(""))](std::span<Record> records) {
            IVORY_FOR_TIER(best_tier(), evaluate_records)(*network, records);
        };
    }
    return [analyser = std::shared_ptr{make_analyser(settings.analyser)}](std::span<Record> records) {
        for (std::size_t first = 0; first < records.size(); first += analyser->batch_size())
            search_records(*analyser,
                           records.subspan(first, std::min(analyser->batch_size(), records.size() - first)));
    };
}

void score_from_tables(const tablebase::Syzygy& tables, Record& record) {
    if (record.men() > tables.max_men()) return;
    const std::optional<tablebase::Wdl> outcome = tables.probe_wdl(record.position());
    if (!outcome) return;
    const int sign = outcome == tablebase::Wdl::win ? 1 : outcome == tablebase::Wdl::loss ? -1 : 0;
    record.score = static_cast<std::int16_t>(sign * std::max(sign * record.score, min_tb_win));
    record.outcome = static_cast<Wdl>(sign + 1);
}

}  // namespace

Teachers::Teachers(const TeacherSettings& settings, int threads) {
    if (!settings.tablebases.empty()) {
        const std::vector<std::string> faults = tables_.open(settings.tablebases);
        if (!faults.empty()) throw Error(faults.front());
    }
    while (std::ssize(teachers_) < threads) teachers_.push_back(make_teacher(settings));
    if (settings.scores_every_record())
        description_ =
            settings.program.empty() ? settings.analyser.description() : "--program " + settings.program;
    if (!settings.tablebases.empty())
        description_ += (description_.empty() ? "--syzygy " : " --syzygy ") + settings.tablebases;
}

void Teachers::score(std::span<Record> records, std::size_t thread) const {
    teachers_[thread](records);
    for (Record& record : records) score_from_tables(tables_, record);
}

}  // namespace ivory::train
