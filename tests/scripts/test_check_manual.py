import subprocess
import tempfile
import unittest
from pathlib import Path

from lib.project import ROOT

ENGINE = '#!/bin/sh\nwhile read -r line; do [ "$line" = e4 ] || echo "Error in line 1: $line" >&2; done\n'


def check(page):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "README.md").write_text(f"# Title\n\n{page}")
        (folder / "engine").write_text(ENGINE)
        (folder / "engine").chmod(0o755)
        result = subprocess.run(
            [ROOT / "scripts/check-manual", folder, folder], capture_output=True, text=True
        )
    return result.returncode, result.stdout


class CheckManualTest(unittest.TestCase):
    def test_a_working_page_passes(self):
        self.assertEqual(check("```\n$ ./engine console\ne4   a move\n```\n[up](#title)\n")[0], 0)
        self.assertEqual(check("```sh\n./engine\nscripts/run\n```\n")[0], 0)

    def test_each_kind_of_fault_is_named(self):
        for page, fault in [
            ("```sh\nfalse\ntrue\n```\n", "status 1"),
            ("```\n$ ./engine console\ne9\n```\n", "Error in line 1: e9"),
            ("## Later\n\n```sh\ntrue\n```\n", "does not start with an example"),
            ("```sh\ntrue\n```\n[a](missing.md)\n", "dead link in README.md: missing.md"),
            ("```sh\ntrue\n```\n[a](#missing)\n", "dead link in README.md: #missing"),
        ]:
            with self.subTest(fault):
                status, output = check(page)
                self.assertEqual(status, 1)
                self.assertIn(fault, output)
