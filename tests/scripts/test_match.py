import math
import unittest

from mocks import FEN, ScriptTest

from lib.tally import Tally

RUNNER = """
printf '%s|' "$@" >arguments
for word; do [[ $word == file=*openings.* ]] && cp "${word#file=}" openings; done
echo 'Finished game 2 (other vs ivory): 0-1 {White loses on time (3ms overrun)}'
echo 'Warning; Illegal PV move - move a1a1 from other' >&2
echo 'Finished game 1 (ivory vs other): 1/2-1/2 {Draw by adjudication}'
"""


class MatchTest(ScriptTest):
    def setUp(self) -> None:
        super().setUp()
        self.engine("ivory", "Ivory 1.0", ("Hash", "Threads", "Move Overhead"))
        self.engine("other", "Other", ("hash",))

    def arguments_for(self, runner: str, *options: str) -> str:
        program = self.program(runner, RUNNER)
        result = self.script("match", "./ivory", "./other", f"--runner={program}", "--games=2", *options)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.output = result.stdout
        return (self.folder / "arguments").read_text()

    def test_defaults_and_summary(self) -> None:
        arguments = self.arguments_for("fastchess")
        self.assertIn("|tc=2+0.02|timemargin=100|option.Threads=1|option.Hash=16|-engine|", arguments)
        self.assertIn("|tc=2+0.02|timemargin=100|option.hash=16|-games|2|-rounds|1|-repeat|", arguments)
        self.assertIn("|-resign|", arguments)
        self.assertEqual((self.folder / "openings").read_text(), FEN + "\n")
        self.assertIn("+1 =1 -0, 75.0%\nElo:      +190.8", self.output)
        self.assertIn("Forfeits: 1 by other (on time)\nWarnings: 1\n", self.output)

    def test_each_runner_gets_its_own_spelling(self) -> None:
        options = ["--first-nodes=500", "--movetime=0.1", "--first-arg=--cpu", "--first-arg=avx2"]
        options += ["--sprt", "0", "5", "--pgn=a.pgn", "--first-option=move overhead=5"]
        fast = self.arguments_for("fastchess", *options, "--", "-strict")
        for part in ("|args=--cpu avx2|nodes=500|", "|st=0.1|", "|model=logistic|", "|-pgnout|file=a.pgn|"):
            self.assertIn(part, fast)
        self.assertTrue(fast.endswith("|-strict|"))
        cute = self.arguments_for("cutechess-cli", *options, "--ponder", "--no-adjudication", "--chess960")
        self.assertIn("|arg=--cpu|arg=avx2|tc=inf|nodes=500|", cute)
        self.assertIn("|option.Move Overhead=5|ponder|", cute)
        self.assertIn("|fischerandom|-sprt|elo0=0|elo1=5|alpha=0.05|beta=0.05|-pgnout|a.pgn|", cute)
        self.assertNotIn("-resign", cute)
        self.assertEqual(len(set((self.folder / "openings").read_text().splitlines())), 960)

    def test_an_sprt_at_fixed_nodes_has_no_clock(self) -> None:
        arguments = self.arguments_for("fastchess", "--nodes=8000", "--sprt", "-5", "0")
        self.assertEqual(arguments.count("|nodes=8000|"), 2)
        self.assertNotIn("tc=", arguments)
        self.assertIn("|-sprt|elo0=-5|elo1=0|", arguments)

    def test_openings_as_people_save_them(self) -> None:
        for encoding in ("utf-8-sig", "utf-16"):
            text = '\r\n# mine\r\n4k3/8/8/8/8/8/8/R3K3\tw - - id "one";\r\n'
            (self.folder / "book.epd").write_bytes(text.encode(encoding))
            self.arguments_for("fastchess", "--openings=book.epd")
            self.assertEqual((self.folder / "openings").read_text(), FEN + "\n")

    def test_refusals_name_their_cause(self) -> None:
        runner = f"--runner={self.program('fastchess', 'echo Out of luck; exit 3')}"
        (self.folder / "bad.epd").write_text(f"{FEN}\n1. e4 e5\n")
        self.program("mute", "exit")
        for words, cause in (
            ("./ivory ./other", "status 3: Out of luck"),
            ("./ivory ./nothing", "neither a program nor a commit"),
            ("./ivory ./mute", "mute ended before"),
            ("./other ./other", "give --openings"),
            ("./ivory ./other --option Threads=2", "Other has no option Threads"),
            ("./ivory ./other --openings bad.epd", "line 2 of bad.epd"),
            ("./ivory ./other --pgn bad.epd", "bad.epd is not PGN"),
            ("./ivory ./other --ponder", "fastchess cannot ponder"),
            ("./ivory ./other --games 3", "must be even"),
        ):
            with self.subTest(words):
                self.assert_refused(self.script("match", runner, *words.split()), cause)


class TallyTest(unittest.TestCase):
    @staticmethod
    def tally(*results: str) -> Tally:
        tally = Tally("a", "b")
        for number, result in enumerate(results, start=1):
            tally.read(f"Finished game {number} ({'a vs b' if number % 2 else 'b vs a'}): {result} {{}}")
        return tally

    def test_error_bar_comes_from_pairs(self) -> None:
        # The pairs score 1, 0.5, 0.5 and 0, 25 times over: 50% with a standard error of 3.553%.
        games = ("1-0", "0-1", "1-0", "1-0", "1/2-1/2", "1/2-1/2", "0-1", "1-0") * 25
        self.assertAlmostEqual(self.tally(*games).margin(), 48.7, places=1)
        self.assertEqual(self.tally(*["1-0"] * 8).margin(), math.inf)
        self.assertEqual(self.tally("1-0", "0-1", "1-0", "0-1").margin(), math.inf)

    def test_unfinished_games_do_not_count(self) -> None:
        tally = self.tally("1-0", "*")
        tally.read("SPRT: llr 2.96 (100.5%), lbound -2.94, ubound 2.94 - H1 was accepted")
        self.assertIn("1 games", tally.summary(is_sprt=True))
        self.assertIn("H1 accepted", tally.summary(is_sprt=True))
