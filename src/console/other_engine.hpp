#pragma once

#include <chrono>
#include <span>
#include <string>
#include <vector>

#include "chess/game.hpp"
#include "notation/uci_move.hpp"
#include "player/uci_client.hpp"
#include "search/limits.hpp"
#include "tools/perft.hpp"

namespace ivory::console {

using tools::LeafCounts;

/// Another UCI engine, which is asked for `go perft`. Each call throws Error if it does not answer as one
/// should, or on `signals.stop`.
class OtherEngine {
public:
    /// The program and its arguments. The signals must outlive it.
    OtherEngine(const std::vector<std::string>& command, notation::CastlingStyle castling,
                const search::Signals& signals);

    const std::string& name() const { return engine_.name(); }
    /// At the end of `path`. It is sent the moves too, so that a fault in making them shows.
    LeafCounts count_leaves(const Game& path, int depth, std::chrono::seconds patience);

private:
    notation::CastlingStyle castling_;
    player::UciClient engine_;
};

}  // namespace ivory::console
