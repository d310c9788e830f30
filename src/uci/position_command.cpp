#include "uci/position_command.hpp"

#include <utility>

#include "notation/uci_position.hpp"
#include "platform/error.hpp"

namespace ivory::uci {

void CurrentGame::set(Words words, Output& output) {
    refuse("the last 'position' was not read");
    try {
        game_ = notation::parse_uci_position(words, [&](std::string_view text) { output.info_string(text); });
    } catch (const Error& error) {
        refuse(error.what());
        throw;
    }
    refusal_.clear();
}

void CurrentGame::refuse(std::string reason) { refusal_ = std::move(reason); }

const Game& CurrentGame::game() const {
    if (!is_playable()) throw Error("there is no position to play: " + refusal_);
    return game_;
}

}  // namespace ivory::uci
