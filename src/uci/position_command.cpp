#include "uci/position_command.hpp"

#include <utility>

#include "notation/uci_position.hpp"
#include "platform/error.hpp"

namespace ivory::uci {

void CurrentGame::set(Words words, notation::CastlingStyle castling, Output& output) {
    refuse("the last 'position' was not read");
    text_ = text_of(words);
    try {
        game_ = notation::parse_uci_position(
            words, [&](std::string_view text) { output.info_string(text); }, castling);
    } catch (const Error& error) {
        refusal_ = error.what();
        throw;
    }
    refusal_.clear();
}

void CurrentGame::read_again(notation::CastlingStyle castling, Output& output) {
    const std::string text = text_;
    if (!text.empty()) set(notation::split_words(text), castling, output);
}

void CurrentGame::refuse(std::string reason) {
    refusal_ = std::move(reason);
    text_.clear();
}

const Game& CurrentGame::game() const {
    if (!is_playable()) throw Error("there is no position to play: " + refusal_);
    return game_;
}

}  // namespace ivory::uci
