#include "console/scene.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "chess/rules.hpp"
#include "console/formatting.hpp"
#include "notation/encoding.hpp"
#include "notation/san.hpp"
#include "notation/typed_move.hpp"
#include "session/movetext.hpp"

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

PlayerPanel panel_of(const Session& session, Colour colour) {
    const Position& position = session.cursor.position();
    PlayerPanel panel;
    constexpr int longest_name = 20;
    const session::Seat& seat = session.play.seats()[colour];
    const std::string_view name = session.document.tag(name_of(colour));
    const bool is_named = seat.is_human() && !name.empty() && name != "?";
    panel.player = is_named ? cut_to(notation::terminal_safe(name), longest_name) : name_of(seat);
    if (const auto left = session.play.time_left(colour)) panel.clock = clock_text(*left);
    for (const PieceType type : session.cursor.captured(~colour)) panel.captures.emplace_back(~colour, type);
    panel.lead = material(position, colour) - material(position, ~colour);
    panel.on_move = session.phase() == Phase::playing && session.play.position().side_to_move() == colour;
    return panel;
}

std::vector<std::string> latest_moves(const Session& session, const Style& style) {
    constexpr int column_width = 9;
    const Game& game = session.cursor.game();
    const std::size_t count = game.moves().size();
    std::vector<std::string_view> marks(count);
    session::NodeId node = session.cursor.node();
    for (std::size_t ply = count; ply > 0; node = session.tree()[node].parent)
        marks[--ply] = session::mark_of(session.tree()[node]);
    std::vector<std::string> rows;
    for (std::size_t ply = count - std::min(count, 2 * moves_listed); ply < count; ++ply) {
        const Position& position = game.positions()[ply];
        const bool by_white = position.side_to_move() == Colour::white;
        if (by_white || rows.empty()) {
            rows.push_back(style.apply(Emphasis::faint, fmt::format("{:>3}. ", position.move_number())));
            if (!by_white) rows.back() += padded("...", column_width);
        }
        const std::string san = notation::to_san(position, game.moves()[ply]).append(marks[ply]);
        rows.back() +=
            ply + 1 == count ? style.apply(Emphasis::strong, san) : padded(san + " ", column_width);
    }
    return rows;
}

void add_game(Scene& scene, const Session& session, const Style& style) {
    for (const Colour colour : both_colours) scene.players[index(colour)] = panel_of(session, colour);
    scene.notes = latest_moves(session, style);
    const Move last = session.cursor.last_move();
    if (!last) return;
    scene.last_move =
        SquareSet{last.from()} | SquareSet{last.is_castling() ? last.king_destination() : last.to()};
}

std::string tip(std::string_view command, std::string_view effect, const Style& style) {
    return padded(command, 14) + style.apply(Emphasis::faint, effect);
}

std::vector<std::string> setup_notes(const Setup& setup, const Style& style) {
    return {tip("+ K e1", "place a man", style), tip("- e1", "remove one", style),
            tip(setup.side_to_move == Colour::white ? "= black" : "= white", "who moves first", style),
            tip("done, cancel", "leave the set-up", style)};
}

std::vector<std::string> idle_notes(const Style& style) {
    return {style.apply(Emphasis::faint, "Type a move, or for level 3"), "  game human computer3",
            style.apply(Emphasis::faint, "For all the commands, type"), "  help"};
}

}  // namespace

Scene scene_of(const Session& session, Square picked, const Style& style) {
    Scene scene;
    scene.board = session.cursor.board();
    scene.bottom = session.cursor.bottom();
    if (session.phase() == Phase::setting_up) {
        scene.notes = setup_notes(session.setup.draft(), style);
        return scene;
    }
    const Position& position = session.cursor.position();
    if (in_check(position)) scene.check = position.king(position.side_to_move());
    if (session.shows_game()) {
        add_game(scene, session, style);
    } else {
        scene.notes = idle_notes(style);
    }
    scene.picked = picked;
    if (picked) {
        for (const Square target : notation::destinations(session.cursor.game(), picked))
            scene.targets |= SquareSet{target};
    }
    return scene;
}

}  // namespace ivory::console
