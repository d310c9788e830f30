from unittest import TestCase

from lib.project import ROOT
from lib.review_fit import Ply, fit_factor, parse_games, precision, recall, with_factor

LICHESS = '[Event "a"]\n\n1. e4?? { [%eval 0.3] } 1... e5?! { [%eval #2] } 2. O-O?? 2... a1=Q+ 1-0\n'
IVORY = "1. e4 $2 {[%eval\n0.20]} {Nf3 was best.} (1. Nf3 $4 {[%eval 9]}) e5 $4 2. O-O a1=Q+ $2 *\n"


class ReviewFitTest(TestCase):
    def test_the_main_line_is_read_with_marks_and_scores(self) -> None:
        self.assertEqual(
            parse_games(IVORY), [[Ply("e4", "?", 20), Ply("e5", "??"), Ply("O-O"), Ply("a1=Q+", "?")]]
        )

    def test_both_shares_count_the_right_moves(self) -> None:
        pairs = [(parse_games(LICHESS)[0], parse_games(IVORY)[0])]
        self.assertEqual(recall(pairs)[:2], (1, 2))
        self.assertEqual(precision(pairs)[:2], (2, 3))

    def test_the_fit_finds_the_factor_that_made_the_scores(self) -> None:
        def game(score: float) -> list[Ply]:
            return [Ply("e4", "", 0), Ply("e5", "", score)]

        pairs = [(game(1.37 * score), game(score)) for score in range(200)]
        self.assertAlmostEqual(fit_factor(pairs), 1.37, delta=0.02)

    def test_the_engines_header_can_be_rewritten(self) -> None:
        header = (ROOT / "src/review/scale.hpp").read_text()
        self.assertIn("lichess_centipawn_factor = 2.75;", with_factor(header, 2.75))
