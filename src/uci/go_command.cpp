#include "uci/commands.hpp"

#include <utility>

#include "notation/fen.hpp"
#include "platform/error.hpp"
#include "player/go_line.hpp"

namespace ivory::uci {
namespace {

/// After a refused position or network, a stalemate is searched instead. That gives `bestmove 0000` at the
/// right time.
Game game_to_search(Engine& engine) {
    try {
        engine.require_network();
        return engine.current().game();
    } catch (const Error& error) {
        engine.output().info_string(error.what());
        return Game{notation::parse_fen("k7/8/1Q6/8/8/8/8/K7 b")};
    }
}

}  // namespace

void go(Engine& engine, Words words) {
    if (const Halves perft = split_at_keyword(words, "perft"); perft.found) {
        show_perft(engine, perft.after);
        return;
    }
    const Settings& settings = engine.settings();
    player::Request request;  // The mover's clock runs from here.
    request.game = game_to_search(engine);
    player::read_go(words, request, [&engine](std::string_view text) { engine.output().info_string(text); });
    request.limits.move_overhead = settings.move_overhead;
    request.limits.ponders = settings.ponders;
    request.limits.multipv = settings.multipv;
    if (!request.infinite && !settings.analyse_mode) request.limits.contempt = settings.contempt;
    request.has_human_pace = settings.has_human_pace;
    engine.player().set_strength(settings.strength());
    engine.player().set_book(settings.uses_book && !settings.analyse_mode ? settings.book : std::nullopt);
    engine.think(std::move(request));
}

}  // namespace ivory::uci
