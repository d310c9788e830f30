from unittest import TestCase

from lib.review_check import is_bare, lichess_accuracies, printed_accuracies, reasons_in, themes_named
from lib.review_fit import Ply, parse_games

REVIEWED = (
    "1. e4 $2 {[%eval 0.2]} {Mistake: is met by 1... d5. d4 was\nbest.} e5 $6 {Inaccuracy: hangs the pawn.}\n"
    "2. a3 $4 {Blunder: allows mate in 2 on the back\nrank by a deflection.} {A fork of mine} *"
)


class ReviewCheckTest(TestCase):
    def test_accuracy_is_the_mean_of_a_weighted_and_a_harmonic_mean(self) -> None:
        game = [Ply("a3", "", lead) for lead in (15, 15, 15, 15, 15, 15, -283.5, -283.5)]
        white, black = lichess_accuracies(game) or (0, 0)
        self.assertAlmostEqual(white, 52.4, delta=0.5)
        self.assertAlmostEqual(black, 100)

    def test_a_mate_counts_as_ten_pawns_and_a_gap_spoils_the_game(self) -> None:
        (game,) = parse_games("1. f3 {[%eval -10]} e5 {[%eval #-3]} 2. g4 {[%eval #-1]} Qh4# 0-1")
        self.assertAlmostEqual((lichess_accuracies(game) or (0, 0))[1], 100)
        self.assertIsNone(lichess_accuracies([Ply("e4", "", 20), Ply("e5")]))

    def test_reasons_and_accuracies_are_read_from_the_output(self) -> None:
        self.assertEqual(list(map(is_bare, reasons_in(REVIEWED, "Mistake|Blunder"))), [True, False])
        self.assertEqual(themes_named(REVIEWED), {"hangingPiece", "backRankMate", "deflection"})
        self.assertEqual(printed_accuracies("White: accuracy 91%, 1\nBlack: accuracy 7%, 0\n"), [91, 7])
