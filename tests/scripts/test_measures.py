from random import Random

from mocks import ScriptTest

from lib.endgame import Endgame, play
from lib.project import ScriptError
from lib.uci import Engine

# Answers each `go` with the next of its arguments; "mate 0" and "cp 0" stand for having no move.
PLAYER = """
while read -r line; do
    case $line in
    uci) echo uciok ;;
    isready) echo readyok ;;
    go*)
        if [[ $1 == *0 ]]; then printf "info score $1\\nbestmove 0000\\n"; else echo "bestmove $1"; fi
        shift ;;
    quit) exit ;;
    esac
done
"""

SCORER = """
while read -r line; do
    case $line in
    uci) echo uciok ;;
    isready) echo readyok ;;
    go*) printf 'info score cp %d tbhits 1\\nbestmove a1a2\\n' SCORE ;;
    quit) exit ;;
    esac
done
"""


class SpeedTest(ScriptTest):
    def setUp(self) -> None:
        super().setUp()
        self.engine("ivory", "Ivory", nodes=3000)
        self.engine("peer", "Peer", nodes=2000)
        self.words = ["speed", "--engine=./ivory", "--peer=./peer", "--rounds=1"]

    def test_ratio_per_tier(self) -> None:
        output = self.script(*self.words, "--only=search").stdout
        self.assertRegex(output, r"baseline +3.00 +2.00 +1.50\n.* avx2 +3.00 +2.00 +1.50\nSKIPPED: avx512")

    def test_a_search_that_finds_no_tables_is_no_speed_with_them(self) -> None:
        self.assert_refused(self.script(*self.words, "--only=tables"), "needs --syzygy")
        self.assert_refused(self.script(*self.words, "--only=tables", "--syzygy=x"), "no tablebases in x")

    def test_a_wrong_count_is_no_speed(self) -> None:
        self.assert_refused(self.script(*self.words, "--only=perft"), "not 193690690")


class EndgameTest(ScriptTest):
    def test_outcomes(self) -> None:
        start = Endgame(frozenset({("e6", "K"), ("a1", "R"), ("e8", "k")}))
        self.assertEqual(start.fen(), "4k3/8/4K3/8/8/8/8/R7 w - - 0 1")
        player = self.program("player", PLAYER)
        for white, black, outcome in (
            ("a1a8", "mate 0", "mate"),
            ("a1a2", "cp 0", "stalemate"),
            ("a1c1,c1c8", "e8d8,d8c8", "piece lost"),
            ("a1a2,a2a1,a1a2,a2a1", "e8d8,d8e8,e8d8,d8e8", "repetition"),
            ("b1b2", "", "illegal move"),
        ):
            with Engine(player, white.split(",")) as attacker, Engine(player, black.split(",")) as defender:
                self.assertEqual(play(start, (attacker, ""), (defender, ""))[0], outcome)

    def test_starts_leave_the_bare_king_out_of_check(self) -> None:
        rng = Random(1)
        for start in (Endgame.random("KRvK", rng) for _ in range(100)):
            square_of = {letter: square for square, letter in start.men}
            self.assertFalse(set(square_of["R"]) & set(square_of["k"]))

    def test_a_defender_with_tablebases_ends_a_game_that_is_no_longer_won(self) -> None:
        start = Endgame(frozenset({("e6", "K"), ("a1", "Q"), ("e8", "k"), ("h7", "r")}))
        player = self.program("player", PLAYER)
        tables = self.program(
            "tables", PLAYER.replace('echo "bestmove', 'echo -e "info score cp -3\\nbestmove')
        )
        with Engine(player, ["a1a2"]) as attacker, Engine(tables, ["h7h6"]) as defender:
            self.assertEqual(play(start, (attacker, ""), (defender, ""), True), ("no longer won", ["a1a2"]))

    def test_tablebases_that_are_not_found_are_an_error(self) -> None:
        self.engine("ivory", "Ivory")
        result = self.script(
            "endgames", "--engine=./ivory", "--defender=./ivory", "--syzygy=none", "--scores"
        )
        self.assert_refused(result, "no tablebase for KBPvK")

    def test_rook_and_pawn_is_judged_at_three_quarters_of_a_pawn(self) -> None:
        self.program("tables", SCORER.replace("SCORE", "$((count++ % 2 * 19999))"))
        words = ["--engine=./ivory", "--defender=./tables", "--syzygy=any", "--rook-and-pawn", "--starts=4"]
        for score, share, status in (("$((count++ / 4 % 2 + 75))", "0.0%", 0), ("76", "100.0%", 1)):
            self.program("ivory", SCORER.replace("SCORE", score))
            result = self.script("endgames", *words)
            for name in ("KRPvKR", "KRPvKR with the rook in front"):
                self.assertIn(f"{name}: {share} of the draws and 100.0% of the wins", result.stdout)
            self.assertEqual(result.returncode, status)

    def test_the_rook_stands_in_front_of_a_far_pawn(self) -> None:
        rng = Random(1)
        starts = [Endgame.with_rook_in_front(rng) for _ in range(30)]
        squares = [{letter: square for square, letter in start.men} for start in starts]
        self.assertTrue(all(men["P"][0] == men["R"][0] for men in squares))
        self.assertEqual({men["P"][1] + men["R"][1] for men in squares}, {"67", "68", "78"})

    def test_a_start_is_read_from_fen(self) -> None:
        fen = "4N3/1k6/8/2B5/8/8/8/3K4 w - - 0 1"
        self.assertEqual(Endgame.from_fen(fen).fen(), fen)
        self.assertRaises(ScriptError, Endgame.from_fen, fen.replace(" w ", " b "))

    def test_a_failure_is_shown_and_fails_the_check(self) -> None:
        self.engine("ivory", "Ivory")
        result = self.script("endgames", "--engine=./ivory", "--defender=./ivory", "--starts=1")
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stdout, "illegal move: position fen .*\nKQK: 0 of 1 mated")


class ClocksTest(ScriptTest):
    def test_only_a_slow_engine_loses_on_time(self) -> None:
        self.program("slow", PLAYER.replace("go*)", "go*) sleep 0.02; set e2e4"))
        result = self.script("clocks", "--engine=./slow", "--clock=0.05", "--moves=5")
        self.assertEqual(result.returncode, 1)
        self.assertIn("Lost on time after", result.stdout)
        self.assertIn(
            "5 moves on 60 s", self.script("clocks", "--engine=./slow", "--clock=60", "--moves=5").stdout
        )
