#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "chess/game.hpp"
#include "notation/uci_move.hpp"
#include "platform/child_process.hpp"
#include "search/limits.hpp"

namespace ivory::console {

/// The leaves under each move, by its UCI text.
using LeafCounts = std::map<std::string, std::uint64_t>;

/// Another UCI engine, which is asked for `go perft`. Each call throws Error if it does not answer as one
/// should, or on `signals.stop`.
class OtherEngine {
public:
    /// The program and its arguments. The signals must outlive it.
    OtherEngine(const std::vector<std::string>& command, notation::CastlingStyle castling,
                const search::Signals& signals);

    const std::string& name() const { return name_; }
    /// At the end of `path`. It is sent the moves too, so that a fault in making them shows.
    LeafCounts count_leaves(const Game& path, int depth, std::chrono::seconds patience);

private:
    std::string next_line(search::TimePoint deadline, std::string_view command);

    std::string name_;
    notation::CastlingStyle castling_;
    const search::Signals& signals_;
    ChildProcess process_;
};

}  // namespace ivory::console
