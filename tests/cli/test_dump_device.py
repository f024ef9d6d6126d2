"""Dumps from the kernels."""

import resource
import unittest

import h5py
import numpy as np
from dumps import FIELDS, MINIMAL_FIELDS, MODES, DumpTest


class FromDevice(DumpTest):
    source = "device"

    def test_both_holds_each_source_as_it_is_alone(self):
        paths = [
            self.dump(f"{source}.h5", "--source", source, "--time", "0,1.5,100")
            for source in ["device", "reference", "both"]
        ]
        device, reference, both = map(h5py.File, paths)
        with device, reference, both:
            for name in FIELDS + MODES:
                self.assertEqual((both[name].dtype, both["ref_" + name].dtype), ("f4", "f8"))
                np.testing.assert_array_equal(both[name], device[name])
                np.testing.assert_array_equal(both["ref_" + name], reference[name])
        self.run_program("compare", "reference.h5", "device.h5", "--strict")
        self.assertIn("ref_height", self.run_json("compare", paths[2], paths[0], code=1)["missing"])

    def test_the_file_names_the_run_and_repeats_it(self):
        result = self.run_json(*self.dump_words("a.h5", "storm", "--time", "3,4"))
        with h5py.File(self.folder / "a.h5") as file:
            self.assertEqual(
                [file.attrs[key] for key in ["device", "driver", "plan", "precision", "storage"]],
                [result["device"]["name"], result["device"]["driver"], "fused", "fp32", "native"],
            )
        repeat = self.dump("b.h5", "a.h5")
        self.assertEqual(repeat.read_bytes(), (self.folder / "a.h5").read_bytes())

    def test_fp16_is_written_as_float32_and_has_its_own_tolerance(self):
        self.dump("native.h5")
        with h5py.File(self.dump("half.h5", "--storage", "fp16")) as file:
            self.assertEqual((file["height"].dtype, file.attrs["storage"]), ("f4", "fp16"))
            np.testing.assert_array_equal(file["height"], file["height"][:].astype("f2"))
        fields = self.run_json("compare", "native.h5", "half.h5")["fields"]
        limits = {field["name"]: field["rel_l2_limit"] for field in fields}
        self.assertEqual((limits["height"], limits["h0"]), (3e-4, 2e-6))

    def test_an_overflow_is_not_written(self):
        words = self.dump_words("a.h5", "--storage", "fp16", "--hs", 100, "--choppiness", 100)
        self.assert_refused(words, "jacobian", "not finite", "--storage native", code=3)
        self.assertEqual(self.files(), [])

    def test_the_minimal_layout_has_five_fields(self):
        minimal = ["--plan", "staged", "--layout", "minimal"]
        self.assertEqual(
            self.run_json(*self.dump_words("a.h5", *minimal))["fields"], MINIMAL_FIELDS
        )
        self.dump("full.h5")
        self.run_program("compare", "a.h5", "full.h5")
        self.assert_refused(self.dump_words("b.h5", *minimal, "--fields", "jacobian"), "--layout")

    def test_a_case_too_large_for_the_host_is_refused(self):
        self.assert_refused(
            self.dump_words("a.h5", "--n", 8192, "--source", "reference"),
            "MiB of host memory",
            code=3,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30)),
        )
        self.assertEqual(self.files(), [])

    def test_a_dump_as_the_scenario_brings_the_options_of_its_run(self):
        for words in [
            ["--storage", "fp16"],
            ["--plan", "local", "--layout", "minimal", "--precision", "fp64"],
        ]:
            first = self.dump("a.h5", *words)
            self.assertEqual(self.dump("b.h5", "a.h5").read_bytes(), first.read_bytes())
        usual = self.dump(
            "b.h5", "a.h5", "--plan", "fused", "--layout", "full", "--precision", "fp32"
        )
        self.assertEqual(usual.read_bytes(), self.dump("c.h5").read_bytes())

    def test_golden_dumps_hold(self):
        self.assert_golden_dumps_hold()


if __name__ == "__main__":
    unittest.main()
