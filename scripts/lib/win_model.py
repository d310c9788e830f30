"""The win/draw/loss (WDL) model of src/search/win_model.cpp, and its fit by maximum likelihood."""

import math
import re
from collections import Counter
from typing import NamedTuple

from lib.project import ScriptError

FEW_MEN = 8
ALL_MEN = 32
MAX_SCORE = 400  # In centipawns; beyond it, adjudication decides games rather than play.
CENTIPAWNS_PER_BIN = 4
MIN_SAMPLES = 1000

# How often each (score in centipawns, men, result for the mover from -1 to 1) was seen.
Samples = Counter[tuple[int, int, int]]


class Model(NamedTuple):
    even_odds_in_endings: int
    even_odds_in_openings: int
    spread_in_endings: int
    spread_in_openings: int

    def even_odds(self, men: int) -> float:
        return for_phase(self.even_odds_in_endings, self.even_odds_in_openings, men)

    def win_probability(self, score: float, men: int) -> float:
        spread = for_phase(self.spread_in_endings, self.spread_in_openings, men)
        return (1 + math.tanh((score - self.even_odds(men)) / spread / 2)) / 2


def for_phase(in_endings: int, in_openings: int, men: int) -> float:
    return in_endings + (in_openings - in_endings) * (max(men, FEW_MEN) - FEW_MEN) / (ALL_MEN - FEW_MEN)


def read_model(header: str) -> Model:
    values = dict(re.findall(r"(\w+) = (\d+);", header))
    if not set(Model._fields) <= set(values):
        raise ScriptError(f"the header must define {', '.join(Model._fields)}")
    return Model(*(int(values[name]) for name in Model._fields))


def write_model(header: str, model: Model) -> str:
    for name, value in model._asdict().items():
        header = re.sub(rf"{name} = \d+;", f"{name} = {value};", header)
    return header


def samples_in(pgn: str) -> Samples:
    """Reads the runners' comments, such as {+0.34/12 0.05s}, which are from the mover's side."""
    samples: Samples = Counter()
    for game in pgn.split("[Event ")[1:]:
        tags = dict(re.findall(r'^\[(\w+) "(.*)"\]', game, re.MULTILINE))
        result = {"1-0": 1, "1/2-1/2": 0, "0-1": -1}.get(tags.get("Result", ""))
        if result is None:
            continue
        men = ALL_MEN
        if "FEN" in tags:
            board, mover = tags["FEN"].split()[:2]
            men = sum(letter.isalpha() for letter in board)
            result = result if mover == "w" else -result
        for move, comment in re.findall(r"(\S+)\s+\{([^}]*)\}", game):
            score = re.match(r"([-+]?\d+\.\d+)/", comment)
            if score and abs(float(score[1])) * 100 <= MAX_SCORE:
                bins = round(float(score[1]) * 100 / CENTIPAWNS_PER_BIN)
                samples[bins * CENTIPAWNS_PER_BIN, men, result] += 1
            men -= "x" in move
            result = -result
    return samples


def negative_log_likelihood(model: Model, samples: Samples) -> float:
    total = 0.0
    for (score, men, result), count in samples.items():
        win, loss = model.win_probability(score, men), model.win_probability(-score, men)
        total -= count * math.log(max((loss, 1 - win - loss, win)[result + 1], 1e-9))
    return total


def fit(samples: Samples, start: Model) -> Model:
    """Coordinate descent on the negative log-likelihood, with shrinking steps."""
    if samples.total() < MIN_SAMPLES:
        raise ScriptError(f"the games have {samples.total()} scored moves, and a fit needs {MIN_SAMPLES}")
    best = start
    for step in (32, 8, 2, 1):
        while True:
            nearby = [
                best._replace(**{name: max(1, value + change)})
                for name, value in best._asdict().items()
                for change in (step, -step)
            ]
            better = min([best, *nearby], key=lambda model: negative_log_likelihood(model, samples))
            if better == best:
                break
            best = better
    return best
