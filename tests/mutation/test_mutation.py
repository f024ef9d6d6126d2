"""Faults that once passed, the self-tests, and the mutation benchmark's own parts."""

import json
import os
import subprocess
import unittest
from pathlib import Path

import mutate
from mutants import all_mutants, mutants_of
from runner import ProgramTest

KERNELS = mutate.ROOT / "kernels"
PROGRAM = Path(os.environ["MUTANT"])
TINY = ["--n", "32", "--plan", "staged"]


class PlantedTest(ProgramTest):
    def run_with(self, file, find, replace, *words):
        text = (KERNELS / file).read_text()
        self.assertIn(find, text)
        return subprocess.run(
            [PROGRAM, *words],
            env={**os.environ, "MUTANT_FILE": file, "MUTANT_TEXT": text.replace(find, replace)},
            cwd=self.folder,
            capture_output=True,
            text=True,
            check=False,
        )

    def assert_fails(self, result, text):
        self.assertEqual(result.returncode, 1, result.stderr)
        self.assertIn(text, result.stdout)

    def test_a_clock_that_loses_bits_fails_the_default_times_cases(self):
        for command, ticks in [("verify", "(long)(int)ticks"), ("sweep", "(ticks & ~255L)")]:
            with self.subTest(ticks):
                fault = ("sea/packed.cl", "rates[slot], ticks", f"rates[slot], {ticks}")
                result = self.run_with(*fault, command, *TINY)
                self.assert_fails(result, "stage late-time")

    def test_the_covering_cases_reach_what_the_default_sea_does_not(self):
        for case, *fault in [
            ("sea-systems", "sea/variance.cl", "is_first ? 0 : *own", "0"),
            ("sea-staged", "sea/amplitudes.cl", "0), seed)", "0), (uint2)(seed.x, 0))"),
        ]:
            with self.subTest(case):
                self.assertEqual(self.run_with(*fault, "verify", *TINY).returncode, 0)
                result = self.run_with(*fault, "verify", "--all", "--only", case)
                self.assert_fails(result, f"FAIL {case}")

    def test_a_wrong_kernel_writes_no_file(self):
        transform = ("fft/staged.cl", "= u - v", "= v - u")
        sums = ("probe/sums.cl", "z.im * here->vertical", "z.re * here->vertical")
        for fault, words in [
            (transform, ["dump", *TINY, "-o", "out.h5"]),
            (transform, ["stats", *TINY, "--json", "out.json"]),
            (sums, ["probe", "--n", "32", "--at", "0,0", "--time", "0:1:0.5", "-o", "out.h5"]),
        ]:
            with self.subTest(words[0]):
                result = self.run_with(*fault, *words)
                self.assertEqual(result.returncode, 3)
                self.assertIn("self-test", result.stderr)
                self.assertEqual(list(self.folder.iterdir()), [])


class BenchmarkTest(unittest.TestCase):
    def test_only_code_is_mutated(self):
        text = (
            "/* 1 + 2 */\n#if A == 3\nreal x[4], *p;\nfor (; i < 5; i++) x[0] = fmin(*p, 0.2f);\n"
        )
        changed = [mutant.after for mutant in mutants_of("a.cl", text)]
        line = text.splitlines()[-1]
        swaps = [("<", "<="), ("5", "6"), ("[0]", "[1]"), ("fmin", "fmax"), ("0.2", "0.21")]
        self.assertEqual(changed, [line.replace(*swap) for swap in swaps])

    def test_every_harmless_mutant_still_exists(self):
        names = {mutant.name for mutant in all_mutants(KERNELS, 1)}
        self.assertEqual(set(mutate.harmless_reasons()) - names, set())

    def test_outcomes_are_told_apart(self):
        text = (KERNELS / "fft/staged.cl").read_text()
        for replace, outcome in [
            ("= v - u", "failed"),
            ("= -(v - u)", "survived"),
            ("= u - w", "invalid"),
        ]:
            mutant = mutate.Mutant("fft/staged.cl", 1, "", "", text.replace("= u - v", replace))
            self.assertEqual(mutate.outcome_of(PROGRAM, mutant, ["sea-staged"]), outcome)

    def test_covering_cases_have_names_of_their_own(self):
        listed = json.loads(mutate.verify(PROGRAM, "--list", "--json", "-").stdout)
        names = [row["covering"] for row in listed["covering_cases"]]
        self.assertEqual(len(names), len(set(names)))


if __name__ == "__main__":
    unittest.main()
