#pragma once

#include <string>

#include "chess/game.hpp"
#include "notation/uci_move.hpp"
#include "uci/output.hpp"
#include "uci/words.hpp"

namespace ivory::uci {

/// The game that the last `position` described.
class CurrentGame {
public:
    /// Takes the words after `position`. If they cannot be played it throws Error, and there is no game.
    void set(Words words, notation::CastlingStyle castling, Output& output);
    /// Reads the last `position` again, so that it makes no difference whether UCI_Chess960 came before it.
    void read_again(notation::CastlingStyle castling, Output& output);
    void refuse(std::string reason);

    bool is_playable() const { return refusal_.empty(); }
    /// Throws Error, with the reason, unless is_playable().
    const Game& game() const;

private:
    std::string text_;  ///< Empty if there is none to read again.
    Game game_;
    std::string refusal_;
};

}  // namespace ivory::uci
