"""SPSA, with the input, the schedule and the customary constants of Fishtest and OpenBench."""

import math
from dataclasses import dataclass
from random import Random

from lib.project import ScriptError

ALPHA = 0.602  # How fast the gain falls.
GAMMA = 0.101  # How fast the step falls.
STABILITY = 0.1  # The share of the tune by which the gain's fall is put off.


@dataclass(frozen=True)
class Parameter:
    name: str
    is_integer: bool
    start: float
    lowest: float
    highest: float
    last_step: float
    last_rate: float

    def clamp(self, value: float) -> float:
        return min(max(value, self.lowest), self.highest)

    def text(self, value: float) -> str:
        return str(round(value)) if self.is_integer else f"{value:.6g}"


def read_parameters(text: str, source: str) -> list[Parameter]:
    """From lines of NAME, int or float, VALUE, MIN, MAX, LAST STEP, LAST RATE."""
    parameters: dict[str, Parameter] = {}
    for number, line in enumerate(text.split("\n"), start=1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        place = f"line {number} of {source}"
        try:
            name, kind, *numbers = (field.strip() for field in line.split(","))
            start, lowest, highest, step, rate = map(float, numbers)
            is_integer = {"int": True, "float": False}[kind.lower()]
        except (ValueError, KeyError):
            raise ScriptError(f"{place} is not like 'margin, int, 23, 5, 40, 1.75, 0.002'") from None
        if not -math.inf < lowest <= start <= highest < math.inf:
            raise ScriptError(f"{place}: the value of {name} is outside its range")
        if not (0 < step < math.inf and 0 < rate < math.inf):
            raise ScriptError(f"{place}: the step and the rate of {name} must be above 0")
        if name.lower() in parameters:
            raise ScriptError(f"{place} names {name} again")
        parameters[name.lower()] = Parameter(name, is_integer, start, lowest, highest, step, rate)
    if not parameters:
        raise ScriptError(f"{source} holds no parameter")
    return list(parameters.values())


@dataclass(frozen=True)
class Trial:
    """Two sets of options, on opposite sides of the present values."""

    plus: dict[str, str]
    minus: dict[str, str]
    moves: dict[str, float]  # How far each value goes for each game that `plus` wins more than it loses.


def draw_trial(
    parameters: list[Parameter], values: dict[str, float], pair: int, pairs: int, rng: Random
) -> Trial:
    """For the pair of games with this number, from 1, in a tune of `pairs`."""
    step_scale = (pairs / pair) ** GAMMA
    gain_scale = ((STABILITY * pairs + pairs) / (STABILITY * pairs + pair)) ** ALPHA
    trial = Trial({}, {}, {})
    for parameter in parameters:
        step = parameter.last_step * step_scale * rng.choice((-1, 1))
        # Rounding both sides alike, at random, keeps the mean of a whole number at its true value.
        noise = rng.random() - 0.5 if parameter.is_integer else 0
        for options, offset in ((trial.plus, step), (trial.minus, -step)):
            options[parameter.name] = parameter.text(parameter.clamp(values[parameter.name] + offset + noise))
        trial.moves[parameter.name] = parameter.last_rate * parameter.last_step**2 * gain_scale / step
    return trial


def moved(
    parameters: list[Parameter], values: dict[str, float], trial: Trial, lead: float
) -> dict[str, float]:
    """The values after `plus` has won `lead` games more than it lost."""
    return {one.name: one.clamp(values[one.name] + lead * trial.moves[one.name]) for one in parameters}
