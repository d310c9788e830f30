#include "console/scene.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "chess/rules.hpp"
#include "formats/glyphs.hpp"
#include "notation/san.hpp"
#include "notation/typed_move.hpp"
#include "session/wording.hpp"

namespace ivory::console {
namespace {

using session::Phase;
using session::Session;
using session::State;

/// More full moves than any picture has room for.
constexpr std::size_t moves_listed = 10;

PlayerPanel panel_of(const Session& session, Colour colour) {
    constexpr int longest_name = 20;
    const State& state = session.state();
    PlayerPanel panel;
    const std::string name = human_name(state, colour);
    panel.player = name.empty() ? name_of(state.seats[colour]) : cut_to(name, longest_name);
    if (state.origin == session::Origin::study && name.empty()) panel.player = "study";
    if (const auto left = session.time_left(colour)) panel.clock = session::clock_text(*left);
    for (const PieceType type : state.captured(~colour)) panel.captures.emplace_back(~colour, type);
    panel.lead = state.material_lead(colour);
    panel.on_move = state.phase() == Phase::playing && state.mover() == colour;
    return panel;
}

std::vector<std::string> latest_moves(const State& state, const Style& style) {
    constexpr int column_width = 9;
    constexpr int longest_move = 12;
    const Game& game = state.game();
    const std::size_t count = game.moves().size();
    std::vector<std::string> marks(count);
    session::NodeId node = state.node();
    for (std::size_t ply = count; ply > 0; node = state.tree[node].parent)
        marks[--ply] = formats::glyph_text(state.tree[node].nags, style.has_unicode());
    std::vector<std::string> rows;
    for (std::size_t ply = count - std::min(count, 2 * moves_listed); ply < count; ++ply) {
        const Position& position = game.positions()[ply];
        const bool by_white = position.side_to_move() == Colour::white;
        if (by_white || rows.empty()) {
            rows.push_back(style.apply(Emphasis::faint, fmt::format("{:>3}. ", position.move_number())));
            if (!by_white) rows.back() += padded("...", column_width);
        }
        const std::string san =
            cut_to(notation::to_san(position, game.moves()[ply]) + marks[ply], longest_move);
        rows.back() +=
            ply + 1 == count ? style.apply(Emphasis::strong, san) : padded(san + " ", column_width);
    }
    return rows;
}

void add_game(Scene& scene, const Session& session, const Style& style) {
    for (const Colour colour : both_colours) scene.players[index(colour)] = panel_of(session, colour);
    scene.notes = latest_moves(session.state(), style);
    scene.shapes = session.state().shapes();
    const Move last = session.state().last_move();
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

std::vector<std::string> idle_notes(bool offers_resume, const Style& style) {
    return {style.apply(Emphasis::faint,
                        offers_resume ? "Go on with your last game" : "Type a move, or pick a rating"),
            offers_resume ? "  resume" : "  play elo1200",
            style.apply(Emphasis::faint, "For all the commands, type"), "  help"};
}

}  // namespace

Scene scene_of(const Session& session, Square picked, const Style& style) {
    Scene scene;
    scene.board = session.state().board();
    scene.bottom = session.state().bottom();
    if (session.state().phase() == Phase::setting_up) {
        scene.notes = setup_notes(*session.state().draft, style);
        return scene;
    }
    const Position& position = session.position();
    if (in_check(position)) scene.check = position.king(position.side_to_move());
    if (session.state().shows_game()) {
        add_game(scene, session, style);
    } else {
        scene.notes = idle_notes(session.offers_resume(), style);
    }
    scene.picked = picked;
    if (picked) {
        for (const Square target : notation::destinations(session.game(), picked))
            scene.targets |= SquareSet{target};
    }
    return scene;
}

}  // namespace ivory::console
