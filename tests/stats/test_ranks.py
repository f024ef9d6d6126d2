"""stats under mpirun, on this machine alone. The argument is mpirun."""

import json
import os
import re
import subprocess
import sys
import unittest

from runner import PROGRAM, ProgramTest

MPIRUN = [sys.argv[1], "--allow-run-as-root", "--oversubscribe", "--bind-to", "none"]
LOCAL_ONLY = {
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_oob_tcp_if_include": "lo",
    "OMPI_MCA_mpi_yield_when_idle": "1",
}
STATS = ["stats", "--n", 64, "--ensemble", 131]


class Ranks(ProgramTest):
    def launch(self, *ranks, code=0, env=None):
        """Each rank is a command's words."""
        words = [str(word) for rank in ranks for word in [":", "-n", 1, PROGRAM, *rank]]
        result = subprocess.run(
            [*MPIRUN, "--timeout", "600", *words[1:]],
            cwd=self.folder,
            env={**os.environ, **LOCAL_ONLY, **(env or {})},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertEqual(result.returncode, code, f"{result.stdout}\n{result.stderr}")
        return result

    def errors(self, *ranks, code):
        stderr = self.launch(*ranks, code=code).stderr
        return re.findall(r"^ocean-bench: error: (.*)", stderr, re.MULTILINE)

    def test_the_launcher_of_another_mpi_is_refused(self):
        env = {**LOCAL_ONLY, "PMI_SIZE": "2", "PMI_RANK": "0"}
        self.assert_refused(STATS, "MPICH", "all the work", env=env)

    def test_any_number_of_ranks_gives_the_same_bytes(self):
        # With one member a rank has nothing to do.
        for count, options in [(2, ["--wind", "5,12"]), (3, []), (2, ["--ensemble=1"])]:
            words = [*STATS, *options, "--device", 0, "--json", "r.json", "--csv", "r.csv"]
            alone = self.run_program(*words)
            written = {name: (self.folder / name).read_bytes() for name in self.files()}
            for name in written:
                (self.folder / name).unlink()
            shared = self.launch(*[words] * count)
            self.assertEqual(shared.stdout, alone.stdout)
            self.assertEqual({n: (self.folder / n).read_bytes() for n in self.files()}, written)
            self.assertEqual(shared.stderr.count("warning:"), alone.stderr.count("warning:"))
            self.assertEqual(shared.stderr.count("takes device 0"), count)

    def test_ranks_share_out_records(self):
        words = ["stats", "--theory", "linear", "--record-length", 300, "--ensemble", 3]
        words += ["--device", 0, "--json", "-"]
        self.assertEqual(self.launch(words, words).stdout, self.run_program(*words).stdout)

    def test_ranks_take_the_devices_in_turn(self):
        two = {"POCL_DEVICES": "pthread basic"}
        devices = self.run_json("devices", env=two)["devices"]
        indices = [str(i) for i, device in enumerate(devices) if "Portable" in device["platform"]]
        if len(indices) != 2:
            self.skipTest("needs PoCL, to offer two devices")
        words = [*STATS, "--device", "Portable", "--json", "-"]
        result = self.launch(words, [*words, "--device", 0, "--device", "Portable"], env=two)
        self.assertIn("rank 1: --device is given twice", str(json.loads(result.stdout)["warnings"]))
        self.assertEqual(re.findall(r"takes device (\d+)", result.stderr), indices)
        self.assertIn("unlike rank 0", str(json.loads(result.stdout)["warnings"]))

    def test_a_failing_rank_ends_the_job_and_keeps_the_old_result(self):
        earlier = self.write("r.json", "earlier")
        words = [*STATS, "--json", "r.json"]
        (message,) = self.errors(words, [*words, "--device", "abacus"], code=3)
        self.assertRegex(message, r"^rank 1 on .*no device matches")
        self.assertEqual((self.files(), earlier.read_text()), (["r.json"], "earlier"))

    def test_bad_usage_is_told_once(self):
        (message,) = self.errors(*[["stats", "--ensemble", 0]] * 2, code=2)
        self.assertRegex(message, r"^rank 0 on .*--ensemble")

    def test_ranks_with_different_seas_are_refused(self):
        (message,) = self.errors(STATS, [*STATS, "--seed", 2], code=2)
        self.assertRegex(message, r"rank 1 on .* has another sea")

    def test_mpi_starts_only_for_stats_under_mpirun(self):
        broken = {"OMPI_MCA_pml": "none-such"}
        self.run_program(*STATS, env=broken)
        self.assertIn("shares no work", self.launch(["devices"], ["devices"], env=broken).stderr)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
