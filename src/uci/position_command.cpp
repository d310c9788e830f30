#include "uci/position_command.hpp"

#include <fmt/format.h>

#include <utility>

#include "chess/rules.hpp"
#include "notation/fen.hpp"
#include "notation/uci_move.hpp"
#include "platform/error.hpp"

namespace ivory::uci {
namespace {

Position read_start(Words words, Output& output) {
    constexpr std::size_t fen_fields = 6;
    const auto ignore = [&output](Words stray) {
        if (!stray.empty())
            output.info_string(fmt::format("ignored {} in 'position'", notation::excerpt(text_of(stray))));
    };
    if (const Halves start = split_at(words, "startpos"); start.found) {
        ignore(start.after);
        static const Position classical;
        return classical;
    }
    const Halves fen = split_at(words, "fen");
    if (!fen.found) throw Error("'position' needs 'startpos' or 'fen'");
    const Words fields = fen.after.first(std::min(fen.after.size(), fen_fields));
    ignore(fen.after.subspan(fields.size()));
    return notation::parse_fen(text_of(fields));
}

void play_word(Game& game, std::string_view word) {
    const Move move = notation::find_uci_move(game.position(), word);
    const bool is_pass = word == "0000" && !in_check(game.position());
    if (!move && !is_pass) {
        throw Error(fmt::format("move {} of the list, {}, is illegal in {}", game.moves().size() + 1,
                                notation::excerpt(word), notation::to_fen(game.position())));
    }
    game.play(move);
}

}  // namespace

void CurrentGame::set(Words words, Output& output) {
    const Halves moves = split_at(words, "moves");
    refuse("the last 'position' was not read");
    try {
        game_ = Game{read_start(moves.before, output)};
        for (const std::string_view word : moves.after) play_word(game_, word);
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
