"""Scenario files as people save them."""

import os
import unittest

from runner import ProgramTest

CLEAN = "n = 64\ntiles = 600,90\ndepth = deep\n[system swell]\nhs = 2.5\nspectrum = pm\n"
BUOY = """#YY  MM DD hh mm  .1000  .2000  .3000
2019 01 01 00 00   1.00   2.00   1.00
2019 01 01 01 00   0.00   0.00   0.00
"""


class ScenarioFiles(ProgramTest):
    def scenario(self, content, *words, name="sea.ini"):
        self.write(name, content)
        return self.run_json("single", name, *words)["scenario"]

    def test_forms_that_change_nothing(self):
        clean = self.scenario(CLEAN)
        self.assertEqual((clean["n"], clean["systems"][0]["hs"]), (64, 2.5))
        for form in [
            CLEAN.replace("\n", "\r\n"),
            CLEAN.replace("\n", "\r"),
            "\ufeff" + CLEAN,
            "\ufeff# title\n" + CLEAN,
            "\ufeff\r\n" + CLEAN,
            "\ufeff  " + CLEAN,
            CLEAN.upper().replace("SWELL", "swell"),
            CLEAN.rstrip(),
            CLEAN.replace("\n", "\n\t  "),
            CLEAN.replace("\n", " ; remark\n\n"),
            CLEAN.replace("\n", "\t# hs = 9\n"),
            CLEAN.replace(" = ", ": "),
            CLEAN.replace(" ", "\u00a0"),
            CLEAN.replace("[system swell]", "[ system   swell ]"),
            CLEAN.replace("2.5", '"2.5" # m').replace("pm", "'pm'"),
            CLEAN.replace(",", "," + " " * 5000),
            "# " + "long " * 5000 + "wind = 3\n" + CLEAN,
            b"; Troms\xf8\n" + CLEAN.encode(),
        ]:
            self.assertEqual(self.scenario(form), clean, form[:80])

    def test_faults_name_the_line(self):
        many = "".join(f"[system s{i}]\n" for i in range(9))
        for content, *fragments in [
            ("\n\r\nhs = 2,5", "sea.ini:3: hs: ", "point"),
            ("hs = 2 5", "sea.ini:1: hs: "),
            ("hs =", "sea.ini:1: hs: ", "empty"),
            ("hs = 2\n  5\n", "sea.ini:2: ", "key = value"),
            ("hs 2\nwind = 3\n", "sea.ini:1: ", "key = value"),
            ("hs = 2" + " " * 500 + "5", "sea.ini:1: hs: "),
            ("hs = 2\nHS = 3", "sea.ini:2: hs: ", "line 1"),
            ('hs = "2" 5', "sea.ini:1: hs: ", "quotes"),
            ("band_edge = 2", "sea.ini:1: ", "did you mean band-edge?"),
            ("tp = 8\npeak-wavelength = 90", "sea.ini:2: ", "keep one"),
            ("n = 64,128", "sea.ini:1: n: ", "one value"),
            ("[sea]\n", "sea.ini:1: ", "[system NAME]"),
            ("[system]\n", "sea.ini:1: ", "[system NAME]"),
            ("[system a\nhs = 1", "sea.ini:1: "),
            ("[system a] hs = 1", "sea.ini:1: "),
            (f"[system {'a' * 60}]", "sea.ini:1: ", "31 bytes"),
            ("[system a]\n[system A]", "sea.ini:2: ", "that name"),
            ("[system a]\nn = 64", "sea.ini:2: n: ", "above"),
            (many, "sea.ini:9: ", "up to 8"),
            (CLEAN.encode("utf-16"), "sea.ini", "UTF-16"),
            ("hs = 2\0.5", "sea.ini", "NUL"),
        ]:
            self.write("sea.ini", content)
            self.assert_refused(["single", "sea.ini"], *fragments)

    def test_files_that_are_no_scenario(self):
        self.assert_refused(["single", "."], "directory")
        os.truncate(self.write("huge.ini", ""), 256 * 2**20 + 1)
        self.assert_refused(["single", "huge.ini"], "256 MiB")
        self.write("empty.ini", "")
        self.assertIn("sets no key", self.run_program("single", "empty.ini").stderr)

    def test_spectrum_file_lies_beside_the_scenario(self):
        name = 'b\udcf8y "1" ; ' + "x" * 200
        buoy = self.write(f"seas/{name}", BUOY)
        line = os.fsencode("spectrum-file = '" + name + "'\nrecord = 2019-01-01T01:00")
        scenario = self.scenario(line, name="seas/sea.ini")
        self.assertEqual(scenario["spectrum-file"], "seas/" + name.replace("\udcf8", r"\xf8"))
        self.assertEqual((scenario["record"], scenario["record-time"]), (1, "2019-01-01T01:00:00"))
        self.assert_refused(["single", "seas/sea.ini", "--hs", 1], "--hs: ", "all zero")
        self.assert_refused(["single", "seas/sea.ini", "--json", buoy], "replace the input")
        self.assertIsNone(self.scenario(line, "--spectrum", "pm")["spectrum-file"])

    def test_stored_text_loads_from_another_folder(self):
        buoy = self.write('a "b" ; c.txt', BUOY)
        first = self.run_json("single", "--spectrum-file", buoy.name, "--tail", "f5")
        self.write("elsewhere/again.ini", first["ini"])
        again = self.run_json("single", "elsewhere/again.ini")
        self.assertEqual(again["scenario"], first["scenario"] | {"spectrum-file": str(buoy)})
        self.assertEqual(self.run_program("single", "elsewhere/again.ini").stderr, "")


if __name__ == "__main__":
    unittest.main()
