"""`engine console` as a process: on a real pseudo-terminal, and on pipes."""

import os
import pty
import re
import select
import signal
import subprocess
import tempfile
import termios
import unittest

COMMAND = [os.environ["IVORY_ENGINE"], "console", "--seed", "1"]
PATIENCE = 60
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
NO_SCORE = "Final Score:\nWhite: 0\nBlack: 0\n"
UP, LEFT, CTRL_C, CTRL_D = "\x1b[A", "\x1b[D", "\x03", "\x04"


def scratch_folder(test: unittest.TestCase) -> str:
    return test.enterContext(tempfile.TemporaryDirectory())


def setUpModule() -> None:
    os.environ["XDG_DATA_HOME"] = unittest.enterModuleContext(tempfile.TemporaryDirectory())


class Terminal:
    """The console, in the foreground of a pseudo-terminal of 80 by 24."""

    def __init__(self, test: unittest.TestCase, *options: str, **environment: str) -> None:
        usual = {"TERM": "xterm", "LC_ALL": "C.UTF-8", "NO_COLOR": "", "XDG_DATA_HOME": scratch_folder(test)}
        settings = {**os.environ, **usual, **environment}
        self.keys, self.screen = pty.openpty()
        termios.tcsetwinsize(self.screen, (24, 80))
        self.process = subprocess.Popen(
            [*COMMAND, *options], env=settings, preexec_fn=lambda: os.login_tty(self.screen)
        )
        self.received = b""
        self.seen = 0
        test.addCleanup(self.close)

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self.keys)
        os.close(self.screen)

    def expect(self, text: str) -> None:
        """Waits for the text, colour aside, to come after the last that was expected."""
        while (place := self.shown().find(text, self.seen)) < 0:
            if not select.select([self.keys], [], [], PATIENCE)[0]:
                raise AssertionError(f"no {text!r} in {self.shown()[self.seen :]!r}")
            self.received += os.read(self.keys, 65536)
        self.seen = place + len(text)

    def shown(self) -> str:
        return COLOUR_CODE.sub("", self.received.decode(errors="ignore")).replace("\r\n", "\n")

    def type(self, keys: str, *expected: str) -> None:
        os.write(self.keys, keys.encode())
        for text in expected:
            self.expect(text)

    def start(self, players: str = "human human") -> None:
        self.expect("ivory> ")
        self.type(f"game {players}\r", "\nWhite")

    def echoes(self) -> bool:
        return bool(termios.tcgetattr(self.screen)[3] & termios.ECHO)


class AtATerminal(unittest.TestCase):
    def test_prompts_colour_and_questions(self) -> None:
        terminal = Terminal(self, XDG_DATA_HOME="", HOME="")
        terminal.start()
        terminal.type("e4\r", "♚", "Black> ")
        self.assertIn(b"48;5;", terminal.received)
        terminal.type("e7 e4\r", "Error: ", "Black> ")
        terminal.type("quit\r", "Quit anyway (y/n)? ")
        terminal.type("n\r", "Black> ")
        terminal.type("quit\ry\r", NO_SCORE)
        self.assertEqual(terminal.process.wait(PATIENCE), 0)
        self.assertTrue(terminal.echoes())

    def test_a_killed_game_is_resumed(self) -> None:
        data = scratch_folder(self)
        first = Terminal(self, XDG_DATA_HOME=data)
        first.start()
        first.type("e4\rcomment Best by test.\r", "The comment is added.")
        first.process.kill()
        first.process.wait()
        second = Terminal(self, XDG_DATA_HOME=data)
        second.expect("resume")
        second.type("resume\rhistory\r", "1. e4 {Best by test.}")
        second.type("quit\r", NO_SCORE)

    def test_a_kill_at_any_moment_leaves_every_move_that_was_shown(self) -> None:
        data = scratch_folder(self)
        for seen in range(1, 40, 7):
            terminal = Terminal(self, "--plain", XDG_DATA_HOME=data)
            terminal.type("game computer1 computer1\rcvc\r", *[" plays "] * seen)
            terminal.process.kill()
            terminal.process.wait()
            shown = re.findall(r" plays (\S+)\.\n", terminal.shown())
            out, errors = piped(b"resume\nhistory\n", XDG_DATA_HOME=data)
            self.assertEqual(errors, "")
            kept = re.findall(r"^1\. .*", out, re.MULTILINE)[0]
            self.assertEqual(re.sub(r"\d+\. ", "", kept).split()[: len(shown)], shown)
        self.assertIn(piped(b"games\n", XDG_DATA_HOME=data)[0].splitlines()[-4], ("5 games.", "6 games."))

    def test_editing_history_and_completion(self) -> None:
        terminal = Terminal(self)
        terminal.expect("ivory> ")
        terminal.type("gam\t hu\thu\t\r", "White> ")
        terminal.type("N\t", "Na3 Nc3 Nf3 Nh3", "White> N")
        terminal.type(f"3{LEFT}f\r", "Black> ")
        terminal.type("histo\t\r", "\n1. Nf3\n", "Black> ")
        terminal.type(f"{UP}\r", "\n1. Nf3\n", "Black> ")
        terminal.type(CTRL_D, NO_SCORE)

    def test_completion_outlasts_a_choice_of_keys_in_editrc(self) -> None:
        for keys in ("-v", "-e"):
            with self.subTest(keys), tempfile.NamedTemporaryFile("w") as editrc:
                print(f"bind {keys}", file=editrc, flush=True)
                terminal = Terminal(self, EDITRC=editrc.name)
                terminal.expect("ivory> ")
                terminal.type("gam\t hu\thu\t\r", "White> ")

    def test_ctrl_c_drops_the_line_and_stops_the_computers(self) -> None:
        terminal = Terminal(self)
        terminal.start("computer1 computer5")
        terminal.type("time 600000\rresi", "600000 ms", "> resi")
        terminal.type(CTRL_C, "Type 'quit' to leave.", "> ")
        terminal.type("cvc\r", "White plays ", "Black is thinking")
        terminal.type(CTRL_C, "Stopped.", "Black (Enter")
        terminal.type("players human computer1\r\r", "Black plays ", "White> ")

    def test_a_flag_falls_at_the_prompt_and_the_line_is_kept(self) -> None:
        terminal = Terminal(self)
        terminal.expect("ivory> ")
        terminal.type("clock 0.005+0\rgame human human\rsco", "Black wins on time!", "ivory> ")
        terminal.type("re\r", "White: 0\nBlack: 1\n")

    def test_a_new_size_gets_a_new_picture(self) -> None:
        terminal = Terminal(self)
        terminal.start()
        termios.tcsetwinsize(terminal.keys, (16, 70))
        terminal.expect(" a  b  c ")

    def test_termination_gives_the_terminal_back(self) -> None:
        terminal = Terminal(self)
        terminal.start()
        self.assertFalse(terminal.echoes())
        terminal.process.terminate()
        self.assertEqual(terminal.process.wait(PATIENCE), -signal.SIGTERM)
        self.assertTrue(terminal.echoes())

    def test_no_color_and_an_ascii_locale(self) -> None:
        terminal = Terminal(self, NO_COLOR="1", LC_ALL="C")
        terminal.start()
        terminal.type("e4\r", "[P]", "Black> ")
        self.assertIsNone(COLOUR_CODE.search(terminal.received.decode("ascii")))

    def test_plain_has_no_prompts_or_codes_and_still_asks(self) -> None:
        terminal = Terminal(self, "--plain", "-nogui", XDG_DATA_HOME="", HOME="")
        terminal.type("game computer1 human\r\r", "8 rnbqkbnr\n", "White plays ", "abcdefgh\n")
        terminal.type("quit\r", "Quit anyway (y/n)?\n")
        terminal.type("y\r", NO_SCORE)
        self.assertNotRegex(terminal.received.decode(), "[\x1b>]")


