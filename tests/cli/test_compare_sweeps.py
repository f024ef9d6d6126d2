"""`compare` on sweep results that are written here, so that no test depends on a clock."""

import json
import unittest
from xml.etree import ElementTree

from runner import ProgramTest

STEADY = [100 + i % 3 for i in range(20)]


def case(**changes):
    usual = {"n": 256, "cascades": 3, "bands": "split", "plan": "fused", "dispatches": 2}
    return {**usual, "samples_us": STEADY, "rel_l2": 2e-7, "verified": True, **changes}


def times(factor):
    return case(samples_us=[factor * sample for sample in STEADY])


class CompareSweepsTest(ProgramTest):
    def save(self, name, cases, device="card", **scenario):
        root = {"schema": 1, "command": "sweep", "device": {"name": device}, "scenario": scenario}
        return self.write(name, json.dumps({**root, "cases": cases}))

    def verdicts(self, new, *words, old=None, device="card", code=0):
        files = self.save("old.json", old or [case()]), self.save("new.json", new, device)
        return [
            each["verdict"] for each in self.run_json("compare", *files, *words, code=code)["cases"]
        ]

    def test_times(self):
        self.assertEqual(self.verdicts([times(1.05)], "--strict"), ["same"])
        self.assertEqual(self.verdicts([times(0.5)], "--strict"), ["faster"])
        self.assertEqual(self.verdicts([times(1.5)], code=1), ["slower"])
        self.assertEqual(self.verdicts([times(1.5)], "--threshold", 60), ["same"])
        self.assertEqual(self.verdicts([times(1.1)]), ["ambiguous"])
        self.assertEqual(self.verdicts([times(1.1)], "--strict", code=1), ["ambiguous"])

    def test_a_pass_with_no_decided_time_says_so(self):
        old = self.save("old.json", [case(), case(n=512)])
        noisy = case(samples_us=[100, 230, 231, 400])
        for others, device, counts in [
            ([], "card", [0, 2]),
            ([], "another", [0, 2]),
            ([case(n=512)], "card", [1, 1]),
        ]:
            new = self.save("new.json", [noisy, *(others or [{**noisy, "n": 512}])], device)
            last = self.run_program("compare", old, new).stdout.splitlines()[-1]
            self.assertEqual("no time was decided" in last, not others)
            self.assertEqual("rose by 128 %" in last, device == "card")
            result = self.run_json("compare", old, new)
            self.assertEqual([result["times_decided"], result["times_undecided"]], counts)
            self.assertEqual(result["only_undecided"], not others)

    def test_counts_and_errors_fail_outright_on_any_device(self):
        for device in ("card", "another"):
            for new, verdict in (
                (case(dispatches=3), "more-dispatches"),
                (case(dispatches=None), "more-dispatches"),
                (case(rel_l2=3e-6), "wrong"),
                (case(rel_l2=None), "wrong"),
                (case(verified=False), "wrong"),
            ):
                self.assertEqual(self.verdicts([new], device=device, code=1), [verdict])

    def test_a_pipeline_may_not_drop_a_field_or_loosen_its_claim(self):
        def port(*judged, limit=2e-6, **more):
            return [case(plan="pipeline", judged=judged, rel_l2_limit=limit, **more)]

        old = port("height", "disp_x")
        for new, verdict, code in (
            (port("height", "disp_x", "disp_y", limit=1e-6), "same", 0),
            ([case(plan="pipeline")], "same", 0),
            (port("height", "disp_y"), "missing", 1),
            (port("height", "disp_x", limit=6e-4), "different", 1),
            (port("height", "disp_x", limit=6e-4, samples_us=[150] * 20), "slower", 1),
        ):
            self.assertEqual(self.verdicts(new, "--strict", old=old, code=code), [verdict])

    def test_a_case_of_another_kind_does_not_stand_in(self):
        for other in (case(n=512), case(storage="fp16"), case(layout="minimal")):
            self.assertEqual(self.verdicts([other], code=1), ["missing", "new"])

    def test_times_are_left_out_across_devices(self):
        self.assertEqual(self.verdicts([times(9)], device="another"), ["untimed"])
        self.assertIn(
            "times are left out", self.run_program("compare", "old.json", "new.json").stdout
        )
        self.run_program("compare", "old.json", "new.json", "--strict", code=1)

    def test_a_skipped_case_fails_only_when_strict_or_alone(self):
        old = [case(), case(n=512)]
        new = [case(skipped=True, verified=False, rel_l2=None, dispatches=None), case(n=512)]
        self.assertEqual(self.verdicts(new, old=old), ["skipped", "same"])
        self.verdicts(new, "--strict", old=old, code=1)
        self.verdicts(new[:1], code=1)

    def test_point_queries_are_cases_of_their_own(self):
        row = {"count": 99, "positions": "random", "interpolation": "bilinear", "dispatches": 2}
        row |= {"samples_us": STEADY, "rel_l2": 2e-7, "rel_l2_limit": 5e-7, "verified": True}
        old = [case(points=[row])]
        self.assertEqual(self.verdicts(old, "--strict", old=old), ["same", "same"])
        for rows, verdicts in (
            ([], ["missing"]),
            ([row | {"count": 9}], ["missing", "new"]),
            ([row | {"verified": False}], ["wrong"]),
            ([row | {"rel_l2": 1e-6}], ["wrong"]),
            ([row | {"samples_us": [150] * 20}], ["slower"]),
        ):
            found = self.verdicts([case(points=rows)], old=old, code=1)
            self.assertEqual(found, ["same", *verdicts])
        skipped = case(skipped=True, verified=False)
        found = self.verdicts([case(n=16), skipped], old=[case(n=16), *old])
        self.assertEqual(found, ["same", "skipped", "skipped"])

    def test_another_sea_is_named_and_fails_a_strict_report(self):
        sea = {"wind": 9, "tiles": [512, 96], "time": [0, 100]}
        files = self.save("old.json", [case()], **sea), "new.json"
        for other, name in (
            (sea | {"wind": 20}, "wind"),
            (sea | {"tiles": [512, 90]}, "tiles"),
            (sea | {"time": [0]}, "time"),
            ({"systems": [{"wind": 20}]}, "system"),
        ):
            self.save("new.json", [case()], **other)
            self.assertIn(name, self.run_program("compare", *files).stderr)
            self.run_program("compare", *files, "--strict", "--junit", "r.xml", code=1)
            failed = ElementTree.parse(self.folder / "r.xml").find(".//testcase[failure]")
            self.assertEqual(failed.get("name").split()[0], "scenario")
        self.save("new.json", [case()], **sea | {"tiles": [512, 96, 18]})
        result = self.run_json("compare", *files, "--strict")
        self.assertEqual(result["scenario"]["tiles"], [512, 96, 18])

    def test_junit_keeps_text_as_text(self):
        self.verdicts([case()], "--junit", "r.xml", old=[case(), case(plan="<a&b>")], code=1)
        failed = ElementTree.parse(self.folder / "r.xml").find(".//testcase[failure]")
        self.assertIn("plan=<a&b>", failed.get("name"))

    def test_a_damaged_file_is_refused(self):
        good = self.save("good.json", [case()])
        for content, cause in (
            (good.read_text()[:-9], "cut short"),
            (good.read_text().replace("sweep", "verify"), "sweep --json"),
            (good.read_text().replace('"schema": 1', '"schema": 2'), "schema"),
            (good.read_text().replace("101", "-101"), "samples_us"),
            (good.read_text().replace('"verified"', '"v"'), "verified"),
            (self.save("twice.json", [case(), case()]).read_text(), "twice"),
        ):
            self.assert_refused(
                ["compare", good, self.write("bad.json", content)], "bad.json", cause
            )


if __name__ == "__main__":
    unittest.main()
