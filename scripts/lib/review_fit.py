"""Compares Ivory's review of games with Lichess's, and fits the factor between their centipawns."""

import math
import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple, TypeVar

from lib.project import ScriptError

FACTOR = re.compile(r"(lichess_centipawn_factor = )[\d.]+;")
MISTAKE_DROP = 0.2
MARKS = {"$6": "?!", "$2": "?", "$4": "??"}
TOKEN = re.compile(r"\{[^}]*\}|[()]|\$\d+|[?!]+|(?:O-O|[KQRBNa-h])[\w=+#-]*")


class Ply(NamedTuple):
    san: str
    mark: str = ""
    centipawns: float | None = None  # For White; None for a mate or no evaluation.
    mate: int | None = None  # In so many moves, for White.


Item = TypeVar("Item")
Game = list[Ply]
# Lichess's and Ivory's view of one game.
Pair = tuple[Game, Game]
# The mover's score before and after a move.
Change = tuple[float, float]


class Share(NamedTuple):
    hits: int
    total: int
    margin: float  # Half the width of the 95% confidence interval.

    def __str__(self) -> str:
        return f"{self.hits / self.total:.1%} ± {self.margin:.1%} ({self.hits} of {self.total})"


def parse_game(movetext: str) -> Game:
    """The main line, with its marks and evaluations."""
    plies: Game = []
    depth = 0
    for token in TOKEN.findall(movetext):
        if token in "()":
            depth += 1 if token == "(" else -1
        elif depth > 0:
            continue
        elif token[0].isalpha():
            plies.append(Ply(token))
        elif token[0] != "{":
            plies[-1] = plies[-1]._replace(mark=MARKS.get(token, token))
        elif plies and (pawns := re.search(r"%eval\s+(-?[\d.]+)", token)):
            plies[-1] = plies[-1]._replace(centipawns=100 * float(pawns[1]))
        elif plies and (moves := re.search(r"%eval\s+#(-?\d+)", token)):
            plies[-1] = plies[-1]._replace(mate=int(moves[1]))
    return plies


def parse_games(pgn: str) -> list[Game]:
    """Only for games from the usual start, since the tags are dropped."""
    games = (parse_game(movetext) for movetext in re.split(r'(?m)^\[\w+ ".*$', pgn))
    return [game for game in games if game]


def bare_pgn(games: list[Game]) -> str:
    return "".join(f'[Event "?"]\n\n{" ".join(ply.san for ply in game)} *\n\n' for game in games)


def spread_sample(items: list[Item], count: int) -> list[Item]:
    count = min(count, len(items))
    return [items[place * len(items) // count] for place in range(count)]


def winning_chances(centipawns: float) -> float:
    return math.tanh(0.00368208 * centipawns / 2)


def count_mistakes(moves: list[Change], factor: float) -> int:
    return sum(
        winning_chances(factor * before) - winning_chances(factor * after) >= MISTAKE_DROP
        for before, after in moves
    )


def score_changes(game: Game) -> dict[int, Change]:
    """By ply, for the moves with a score in centipawns on both sides of them."""
    changes = {}
    for ply, (before, after) in enumerate(pairwise(game), start=1):
        if before.centipawns is not None and after.centipawns is not None:
            sign = -1 if ply % 2 else 1
            changes[ply] = (sign * before.centipawns, sign * after.centipawns)
    return changes


def fit_factor(pairs: list[Pair]) -> float:
    """The least factor at which Ivory's scores show as many mistakes and blunders as Lichess's.

    The two scores are not quite proportional, so the fit is made where the marks depend on it.
    """
    theirs: list[Change] = []
    ours: list[Change] = []
    for pair in pairs:
        their_changes, our_changes = map(score_changes, pair)
        for ply in their_changes.keys() & our_changes.keys():
            theirs.append(their_changes[ply])
            ours.append(our_changes[ply])
    wanted = count_mistakes(theirs, 1)
    if wanted == 0:
        raise ScriptError("the games' [%eval] comments show no mistake to fit to")
    factors = (hundredths / 100 for hundredths in range(50, 300))
    return min(factors, key=lambda factor: abs(count_mistakes(ours, factor) - wanted))


def with_factor(header: str, factor: float) -> str:
    if not FACTOR.search(header):
        raise ScriptError("the header does not define lichess_centipawn_factor")
    return FACTOR.sub(rf"\g<1>{factor:.2f};", header)


def share_of(by_game: list[list[bool]]) -> Share:
    """The share that is true. The margin allows for results that cluster by game."""
    hits, total = sum(map(sum, by_game)), sum(map(len, by_game))
    if total == 0:
        raise ScriptError("the games have no marked moves to compare")
    variance = sum((sum(game) - hits / total * len(game)) ** 2 for game in by_game)
    return Share(hits, total, 1.96 * math.sqrt(variance) / total)


def share(pairs: list[Pair], counts: Callable[[str, str], bool], hit: Callable[[str, str], bool]) -> Share:
    """Both tests take Lichess's mark and Ivory's."""
    by_game = [
        [
            hit(theirs.mark, ours.mark)
            for theirs, ours in zip(*pair, strict=True)
            if counts(theirs.mark, ours.mark)
        ]
        for pair in pairs
    ]
    return share_of(by_game)


def recall(pairs: list[Pair]) -> Share:
    """Of Lichess's blunders, those that Ivory gives ? or ??."""
    return share(pairs, lambda theirs, _: theirs == "??", lambda _, ours: ours in ("?", "??"))


def precision(pairs: list[Pair]) -> Share:
    """Of the moves that Ivory gives ? or ??, those that Lichess marks."""
    return share(pairs, lambda _, ours: ours in ("?", "??"), lambda theirs, _: theirs in MARKS.values())
