#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "chess/game.hpp"

namespace ivory::train {

struct ScoredLine {
    int centipawns = 0;       ///< For the side to move at its start. A mate is Record::largest_score.
    std::vector<Move> moves;  ///< Legal, and never empty.
};

/// What an analyser makes of a position: at least one line, best first.
using Analysis = std::vector<ScoredLine>;

/// An engine that searches positions: it plays the games of `label`, and serves as a teacher.
class Analyser {
public:
    Analyser() = default;
    virtual ~Analyser() = default;
    Analyser(const Analyser&) = delete;
    Analyser& operator=(const Analyser&) = delete;

    /// How many games it likes to be given at once. One at a time, a search can build on the last.
    virtual std::size_t batch_size() const { return 1; }

    /// An analysis of each game's last position, which must have a choice of moves.
    virtual std::vector<Analysis> analyse(std::span<const Game* const> games) = 0;
};

struct AnalyserSettings {
    std::string program;  ///< A UCI engine, or empty for Ivory's own search.
    /// For Ivory's search, if one was named. An empty path is the embedded one, which is also the default.
    std::optional<std::filesystem::path> network;
    int depth = 0;           ///< 0 means no limit.
    std::int64_t nodes = 0;  ///< Likewise.
    int lines = 1;
    int batch = 1;  ///< How many searches a UCI engine is sent at once. Above 1, it must queue them.

    /// What decides its scores, as flags.
    std::string description() const;
};

/// Each throws Error if its engine cannot be set up.
std::unique_ptr<Analyser> make_uci_analyser(const AnalyserSettings& settings);
std::unique_ptr<Analyser> make_own_analyser(const AnalyserSettings& settings);
std::unique_ptr<Analyser> make_analyser(const AnalyserSettings& settings);

}  // namespace ivory::train
