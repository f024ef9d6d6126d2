"""examples/ set up with this project as its subproject. `check-packaging --subproject` builds."""

import json
import shutil
import subprocess
import unittest
from pathlib import Path

from runner import ProgramTest

SOURCE = Path(__file__).resolve().parents[2]


class Subproject(ProgramTest):
    def test_it_gives_the_libraries_and_neither_program_nor_tests(self):
        shutil.copytree(SOURCE / "examples", self.folder, dirs_exist_ok=True)
        (self.folder / "subprojects").mkdir()
        (self.folder / "subprojects/ocean-bench").symlink_to(SOURCE)
        command = ["meson", "setup", "build", "--force-fallback-for", "ocean-bench"]
        result = subprocess.run(
            command, cwd=self.folder, capture_output=True, text=True, check=False
        )
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)

        def names(kind, wanted=lambda entry: True):
            entries = json.loads((self.folder / f"build/meson-info/intro-{kind}.json").read_text())
            return [entry["name"] for entry in entries if wanted(entry)]

        self.assertEqual(names("tests"), ["heights"])
        self.assertCountEqual(
            names("targets", lambda target: target["type"] in ["executable", "shared library"]),
            ["check_heights", "oceanbench", "oceanbench-reference"],
        )
        self.assertNotIn("hdf5", names("dependencies"))


if __name__ == "__main__":
    unittest.main()
