"""Runs a match under cutechess-cli or fastchess."""

import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path

from lib.project import ScriptError
from lib.tally import Tally
from lib.uci import find_program, require_program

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
    concurrency: int = 1
    adjudicated: bool = True
    chess960: bool = False
    ponder: bool = False
    sprt: tuple[float, float] | None = None
    pgn: Path | None = None


def is_fastchess(runner: Path) -> bool:
    return "fastchess" in runner.name


def choose_runner(named: str | None, ponders: bool = False) -> Path:
    names = ["cutechess-cli"] if ponders else ["fastchess", "cutechess-cli"]
    found = [require_program(named)] if named else list(filter(None, map(find_program, names)))
    if not found:
        raise ScriptError(f"{' or '.join(names)} must be on the PATH, or be named by --runner")
    if ponders and is_fastchess(found[0]):
        raise ScriptError("fastchess cannot ponder: use cutechess-cli")
    return found[0]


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


def start(command: list[str]) -> "subprocess.Popen[str]":
    return subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )


def follow(runner: "subprocess.Popen[str]", tally: Tally, echoes: bool = False) -> str | None:
    """Reads the runner's output into the tally, and says what went wrong if it fails."""
    last_line = ""
    for line in runner.stdout or ():
        tally.read(line)
        last_line = line.strip() or last_line
        if echoes:
            print(line, end="", flush=True)
    return f"the runner ended with status {runner.returncode}: {last_line}" if runner.wait() else None
