#include "chess/rules.hpp"

#include "chess/classic_generator.hpp"
#include "chess/see.hpp"

namespace ivory {

MoveList legal_moves(const Position& position) {
    MoveList moves;
    classic::Generator{position}.generate<MoveKind::any>(moves);
    return moves;
}

bool is_legal(const Position& position, Move move) { return classic::Generator{position}.is_legal(move); }

bool in_check(const Position& position) { return classic::Generator::in_check(position); }

SquareSet attackers(const Board& board, Square target, Colour side) {
    SquareSet found;
    classic::find_attacker(board, target, side, [&found](Square from) {
        found |= SquareSet{from};
        return false;
    });
    return found;
}

Exchange play_out_exchange(const Position& position, Move move) {
    const Colour mover = position.side_to_move();
    int balance = immediate_gain(position, move);
    std::vector<Exchange::Capture> captures{
        {{position[move.from()], move.from()}, position.captured_by(move), balance}};

    classic::SeeState see{position, move};
    PieceType victim = type_after(position, move);
    for (Colour side = ~mover; victim != PieceType::king; side = ~side) {
        const Placement attacker = see.pop_least_valuable_man(side);
        if (!attacker.piece || (attacker.piece.type() == PieceType::king && see.has_attacker(~side))) break;
        balance += side == mover ? piece_value(victim) : -piece_value(victim);
        captures.push_back({attacker, victim, balance});
        victim = attacker.piece.type();
    }

    // From the end, each side chooses between capturing and stopping.
    int value = balance;
    for (std::size_t turn = captures.size() - 1; turn > 0; --turn) {
        const int if_stopped = captures[turn - 1].balance;
        value = captures[turn].by.piece.colour() == mover ? std::max(value, if_stopped)
                                                          : std::min(value, if_stopped);
    }
    return {captures, value};
}

}  // namespace ivory
