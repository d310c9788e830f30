"""Runs the engine once on generated input, under limits on memory and time, and measures its cost."""

import os
import resource
import subprocess
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from lib.uci import require_program

MEBIBYTE = 2**20
MAX_MEBIBYTES = 1024
MAX_SECONDS = 20


@dataclass(frozen=True)
class Case:
    arguments: str
    expected: str  # The output must hold this.
    script: str = ""
    # A number stands for a sparse file of that many zero bytes.
    files: Mapping[str, str | bytes | int] = field(default_factory=dict)


@dataclass(frozen=True)
class Cost:
    seconds: float  # Of CPU, so that a busy machine does not matter.
    mebibytes: float
    line: str | None  # The last line with the expected text; None if there is none, or after a crash.


def with_peak_memory(command: list[str], report: Path) -> list[str]:
    """Wraps the command in GNU time, since a direct child would inherit Python's own peak."""
    return [str(require_program("time")), "--format=%M", f"--output={report}", *command]


def peak_mebibytes(report: Path) -> float:
    return int(report.read_text().split()[-1]) / 1024


def write_files(folder: Path, files: Mapping[str, str | bytes | int]) -> None:
    for name, content in files.items():
        with (folder / name).open("wb") as file:
            if isinstance(content, int):
                file.truncate(content)
            else:
                file.write(content.encode() if isinstance(content, str) else content)


def set_resource_limits() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MAX_MEBIBYTES * MEBIBYTE,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (MAX_SECONDS,) * 2)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def measure(engine: Path, case: Case) -> Cost:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_files(folder, {**case.files, "script": case.script})
        command = ["timeout", str(10 * MAX_SECONDS), str(engine), *case.arguments.split()]
        with (folder / "script").open() as script, (folder / "output").open("w") as output:
            process = subprocess.Popen(
                with_peak_memory(command, folder / "peak"),
                stdin=script,
                stdout=output,
                stderr=output,
                cwd=folder,
                preexec_fn=set_resource_limits,
            )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        with (folder / "output").open(errors="replace") as output:
            lines = [line.strip() for line in output if case.expected in line]
        mebibytes = peak_mebibytes(folder / "peak")
    line = lines[-1] if lines and process.returncode in (0, 1, 2) else None
    return Cost(usage.ru_utime + usage.ru_stime, mebibytes, line)
