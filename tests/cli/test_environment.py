"""Threads, and the launchers of ranks."""

import os
import re
import unittest

from runner import ProgramTest

DUMP = ["dump", "--source", "reference", "--n", 16, "-o", "a.h5"]


class Environment(ProgramTest):
    def test_the_reference_keeps_to_the_threads_that_it_is_given(self):
        show = {"OMP_DISPLAY_AFFINITY": "true", "OMP_AFFINITY_FORMAT": "team of %N"}
        for count, teams in [("1", set()), ("3", {"3"})]:
            result = self.run_program(*DUMP, "--surface", env={**show, "OMP_NUM_THREADS": count})
            found = re.findall(r"team of (\d+)", result.stderr + result.stdout)
            self.assertEqual(set(found) - {"1"}, teams)

    def test_threads_spin_briefly_unless_the_user_says_otherwise(self):
        def spins(**env):
            shown = self.run_program("--version", env={"OMP_DISPLAY_ENV": "verbose", **env}).stderr
            return re.findall(r"GOMP_SPINCOUNT = '(\d+)'", shown)[-1:]

        if "OMP_WAIT_POLICY" in os.environ:
            self.addCleanup(os.environ.update, OMP_WAIT_POLICY=os.environ.pop("OMP_WAIT_POLICY"))
        if not spins():
            self.skipTest("the OpenMP runtime is not GCC's")
        self.assertEqual(spins(), ["1000"])
        self.assertEqual(spins(GOMP_SPINCOUNT="7"), ["7"])
        self.assertEqual(spins(OMP_WAIT_POLICY="passive"), ["0"])

    def test_ranks_that_share_no_work_are_told_so(self):
        for variable, name in [("PMI_SIZE", "MPICH"), ("SLURM_STEP_NUM_TASKS", "srun")]:
            warning = self.run_program(*DUMP, env={variable: "4"}).stderr
            self.assertRegex(warning, f"4 ranks of .*{name}.*each runs all")
            self.assertNotIn("ranks", self.run_program(*DUMP, env={variable: "1"}).stderr)


class Strict(ProgramTest):
    def test_every_command_takes_it_once(self):
        commands = re.findall(r"^  ([a-z]+)  ", self.run_program("--help").stdout, re.MULTILINE)
        self.assertGreater(len(commands), 12)
        for name in commands:
            self.assertEqual(self.run_program(name, "--help").stdout.count("  --strict "), 1, name)

    def test_a_warning_fails_a_dump_and_its_comparison(self):
        words = ["dump", "--source", "reference", "--n", 32, "-o", "a.h5", "--strict"]
        result = self.run_json(*words, "--sides", 2, code=1)
        self.assertIn("--sides: has no effect", result["warnings"][0])
        self.run_program("compare", "a.h5", "a.h5", "--strict")
        twice = ["--tolerance", 0.1, "--tolerance", 0.2]
        self.run_program("compare", "a.h5", "a.h5", "--strict", *twice, code=1)


if __name__ == "__main__":
    unittest.main()
