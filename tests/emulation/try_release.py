"""Tries a released engine on what differs between systems. Usage: try_release.py [EMULATOR] ENGINE"""

import os
import re
import select
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

if os.name == "posix":
    import pty
    import termios

ENGINE = sys.argv[1:]
IS_WINDOWS = ENGINE[-1].endswith(".exe")
IS_WINE = IS_WINDOWS and os.name == "posix"
ROOT = Path(__file__).resolve().parents[2]
TIMEOUT = 60
ESCAPE_CODE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
# One Polyglot entry: from the start, play h3.
ODD_BOOK = bytes.fromhex("463B96181691FC9C 03D7 0001 00000000")


def run(*arguments: str, given: bytes = b"", folder: Path = ROOT) -> tuple[int, str]:
    command = [*ENGINE, *arguments]
    result = subprocess.run(command, input=given, cwd=folder, capture_output=True, timeout=TIMEOUT)
    return result.returncode, (result.stdout + result.stderr).decode().replace("\r\n", "\n")


def as_named_there(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\") if IS_WINE else str(path)


class Program(unittest.TestCase):
    @unittest.skipUnless(os.name == "posix", "Windows has no objdump")
    def test_it_needs_no_library_but_the_system(self) -> None:
        headers = subprocess.check_output(["objdump", "--private-headers", ENGINE[-1]], text=True)
        needed = set(re.findall(r"(?:DLL Name:|NEEDED) +(\S+)", headers))
        self.assertEqual(needed, {"KERNEL32.dll", "msvcrt.dll", "ntdll.dll"} if IS_WINDOWS else set())

    def test_every_tier_counts_and_searches_alike(self) -> None:
        counts = []
        for tier in ("baseline", "avx2", "avx512", "neon"):
            status, output = run("--cpu", tier, "perft", "perft/suite.epd", "--nodes", "300000")
            if "this CPU lacks" in output:
                self.assertEqual(status, 2)
                continue
            self.assertEqual(status, 0, output)
            counts.append(int(run("--cpu", tier, "bench", "7")[1].split()[-4]))
        self.assertGreater(len(counts), 1)
        self.assertEqual(len(set(counts)), 1)

    def test_threads_and_a_large_table(self) -> None:
        given = b"setoption name Threads value 4\r\nsetoption name Hash value 256\r\ngo depth 9\r\n"
        status, output = run(given=given)
        self.assertEqual((status, output.count("bestmove"), output.count("info string")), (0, 1, 0), output)

    @unittest.skipIf(IS_WINE, "Wine tells nothing of the state of a Linux pipe")
    def test_it_ends_when_its_client_is_gone(self) -> None:
        with subprocess.Popen(ENGINE, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as engine:
            assert engine.stdin
            assert engine.stdout
            engine.stdin.write(b"go movetime 100000000\n")
            engine.stdin.close()
            self.assertIn(b"info depth", engine.stdout.readline())
            engine.stdout.close()
            try:
                self.assertEqual(engine.wait(TIMEOUT), 0)
            finally:
                engine.kill()

    def test_a_script_may_be_utf16(self) -> None:
        # The first comment holds the byte of Ctrl-Z.
        script = "# Ě\r\ngame human human\r\ne4\r\nfen\r\n"
        self.assertIn("/4P3/", run("console", given=script.encode("utf-16"))[1])


class FileNames(unittest.TestCase):
    def setUp(self) -> None:
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.folder = self.scratch / "Šach für 象棋"
        self.folder.mkdir()

    def put(self, name: str, contents: bytes) -> str:
        (self.folder / name).write_bytes(contents)
        return as_named_there(self.folder / name)

    def test_network_and_book(self) -> None:
        network = self.put("сеть 1.nnue", (ROOT / "src/eval/default.nnue").read_bytes())
        given = f"setoption name EvalFile value {network}\ngo depth 1\n"
        self.assertNotIn("cannot", run(given=given.encode())[1])
        self.assertIn("no such file", run(given=given.replace("1.nnue", "2.nnue").encode())[1])
        book = self.put("книга 1.bin", ODD_BOOK)
        given = f"setoption name OwnBook value true\nsetoption name Book File value {book}\ngo movetime 99\n"
        self.assertIn("bestmove h2h3", run(given=given.encode())[1])

    @unittest.skipUnless(IS_WINDOWS, "only Windows has code pages")
    def test_a_client_may_write_the_system_code_page(self) -> None:
        (self.scratch / "für.bin").write_bytes(ODD_BOOK)
        given = "setoption name OwnBook value true\nsetoption name Book File value für.bin\ngo movetime 99\n"
        self.assertIn("bestmove h2h3", run(given=given.encode("cp1252"), folder=self.scratch)[1])

    @unittest.skipUnless(os.environ.get("IVORY_TEST_DATA"), "IVORY_TEST_DATA is not set")
    def test_tablebases_in_two_folders(self) -> None:
        tables = Path(os.environ["IVORY_TEST_DATA"], "syzygy")
        homes = {"R": self.scratch, "Q": self.folder}
        option = (";" if IS_WINDOWS else ":").join(map(as_named_there, homes.values()))
        for man, home in homes.items():
            for table in tables.glob(f"K{man}vK.*"):
                shutil.copy(table, home)
            given = f"setoption name SyzygyPath value {option}\nposition fen 8/8/8/4k3/8/8/8/K{man}6 w - -\n"
            self.assertRegex(run(given=f"{given}go depth 3\n".encode())[1], r"tbhits [1-9]")

    def test_save_load_and_annotate(self) -> None:
        for name in ("партия 1.xml", "партия 1.pgn"):
            game = as_named_there(self.folder / name)
            run("console", given=f'game human human\ne4\nsave "{game}"\nc5\nsave\n'.encode())
            self.assertIn("/2p5/4P3/", run("console", given=f'load "{game}"\nfen\n'.encode())[1])
        self.assertEqual(len(list(self.folder.iterdir())), 2)
        chart = self.folder / "график 1.svg"
        status, output = run("annotate", game, "--depth", "2", "--chart", as_named_there(chart))
        self.assertEqual(status, 0, output)
        self.assertIn("<svg", chart.read_text(encoding="utf-8"))

    def test_a_suite_and_a_missing_file(self) -> None:
        suite = self.put("задачи 1.epd", b"6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#;\r\n")
        self.assertEqual(run("epd", suite, "--depth", "3")[0], 0)
        status, output = run("epd", suite + "é")
        self.assertEqual(status, 2)
        self.assertIn(f"cannot read {suite}é: No such file", output)


@unittest.skipUnless(os.name == "posix", "Python has no pseudo-terminal on Windows")
class AtATerminal(unittest.TestCase):
    def type(self, keys: str, expected: str) -> None:
        """Spaces are ignored, since Wine moves the cursor in their place."""
        deadline = time.monotonic() + TIMEOUT
        while keys and termios.tcgetattr(self.keys)[3] & termios.ICANON and time.monotonic() < deadline:
            time.sleep(0.01)  # Wine takes the terminal over only at its first read.
        os.write(self.keys, keys.encode())
        received = b""
        while expected.replace(" ", "") not in ESCAPE_CODE.sub("", received.decode(errors="ignore")).replace(
            " ", ""
        ):
            self.assertTrue(select.select([self.keys], [], [], TIMEOUT)[0], f"no {expected} in {received!r}")
            received += os.read(self.keys, 65536)

    def setUp(self) -> None:
        self.data = self.enterContext(tempfile.TemporaryDirectory())

    def open_console(self) -> subprocess.Popen[bytes]:
        self.keys, screen = pty.openpty()
        self.addCleanup(os.close, self.keys)
        self.addCleanup(os.close, screen)
        termios.tcsetwinsize(screen, (24, 80))
        settings = {**os.environ, "TERM": "xterm", "XDG_DATA_HOME": self.data}
        console = self.enterContext(
            subprocess.Popen([*ENGINE, "console"], env=settings, preexec_fn=lambda: os.login_tty(screen))
        )
        self.addCleanup(console.kill)
        self.type("", "ivory>")
        return console

    def test_a_game_is_kept_and_resumed(self) -> None:
        console = self.open_console()
        self.type("game human human\r", "White>")
        self.type("h4\r", "Black>")
        self.type("quit\r", "Final Score")
        self.assertEqual(console.wait(TIMEOUT), 0)
        self.open_console()
        self.type("resume\r", "Black>")
        self.type("fen\r", "/7P/")

    def test_prompt_letters_and_ctrl_c(self) -> None:
        console = self.open_console()
        self.type("load é象.pgn\r", "cannot read é象.pgn")
        self.type("game human human\r", "White>")
        self.type("e4\r", "Black>")
        self.type("half a line\x03", "Type 'quit' to leave.")
        self.type("analyse 100000\r", "depth")
        self.type("\x03", "Stopped.")
        self.type("quit\r", "Final Score")
        self.assertEqual(console.wait(TIMEOUT), 0)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
