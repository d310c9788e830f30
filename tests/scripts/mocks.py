"""A scratch folder with stand-ins for the programs that the scripts start."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from lib.project import ROOT

FEN = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"

ENGINE = """
if [[ $1 == genfens* ]]; then
    read -r _ count _ <<<"$1"
    for ((; count > 0; --count)); do echo "info string genfens {fen}"; done
    exit
fi
[[ $2 == avx512 ]] && exit 1
[[ $3 == --version ]] && exit
while read -r line; do
    case $line in
    uci) printf 'id name {name}\\n{options}uciok\\n' ;;
    isready) echo readyok ;;
    spsa) cat spsa.txt ;;
    "go perft 6") echo "Nodes searched: 119060324" ;;
    "go perft 5") echo "Nodes searched: 7" ;;
    go*) printf 'info depth 1 nodes {nodes} time 1\\nbestmove a1a2\\n' ;;
    quit) exit ;;
    esac
done
"""


class ScriptTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="ivory test "))).resolve()

    def program(self, name: str, body: str) -> Path:
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"#!/bin/bash\n{body}\n")
        file.chmod(0o755)
        return file

    def engine(self, file: str, name: str, options: tuple[str, ...] = (), nodes: int = 1000) -> Path:
        declarations = "".join(f"option name {option} type spin\\n" for option in options)
        return self.program(file, ENGINE.format(name=name, options=declarations, fen=FEN, nodes=nodes))

    def script(self, name: str, *arguments: str) -> subprocess.CompletedProcess[str]:
        command = [sys.executable, "-B", str(ROOT / "scripts" / name), *arguments]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True)

    def assert_refused(self, result: subprocess.CompletedProcess[str], cause: str) -> None:
        self.assertNotEqual(result.returncode, 0)
        self.assertIn(cause, result.stderr)
        self.assertNotIn("Traceback", result.stderr)
