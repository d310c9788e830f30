#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "notation/fen.hpp"
#include "notation/uci_move.hpp"
#include "notation/words.hpp"
#include "platform/error.hpp"
#include "player/uci_client.hpp"
#include "train/data/analyser.hpp"
#include "train/data/record.hpp"

namespace ivory::train {
namespace {

/// Reads the score, and the line as far as it is legal, from an `info` line that has a score.
ScoredLine parse_info(std::string_view info, const Position& start) {
    const std::vector<std::string_view> words = notation::split_words(info);
    const auto score = std::find(words.begin(), words.end(), "score");
    const auto value = words.end() - score > 2 ? notation::parse_integer(score[2]) : std::nullopt;
    if (!value) throw Error(fmt::format("the teacher gave no score for {}", notation::to_fen(start)));

    constexpr std::int64_t limit = Record::largest_score;
    const std::int64_t mate = *value > 0 ? limit : -limit;
    ScoredLine scored{static_cast<int>(score[1] == "mate" ? mate : std::clamp(*value, -limit, limit)), {}};
    Position position = start;
    const auto line = std::find(words.begin(), words.end(), "pv");
    for (auto word = line == words.end() ? line : line + 1; word != words.end(); ++word) {
        const Move move = notation::find_uci_move(position, *word);
        if (!move) break;
        scored.moves.push_back(move);
        position = position.after(move);
    }
    return scored;
}

/// Which of the engine's lines an `info` line is about, from 0.
std::size_t rank_of(std::string_view info) {
    constexpr std::string_view key = " multipv ";
    const std::size_t place = info.find(key);
    if (place == std::string_view::npos) return 0;
    const std::string_view rest = info.substr(place + key.size());
    return std::max<std::int64_t>(notation::parse_integer(rest.substr(0, rest.find(' '))).value_or(1), 1) - 1;
}

Analysis parse_analysis(std::span<const std::string> infos, std::string_view bestmove,
                        const Position& position) {
    Analysis analysis{parse_info(infos.front(), position)};
    if (analysis.front().moves.empty()) {
        const std::vector<std::string_view> words = notation::split_words(bestmove);
        const Move move = words.size() > 1 ? notation::find_uci_move(position, words[1]) : Move{};
        if (!move) {
            throw Error(fmt::format("the teacher answered {} in {}", notation::excerpt(bestmove),
                                    notation::to_fen(position)));
        }
        analysis.front().moves.push_back(move);
    }
    for (const std::string& info : infos.subspan(1)) {
        if (!info.empty()) analysis.push_back(parse_info(info, position));
    }
    std::erase_if(analysis, [](const ScoredLine& line) { return line.moves.empty(); });
    return analysis;
}

class UciAnalyser : public Analyser {
public:
    explicit UciAnalyser(const AnalyserSettings& settings)
        : engine_({settings.program}, patience_at_start, never_stopped_),
          batch_(settings.batch),
          lines_(settings.lines) {
        if (settings.depth != 0) go_ += fmt::format(" depth {}", settings.depth);
        if (settings.nodes != 0) go_ += fmt::format(" nodes {}", settings.nodes);
        if (lines_ > 1) engine_.send(fmt::format("setoption name MultiPV value {}\n", lines_));
        // A small table stays in the cache, and short searches need no more. Ethereal 12 aborts at 1 MB.
        engine_.send("setoption name Hash value 2\nucinewgame\n");
        engine_.await_ready(std::chrono::steady_clock::now() + patience_at_start);
    }

    std::size_t batch_size() const override { return batch_; }

    std::vector<Analysis> analyse(std::span<const Game* const> games) override {
        std::string searches;
        for (const Game* game : games) {
            searches += fmt::format("position fen {}\n{}\n", notation::to_fen(game->position()), go_);
        }
        engine_.send(searches);
        std::vector<Analysis> analyses;
        analyses.reserve(games.size());
        for (const Game* game : games)
            analyses.push_back(read_analysis(game->position(), games.size() - analyses.size() - 1));
        return analyses;
    }

private:
    static constexpr std::chrono::minutes patience_at_start{1};
    static constexpr std::chrono::minutes patience_in_search{10};
    static constexpr std::chrono::microseconds quickest_search{100};

    Analysis read_analysis(const Position& position, std::size_t searches_queued) {
        std::vector<std::string> infos(lines_);
        for (;;) {
            // Waking for each line would cost as much as a search, so let the output pile up.
            if (!engine_.has_line()) std::this_thread::sleep_for(searches_queued * quickest_search);
            std::string text = engine_.next_line(std::chrono::steady_clock::now() + patience_in_search, "go");
            if (text.starts_with("bestmove")) return parse_analysis(infos, text, position);
            const auto has = [&text](std::string_view part) { return text.find(part) != std::string::npos; };
            if (!text.starts_with("info") || has(" string ") || !has(" score ")) continue;
            const std::size_t rank = rank_of(text);
            if (rank >= lines_) continue;
            if (infos[rank].empty() || (has(" pv ") && !has("bound"))) infos[rank] = std::move(text);
        }
    }

    search::Signals never_stopped_;
    player::UciClient engine_;
    std::size_t batch_;
    std::size_t lines_;
    std::string go_ = "go";
};

}  // namespace

std::unique_ptr<Analyser> make_uci_analyser(const AnalyserSettings& settings) {
    return std::make_unique<UciAnalyser>(settings);
}

}  // namespace ivory::train
