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
                             line_after(before, better), better.ends_with('#')};
    review.positions[ply + 1] = {refutation.ends_with('#') ? Score::mated_in(3) : Score{},
                                 line_after(game, refutation)};
    return reason_for(review, ply).text();
}

TEST_CASE("a mate is counted from the line") {
    CHECK(reason("3r2k1/5ppp/8/8/8/2Q5/5PPP/6K1 w - -", "Qa5", "Rd1+ Qe1 Rxe1#", "h3") ==
          "allows mate in 2 on the back rank (1... Rd1+ 2. Qe1 Rxe1#)");
    CHECK(reason("6k1/5ppp/8/8/8/8/8/R5K1 w - -", "Kg2", "h6", "Ra8#") ==
          "misses mate in 1 on the back rank (1. Ra8#)");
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
    CHECK(reason("6k1/8/8/8/8/8/p7/R5K1 w - -", "Rf1 Kg7 Rf2", "a1=Q+ Kg2 Kg6", "Ra1") ==
          "lets a pawn promote (2... a1=Q+)");
}

TEST_CASE("a hanging queen is the reason, whatever is lost after it") {
    CHECK(reason("6k1/8/8/3b4/8/8/R7/3Q2K1 w - -", "Qb3", "Bxb3 Kf2 Kg7 Ke3 Bxa2 Kd4", "Qxd5+") ==
          "hangs the queen (1... Bxb3)");
}

TEST_CASE("a trapped piece, a removed defender and a deflection are named") {
    CHECK(reason("2k5/ppp5/8/8/8/4B3/8/6K1 w - -", "Bxa7", "b6 Kf2 Kb7 Bxb6 cxb6 Ke3 Kc6", "Kf2") ==
          "gets the bishop trapped (1... b6 2. Kf2 Kb7 3. Bxb6 cxb6)");
    CHECK(reason("4r1k1/8/8/8/1b2B3/2N5/1P4KP/8 w - -", "h3", "Bxc3 bxc3 Rxe4 Kf3 Re8", "Bd5+") ==
          "loses the bishop to a capture that removes the defender (1... Bxc3 2. bxc3 Rxe4)");
    CHECK(reason("3q2k1/8/8/2b5/8/8/P4PP1/3QK3 w - -", "a3", "Bxf2+ Kxf2 Qxd1 g3 Kg7", "Qe2") ==
          "loses the queen and a pawn for a bishop to a deflection (1... Bxf2+ 2. Kxf2 Qxd1)");
}

TEST_CASE("a rook that is saved at the cost of another man is not called trapped") {
    // The Opera game after 6. Bc4, with the colours changed.
    const char* opera = "rnb1k2r/ppp2ppp/5q2/2b1p3/4P3/8/PPP2PPP/RN1QKBNR w KQkq -";
    CHECK(reason(opera, "Nf3", "Qb6 Qe2 Qxb2 Qb5+ Qxb5 Bxb5+ Bd7 Bxd7+ Nxd7", "Qf3")
              .starts_with("loses a pawn"));
    CHECK(
        reason(opera, "Nf3", "Qb6 Qe2 Qxb2 Qb5+ Qxb5 Nc3 Qb6 Rb1 Qf6", "Qf3").starts_with("loses the queen"));
}

TEST_CASE("what is no tactic is named too, if it accounts for the fall") {
    CHECK(reason("6k1/8/8/3n4/8/8/8/3R2K1 w - -", "Kg2", "Nf6", "Rxd5 Kf7") ==
          "misses Rxd5, which takes a free knight");
    const char* passer = "6k1/8/8/8/1p6/8/5B2/6K1 w - -";
    CHECK(reason(passer, "Bh4", "b3 Kf2 b2", "Bc5 Kf7 Bb6", 100) ==
          "lets a passed pawn through (1... b3 2. Kf2 b2)");
    const char* castled = "r2q1rk1/ppp2ppp/2n2n2/8/8/2N2N2/PPP2PPP/R2Q1RK1 w - -";
    CHECK(reason(castled, "g4", "Qc8 Kh1 Rd8", "a3 a6 b3", 150) ==
          "gives up the king's cover (1... Qc8 2. Kh1 Rd8)");
    CHECK(reason(castled, "g4", "Qc8 Kh1 Rd8", "a3 a6 b3", 550) == "is met by 1... Qc8 2. Kh1 Rd8");
    CHECK(reason("8/8/4k3/8/4K3/4P3/8/8 w - -", "Kd3", "Kd5 e4+ Ke5", "Kd4 Kd6 e4") ==
          "turns a won ending into a drawn one (1... Kd5 2. e4+ Ke5)");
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
    const auto loses_pawn = [rooks](std::string_view refutation, std::string_view better, int fall = 250) {
        return reason(rooks, "Kf1", refutation, better, fall).starts_with("loses a pawn (1... Rxd2)");
    };
    CHECK(loses_pawn("Rxd2 Ke1 Rb2 Ra3", "Rd1"));
    CHECK(!loses_pawn("Rxd2 Ke1 Rb2 Rxa7 Kf8", "Rd1"));
    CHECK(!loses_pawn("Rxd2", "Rd1"));  // The line stops with a7 hanging.
    CHECK(!loses_pawn("Rxd2 Ke1", "Kh1 Rxd2 Kg1 a6 Kf1 Rd6"));
    CHECK(!loses_pawn("Rxd2 Ke1 Rb2 Ra3", "Rd1", 500));
}

}  // namespace
}  // namespace ivory::review
