#include "review/reasons.hpp"

#include <doctest/doctest.h>

#include "notation/fen.hpp"
#include "notation/san.hpp"
#include "notation/words.hpp"

namespace ivory::review {
namespace {

Game with_moves(Game game, std::string_view moves) {
    for (const std::string_view san : notation::split_words(moves)) {
        const Move move = notation::find_san(game.position(), san);
        REQUIRE_MESSAGE(move, std::string{san});
        game.play(move);
    }
    return game;
}

std::vector<Move> line_after(const Game& game, std::string_view moves) {
    const Game line = with_moves(Game{game.position()}, moves);
    return {line.moves().begin(), line.moves().end()};
}

/// The reason against the last of `played`, which costs White `fall`, given the lines that a search might
/// find.
std::string reason(const char* fen, std::string_view played, std::string_view refutation,
                   std::string_view better, int fall = 300) {
    const Game game = with_moves(Game{notation::parse_fen(fen)}, played);
    Game before = game;
    before.undo();
    const std::size_t ply = before.moves().size();
    Review review{game, std::vector<PositionScore>(ply + 2)};
    review.positions[ply] = {better.ends_with('#') ? Score::mate_in(3) : Score{fall},
                             line_after(before, better)};
    review.positions[ply + 1] = {refutation.ends_with('#') ? Score::mated_in(3) : Score{},
                                 line_after(game, refutation)};
    return reason_for(review, ply).text();
}

TEST_CASE("a mate is counted from the line") {
    CHECK(reason("3r2k1/5ppp/8/8/8/2Q5/5PPP/6K1 w - -", "Qa5", "Rd1+ Qe1 Rxe1#", "h3") ==
          "allows mate in 2 (1... Rd1+ 2. Qe1 Rxe1#)");
    CHECK(reason("6k1/5ppp/8/8/8/8/8/R5K1 w - -", "Kg2", "h6", "Ra8#") == "misses mate in 1 (1. Ra8#)");
}

TEST_CASE("lost material is named with its tactic") {
    CHECK(reason("6k1/8/8/8/3n4/8/8/R5K1 w - -", "Rc1", "Ne2+ Kf2 Nxc1 Ke3", "Kg2") ==
          "loses the rook to a fork (1... Ne2+ 2. Kf2 Nxc1)");
    CHECK(reason("r5k1/8/8/8/8/4K3/8/3Q4 w - -", "Qe1", "Re8+ Kd2 Rxe1 Kxe1", "Kf2") ==
          "loses the queen for a rook to a skewer (1... Re8+ 2. Kd2 Rxe1 3. Kxe1)");
    CHECK(reason("4r1k1/3p4/8/8/8/2N2P2/8/4K3 w - -", "Ne4", "d5 Kf2 dxe4 fxe4 Rxe4 Kf3", "Kf2") ==
          "loses the knight to a pin (1... d5 2. Kf2 dxe4 3. fxe4 Rxe4)");
    CHECK(reason("3r2k1/8/3b4/8/8/8/7P/Q5K1 w - -", "Qd1", "Bxh2+ Kxh2 Rxd1 Kg2", "Qa2+") ==
          "loses the queen and a pawn for a bishop to a discovered attack (1... Bxh2+ 2. Kxh2 Rxd1)");
    CHECK(reason("6k1/8/8/4b3/8/8/1P6/2R3K1 w - -", "Rc3", "Bxc3 bxc3 Kf7", "b3") ==
          "loses the exchange (1... Bxc3 2. bxc3)");
    CHECK(reason("6k1/8/8/8/8/8/p7/R5K1 w - -", "Rb1", "axb1=Q+ Kg2 Kg7", "Rxa2") ==
          "lets a pawn promote (1... axb1=Q+)");
}

TEST_CASE("a hanging queen is the reason, whatever is lost after it") {
    CHECK(reason("6k1/8/8/3b4/8/8/R7/3Q2K1 w - -", "Qb3", "Bxb3 Kf2 Kg7 Ke3 Bxa2 Kd4", "Qxd5+") ==
          "loses the queen (1... Bxb3)");
}

TEST_CASE("a missed gain is named, and a recapture is no gain") {
    CHECK(reason("r3k3/5p2/8/8/2B5/5R2/8/6K1 w - -", "Kg2", "Ra7", "Bxf7+ Kd8 Kg2") ==
          "misses Bxf7+, which wins a pawn");
    CHECK(reason("r3k3/8/8/3N4/8/8/8/6K1 w - -", "Kg2", "Kd7", "Nc7+ Kd7 Nxa8 Kc6") ==
          "misses Nc7+, which wins the rook with a fork (1. Nc7+ Kd7 2. Nxa8)");
    const char* trade = "2r3k1/8/8/8/1b6/2N5/1P1Q4/6K1 b - -";
    CHECK(reason(trade, "Bxc3 Qd7", "Rf8", "bxc3 Kf7") == "misses bxc3, which takes back the bishop");
    CHECK(reason(trade, "Bxc3 Qxc3", "Rxc3 bxc3 Kf7", "bxc3 Kf7") ==
          "loses the queen for a rook (2... Rxc3 3. bxc3)");
}

TEST_CASE("material is no reason if it comes back, was lost anyway, or is too little") {
    const char* rooks = "3r2k1/p7/8/8/8/8/3P4/R5K1 w - -";
    CHECK(reason(rooks, "Kf1", "Rxd2 Ke1 Rb2 Ra3", "Rd1") == "loses a pawn (1... Rxd2)");
    CHECK(reason(rooks, "Kf1", "Rxd2 Ke1 Rb2 Rxa7 Kf8", "Rd1") ==
          "is met by 1... Rxd2 2. Ke1 Rb2 3. Rxa7 Kf8");
    CHECK(reason(rooks, "Kf1", "Rxd2", "Rd1") == "is met by 1... Rxd2");  // The line stops with a7 hanging.
    CHECK(reason(rooks, "Kf1", "Rxd2 Ke1", "Kh1 Rxd2 Kg1 a6 Kf1 Rd6") == "is met by 1... Rxd2 2. Ke1");
    CHECK(reason(rooks, "Kf1", "Rxd2 Ke1 Rb2 Ra3", "Rd1", 900) == "is met by 1... Rxd2 2. Ke1 Rb2 3. Ra3");
}

}  // namespace
}  // namespace ivory::review
