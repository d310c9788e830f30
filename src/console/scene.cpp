#include "console/scene.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "chess/rules.hpp"
#include "console/wording.hpp"
#include "notation/san.hpp"
#include "notation/typed_move.hpp"

namespace ivory::console {
namespace {

using session::Phase;
using session::Session;

/// More full moves than any picture has room for.
constexpr std::size_t moves_listed = 10;

int material(const Position& position, Colour colour) {
    int centipawns = 0;
    for (const PieceType type : all_piece_types)
        centipawns += position.count(Piece{colour, type}) * piece_value(type);
    return centipawns / piece_value(PieceType::pawn);
}

/// Dearest first. The session's own list stops where another view is looking.
std::vector<Piece> captures_by(const Game& game, Colour colour) {
    std::vector<Piece> men;
    for (std::size_t ply = 0; ply < game.moves().size(); ++ply) {
        const Position& position = game.positions()[ply];
        const Move move = game.moves()[ply];
        if (move && position.side_to_move() == colour && position.is_capture(move))
            men.emplace_back(~colour, position.captured_by(move));
    }
    std::ranges::sort(men, std::greater{}, [](Piece piece) { return piece.type(); });
    return men;
}

Seat seat_of(const Session& session, Colour colour) {
    const Position& position = session.position();
    Seat seat;
    seat.player = name_of(session.seats()[colour]);
    if (const auto left = session.time_left(colour)) seat.clock = clock_text(*left);
    seat.captures = captures_by(session.game(), colour);
    seat.lead = material(position, colour) - material(position, ~colour);
    seat.on_move = session.phase() == Phase::playing && position.side_to_move() == colour;
    return seat;
}

std::vector<std::string> latest_moves(const Game& game, const Ink& ink) {
    constexpr int column_width = 9;
    const std::size_t count = game.moves().size();
    std::vector<std::string> rows;
    for (std::size_t ply = count - std::min(count, 2 * moves_listed); ply < count; ++ply) {
        const Position& position = game.positions()[ply];
        const bool by_white = position.side_to_move() == Colour::white;
        if (by_white || rows.empty()) {
            rows.push_back(ink.toned(Tone::faint, fmt::format("{:>3}. ", position.move_number())));
            if (!by_white) rows.back() += padded("...", column_width);
        }
        const std::string san = notation::to_san(position, game.moves()[ply]);
        rows.back() += ply + 1 == count ? ink.toned(Tone::strong, san) : padded(san, column_width);
    }
    return rows;
}

void add_game(Scene& scene, const Session& session, const Ink& ink) {
    const Game& game = session.game();
    for (const Colour colour : both_colours) scene.seats[index(colour)] = seat_of(session, colour);
    scene.notes = latest_moves(game, ink);
    const Move last = game.moves().empty() ? Move{} : game.moves().back();
    if (!last) return;
    scene.last_move =
        SquareSet{last.from()} | SquareSet{last.is_castling() ? last.king_destination() : last.to()};
}

std::string tip(std::string_view command, std::string_view effect, const Ink& ink) {
    return padded(command, 14) + ink.toned(Tone::faint, effect);
}

std::vector<std::string> setup_notes(const Setup& setup, const Ink& ink) {
    return {tip("+ K e1", "place a man", ink), tip("- e1", "remove one", ink),
            tip(setup.side_to_move == Colour::white ? "= black" : "= white", "who moves first", ink),
            tip("done, cancel", "leave the set-up", ink)};
}

std::vector<std::string> idle_notes(const Ink& ink) {
    return {ink.toned(Tone::faint, "To play level 3 of 5, type"), "  game human computer3",
            ink.toned(Tone::faint, "For all the commands, type"), "  help"};
}

}  // namespace

const Board& present_board(const Session& session) {
    return session.phase() == Phase::setting_up ? session.setup().board : session.position().board();
}

Scene scene_of(const Session& session, Square picked, const Ink& ink) {
    Scene scene;
    scene.board = present_board(session);
    scene.bottom = session.bottom();
    if (session.phase() == Phase::setting_up) {
        scene.notes = setup_notes(session.setup(), ink);
        return scene;
    }
    const Position& position = session.position();
    if (in_check(position)) scene.check = position.king(position.side_to_move());
    if (session.phase() == Phase::idle) {
        scene.notes = idle_notes(ink);
        return scene;
    }
    add_game(scene, session, ink);
    scene.picked = picked;
    if (picked) {
        for (const Square target : notation::destinations(session.game(), picked))
            scene.targets |= SquareSet{target};
    }
    return scene;
}

}  // namespace ivory::console
