#include "session/cursor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "notation/words.hpp"
#include "platform/error.hpp"
#include "session/movetext.hpp"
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

const formats::Opening* Cursor::opening() const {
    return session().setup.active() ? nullptr : session().openings().find(game());
}

void Cursor::go_to(NodeId node) {
    if (!session().play.has_game() || session().setup.active()) return;
    if (node != this->node() || shows_next_start_) show(node);
    commit();
}

void Cursor::go_to_ply(int ply) { go_to(tree().main_line_node(ply)); }

void Cursor::back(int plies) {
    NodeId target = node();
    for (; plies > 0 && target != GameTree::root; --plies) target = tree()[target].parent;
    go_to(target);
}

void Cursor::forward(int plies) {
    NodeId target = node();
    for (; plies > 0 && tree().next(target); --plies) target = *tree().next(target);
    go_to(target);
}

void Cursor::follow(Move move) {
    const std::size_t known_moves = tree()[node()].children.size();
    const NodeId child = tree().add(node(), move);
    if (tree()[node()].children.size() > known_moves) {
        if (tree().depth(child) > formats::deepest_variation) {
            tree().remove(child);
            throw Error(fmt::format("variations nest no deeper than {}", formats::deepest_variation));
        }
        session().document.mark_notes_edited();
        post(NotesChanged{});
    }
    show(child);
}

void Cursor::add_comment(std::string_view text) {
    require_game_on_view();
    if (notation::trimmed(text).empty()) throw Error("the comment is empty");
    tree()[node()].comments.emplace_back(notation::trimmed(text));
    finish_edit();
}

void Cursor::set_comment(std::string_view text) {
    require_game_on_view();
    GameTree::Node& edited = tree()[node()];
    edited.comments = {commands_of(edited), std::string{notation::trimmed(text)}};
    std::erase(edited.comments, "");
    finish_edit();
}

void Cursor::set_mark(std::optional<formats::Nag> mark) {
    require_game_on_view();
    if (node() == GameTree::root) throw Error("there is no move on view");
    std::vector<formats::Nag>& nags = tree()[node()].nags;
    std::erase_if(nags, [](formats::Nag nag) { return !mark_of(nag).empty(); });
    if (mark) nags.insert(nags.begin(), *mark);
    finish_edit();
}

void Cursor::promote() {
    const NodeId on_view = node();
    tree().promote(variation_on_view());
    if (tree().on_main_line(on_view)) session().play.adopt_main_line();
    place_at(on_view);
    finish_edit();
}

void Cursor::prune() {
    const NodeId first = variation_on_view();
    tree().remove(first);
    show(tree()[first].parent);
    finish_edit();
}

void Cursor::require_game_on_view() const {
    session().play.require_game();
    if (shows_next_start_) throw Error("the next game's start is on view, and it has no moves");
}

NodeId Cursor::variation_on_view() const {
    require_game_on_view();
    if (const auto first = tree().variation_start(node())) return *first;
    throw Error("the main line is on view, not a variation");
}

void Cursor::finish_edit() {
    session().document.mark_notes_edited();
    commit(NotesChanged{});
}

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

void Cursor::place_at(NodeId node) {
    show_present();
    if (node == tree().end()) return;
    node_ = node;
    moves_to_node_ = tree().game_to(node);
}

void Cursor::show(NodeId node) {
    place_at(node);
    post(ViewChanged{.cursor_moved = true});
}

void Cursor::restore(const std::vector<Move>& moves) {
    NodeId found = GameTree::root;
    for (const Move move : moves) found = tree().add(found, move);
    place_at(found);
}

void Cursor::show_present() {
    node_.reset();
    shows_next_start_ = false;
}

void Cursor::show_next_start() {
    node_.reset();
    shows_next_start_ = true;
}

}  // namespace ivory::session
