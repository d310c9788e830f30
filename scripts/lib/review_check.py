"""Measures a review's accuracy against Lichess's formula, and its reasons against Lichess's puzzles."""

import re
import statistics
from math import exp
from typing import NamedTuple

from lib.review_fit import Game, winning_chances

# Lichess's themes, and the words by which a reason names each.
THEMES = {
    "hangingPiece": r"\bhangs\b",
    "fork": r"\bfork\b",
    "pin": r"\bpin\b",
    "skewer": r"\bskewer\b",
    "discoveredAttack": r"\bdiscovered attack\b",
    "trappedPiece": r"\btrap(s|ped)\b",
    "backRankMate": r"\bback rank\b",
    "capturingDefender": r"\bremoves the defender\b",
    "deflection": r"\bdeflection\b",
}
LARGEST_LEAD = 1000
FIRST_MOVE_LEAD = 15


class Puzzle(NamedTuple):
    fen: str
    mistake: str
    themes: frozenset[str]

    def pgn(self) -> str:
        return f'[Event "?"]\n[FEN "{self.fen}"]\n\n{self.mistake} *\n\n'


def lichess_accuracies(game: Game) -> tuple[float, float] | None:
    """White's and Black's, as AccuracyPercent in lila defines them. None if a move lacks its evaluation."""
    leads: list[float] = [FIRST_MOVE_LEAD]
    for number, ply in enumerate(game):
        if ply.san.endswith("#"):
            leads.append(-LARGEST_LEAD if number % 2 else LARGEST_LEAD)
        elif ply.mate is not None:
            leads.append(LARGEST_LEAD if ply.mate > 0 else -LARGEST_LEAD)
        elif ply.centipawns is not None:
            leads.append(max(-LARGEST_LEAD, min(LARGEST_LEAD, ply.centipawns)))
        else:
            return None
    percents = [50 + 50 * winning_chances(lead) for lead in leads]
    window = max(2, min(8, len(game) // 10))

    def side(first_ply: int, sign: int) -> float:
        accuracies, weights = [], []
        for ply in range(first_ply, len(game), 2):
            fall = max(0.0, sign * (percents[ply] - percents[ply + 1]))
            accuracies.append(max(0.0, min(100.0, 103.1668 * exp(-0.04354 * fall) - 3.1669 + 1)))
            end = max(ply + 2, window)
            weights.append(max(0.5, min(12.0, statistics.pstdev(percents[end - window : end]))))
        harmonic = statistics.harmonic_mean([max(1.0, accuracy) for accuracy in accuracies])
        return (statistics.fmean(accuracies, weights) + harmonic) / 2

    return (side(0, 1), side(1, -1)) if len(game) >= 2 else None


def printed_accuracies(log: str) -> list[float]:
    return [float(figure) for figure in re.findall(r"(?m)^(?:White|Black): accuracy (\d+)%", log)]


def reasons_in(pgn: str, verdicts: str = "Inaccuracy|Mistake|Blunder") -> list[str]:
    return [" ".join(text.split()) for text in re.findall(rf"\{{(?:{verdicts}):([^}}]*)\}}", pgn)]


def is_bare(reason: str) -> bool:
    """Whether it gives only moves: the line that meets the error, or just the better move."""
    return re.match(r"is met by |\S+ was best\.", reason) is not None


def themes_named(reviewed_game: str) -> frozenset[str]:
    text = " ".join(reasons_in(reviewed_game))
    return frozenset(theme for theme, words in THEMES.items() if re.search(words, text))
