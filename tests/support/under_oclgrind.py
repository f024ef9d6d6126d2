"""The Check program SMALL_CASES under Oclgrind, which sees races and stray accesses."""

import os
import shutil
import sys
import unittest

from runner import ProgramTest


class OclgrindTest(ProgramTest):
    def test_the_kernels_run_clean(self):
        self.assert_clean_under_oclgrind(os.environ["SMALL_CASES"])


if __name__ == "__main__":
    if not shutil.which("oclgrind"):
        print("skipped: Oclgrind is not installed")
        sys.exit(77)
    unittest.main()
