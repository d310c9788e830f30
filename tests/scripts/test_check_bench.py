"""scripts/check-bench in a copy of its folder, on a stand-in for an engine whose CPU lacks AVX-512."""

import shutil
import subprocess

from mocks import ScriptTest

from lib.project import ROOT

ENGINE = """
case $* in
*avx512*) echo "engine: this CPU lacks the instructions of the avx512 tier" >&2; exit 2 ;;
*--version) echo "Ivory (avx2)" ;;
*baseline*) {baseline} ;;
*) printf ' 1/1 e2e4 7\\n1234 nodes 99 nps\\n' ;;
esac
"""


class CheckBenchTest(ScriptTest):
    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(ROOT / "scripts", self.folder / "scripts")
        (self.folder / "tests").mkdir()
        self.count = self.folder / "tests" / "bench.txt"
        self.count.write_text("1234\n")

    def check(self, baseline: str, *options: str) -> subprocess.CompletedProcess[str]:
        engine = self.program("engine", ENGINE.format(baseline=baseline))
        command = [str(self.folder / "scripts" / "check-bench"), *options, str(engine)]
        return subprocess.run(command, capture_output=True, text=True)

    def test_a_tier_that_cannot_run_is_named(self) -> None:
        result = self.check("echo 1234 nodes 5 nps")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertIn("avx2 tier: 1234 nodes\nSKIPPED: bench on the avx512 tier", result.stdout)

    def test_another_count_or_a_crash_on_one_tier_fails(self) -> None:
        for baseline in ("echo 1235 nodes 5 nps", "exit 134", "echo 1234 nodes 5 nps; exit 1"):
            result = self.check(baseline)
            self.assertEqual(result.returncode, 1)
            self.assertIn("FAILED: bench on the baseline tier", result.stdout)

    def test_update_writes_the_count(self) -> None:
        self.count.write_text("1\n")
        self.assertEqual(self.check("echo 1234 nodes 5 nps", "--update").returncode, 0)
        self.assertEqual(self.count.read_text(), "1234\n")
