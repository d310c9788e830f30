"""Follows the output of cutechess-cli or fastchess, and sums up the match."""

import math
import re
import statistics
from collections import Counter
from dataclasses import dataclass, field

FINISHED = re.compile(r"Finished game (\d+) \((.+) vs (.+)\): (1-0|0-1|1/2-1/2|\*) \{(.*)\}")
FORFEIT = re.compile(r"on time|timeout|illegal move|disconnect|stall|result claim")
WARNING = re.compile(r"\b(Warning|Critical|Fatal)[;:]")
WHITE_POINTS = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}


def elo(score: float) -> float:
    if not 0 < score < 1:
        return math.copysign(math.inf, score - 0.5)
    return 400 * math.log10(score / (1 - score))


@dataclass
class Tally:
    first: str
    second: str
    points: dict[int, float] = field(default_factory=dict)  # The first engine's, by game number.
    forfeits: Counter[str] = field(default_factory=Counter)
    warnings: list[str] = field(default_factory=list)
    accepted: str | None = None

    def read(self, line: str) -> None:
        if game := FINISHED.search(line):
            self._count_game(int(game[1]), game[2], game[3], game[4], game[5])
        elif WARNING.search(line):
            self.warnings.append(line.strip())
        elif verdict := re.search(r"(H[01]) was accepted", line):
            self.accepted = verdict[1]

    def _count_game(self, number: int, white: str, black: str, result: str, reason: str) -> None:
        if result not in WHITE_POINTS:
            return
        self.points[number] = WHITE_POINTS[result] if white == self.first else 1 - WHITE_POINTS[result]
        if kind := FORFEIT.search(reason):
            # A forfeit against a bare king is a draw, and the runner does not say whose it was.
            loser = {"1-0": black, "0-1": white}.get(result, "one side")
            self.forfeits[f"{loser} ({kind[0]})"] += 1

    def score(self) -> float:
        return statistics.fmean(self.points.values())

    def margin(self) -> float:
        """Half the 95% interval in Elo. An opening's two games are related, so they are one sample."""
        pairs = [
            (points + self.points[number + 1]) / 2
            for number, points in self.points.items()
            if number % 2 == 1 and number + 1 in self.points
        ]
        if len(set(pairs)) < 2:  # Identical pair scores give no estimate of the variance.
            return math.inf
        half_width = 1.96 * statistics.stdev(pairs) / math.sqrt(len(pairs))
        return (elo(self.score() + half_width) - elo(self.score() - half_width)) / 2

    def summary(self, is_sprt: bool) -> str:
        lines = [f"{self.first} against {self.second}: {len(self.points)} games"]
        if self.points:
            results = Counter(self.points.values())
            lines.append(f"Score:    +{results[1]} ={results[0.5]} -{results[0]}, {self.score():.1%}")
            lines.append(f"Elo:      {elo(self.score()):+.1f} +/- {self.margin():.1f} (95%)")
        if is_sprt:
            lines.append(f"SPRT:     {f'{self.accepted} accepted' if self.accepted else 'undecided'}")
        forfeits = ", ".join(f"{count} by {loser}" for loser, count in self.forfeits.items())
        lines.append(f"Forfeits: {forfeits or 0}")
        lines.append(f"Warnings: {len(self.warnings)}")
        lines += [f"  {count} x {text}" for text, count in Counter(self.warnings).most_common(5)]
        return "\n".join(lines)
