"""Random endgames such as KQvKR, in which White is the stronger side and moves first."""

import re
from collections import Counter
from dataclasses import dataclass
from random import Random

from lib.project import ScriptError
from lib.uci import Engine, Reply

SQUARES = [file + rank for rank in "87654321" for file in "abcdefgh"]
DECISIVE = 19000  # Centipawns from which a score is a tablebase result or a mate.


def centipawns(reply: Reply) -> int:
    """The last score of a search, with a mate as more than any other."""
    scores = re.findall(r"score (cp|mate) (-?\d+)", "\n".join(reply.lines))
    if not scores:
        raise ScriptError("a search ended without a score")
    kind, number = scores[-1]
    return int(number) if kind == "cp" else 2 * DECISIVE * (1 if int(number) > 0 else -1)


def attacks(letter: str, start: str, end: str) -> bool:
    """For a white man on an empty board."""
    files, ranks = abs(ord(end[0]) - ord(start[0])), ord(end[1]) - ord(start[1])
    return {
        "K": max(files, abs(ranks)) == 1,
        "Q": files in (0, abs(ranks)) or ranks == 0,
        "R": files == 0 or ranks == 0,
        "B": files == abs(ranks),
        "N": files * abs(ranks) == 2,
        "P": (files, ranks) == (1, 1),
    }[letter]


@dataclass(frozen=True)
class Endgame:
    men: frozenset[tuple[str, str]]  # Each a square and a letter of FEN.

    @staticmethod
    def random(name: str, rng: Random) -> "Endgame":
        """A start in which Black's king is on none of the lines of White's men."""
        white, black = name.split("v")
        letters = white + black.lower()
        while True:
            men = list(zip(rng.sample(SQUARES, len(letters)), letters, strict=True))
            king = men[len(white)][0]
            if not any(
                (letter in "Pp" and square[1] in "18") or (letter.isupper() and attacks(letter, square, king))
                for square, letter in men
            ):
                return Endgame(frozenset(men))

    @staticmethod
    def with_rook_in_front(rng: Random) -> "Endgame":
        """KRPvKR, with the pawn on the sixth or seventh rank, and its rook further up the same file."""
        while True:
            start = Endgame.random("KRPvKR", rng)
            square_of = {letter: square for square, letter in start.men}
            pawn, rook = square_of["P"], square_of["R"]
            if pawn[0] == rook[0] and "6" <= pawn[1] < rook[1]:
                return start

    @staticmethod
    def from_fen(fen: str) -> "Endgame":
        placement, _, rest = fen.partition(" ")
        letters = re.sub(r"\d", lambda run: "." * int(run[0]), placement.replace("/", ""))
        if not re.fullmatch("[KQRBNkqrbn.]{64}", letters) or rest.startswith("b"):
            raise ScriptError(f"{fen!r} is not a position without pawns in which White moves")
        return Endgame(frozenset(man for man in zip(SQUARES, letters, strict=True) if man[1] != "."))

    def fen(self) -> str:
        board = dict(self.men)
        ranks = re.findall(".{8}", "".join(board.get(square, "1") for square in SQUARES))
        return re.sub("1+", lambda run: str(len(run[0])), "/".join(ranks)) + " w - - 0 1"

    def after(self, move: str, by_white: bool) -> "Endgame | None":
        """Nothing if the move is not of one of that side's men. Pawns are not provided for."""
        board = dict(self.men)
        letter = board.pop(move[:2], "")
        if not letter or letter.isupper() != by_white:
            return None
        return Endgame(frozenset({**board, move[2:4]: letter}.items()))


def play(
    start: Endgame, attacker: tuple[Engine, str], defender: tuple[Engine, str], has_tables: bool = False
) -> tuple[str, list[str]]:
    """How the game ended, and its moves. Each engine comes with the limits of its searches."""
    attacker[0].new_game()
    defender[0].new_game()
    endgame, seen = start, Counter([(start, True)])
    moves: list[str] = []
    last_capture = 0
    while True:
        white_moves = len(moves) % 2 == 0
        engine, limits = attacker if white_moves else defender
        reply = engine.search(f"fen {start.fen()} moves {' '.join(moves)}", limits)
        move = reply.best_move()
        if not move and not white_moves:
            return "mate" if reply.last_number("score mate") == 0 else "stalemate", moves
        if len(moves) - last_capture >= 100:
            return "fifty moves", moves
        if has_tables and not white_moves and centipawns(reply) > -DECISIVE:
            return "no longer won", moves
        if not move or not (following := endgame.after(move, white_moves)):
            return "illegal move", moves
        moves.append(move)
        if len(following.men) < len(endgame.men):
            last_capture = len(moves)
        endgame = following
        seen[endgame, not white_moves] += 1
        if sum(letter.isupper() for _, letter in endgame.men) == 1:
            return "piece lost", moves
        if seen[endgame, not white_moves] == 3:
            return "repetition", moves
