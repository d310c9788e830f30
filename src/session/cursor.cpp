#include "session/cursor.hpp"

#include <algorithm>

#include "session/session.hpp"

namespace ivory::session {

NodeId Cursor::node() const { return node_.value_or(tree().end()); }

const Game& Cursor::game() const {
    if (!session().shows_game()) return session().setup.next_game();
    return node_ ? moves_to_node_ : session().play.game();
}

const Board& Cursor::board() const {
    return session().setup.active() ? session().setup.draft().board : position().board();
}

std::vector<PieceType> Cursor::captured(Colour owner) const {
    const Game& line = game();
    std::vector<PieceType> men;
    for (std::size_t ply = 0; ply < line.moves().size(); ++ply) {
        const Position& before = line.positions()[ply];
        const Move move = line.moves()[ply];
        if (move && before.side_to_move() != owner && before.is_capture(move))
            men.push_back(before.captured_by(move));
    }
    std::ranges::sort(men, std::greater{});
    return men;
}

void Cursor::go_to(NodeId node) {
    if (!session().shows_game() || node == this->node()) return;
    node_ = node == tree().end() ? std::nullopt : std::optional{node};
    moves_to_node_ = Game{tree().start()};
    for (const Move move : tree().moves_to(node)) moves_to_node_.play(move);
    commit(ViewChanged{});
}

void Cursor::go_to_ply(int ply) { go_to(tree().main_line_node(ply)); }

Colour Cursor::bottom() const {
    if (flip_ != Flip::human_below) return flip_ == Flip::white_below ? Colour::white : Colour::black;
    if (!session().shows_game()) return Colour::white;
    const Play& play = session().play;
    const Colour mover = play.position().side_to_move();
    return play.seats()[mover].is_human() ? mover : play.seats().only_human().value_or(Colour::white);
}

void Cursor::set_flip_mode(Flip mode) {
    flip_ = mode;
    commit(ViewChanged{});
}

void Cursor::flip() { set_flip_mode(bottom() == Colour::white ? Flip::black_below : Flip::white_below); }

void Cursor::show_present() {
    node_.reset();
    shows_next_start_ = false;
}

void Cursor::show_next_start() {
    node_.reset();
    shows_next_start_ = true;
}

}  // namespace ivory::session
