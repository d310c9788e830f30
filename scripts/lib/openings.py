"""Opening positions for matches and measurements."""

import codecs
import itertools
import re
import subprocess
from pathlib import Path

from lib.project import ScriptError


def read_text(file: Path) -> str:
    """The file as the match runners need it: no byte-order mark, and plain line ends."""
    data = file.read_bytes()
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return re.sub(r"\r\n?", "\n", data.decode("utf-16" if wide else "utf-8-sig", errors="replace"))


def read_fens(file: Path) -> list[str]:
    """The positions of an EPD file or a list of FENs, with six fields each."""
    fens = []
    for number, line in enumerate(read_text(file).split("\n"), start=1):
        fields = " ".join(line.split())
        if not fields or fields.startswith("#"):
            continue
        fen = re.match(r"((?:\w{1,8}/){7}\w{1,8} [wb] (?:\w+|-) (?:[a-h][36]|-))( \d+ \d+)?", fields)
        if not fen:
            raise ScriptError(f"line {number} of {file} does not start with a FEN")
        fens.append(fen[1] + (fen[2] or " 0 1"))
    if not fens:
        raise ScriptError(f"{file} holds no position")
    return fens


def generate_fens(ivory: Path, count: int, seed: int) -> list[str]:
    command = [str(ivory), f"genfens {count} seed {seed} book None", "quit"]
    output = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True).stdout
    fens = re.findall(r"^info string genfens (.+)", output, re.MULTILINE)
    if len(fens) != count:
        raise ScriptError(f"{ivory} gave {len(fens)} openings for genfens, not {count}")
    return fens


def chess960_starts() -> list[str]:
    rows = {"".join(row) for row in itertools.permutations("rnbqkbnr")}
    return [
        f"{row}/pppppppp/8/8/8/8/PPPPPPPP/{row.upper()} w KQkq - 0 1"
        for row in sorted(rows)
        if re.search("r.*k.*r", row) and re.search("b(..)*b", row)
    ]
