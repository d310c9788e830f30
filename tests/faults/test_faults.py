"""Each front end and tool as a process, while the system around it fails."""

import os
import resource
import select
import signal
import subprocess
import sys
import tempfile
import threading
import time
import unittest
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import IO

ENGINE = os.environ["IVORY_ENGINE"]
TIMEOUT = 60
MEGABYTE = 2**20
STARTING_SECONDS = 0.12  # Of CPU time: several times what comes before the first node.
CANNOT_WRITE = r"engine: cannot write [^\n]*\n$"


@dataclass(frozen=True)
class Job:
    arguments: str
    script: str = ""
    final_output: str = ""  # What a job that ran to its end has written.

    def command(self) -> list[str]:
        return [ENGINE, *self.arguments.split()]

    def is_dialogue(self) -> bool:
        """Such a job has no result to lose, so the departure of its reader is no error."""
        return self.arguments.startswith(("uci", "console"))


SHORT_JOBS = (
    Job("uci", "uci\nisready\ngo depth 2\n", "bestmove"),
    Job("console", "game computer5 human\ntime 5\nmove\nreview depth 2\nperft 1\n", "Final Score"),
    Job("bench 1", final_output="nps"),
    Job("perft 2", final_output="Nodes searched: 400"),
    Job("epd suite.epd --depth 1", final_output="Solved"),
    Job("annotate game.pgn --depth 1", final_output="[%eval"),
)

# Each would soon go for hours without a write.
ENDLESS_JOBS = (
    Job("uci", "go infinite\n"),
    Job("uci", "setoption name Threads value 2\ngo movetime 100000000\n"),
    Job("uci go perft 20"),
    Job("console", "perft 20\n"),
    Job("console", "game computer5 computer5\ntime 86400000\ncvc\n"),
    Job("console", "load game.pgn\nreview 86400000\n"),
    Job("bench 100"),
    Job("perft 20"),
    Job("perft suite.epd"),
    Job("epd suite.epd --movetime 100000000"),
    Job("annotate game.pgn --seconds 86400"),
)


def capped(kind: int, most: int) -> Callable[[], None]:
    return lambda: resource.setrlimit(kind, (most, most))


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


