"""Runs clang-format, clang-tidy, shellcheck, ruff and mypy on the given folders, or on everything."""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from lib.project import ROOT

BUILD = ROOT / "build" / "lint"
DOCTEST_ITSELF = ROOT / "tests" / "support" / "doctest_main.cpp"
FOLDERS = [ROOT / name for name in ("src", "tests", "scripts", ".ci")]


@dataclass(frozen=True)
class Check:
    name: str
    command: list[str]


@dataclass
class Batch:
    sources: list[Path] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)


def language_of(path: Path) -> str:
    by_suffix = {".cpp": "c++", ".hpp": "c++", ".py": "python", ".sh": "shell"}
    if path.suffix:
        return by_suffix.get(path.suffix, "")
    first_line = path.read_bytes().partition(b"\n")[0]
    by_interpreter = {b"#!/usr/bin/env bash": "shell", b"#!/usr/bin/env python3": "python"}
    return by_interpreter.get(first_line, "")


def files_in(folders: list[Path], language: str) -> list[str]:
    paths = {path for folder in folders for path in [folder, *folder.rglob("*")] if path.is_file()}
    return sorted(str(path.relative_to(ROOT)) for path in paths if language_of(path) == language)


def text_checks(folders: list[Path]) -> Iterator[Check]:
    if files := files_in(folders, "c++"):
        yield Check("clang-format", ["clang-format", "--dry-run", "--Werror", *files])
    if files := files_in(folders, "shell"):
        yield Check("shellcheck", ["shellcheck", "--external-sources", *files])
    if files := files_in(folders, "python"):
        yield Check("ruff check", ["ruff", "check", "--quiet", "--config=scripts/ruff.toml", *files])
        yield Check("ruff format", ["ruff", "format", "--diff", "--config=scripts/ruff.toml", *files])
        if sources := [file for file in files if not file.startswith("tests/")]:
            yield Check("mypy", ["mypy", "--config-file=scripts/mypy.ini", *sources])


def sources_of(unit: Path) -> list[Path]:
    """The files that one of CMake's unity files includes; any other file stands for itself."""
    if not unit.is_relative_to(BUILD):
        return [unit]
    text = unit.read_text() if unit.exists() else ""
    return [Path(name) for name in re.findall(r'^#include "(/.*)"', text, re.MULTILINE)]


def batch_of(sources: list[Path], flags: list[str]) -> str:
    """The name of a batch of files that can be compiled together."""
    first = sources[0].relative_to(ROOT)
    if any(source.name == "main.cpp" for source in sources):
        return f"{first.parts[1]}-main"
    if tiers := [flag.removeprefix("-DIVORY_TIER=") for flag in flags if flag.startswith("-DIVORY_TIER=")]:
        return tiers[0]
    return first.parts[0] + ("-qt" if "-DQT_CORE_LIB" in flags else "")


def tidy_checks(folders: list[Path]) -> Iterator[Check]:
    """Folders are checked in a few batches, since reading the library headers is most of the cost."""
    if not files_in(folders, "c++"):
        return
    subprocess.run(["cmake", "--preset", "lint"], cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
    batches: defaultdict[str, Batch] = defaultdict(Batch)
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        sources = [source for source in sources_of(Path(entry["file"])) if source != DOCTEST_ITSELF]
        if any(source.is_relative_to(folder) for source in sources for folder in folders):
            words = shlex.split(entry["command"].replace(" -isystem ", " -isystem"))
            flags = words[1 : words.index("-o")]
            batch = batches[batch_of(sources, flags)]
            batch.sources += sources
            batch.flags += flags

    tidy = ["clang-tidy", "--quiet", "--config-file=.clang-tidy", f"--header-filter=^{re.escape(str(ROOT))}/"]
    for name, batch in sorted(batches.items(), key=lambda item: -len(item[1].sources)):
        unit = BUILD / f"{name}.cpp"
        unit.write_text("".join(f'#include "{source}"\n' for source in batch.sources))
        # One folder's names would seem to shadow another's. The real build checks for shadowing.
        flags = [*dict.fromkeys(batch.flags), "-Wno-shadow", "-Wno-unknown-warning-option"]
        yield Check(f"clang-tidy {name}", [*tidy, str(unit), "--", *flags])


def passes(check: Check) -> bool:
    try:
        result = subprocess.run(
            check.command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
    except FileNotFoundError:
        print(f"FAILED {check.name}: {check.command[0]} is not installed", flush=True)
        return False
    ok = result.returncode == 0
    print(f"ok     {check.name}" if ok else f"FAILED {check.name}\n{result.stdout}", flush=True)
    return ok


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/lint", description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, metavar="FOLDER")
    folders = [folder.resolve() for folder in parser.parse_args().folders]
    for folder in folders:
        if not folder.exists() or not folder.is_relative_to(ROOT):
            parser.error(f"{folder} is not a folder of this project")
    if not folders or ROOT in folders:
        folders = FOLDERS
    try:
        checks = [*tidy_checks(folders), *text_checks(folders)]
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"scripts/lint: {error}")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(passes, checks))
    print(f"lint: {results.count(True)} passed, {results.count(False)} failed")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
