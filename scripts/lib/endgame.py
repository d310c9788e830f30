"""A game of White's king and one piece against Black's bare king."""

import dataclasses
import re
from collections import Counter
from dataclasses import dataclass
from random import Random

from lib.uci import Engine

SQUARES = [file + rank for rank in "87654321" for file in "abcdefgh"]


def offset(start: str, end: str) -> tuple[int, int]:
    return abs(ord(end[0]) - ord(start[0])), abs(ord(end[1]) - ord(start[1]))


@dataclass(frozen=True)
class Endgame:
    letter: str
    king: str
    piece: str
    bare_king: str

    @staticmethod
    def random(letter: str, rng: Random) -> "Endgame":
        """A start with White to move, in which the bare king is on none of the piece's lines."""
        while True:
            king, piece, bare_king = rng.sample(SQUARES, 3)
            files, ranks = offset(piece, bare_king)
            in_line = files == 0 or ranks == 0 or (letter == "Q" and files == ranks)
            if not in_line and max(offset(king, bare_king)) > 1:
                return Endgame(letter, king, piece, bare_king)

    def fen(self) -> str:
        men = {self.king: "K", self.piece: self.letter, self.bare_king: "k"}
        ranks = re.findall(".{8}", "".join(men.get(square, "1") for square in SQUARES))
        return re.sub("1+", lambda run: str(len(run[0])), "/".join(ranks)) + " w - - 0 1"

    def after(self, move: str, by_white: bool) -> "Endgame | None":
        """None if the move does not start on a square of that side."""
        men = {self.king: "king", self.piece: "piece"} if by_white else {self.bare_king: "bare_king"}
        return dataclasses.replace(self, **{men[move[:2]]: move[2:4]}) if move[:2] in men else None


def play(start: Endgame, attacker: tuple[Engine, str], defender: tuple[Engine, str]) -> tuple[str, list[str]]:
    """Returns how the game ended, and its moves. Each engine is paired with its arguments to `go`."""
    attacker[0].new_game()
    defender[0].new_game()
    ending, seen = start, Counter([(start, True)])
    moves: list[str] = []
    while len(moves) < 100:
        white_moves = len(moves) % 2 == 0
        engine, limits = attacker if white_moves else defender
        reply = engine.search(f"fen {start.fen()} moves {' '.join(moves)}", limits)
        move = reply.best_move()
        if not move and not white_moves:
            return "mate" if reply.last_number("score mate") == 0 else "stalemate", moves
        if not move or not (following := ending.after(move, white_moves)):
            return "illegal move", moves
        ending = following
        moves.append(move)
        seen[ending, not white_moves] += 1
        if ending.bare_king == ending.piece:
            return "piece lost", moves
        if seen[ending, not white_moves] == 3:
            return "repetition", moves
    return "fifty moves", moves
