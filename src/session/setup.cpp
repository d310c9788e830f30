#include "session/setup.hpp"

#include <fmt/format.h>

#include <string>

#include "chess/rules.hpp"
#include "platform/error.hpp"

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

Setup& draft_of(State& state) {
    if (!state.draft) throw Error("no position is being set up");
    return *state.draft;
}

}  // namespace

Events set_next_start(State& state, const Game& game) {
    state.require_no_running_game();
    state.next_start = game;
    state.looked_at.reset();
    state.shows_next_start = true;
    return {StartChanged{}};
}

Events begin_setup(State& state) {
    state.require_no_running_game();
    state.draft.emplace();
    state.looked_at.reset();
    return {StartChanged{}};
}

Events place(State& state, Square square, Piece piece) {
    draft_of(state).board[square] = piece;
    return {StartChanged{}};
}

Events set_first_mover(State& state, Colour colour) {
    draft_of(state).side_to_move = colour;
    return {StartChanged{}};
}

Events fill_board(State& state, const Board& board) {
    draft_of(state).board = board;
    return {StartChanged{}};
}

Events finish_setup(State& state) {
    const Game start{checked_position(draft_of(state))};
    state.draft.reset();
    return set_next_start(state, start);
}

Events cancel_setup(State& state) {
    draft_of(state);
    state.draft.reset();
    return {StartChanged{}};
}

}  // namespace ivory::session
