"""The CI job in the manual passes on a port that is right, and fails on a broken shader."""

import shutil
import unittest

from pages import ROOT, commands
from runner import ProgramTest


class JobTest(ProgramTest):
    def test_the_job_passes_and_can_fail(self):
        section = (ROOT / "docs/guide/regression.md").read_text().split("## A job for")[1]
        shutil.copytree(ROOT / "examples/ping-pong", self.folder / "ocean")
        self.write("sea.ini", "n = 16\ntiles = 120,30\nband-edge = 2\n")
        baseline, *job = commands(section)
        for words in [baseline, *job]:
            self.run_program(*words)
        self.assertEqual(
            [name for name in self.files() if name.endswith(".xml")],
            ["shallow.xml", "sweep.xml", "verify.xml"],
        )

        shader = self.folder / "ocean/evolve.comp"
        right = shader.read_text()
        shader.write_text(right.replace("chop = k", "chop = -k"))
        self.assertIn("chop-sign", self.run_program(*job[0], code=1).stdout)
        self.assertIn("<failure", (self.folder / "verify.xml").read_text())
        # This fault shows only where the waves feel the bed.
        shader.write_text(right.replace("/ (size * tanh_kd)", "/ size"))
        self.run_program(*job[1], code=1)


if __name__ == "__main__":
    unittest.main()
