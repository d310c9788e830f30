"""Drives a UCI engine through pipes."""

import contextlib
import os
import re
import select
import shutil
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from lib.project import ScriptError

TIMEOUT = 120.0  # Seconds of silence after which an engine counts as hung.


def find_program(name: str) -> Path | None:
    """Debian keeps its engines in /usr/games, which is not on root's PATH."""
    found = shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), "/usr/games", "."]))
    return Path(found).absolute() if found else None


def require_program(name: str) -> Path:
    if program := find_program(name):
        return program
    raise ScriptError(f"cannot find the program {name}")


@dataclass(frozen=True)
class Reply:
    """What an engine printed in answer to a command, and how long it took."""

    lines: list[str]
    seconds: float

    def last_number(self, label: str) -> int | None:
        numbers = re.findall(rf"\b{label} (-?\d+)", "\n".join(self.lines))
        return int(numbers[-1]) if numbers else None

    def best_move(self) -> str | None:
        words = self.lines[-1].split()
        return words[1] if len(words) > 1 and re.fullmatch(r"([a-h][1-8]){2}[qrbn]?", words[1]) else None


class Engine:
    """A running engine that has answered `uci`."""

    def __init__(self, program: Path, arguments: Sequence[str] = ()) -> None:
        started = time.perf_counter()
        self.name = program.name
        self._unread = b""
        self._process = subprocess.Popen(
            [program, *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
        )
        try:
            greeting = "\n".join(self.ask("uci", until="uciok").lines)
        except BaseException:
            self.close()
            raise
        self.start_seconds = time.perf_counter() - started
        self.name = next(iter(re.findall(r"^id name (.+)", greeting, re.MULTILINE)), self.name)
        self.options: list[str] = re.findall(r"^option name (.+?) type ", greeting, re.MULTILINE)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._process:
            with contextlib.suppress(ScriptError):
                self.send("quit")
            try:
                self._process.wait(timeout=2)
            except subprocess.TimeoutExpired:
                self._process.kill()

    def send(self, command: str) -> None:
        assert self._process.stdin
        try:
            self._process.stdin.write(f"{command}\n".encode())
        except BrokenPipeError:
            raise ScriptError(f"{self.name} ended before it was sent '{command}'") from None

    def ask(self, command: str, until: str) -> Reply:
        """Sends the command and reads up to the line that starts with `until`."""
        started = time.perf_counter()
        self.send(command)
        lines = [self._read_line(until)]
        while not lines[-1].startswith(until):
            lines.append(self._read_line(until))
        return Reply(lines, time.perf_counter() - started)

    def set_options(self, options: dict[str, str]) -> None:
        for name, value in options.items():
            self.send(f"setoption name {name} value {value}")

    def new_game(self) -> None:
        self.send("ucinewgame")
        self.ask("isready", until="readyok")

    def search(self, position: str, limits: str) -> Reply:
        self.send(f"position {position}")
        return self.ask(f"go {limits}", until="bestmove")

    def peak_megabytes(self) -> float:
        """The most resident memory so far. Linux only."""
        status = Path(f"/proc/{self._process.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024

    def cpu_seconds(self) -> float:
        """The CPU time of all its threads so far. Linux only."""
        # This is what clock_getcpuclockid gives, which Python lacks.
        return time.clock_gettime(~self._process.pid << 3 | 2)

    def _read_line(self, awaited: str) -> str:
        assert self._process.stdout
        while b"\n" not in self._unread:
            if not select.select([self._process.stdout], [], [], TIMEOUT)[0]:
                raise ScriptError(f"{self.name} did not say '{awaited}' within {TIMEOUT:.0f} s")
            chunk = self._process.stdout.read(65536)
            if not chunk:
                raise ScriptError(f"{self.name} ended before it said '{awaited}'")
            self._unread += chunk
        line, _, self._unread = self._unread.partition(b"\n")
        return line.decode(errors="replace").strip()
