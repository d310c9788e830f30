from collections import Counter
from unittest import TestCase

from lib.project import ROOT, ScriptError
from lib.win_model import Model, fit, read_model, samples_in, write_model

GAME = """[Event "?"]
[Result "0-1"]
[FEN "4k3/8/8/3p4/4P3/8/8/R3K3 b - - 0 1"]

1... dxe4 {+1.00/9 0.1s} 2. Ra4
{-0.48/9 0.1s} e3 {+M3/9 0.1s} 0-1
"""


class WinModelTest(TestCase):
    def test_a_game_gives_each_movers_score_men_and_result(self) -> None:
        self.assertEqual(samples_in(GAME), {(100, 5, 1): 1, (-48, 4, -1): 1})

    def test_the_fit_finds_the_model_that_made_the_results(self) -> None:
        truth = Model(180, 320, 70, 140)
        samples: Counter[tuple[int, int, int]] = Counter()
        for units in range(-600, 601, 100):
            for men in (8, 20, 32):
                win, loss = truth.win_probability(units, men), truth.win_probability(-units, men)
                for result, chance in ((1, win), (0, 1 - win - loss), (-1, loss)):
                    samples[units, men, result] = round(10_000 * chance)
        for found, wanted in zip(fit(samples, Model(250, 250, 100, 100)), truth, strict=True):
            self.assertAlmostEqual(found, wanted, delta=2)

    def test_too_few_games_are_refused(self) -> None:
        model = Model(1, 2, 3, 4)
        self.assertRaisesRegex(ScriptError, "2 scored moves", fit, samples_in(GAME), model)

    def test_the_engines_header_can_be_rewritten(self) -> None:
        header = (ROOT / "src/search/win_model_fit.hpp").read_text()
        self.assertEqual(read_model(write_model(header, Model(1, 2, 3, 4))), Model(1, 2, 3, 4))
