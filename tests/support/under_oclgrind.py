"""The Check program SMALL_CASES under Oclgrind, which sees races and stray accesses."""

import os
import shutil
import subprocess
import sys
import unittest

from runner import ProgramTest


class OclgrindTest(ProgramTest):
    def test_the_kernels_run_clean(self):
        result = subprocess.run(
            ["oclgrind", "--data-races", "--log", "log", os.environ["SMALL_CASES"]],
            cwd=self.folder,
            # One process, since each would start the log afresh.
            env={**os.environ, "OCEAN_DEVICE": "oclgrind", "CK_FORK": "no"},
            capture_output=True,
            text=True,
            check=False,
        )
        # It exits 0 after a report, so its log is the verdict.
        self.assertEqual((self.folder / "log").read_text()[:2000], "")
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)


if __name__ == "__main__":
    if not shutil.which("oclgrind"):
        print("skipped: Oclgrind is not installed")
        sys.exit(77)
    unittest.main()
