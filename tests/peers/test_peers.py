"""`sweep --peers` on the default device. BUILT_PEERS lists the peers that the build has."""

import json
import os
import unittest

from runner import ProgramTest

BUILT = os.environ["BUILT_PEERS"].split()
SWEEP = ("sweep", "--peers", "--plan", "local", "--n", 32, "--cascades", 2, "--bands", "overlap")


class Peers(ProgramTest):
    def sweep(self, *words, **options):
        """The cases by plan, and the warnings."""
        result = self.run_program(*SWEEP, *words, "--json", "out.json", **options)
        self.report = json.loads((self.folder / "out.json").read_text())
        self.table = result.stdout
        return {case["plan"]: case for case in self.report["cases"]}, result.stderr

    def test_each_peer_verifies_or_is_warned_of_once(self):
        cases, warnings = self.sweep("--no-timing", "--time", "0,1.5,100000")
        device = self.report["device"]
        suits = {
            "vkfft": "vkfft" in BUILT,
            "cufft-transforms": "cufft" in BUILT and "NVIDIA" in device["platform"],
            "fftw": "fftw" in BUILT and device["type"] == "cpu",
        }
        for name, runs in suits.items():
            with self.subTest(name):
                self.assertEqual(name in cases, runs)
                self.assertEqual(warnings.count(f"peer {name} is left out"), int(not runs))
                if runs:
                    self.assertTrue(cases[name]["verified"])
                    self.assertTrue(0 < cases[name]["rel_l2"] < 2e-6)

    def test_peers_are_timed_and_only_opencl_launches_are_counted(self):
        cases, _ = self.sweep("--seconds", 0)
        self.assertNotIn("variant", cases.pop("local"))
        for name, case in cases.items():
            with self.subTest(name):
                self.assertTrue(case["samples_us"])
                self.assertIn(f"plan={name}: {case['variant']}", self.table)
                self.assertEqual(case["dispatches"], 4 if name == "vkfft" else None)

    @unittest.skipUnless("vkfft" in BUILT, "built without VkFFT")
    def test_vkfft_launches_follow_the_traced_queue(self):
        cases, _ = self.sweep("--seconds", 0)
        traced = [(kernel["name"], kernel["dispatches"]) for kernel in cases["vkfft"]["kernels"]]
        self.assertEqual(traced, [("evolve_packed", 1), ("vkfft", 2), ("assemble", 1)])

    def test_fftw_is_left_out_of_half_storage(self):
        cases, warnings = self.sweep("--no-timing", "--storage", "fp16")
        self.assertNotIn("fftw", cases)
        self.assertEqual(warnings.count("peer fftw is left out"), 1)
        self.assertEqual("vkfft" in cases, "vkfft" in BUILT)

    def test_a_sweep_needs_no_cuda(self):
        linked = self.run_program(env={"LD_TRACE_LOADED_OBJECTS": "1"}).stdout
        self.assertIn("libOpenCL", linked)
        self.assertNotRegex(linked, r"libcu(da|fft)")
        cases, warnings = self.sweep("--no-timing")
        if "NVIDIA" not in self.report["device"]["platform"]:
            self.assertTrue(cases["local"]["verified"])
            self.assertIn("peer cufft-transforms is left out", warnings)


if __name__ == "__main__":
    unittest.main()
