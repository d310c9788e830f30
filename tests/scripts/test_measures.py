from random import Random

from mocks import ScriptTest

from lib.endgame import Endgame, play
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


class SpeedTest(ScriptTest):
    def setUp(self) -> None:
        super().setUp()
        self.engine("ivory", "Ivory", nodes=3000)
        self.engine("peer", "Peer", nodes=2000)
        self.words = ["speed", "--engine=./ivory", "--peer=./peer", "--rounds=1"]

    def test_ratio_per_tier(self) -> None:
        output = self.script(*self.words, "--only=search").stdout
        self.assertRegex(output, r"baseline +3.00 +2.00 +1.50\n.* avx2 +3.00 +2.00 +1.50\nSKIPPED: avx512")

    def test_a_wrong_count_is_no_speed(self) -> None:
        self.assert_refused(self.script(*self.words, "--only=perft"), "not 193690690")


class EndgameTest(ScriptTest):
    def test_outcomes(self) -> None:
        start = Endgame("R", king="e6", piece="a1", bare_king="e8")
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
        for start in (Endgame.random("R", rng) for _ in range(100)):
            self.assertFalse(set(start.piece) & set(start.bare_king))

    def test_a_failure_is_shown_and_fails_the_check(self) -> None:
        self.engine("ivory", "Ivory")
        result = self.script("endgames", "--engine=./ivory", "--defender=./ivory", "--starts=1")
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stdout, "illegal move: position fen .*\nKQK: 0 of 1 mated")
