"""Options, help and exit codes."""

import unittest

from runner import ProgramTest


class Options(ProgramTest):
    def test_spellings_and_places(self):
        words = "--hs=2.5 storm --time -5 --plan Local --precision=fp64 --max-work-group 64"
        result = self.run_json("single", *words.split())
        scenario, run = result["scenario"], result["run"]
        self.assertEqual((scenario["hs"], scenario["wind"], scenario["time"]), (2.5, 25, [-5]))
        self.assertEqual((run["plan"], run["precision"]), ("local", "fp64"))
        self.assertEqual(run["max_work_group"], 64)

    def test_common_json_keys(self):
        result = self.run_json("single", "--seed", 2**64 - 1)
        self.assertEqual((result["schema"], result["command"], result["pass"]), (1, "single", True))
        self.assertEqual(
            result["device"], {"name": "Paper", "type": "cpu", "driver": "1.0", "platform": "Desk"}
        )
        self.assertEqual(result["run"]["plan"], "fused")
        self.assertIsNone(result["infinity"])
        wanted = {"seed": str(2**64 - 1), "depth": "deep", "n": 256, "tiles": [512, 96, 18]}
        wanted |= {"cascades": 3, "hs": None, "gamma": 3.3, "from": 270, "time": [0]}
        self.assertEqual({key: result["scenario"][key] for key in wanted}, wanted)

    def test_bad_values_name_the_option(self):
        for name, value, remedy in [
            ("hs", "2,5", "point for decimals"),
            ("wind", "-1", "0 to 150 m/s"),
            ("n", "100", "power of two from 16 to 8192"),
            ("seed", "-1", "whole number"),
            ("spectrum", "jon", "phillips, pm, jonswap, tma"),
            ("depth", "0", "or deep"),
            ("rows", "", "empty"),
            ("model", "surf", "sea"),
            ("tiles", "90,600", "longest"),
            ("time", "4e8", "10 years"),
        ]:
            self.assert_refused(["single", f"--{name}", value], f"--{name}: ", remedy)

    def test_bad_usage(self):
        for words, fragment in [
            ("", "Usage"),
            ("singel", "did you mean single?"),
            ("single --chop 1", "did you mean --choppiness?"),
            ("single --wnid 1", "did you mean --wind?"),
            ("single -n 64", "did you mean --n?"),
            ("single --json --n 64", "--json needs a value"),
            ("single --hs", "--hs needs a value"),
            ("single --fail=no", "takes no value"),
            ("single calm storm", "'storm' is one argument too many"),
            ("single stormy", "calm, shallow, storm, three-tiles, two-tiles"),
            ("single --tp 8 --peak-wavelength 90", "keep one"),
            ("single --wind 0 --hs 1", "flat"),
            ("pair a", "needs OLD NEW"),
            ("pair a b --csv c", "unknown option --csv"),
        ]:
            self.assert_refused(words.split(), fragment)

    def test_lists_only_where_a_command_takes_them(self):
        lists = {"n": "64..256,1024", "cascades": "1..4", "bands": "all", "plan": "all"}
        result = self.run_json("lists", *(f"--{key}={value}" for key, value in lists.items()))
        self.assertEqual(
            [result["scenario"][key] for key in ("n", "cascades", "bands", "tiles", "time")],
            [
                [64, 128, 256, 1024],
                [1, 2, 3, 4],
                ["split", "overlap"],
                [512, 96, 18, 3.375],
                [0, 1.5, 100],
            ],
        )
        self.assertEqual(result["run"]["plans"], 3)
        for key, value in lists.items():
            self.assert_refused(["single", f"--{key}", value], f"--{key}: ", "one value")

    def test_repeated_options_and_arguments(self):
        result = self.run_program("single", "--n", 64, "--n", 32, "--json", "-")
        self.assertIn('"n": 32', result.stdout)
        self.assertIn("32 replaces 64", result.stderr)
        words = ["pair", "a", "--at", "-1,2", "--at=3,4", "--json", "-", "--", "--help"]
        self.assertRegex(
            "".join(self.run_program(*words).stdout.split()),
            r'"at":\["-1,2","3,4"\],"arguments":\["a","--help"\]',
        )

    def test_device_from_the_environment(self):
        env = {"OCEAN_DEVICE": "gpu"}
        self.assertEqual(self.run_json("single", env=env)["run"]["device"], "gpu")
        self.assertEqual(self.run_json("single", "--device", 1, env=env)["run"]["device"], "1")
        self.assertIsNone(self.run_json("single", env={"OCEAN_DEVICE": ""})["run"]["device"])

    def test_help_and_version(self):
        self.assertRegex(self.run_program("--version").stdout, r"^ocean-bench \d+\.\d+\.\d+\n$")
        self.assertRegex(self.run_program("--help").stdout, r"pair +Show what was given")
        text = self.run_program("lists", "--n", "bad", "--help").stdout
        self.assertLessEqual(max(map(len, text.splitlines())), 100)
        for part in ("lists --rows 3", "-o, --output FILE", "(default 0,1.5,100)", "0 to 150 m/s"):
            self.assertIn(part, " ".join(text.split()))

    def test_exit_codes(self):
        self.assertFalse(self.run_json("single", "--fail", code=1)["pass"])
        self.assertFalse(self.run_json("single", "--fail-test", code=1)["pass"])
        for status, code in enumerate([2, 3, 3, 3, 3], start=1):
            self.assert_refused(["single", "--status", status, "--json", "r"], "asked", code=code)
        self.assertEqual(self.files(), [])


if __name__ == "__main__":
    unittest.main()