class Faults(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "game.pgn").write_text("1. e4 e5 2. Nf3 *\n")
        start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"
        (self.folder / "suite.epd").write_text(f"{start} bm e4; D20 1\n")

    def run_job(
        self, job: Job, output: int | IO[str] = subprocess.PIPE, cap: Callable[[], None] | None = None
    ) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            job.command(),
            input=job.script,
            stdout=output,
            stderr=subprocess.PIPE,
            text=True,
            cwd=self.folder,
            timeout=TIMEOUT,
            preexec_fn=cap,
        )

    def start_job(self, job: Job) -> subprocess.Popen[str]:
        """Its input stays open."""
        pipe = subprocess.PIPE
        process = subprocess.Popen(
            job.command(), stdin=pipe, stdout=pipe, stderr=pipe, text=True, cwd=self.folder
        )
        self.enterContext(process)
        watchdog = threading.Timer(TIMEOUT, process.kill)
        watchdog.start()
        self.addCleanup(process.kill)
        self.addCleanup(watchdog.cancel)
        print(job.script, end="", file=process.stdin, flush=True)
        return process

    def suspend_at_work(self, process: subprocess.Popen[str], job: Job) -> None:
        """Waits until it has used more CPU time than starting takes, and shows that it has no result yet."""
        assert process.stdout
        while cpu_seconds(process.pid) < STARTING_SECONDS:
            self.assertIsNone(process.poll(), job)
            time.sleep(0.005)
        process.send_signal(signal.SIGSTOP)
        os.waitid(os.P_PID, process.pid, os.WSTOPPED)
        if select.select([process.stdout], [], [], 0)[0]:
            self.assertNotIn(job.final_output, os.read(process.stdout.fileno(), MEGABYTE).decode(), job)

    def check_left_alone(self, job: Job, status: int, errors: str) -> None:
        if job.is_dialogue():
            self.assertEqual((status, errors), (0, ""))
        else:
            self.assertEqual(status, 2)
            self.assertRegex(errors, r"engine: [^\n]*standard output is closed\n$")

    def need_linux(self, check: str) -> None:
        if sys.platform != "linux":
            print(f"SKIPPED: {check}, which is checked only on Linux")
            self.skipTest("not Linux")

    def need_memory_caps(self) -> None:
        self.need_linux("a cap on memory")
        if os.environ.get("IVORY_SANITIZE"):
            print("SKIPPED: caps on memory, under which a sanitizer cannot start")
            self.skipTest("sanitizer")

    def test_an_output_pipe_that_is_closed_from_the_start(self) -> None:
        reading_end, writing_end = os.pipe()
        os.close(reading_end)
        self.addCleanup(os.close, writing_end)
        for job in SHORT_JOBS:
            with self.subTest(job):
                done = self.run_job(job, writing_end)
                self.check_left_alone(job, done.returncode, done.stderr)

    def test_a_killed_client_leaves_no_orphan(self) -> None:
        self.need_linux("a killed client")
        for job in ENDLESS_JOBS:
            with self.subTest(job):
                engine = self.start_job(job)
                assert engine.stdin and engine.stdout and engine.stderr
                with subprocess.Popen(
                    ["sleep", str(TIMEOUT)], stdin=engine.stdout, stdout=engine.stdin
                ) as client:
                    engine.stdin.close()
                    engine.stdout.close()
                    time.sleep(0.1)
                    was_working = engine.poll() is None
                    client.kill()
                self.assertTrue(was_working)
                self.check_left_alone(job, engine.wait(), engine.stderr.read())

    def test_output_to_a_full_disk(self) -> None:
        self.need_linux("output to /dev/full")
        for job in (*SHORT_JOBS, Job("--help"), Job("uci go depth 100")):
            with self.subTest(job), Path("/dev/full").open("w") as full:
                done = self.run_job(job, full)
                self.assertEqual(done.returncode, 2)
                self.assertRegex(done.stderr, CANNOT_WRITE)

    def test_output_that_outgrows_its_room(self) -> None:
        for job in SHORT_JOBS:
            with self.subTest(job), (self.folder / "output").open("w") as output:
                done = self.run_job(job, output, capped(resource.RLIMIT_FSIZE, 50))
                self.assertEqual(done.returncode, 2)
                self.assertRegex(done.stderr, CANNOT_WRITE)

    def test_a_file_that_finds_no_room_leaves_the_old_one_and_no_draft(self) -> None:
        saving = Job("console", "game human human\ne4\nsave old --force\nhistory\n", "1. e4")
        charting = Job("annotate game.pgn --depth 1 --chart old --force", final_output="[%eval")
        (self.folder / "old").write_text("precious")
        for job in (saving, charting):
            with self.subTest(job):
                done = self.run_job(job, cap=capped(resource.RLIMIT_FSIZE, 20))
                self.assertIn("cannot write old: File too large", done.stderr)
                self.assertIn(job.final_output, done.stdout)
                self.assertEqual((self.folder / "old").read_text(), "precious")
                self.assertEqual(list(self.folder.glob(".ivory-*")), [])

    def test_any_shortage_of_memory_ends_in_the_result_or_the_cause(self) -> None:
        """Threads go short as well, since each needs 8 MB for its stack."""
        self.need_memory_caps()
        caps = [capped(resource.RLIMIT_AS, size * MEGABYTE) for size in range(8, 130, 3)]
        caps = [cap for cap in caps if self.run_job(Job("--help"), cap=cap).returncode == 0]
        for job in SHORT_JOBS:
            statuses = set()
            for place, cap in enumerate(caps):
                with self.subTest(job, cap=place):
                    done = self.run_job(job, cap=cap)
                    statuses.add(done.returncode)
                    self.assertNotIn("bad_alloc", done.stdout + done.stderr)
                    if done.returncode == 0:
                        self.assertIn(job.final_output, done.stdout)
                    else:
                        self.assertRegex(
                            done.stderr, r"engine: .*(out of memory|cannot be had|cannot start a thread).*\n$"
                        )
            self.assertEqual(statuses, {0, 2}, job)

    def test_a_search_does_without_threads_that_cannot_be_had(self) -> None:
        self.need_memory_caps()
        job = Job("uci", "setoption name Threads value 32\ngo depth 2\n")
        notes = ""
        # Only some caps hold the workers but not their threads, and timing moves those. So span several.
        for size in range(250, 900, 14):
            with self.subTest(megabytes=size):
                done = self.run_job(job, cap=capped(resource.RLIMIT_AS, size * MEGABYTE))
                self.assertEqual((done.returncode, done.stderr), (0, ""))
                self.assertRegex(done.stdout, r"\nbestmove [a-h][12][a-h][34].*\n$")
                notes += done.stdout
        self.assertRegex(notes, r"info string \d+ of the threads cannot be had")

    def test_a_search_suspended_past_its_time_goes_on_to_its_result(self) -> None:
        self.need_linux("a suspended search")
        jobs = (
            Job("uci", "setoption name Threads value 2\ngo movetime 3000\n", "bestmove"),
            Job("uci", "go wtime 5000 btime 5000 movestogo 1\n", "bestmove"),
            Job("console", "analyse 3000\n", "Best move"),
            Job("epd suite.epd --movetime 3000", final_output="Solved"),
            Job("annotate game.pgn --seconds 3", final_output="[%eval"),
            Job("bench 14", final_output="nps"),
            Job("--cpu baseline perft 6", final_output="Nodes searched: 119060324"),
        )
        processes = []
        for job in jobs:
            processes.append(self.start_job(job))
            self.suspend_at_work(processes[-1], job)
        time.sleep(5)
        for job, process in zip(jobs, processes, strict=True):
            with self.subTest(job):
                process.send_signal(signal.SIGCONT)
                self.assertIn(job.final_output, process.communicate()[0])
                self.assertEqual(process.returncode, 0)
