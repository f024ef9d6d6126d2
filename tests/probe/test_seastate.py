"""SeaState runs the .Comp files that we write, and gives our series back."""

import sys
import unittest

import seastate
from design_seas import ALL_PAIRS, KINEMATICS, UNSTRETCHED, DesignTest, at
from dumps import SKIP

DEPTH = 40
POINTS = [(0, 0, 0), (seastate.SPACING, -seastate.SPACING, -DEPTH)]
STORM = ["--spectrum", "jonswap", "--hs", 8, "--tp", 12, "--from", 240]


class RoundTrip(DesignTest):
    def both(self, sea, theory, period, step=0.25, duration=None, current=0):
        times = ["--time", f"0:{(duration or period) - step}:{step}", "--record-length", period]
        words = [*sea, *theory, *times, "--depth", DEPTH, *at(POINTS)]
        ours = self.probe(*words, "--write-components", "sea.Comp")
        comp = self.folder / "sea.Comp"
        command = seastate.prepare(
            comp, DEPTH, step, POINTS, theory is ALL_PAIRS, duration, current
        )
        seastate.run(command, self.folder)
        return ours, seastate.read(self.folder)

    def assert_same(self, ours, theirs, flow):
        wet = ours["wet"] == 1
        self.assert_within(1e-4, "height", ours["height"], theirs["height"])
        for field in flow:
            self.assert_within(1e-4, field, ours[field][wet], theirs[field][wet])

    def test_a_linear_record(self):
        self.assert_same(*self.both(STORM, UNSTRETCHED, 600), [*KINEMATICS, "pressure"])

    def test_a_focused_record(self):
        sea = [*STORM, "--focus", "7,100", "--constrained"]
        ours, theirs = self.both(sea, UNSTRETCHED, 300)
        self.assert_same(ours, theirs, [*KINEMATICS, "pressure"])
        self.assertAlmostEqual(theirs["height"][400, 0], 7, delta=1e-3)

    def test_a_long_crested_record_on_a_current(self):
        sea = [*STORM[:-2], "--spreading", "none", "--current", "1.5,90"]
        flow = ["velocity_x", "velocity_z", "pressure"]
        self.assert_same(*self.both(sea, UNSTRETCHED, 200, current=1.5), flow)

    def test_its_acceleration_drifts_with_the_current_and_ours_is_local(self):
        wave = ["--regular", "4,10", "--current", "1.5,90"]
        ours, theirs = self.both(wave, UNSTRETCHED, 100, current=1.5)
        about = self.run_json("probe", *wave, *UNSTRETCHED, "--depth", DEPTH, "--at", "0,0")
        ours["acceleration_x"] *= 1 - 1.5 / about["regular"]["speed"]
        self.assert_same(ours, theirs, ["velocity_x", "acceleration_x"])

    def test_a_second_order_record(self):
        ours, theirs = self.both(STORM, ALL_PAIRS, 200)
        self.assert_same(ours, theirs, KINEMATICS)
        self.assert_within(1e-3, "height_second", ours["height_second"], theirs["height_second"])

    def test_a_record_at_the_edge_of_single_precision(self):
        """SeaState would reject hundreds of these waves at their exact frequencies."""
        sea = ["--spectrum", "jonswap", "--hs", 1, "--tp", 4.2]
        self.assert_same(*self.both(sea, UNSTRETCHED, 11000, step=0.125, duration=50), [])


if __name__ == "__main__":
    if not seastate.DRIVER:
        print(seastate.MISSING)
        sys.exit(SKIP)
    unittest.main()