def piped(script: bytes, *options: str, **environment: str) -> tuple[str, str]:
    no_display = {**os.environ, "DISPLAY": "", "WAYLAND_DISPLAY": "", "QT_QPA_PLATFORM": "", **environment}
    done = subprocess.run(
        [*COMMAND, *options], input=script, capture_output=True, check=True, timeout=PATIENCE, env=no_display
    )
    return done.stdout.decode(), done.stderr.decode()


class OnPipes(unittest.TestCase):
    def test_a_script_as_people_save_it(self) -> None:
        script = "game human computer2\nmove e2 e4\nmove\nmove d2 d4\nresign\n"
        clean = piped(script.encode())
        self.assertTrue(clean[0].endswith("White wins!\nFinal Score:\nWhite: 1\nBlack: 0\n"))
        windows = script.replace("\n", "\r\n")
        shouted = script.upper().replace("\n", " \n\n").rstrip()
        for saved in (windows.encode("utf-8-sig"), windows.encode("utf-16"), shouted.encode()):
            self.assertEqual(piped(saved), clean)

    def test_a_line_over_the_limit_is_refused_and_the_script_goes_on(self) -> None:
        out, errors = piped(b"x" * (2**20 + 1) + b"\ngame human human\nresign\n")
        self.assertRegex(errors, "^Error in line 1: .*1 MiB.*\n$")
        self.assertIn("Black wins!", out)

    def test_a_failed_save_ends_a_script_with_status_2(self) -> None:
        script = f"game human human\nsave {scratch_folder(self)}/absent/game.pgn\nresign\n"
        done = subprocess.run(COMMAND, input=script, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 2)
        self.assertIn("Black wins!", done.stdout)

    def test_the_date_is_the_local_one(self) -> None:
        dates = {piped(b"study\ntag Date\n", TZ=zone)[0] for zone in ("WEST12", "EAST-14")}
        self.assertEqual(len(dates), 2)

    def test_without_a_display_the_text_console_carries_on(self) -> None:
        out, errors = piped(b"", "--gui")
        self.assertEqual(out, NO_SCORE)
        self.assertIn("Carrying on as the text console", errors)

    def test_ctrl_c_ends_a_script_unless_it_stops_a_long_command(self) -> None:
        with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
            self.addCleanup(process.kill)
            assert process.stdin and process.stdout
            print("analyse 600000\nscore", file=process.stdin, flush=True)
            self.assertRegex(process.stdout.readline(), "^depth")
            process.send_signal(signal.SIGINT)
            self.assertIn("Black: 0\n", iter(process.stdout.readline, ""))
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.stdout.read(), NO_SCORE)
            self.assertEqual(process.wait(PATIENCE), 130)
