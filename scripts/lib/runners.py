"""Builds the cutechess-cli or fastchess command line for a match."""

import shlex
from dataclasses import dataclass
from pathlib import Path

RESIGNATION = ["-resign", "movecount=3", "score=400", "twosided=true"]
AGREED_DRAW = ["-draw", "movenumber=40", "movecount=8", "score=10"]


@dataclass(frozen=True)
class Player:
    name: str
    program: Path
    arguments: list[str]
    options: dict[str, str]
    limits: dict[str, str]  # Under the names that both runners use: tc, st, nodes and depth.


@dataclass(frozen=True)
class Match:
    players: list[Player]
    pairs: int
    openings: Path
    seed: int
    margin_ms: int
    concurrency: int
    adjudicated: bool
    chess960: bool
    ponder: bool
    sprt: tuple[float, float] | None
    pgn: Path | None


def is_fastchess(runner: Path) -> bool:
    return "fastchess" in runner.name


def player_arguments(match: Match, player: Player, fastchess: bool) -> list[str]:
    # Without `dir`, Cute Chess starts engines in the temporary folder, where relative paths break.
    words = ["-engine", f"name={player.name}", f"cmd={player.program}", f"dir={Path.cwd()}", "proto=uci"]
    if not fastchess:
        words += [f"arg={argument}" for argument in player.arguments]
    elif player.arguments:
        words.append(f"args={shlex.join(player.arguments)}")
    if not fastchess and not player.limits.keys() & {"tc", "st"}:
        words.append("tc=inf")
    words += [f"{name}={value}" for name, value in player.limits.items()]
    words.append(f"timemargin={match.margin_ms}")
    words += [f"option.{name}={value}" for name, value in player.options.items()]
    return [*words, "ponder"] if match.ponder else words


def command_line(runner: Path, match: Match, scratch: Path) -> list[str]:
    fastchess = is_fastchess(runner)
    words = [str(runner)]
    for player in match.players:
        words += player_arguments(match, player, fastchess)
    words += ["-games", "2", "-rounds", str(match.pairs), "-repeat", "-recover"]
    words += ["-openings", f"file={match.openings}", f"format={match.openings.suffix[1:]}", "order=random"]
    words += ["-srand", str(match.seed), "-concurrency", str(match.concurrency)]
    if match.adjudicated:
        words += RESIGNATION + AGREED_DRAW
    if match.chess960:
        words += ["-variant", "fischerandom"]
    if match.sprt:
        words += ["-sprt", f"elo0={match.sprt[0]:g}", f"elo1={match.sprt[1]:g}", "alpha=0.05", "beta=0.05"]
        # By default fastchess reads the bounds as normalised Elo, which Cute Chess does not know.
        words += ["model=logistic"] if fastchess else []
    if match.pgn:
        words += ["-pgnout", f"file={match.pgn}" if fastchess else str(match.pgn)]
    if fastchess:
        words += ["-config", f"outname={scratch / 'state.json'}"]
    return words
