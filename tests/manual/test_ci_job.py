"""The CI job in the manual passes on an unchanged sea, and fails on a changed field."""

import unittest

from pages import ROOT, commands
from runner import ProgramTest


class JobTest(ProgramTest):
    def test_the_job_passes_and_can_fail(self):
        section = (ROOT / "docs/guide/regression.md").read_text().split("## A job for")[1]
        self.write("sea.ini", "wind = 12\n")
        steps = commands(section)
        for words in steps:
            self.run_program(*words)
        self.assertEqual(
            [name for name in self.files() if name.endswith(".xml")],
            ["fields.xml", "sweep.xml", "verify.xml"],
        )
        dump, compare = (words for words in steps if "today.h5" in words)
        self.run_program(*dump, "--fault", "time-reversed")
        self.run_program(*compare, code=1)


if __name__ == "__main__":
    unittest.main()
