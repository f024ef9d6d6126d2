"""Verdicts on dumps with planted faults."""

import csv
import unittest
from xml.etree import ElementTree

import numpy as np
from dumps import FIELDS, MODES, DumpTest


def replace(file, name, values):
    del file[name]
    file[name] = values


class Verdicts(DumpTest):
    def setUp(self):
        super().setUp()
        self.dump("old.h5", "--time", "0,1.5,100")

    def failures(self, *words, old="old.h5"):
        result = self.run_json("compare", old, "new.h5", *words, code=1)
        self.assertFalse(result["pass"])
        return [field for field in result["fields"] if not field["pass"]]

    def test_a_comparison_of_nothing_but_zeros_says_so(self):
        self.dump("flat.h5", "--wind", 0, "--surface")
        for words in [[], ["--exact"]]:
            for name, is_flat in [("flat.h5", True), ("old.h5", False)]:
                last = self.run_program("compare", name, name, *words).stdout.splitlines()[-1]
                self.assertEqual("nothing but zeros" in last, is_flat)
                self.assertIs(self.run_json("compare", name, name, *words)["only_zeros"], is_flat)

    def test_one_wrong_sample_is_placed_in_every_form(self):
        with self.edited("old.h5", "new.h5") as file:
            before = file["disp_y"][1, 2, 3, 4]
            file["disp_y"][1, 2, 3, 4] = 7
        (failure,) = self.failures("--csv", "a.csv", "--junit", "a.xml")
        keys = ["name", "cascade", "time", "frames", "failed_frames"]
        self.assertEqual([failure[key] for key in keys], ["disp_y", 2, 1.5, 3, 1])
        self.assertEqual(failure["worst"], {"x": 4, "y": 3, "old": before, "new": 7})
        rows = list(csv.DictReader((self.folder / "a.csv").read_text().splitlines()))
        self.assertEqual(len(rows), 9 * 3 * 3 + 2 * 3)
        self.assertEqual([row["worst"] for row in rows if row["verdict"] != "pass"], ["x=4 y=3"])
        (case,) = ElementTree.parse(self.folder / "a.xml").findall(".//testcase[failure]")
        self.assertEqual(case.get("name"), "disp_y cascade=2 [old.h5 new.h5]")
        text = self.run_program("compare", "old.h5", "new.h5", code=1).stdout
        self.assertRegex(text, "FAIL disp_y cascade=2.*time=1.5.*x=4 y=3")

    def test_every_variable_is_compared(self):
        for name in [*FIELDS, *MODES, "time", "x_m", "k_max"]:
            with self.subTest(name):
                with self.edited("old.h5", "new.h5") as file:
                    file[name][-1] *= 1 + 1e-9
                self.assertEqual(
                    {failure["name"] for failure in self.failures()},
                    {"h0" if name.startswith("h0") else name},
                )

    def test_a_mode_is_placed_by_its_numbers(self):
        with self.edited("old.h5", "new.h5") as file:
            file["h0_im"][0, 6, 11] = 1
        worst = self.failures()[0]["worst"]
        self.assertEqual((worst["mode_x"], worst["mode_y"], worst["new"][1]), (3, -2, 1))

    def test_what_is_not_finite_fails_even_in_both(self):
        for name in ["height", "jacobian", "h0_re", "variance"]:
            for value in [np.nan, np.inf]:
                with self.edited("old.h5", "new.h5") as file:
                    file[name][(1,) * file[name].ndim] = value
                for old, words in [("old.h5", []), ("new.h5", []), ("new.h5", ["--exact"])]:
                    (failure,) = self.failures(*words, old=old)
                    self.assertEqual((failure["cascade"], failure["rel_l2"]), (1, None))

    def test_the_coarser_storage_sets_the_tolerance(self):
        for gain, code in [(1 + 1.5e-6, 0), (1 + 2.5e-6, 1)]:
            with self.edited("old.h5", "new.h5") as file:
                replace(file, "height", (file["height"][:] * gain).astype("f4"))
            self.run_program("compare", "old.h5", "new.h5", code=code)
            self.run_program("compare", "new.h5", "old.h5", code=code)
        self.run_program("compare", "old.h5", "new.h5", "--tolerance", "3e-6")
        self.run_program("compare", "old.h5", "new.h5", "--tolerance", "1e-6", code=1)

    def test_the_jacobian_is_forgiven_its_rounding_and_no_more(self):
        self.dump("calm.h5", "--choppiness", "1e-3")
        for gain, code in [(1, 0), (1.01, 1)]:
            with self.edited("calm.h5", "new.h5") as file:
                replace(file, "jacobian", (1 + gain * (file["jacobian"][:] - 1)).astype("f4"))
            self.run_program("compare", "calm.h5", "new.h5", code=code)
            self.run_program("compare", "new.h5", "calm.h5", code=code)

    def test_exact_sees_any_bit(self):
        self.run_program("compare", "old.h5", "old.h5", "--exact", "--strict")
        for name, place in [("jacobian", (2, 0, 5, 5)), ("variance", (0, 0, 0))]:
            with self.edited("old.h5", "new.h5") as file:
                file[name][place] = np.nextafter(file[name][place], np.inf)
            self.run_program("compare", "old.h5", "new.h5")
            self.assertEqual([failure["name"] for failure in self.failures("--exact")], [name])

    def test_a_plane_of_several_blocks_has_the_norms_of_the_whole(self):
        self.dump("big.h5", "--n", 512, "--cascades", 1, "--fields", "height")
        with self.edited("big.h5", "new.h5") as file:
            rms = np.sqrt(np.mean(file["height"][:] ** 2))
            file["height"][0, 0, 10, 1] += 0.3
            file["height"][0, 0, 500, 2] += 0.4
        (failure,) = self.failures(old="big.h5")
        self.assertAlmostEqual(failure["rel_l2"], 0.5 / 512 / rms, places=12)
        self.assertAlmostEqual(failure["max_over_rms"], 0.4 / rms, places=12)
        self.assertEqual((failure["worst"]["x"], failure["worst"]["y"]), (2, 500))

    def test_a_flat_sea_agrees_only_with_a_flat_sea(self):
        self.dump("flat.h5", "--wind", 0)
        self.run_program("compare", "flat.h5", "flat.h5")
        with self.edited("flat.h5", "new.h5") as file:
            file["height"][0, 0, 0, 0] = 1e-9
        self.assertEqual(len(self.failures(old="flat.h5")), 1)

    def test_a_lost_variable_fails_and_a_further_one_is_left_out(self):
        with self.edited("old.h5", "new.h5") as file:
            del file["slope_x"], file["h0_im"]
        lost = self.run_json("compare", "old.h5", "new.h5", code=1)
        self.assertEqual(lost["missing"], ["h0_im", "slope_x"])
        gained = self.run_json("compare", "new.h5", "old.h5")
        self.assertEqual(gained["left_out"], ["h0_im", "h0_re", "slope_x"])
        self.run_program("compare", "new.h5", "old.h5", "--strict", code=1)

    def test_coordinates_alone_are_no_pass(self):
        with self.edited("old.h5", "new.h5") as file:
            for name in FIELDS + MODES:
                del file[name]
        self.assertIn("nothing", self.run_program("compare", "new.h5", "old.h5", code=1).stdout)


if __name__ == "__main__":
    unittest.main()
