#include "chess/rules.hpp"

#include <doctest/doctest.h>

#include <array>
#include <vector>

#include "chess/game.hpp"
#include "notation/fen.hpp"
#include "notation/typed_move.hpp"

namespace ivory {
namespace {

std::size_t count_leaves(const Position& position, int depth) {
    const MoveList moves = legal_moves(position);
    if (depth == 1) return moves.size();
    std::size_t leaves = 0;
    for (const Move move : moves) leaves += count_leaves(position.after(move), depth - 1);
    return leaves;
}

TEST_CASE("the classic generator gives the published perft counts") {
    const auto leaves = [](const char* fen, int depth) {
        return count_leaves(notation::parse_fen(fen), depth);
    };
    CHECK(count_leaves(Position{}, 4) == 197'281);
    CHECK(leaves("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 4) == 4'085'603);
    CHECK(leaves("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 5) == 674'624);
    CHECK(leaves("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 4) == 422'333);
    CHECK(leaves("bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf -", 4) == 326'672);
}

TEST_CASE("the recent part of a game is short, and is drawn just when the whole is") {
    const std::array shuffle{"Nf3", "Nf6", "Ng1", "Ng8"};
    Game whole;
    std::vector<Ending> endings;
    for (std::size_t ply = 0; ply < 300; ++ply) {
        endings.push_back(whole.ending());
        const char* move = ply == 120 ? "a3" : ply == 121 ? "a6" : shuffle[(ply > 121 ? ply - 2 : ply) % 4];
        whole.play(notation::parse_move(whole, move).move);
    }
    for (std::size_t ply = 0; ply < endings.size(); ++ply) {
        const Game recent = whole.recent_at(ply);
        CHECK(recent.position().key() == whole.positions()[ply].key());
        CHECK(recent.ending() == endings[ply]);
        CHECK(recent.moves().size() <= fifty_move_plies);
    }
}

}  // namespace
}  // namespace ivory
