#include "window/board/play_control.hpp"

#include <cstdlib>
#include <utility>

#include "chess/rules.hpp"
#include "notation/typed_move.hpp"
#include "session/cursor.hpp"
#include "session/edits.hpp"
#include "window/style/colours.hpp"

namespace ivory::window {
namespace {

/// The mistake; or a move that was tried instead, with the reply that refutes it.
void add_drill_arrows(BoardScene& scene, const session::State& state) {
    const drill::Problem& problem = state.drill.problem();
    const auto& answer = state.drill.progress.last_answer;
    if (problem.mistake && !answer && state.position() == problem.lead_in.position())
        scene.arrows.push_back(mark_of(problem.mistake, colours::threat_arrow));
    if (!answer || answer->stands()) return;
    scene.arrows.push_back(mark_of(answer->move, colours::premove));
    if (!answer->refutation.line.empty())
        scene.arrows.push_back(mark_of(answer->refutation.line.front(), colours::threat_arrow));
}

}  // namespace

PlayControl::PlayControl(Controller& controller, BoardView& board, std::function<bool()> may_start)
    : controller_(controller),
      session_(controller.session()),
      board_(board),
      may_start_(std::move(may_start)) {
    subscription_ = session_.observe([this](const session::Event& event) {
        if (interrupts_play(event)) premove_ = {};
    });
}

BoardScene PlayControl::scene(bool best_move_arrow) const {
    const Position& position = session_.position();
    BoardScene scene{position.board(), state_.bottom()};
    if (in_check(position)) scene.check = position.king(position.side_to_move());
    if (const Move last = state_.last_move()) scene.tints.push_back(mark_of(last, colours::last_move));
    if (premove_) scene.tints.push_back(mark_of(premove_, colours::premove));

    scene.shapes = state_.shapes();

    const Move hint = state_.hint();
    const auto analysis = state_.analysis();
    const Move best = best_move_arrow && analysis ? analysis->report.best_move() : Move{};
    if (best && best != hint) scene.arrows.push_back(mark_of(best, colours::best_arrow));
    if (hint) scene.arrows.push_back(mark_of(hint, colours::hint_arrow));
    if (const Move threat = state_.threat()) scene.arrows.push_back(mark_of(threat, colours::threat_arrow));
    if (state_.awaits_attempt()) add_drill_arrows(scene, state_);
    return scene;
}

std::optional<Colour> PlayControl::movable_side() const {
    if (state_.person_may_move()) return session_.position().side_to_move();
    return session_.thinking() ? state_.seats.only_human() : std::nullopt;
}

bool PlayControl::handle_press(Square /*square*/, Qt::MouseButton button) {
    const bool only_cancels = premove_ && button == Qt::RightButton;
    controller_.run([this] { premove_ = {}; });
    return only_cancels;
}

void PlayControl::draw(formats::Shape shape) {
    controller_.run([&] { session_.apply(session::toggle_shape, shape); });
}

bool PlayControl::can_pick_up(Square square) const {
    const auto side = movable_side();
    return side && session_.position()[square].belongs_to(*side);
}

std::vector<Square> PlayControl::destinations(Square from) const {
    std::vector<Square> squares;
    for (const Move move : legal_moves(session_.position())) {
        if (move.from() != from || (move.is_promotion() && move.promotion() != PieceType::queen)) continue;
        squares.push_back(move.to());
        if (!move.is_castling()) continue;
        const Square beside_rook = move.king_destination();
        if (std::abs(beside_rook - from) == 2 && beside_rook != move.to()) squares.push_back(beside_rook);
    }
    return squares;
}

void PlayControl::explain_refusal(Square square) {
    controller_.run([&] {
        state_.require_may_move();
        // This throws an Error that says why the piece cannot move.
        static_cast<void>(notation::destinations(session_.game(), square));
    });
}

void PlayControl::drop(Square from, Square to) {
    controller_.run([&] {
        if (!to) return;
        if (!state_.person_may_move()) {
            premove_ = {from, to};
            return;
        }
        state_.require_may_move();
        const notation::MoveChoice choice = notation::choose_move(session_.game(), from, to);
        if (!choice.needs_promotion) {
            play(choice.move);
            return;
        }
        board_.ask_promotion({from, to, session_.position().side_to_move(), [this, choice](PieceType type) {
                                  controller_.run([&] { play(choice.promoting_to(type)); });
                              }});
    });
}

void PlayControl::play(Move move) {
    if (state_.phase() != session::Phase::idle || may_start_()) session_.enter_move(move);
}

void PlayControl::play_premove_if_due() {
    if (!premove_ || !state_.human_to_move()) return;
    const Move premove = std::exchange(premove_, {});
    controller_.run([&] {
        session_.apply(session::go_to_present);
        session_.enter_move(notation::choose_move(state_.main_line, premove.from(), premove.to()).move);
    });
}

}  // namespace ivory::window
