"""`sweep --peers` on the default device. BUILT_PEERS lists the peers that the build has."""

import json
import os
import unittest

from runner import ProgramTest

BUILT = os.environ["BUILT_PEERS"].split()
SWEEP = ("sweep", "--peers", "--plan", "local", "--n", 32, "--cascades", 2, "--band-edge", 1.2)
LIBRARIES = {
    "vkfft": r"^VkFFT 1\.[23]\.\d+$",
    "cufft-transforms": r"^cuFFT [1-9]\d*\.\d+\.\d+$",
    "fftw": r"^fftw-3\.\d",
}


class Peers(ProgramTest):
    def test_each_peer_is_verified_and_timed_or_warned_of_once(self):
        words = ("--seconds", 0, "--time", "0,100000", "--intermediate", "fp16")
        result = self.run_program(*SWEEP, *words, "--json", "out.json")
        report = json.loads((self.folder / "out.json").read_text())
        cases, device = {case["plan"]: case for case in report["cases"]}, report["device"]
        self.assertTrue(cases["local"]["verified"])
        self.assertNotIn("variant", cases["local"])
        self.assertFalse([name for name, case in cases.items() if "intermediate" in case])
        suits = {
            "vkfft": "vkfft" in BUILT,
            "cufft-transforms": "cufft" in BUILT and "NVIDIA" in device["platform"],
            "fftw": "fftw" in BUILT and device["type"] == "cpu",
        }
        for name, runs in suits.items():
            with self.subTest(name):
                self.assertEqual(name in cases, runs)
                self.assertEqual(result.stderr.count(f"peer {name} is left out"), int(not runs))
                if runs:
                    self.check_case(name, cases[name], result.stdout)
        if suits["vkfft"]:
            self.check_trace(cases["vkfft"])

    def check_case(self, name, case, table):
        self.assertTrue(case["verified"])
        self.assertTrue(0 < case["rel_l2"] < 2e-6)
        # It keeps fp32 between its passes, and so gets no more tolerance.
        self.assertLess(case["rel_l2_limit"], 1e-4)
        self.assertTrue(case["samples_us"])
        self.assertRegex(case["library"], LIBRARIES[name])
        self.assertIn(f"plan={name}: {case['variant']} ({case['library']})", table)
        self.assertEqual(case["dispatches"] is None, name != "vkfft")

    def check_trace(self, case):
        traced = {kernel["name"]: kernel["dispatches"] for kernel in case["kernels"]}
        self.assertIn(traced["vkfft"], (2, 4))
        self.assertEqual(sum(traced.values()), case["dispatches"])
        self.assertEqual("evolve_halves" in traced, case["variant"].startswith("C2R"))

    def test_the_program_starts_without_cuda(self):
        linked = self.run_program(env={"LD_TRACE_LOADED_OBJECTS": "1"}).stdout
        self.assertIn("libOpenCL", linked)
        self.assertNotRegex(linked, r"libcu(da|fft)")


if __name__ == "__main__":
    unittest.main()
