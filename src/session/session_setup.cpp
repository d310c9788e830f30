// The next game's position.

#include <fmt/core.h>

#include "chess/rules.hpp"
#include "platform/error.hpp"
#include "session/state.hpp"

namespace ivory::session {
namespace {

SquareSet squares_of(const Board& board, Piece piece) {
    SquareSet squares;
    for (const Square square : all_squares) {
        if (board[square] == piece) squares |= SquareSet{square};
    }
    return squares;
}

void check_men(const Board& board, Colour colour) {
    const int kings = squares_of(board, {colour, PieceType::king}).size();
    if (kings != 1) {
        throw Error(fmt::format("each side needs exactly one king, and {} has {}", name_of(colour),
                                kings == 0 ? "none" : std::to_string(kings)));
    }
    const SquareSet end_ranks = SquareSet::of_rank(0) | SquareSet::of_rank(7);
    if (const SquareSet strays = squares_of(board, {colour, PieceType::pawn}) & end_ranks) {
        throw Error(
            fmt::format("no pawn may stand on the first or last rank, and one is on {}", (*strays).name()));
    }
    int men = 0;
    for (const PieceType type : all_piece_types) men += squares_of(board, {colour, type}).size();
    if (men > Position::max_men_per_side) {
        throw Error(fmt::format("a side may have at most {} men, and {} has {}", Position::max_men_per_side,
                                name_of(colour), men));
    }
}

Position checked_position(const Setup& entered) {
    Setup setup = entered;
    for (const Colour colour : both_colours) check_men(setup.board, colour);
    const Position usual;
    for (const Colour colour : both_colours) {
        const Square king = *squares_of(setup.board, {colour, PieceType::king});
        if (attackers(setup.board, king, ~colour)) {
            throw Error(
                fmt::format("neither king may be in check, and {}'s on {} is", name_of(colour), king.name()));
        }
        if (king != usual.king(colour)) continue;
        // Position drops the right of a rook that is not there.
        for (const Wing wing : both_wings)
            setup.castling.set(colour, wing, usual.castling().rook(colour, wing));
    }
    return Position{setup};
}

}  // namespace

const Position& Session::next_start() const { return state_->next.start(); }

void Session::set_next_start(const Position& position) {
    state_->require_no_running_game();
    state_->show_next(position);
    state_->settle(NextStartChanged{});
}

int Session::set_next_chess960(std::optional<int> number) {
    state_->require_no_running_game();
    if (!number) number = static_cast<int>(state_->computer.player().random().below(Setup::chess960_count));
    set_next_start(Position{Setup::chess960(*number)});
    return *number;
}

void Session::begin_setup() {
    state_->require_no_running_game();
    state_->setup = {};
    state_->setting_up = true;
    state_->ply_on_view.reset();
    state_->settle(SetupBegan{});
}

void Session::setup_place(Square square, Piece piece) {
    Setup& setup = state_->setup_in_progress();
    if (!square) throw Error("that square is not on the board");
    setup.board[square] = piece;
    state_->settle(SetupChanged{});
}

void Session::setup_first_mover(Colour colour) {
    state_->setup_in_progress().side_to_move = colour;
    state_->settle(SetupChanged{.board = false});
}

void Session::setup_fill(const Board& board) {
    state_->setup_in_progress().board = board;
    state_->settle(SetupChanged{});
}

void Session::finish_setup() {
    state_->show_next(checked_position(state_->setup_in_progress()));
    state_->setting_up = false;
    state_->settle(SetupEnded{.kept = true});
}

void Session::cancel_setup() {
    state_->setup_in_progress();
    state_->setting_up = false;
    state_->settle(SetupEnded{.kept = false});
}

const Setup& Session::setup() const { return state_->setup; }

}  // namespace ivory::session
