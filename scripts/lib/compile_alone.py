"""Checks the syntax of each test file in a compile_commands.json, which is much quicker than building it."""

import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from lib.project import ROOT


def compiles(entry: dict[str, str]) -> bool:
    words = shlex.split(entry["command"])
    command = [*words[: words.index("-o")], "-fsyntax-only", entry["file"]]
    return subprocess.run(command, cwd=entry["directory"]).returncode == 0


def main() -> int:
    entries = json.loads(Path(sys.argv[1]).read_text())
    tests = {entry["file"]: entry for entry in entries if Path(entry["file"]).is_relative_to(ROOT / "tests")}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(compiles, tests.values()))
    print(f"{results.count(True)} of {len(results)} test files compile on their own")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
