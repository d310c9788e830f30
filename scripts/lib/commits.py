"""Builds the engine of a commit, outside the working tree."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from lib.project import ROOT, ScriptError


def find_commit(revision: str) -> str | None:
    command = ["git", "rev-parse", "--quiet", "--verify", "--short=12", f"{revision}^{{commit}}"]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout.strip() or None


def engine_of(commit: str) -> Path:
    """The commit's engine, built on first use and kept under build/commits."""
    engine = ROOT / "build" / "commits" / commit / "engine"
    if engine.exists():
        return engine
    print(f"Building {commit}", file=sys.stderr)
    engine.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=engine.parent) as source:
        for step in (
            ["git", "-C", str(ROOT), "archive", f"--output={source}/source.tar", commit],
            ["tar", "-xf", "source.tar"],
            ["cmake", "--preset", "release", "--log-level=WARNING"],
            ["cmake", "--build", "build/release", "--target", "engine"],
        ):
            if subprocess.run(step, cwd=source, stdout=sys.stderr).returncode != 0:
                raise ScriptError(f"commit {commit} does not build (scripts/run installs what it needs)")
        shutil.move(Path(source) / "build" / "release" / "engine", engine)
    return engine
