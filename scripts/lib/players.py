"""The engines of a match: their flags, and what those make of a program or a commit."""

import argparse
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from lib import commits
from lib.arguments import count, seconds, setting
from lib.project import ScriptError
from lib.runners import Player
from lib.uci import Engine, find_program

DEFAULT_CLOCK = "2+0.02"
DEFAULT_OPTIONS = {"Threads": "1", "Hash": "16"}
LIMITS = {"tc": "tc", "movetime": "st", "nodes": "nodes", "depth": "depth"}  # Our name, and the runners'.


def add_player_arguments(parser: argparse.ArgumentParser, sides: Sequence[str] = ()) -> None:
    """Each of `sides` gets flags of its own too."""
    note = "Each has a form for one engine too: --first-tc, --second-option and so on."
    group = parser.add_argument_group("for both engines", note if sides else None)
    table: list[tuple[str, Callable[[str], object], str, str, str]] = [
        ("tc", str, "store", "CLOCK", f"[MOVES/]SECONDS[+INCREMENT] (default {DEFAULT_CLOCK})"),
        ("movetime", seconds, "store", "SECONDS", "a fixed time a move"),
        ("nodes", count, "store", "N", "a limit of nodes a move"),
        ("depth", count, "store", "N", "a limit of depth"),
        ("option", setting, "append", "NAME=VALUE", "a UCI option (default Threads=1 and Hash=16)"),
        ("arg", str, "append", "ARG", "a command-line argument, as in --arg=--cpu=avx2"),
    ]
    for name, kind, action, metavar, text in table:
        group.add_argument(f"--{name}", type=kind, action=action, metavar=metavar, help=text)
        for side in sides:
            group.add_argument(f"--{side}-{name}", type=kind, action=action, help=argparse.SUPPRESS)


def locate(engine: str) -> tuple[str, Path]:
    """A name for the reports, and the program."""
    if program := find_program(engine):
        return program.name, program
    if commit := commits.find_commit(engine):
        return commit[:7], commits.engine_of(commit)
    raise ScriptError(f"{engine} is neither a program nor a commit")


def limits_of(given: dict[str, object], prefix: str) -> dict[str, str]:
    return {theirs: str(value) for ours, theirs in LIMITS.items() if (value := given.get(prefix + ours))}


def declared_name(engine: Engine, option: str) -> str:
    """The runners warn of an option that the engine lacks, or that is spelt in another case."""
    for name in engine.options:
        if name.lower() == option.lower():
            return name
    raise ScriptError(f"{engine.name} has no option {option}")


def make_player(program_or_commit: str, args: argparse.Namespace, side: str = "") -> tuple[Player, bool]:
    """The player, and whether it is Ivory."""
    given = vars(args)
    name, program = locate(program_or_commit)
    arguments = (args.arg or []) + (given.get(f"{side}_arg") or [])
    with Engine(program, arguments) as engine:
        declared = {option.lower() for option in engine.options}
    wanted = [(key, value) for key, value in DEFAULT_OPTIONS.items() if key.lower() in declared]
    wanted += (args.option or []) + (given.get(f"{side}_option") or [])
    options = {declared_name(engine, key): value for key, value in wanted}
    limits = limits_of(given, f"{side}_") or limits_of(given, "") or {"tc": DEFAULT_CLOCK}
    name = re.sub(r"[^\w.+-]", "_", name, flags=re.ASCII)
    return Player(name, program, arguments, options, limits), engine.name.startswith("Ivory")
