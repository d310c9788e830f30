#include "notation/uci_position.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "chess/rules.hpp"
#include "notation/fen.hpp"
#include "notation/uci_move.hpp"
#include "platform/error.hpp"

namespace ivory::notation {
namespace {

Position with_classical_rights(const Position& position) {
    const CastlingRights classical = Position{}.castling();
    Setup setup = position.setup();
    for (const Colour colour : both_colours) {
        for (const Wing wing : both_wings) {
            if (position.king(colour) != Position{}.king(colour) ||
                setup.castling.rook(colour, wing) != classical.rook(colour, wing))
                setup.castling.set(colour, wing, Square{});
        }
    }
    return Position{setup};
}

Position read_start(Words words, const std::function<void(std::string_view)>& warn) {
    constexpr std::size_t fen_fields = 6;
    const auto ignore = [&warn](Words stray) {
        if (!stray.empty()) warn(fmt::format("ignored {} in 'position'", excerpt(text_of(stray))));
    };
    if (const Halves start = split_at_keyword(words, "startpos"); start.found) {
        ignore(start.after);
        static const Position classical;
        return classical;
    }
    const Halves fen = split_at_keyword(words, "fen");
    if (!fen.found) throw Error("'position' needs 'startpos' or 'fen'");
    const Words fields = fen.after.first(std::min(fen.after.size(), fen_fields));
    ignore(fen.after.subspan(fields.size()));
    return parse_fen(text_of(fields));
}

void play_word(Game& game, std::string_view word) {
    const Move move = find_uci_move(game.position(), word);
    const bool is_pass = word == "0000" && !in_check(game.position());
    if (!move && !is_pass) {
        throw Error(fmt::format("move {} of the list, {}, is illegal in {}", game.moves().size() + 1,
                                excerpt(word), to_fen(game.position())));
    }
    game.play(move);
}

}  // namespace

Game parse_uci_position(Words words, const std::function<void(std::string_view)>& warn,
                        CastlingStyle castling) {
    const Halves moves = split_at_keyword(words, "moves");
    Position start = read_start(moves.before, warn);
    if (castling == CastlingStyle::king_two_squares && start.needs_chess960()) {
        warn("ignored castling rights that need UCI_Chess960");
        start = with_classical_rights(start);
    }
    Game game{start};
    for (const std::string_view word : moves.after) play_word(game, word);
    return game;
}

}  // namespace ivory::notation
