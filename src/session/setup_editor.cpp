#include "session/setup_editor.hpp"

#include <fmt/format.h>

#include <utility>

#include "chess/rules.hpp"
#include "platform/error.hpp"
#include "session/session.hpp"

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

void SetupEditor::set_next_start(const Game& game) {
    session().play.require_no_running_game();
    next_ = game;
    session().cursor.show_next_start();
    commit(NextStartChanged{});
}

int SetupEditor::set_next_chess960(std::optional<int> number) {
    session().play.require_no_running_game();
    if (!number)
        number = static_cast<int>(session().engines.opponent.player().random().below(Setup::chess960_count));
    set_next_start(Position{Setup::chess960(*number)});
    return *number;
}

Position SetupEditor::take_next_start() { return std::exchange(next_, Game{}).position(); }

void SetupEditor::begin() {
    session().play.require_no_running_game();
    draft_ = {};
    active_ = true;
    if (session().cursor.looking_back()) session().cursor.show_present();
    commit(SetupBegan{});
}

void SetupEditor::require_active() const {
    if (!active_) throw Error("no position is being set up");
}

void SetupEditor::require_inactive() const {
    if (active_) throw Error("a position is being set up: finish or cancel that first");
}

void SetupEditor::place(Square square, Piece piece) {
    require_active();
    if (!square) throw Error("that square is not on the board");
    draft_.board[square] = piece;
    commit(SetupChanged{});
}

void SetupEditor::set_first_mover(Colour colour) {
    require_active();
    draft_.side_to_move = colour;
    commit(SetupChanged{});
}

void SetupEditor::fill(const Board& board) {
    require_active();
    draft_.board = board;
    commit(SetupChanged{});
}

void SetupEditor::finish() {
    require_active();
    next_ = Game{checked_position(draft_)};
    active_ = false;
    session().cursor.show_next_start();
    commit(SetupEnded{});
}

void SetupEditor::cancel() {
    require_active();
    active_ = false;
    commit(SetupEnded{});
}

}  // namespace ivory::session
