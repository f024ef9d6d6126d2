"""What the command-line tests share. OCEAN_BENCH names the program."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

PROGRAM = os.path.abspath(os.environ["OCEAN_BENCH"])


class ProgramTest(unittest.TestCase):
    """Runs the program in a fresh folder, `self.folder`."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def text_of(self, name):
        return (self.folder / name).read_text()

    def files(self):
        return sorted(path.name for path in self.folder.iterdir())

    def run_program(self, *words, code=0, env=None, **options):
        """Requires `code`, unless None. `env` adds variables; `options` go to subprocess.run."""
        result = subprocess.run(
            [PROGRAM, *map(str, words)],
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options},
            cwd=self.folder,
            env={**os.environ, **(env or {})},
            encoding="utf-8",
            errors="replace",
            check=False,
        )
        if code is not None:
            self.assertEqual(result.returncode, code, f"{words}\n{result.stdout}\n{result.stderr}")
        return result

    def run_json(self, *words, **options):
        return json.loads(self.run_program(*words, "--json", "-", **options).stdout)

    def assert_refused(self, words, *fragments, code=2, **options):
        """The message must hold every fragment."""
        message = self.run_program(*words, code=code, **options).stderr
        for fragment in fragments:
            self.assertIn(fragment, message)

    def assert_parses(self, words):
        """Runs nothing: the program reads its words in order, and stops at the first bad one."""
        self.assert_refused([*words, "--after-the-end"], "unknown option --after-the-end")

    def assert_clean_under_oclgrind(self, *command):
        """Oclgrind sees races and stray accesses that PoCL hides."""
        result = subprocess.run(
            ["oclgrind", "--data-races", "--log", "log", *command],
            cwd=self.folder,
            # A Check program must stay one process, since each would start the log afresh.
            env={**os.environ, "OCEAN_DEVICE": "oclgrind", "CK_FORK": "no"},
            capture_output=True,
            text=True,
            check=False,
        )
        # It exits 0 after a report, so its log is the verdict.
        self.assertEqual((self.folder / "log").read_text()[:2000], "")
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
