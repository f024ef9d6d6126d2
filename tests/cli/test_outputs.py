"""Tables, CSV, JUnit and the safety of output files."""

import csv
import io
import json
import os
import pty
import resource
import signal
import subprocess
import unittest
from xml.etree import ElementTree

from runner import PROGRAM, ProgramTest

AWKWARD = 'a,"b" <c> & é\nd'


class Strict(ProgramTest):
    TWICE = ("--rows", "1", "--rows", "2")

    def test_a_warning_is_told_once_and_listed(self):
        result = self.run_program("single", *self.TWICE, *self.TWICE, "--json", "-")
        warnings = json.loads(result.stdout)["warnings"]
        self.assertEqual([text[-12:] for text in warnings], ["2 replaces 1", "1 replaces 2"])
        told = [f"ocean-bench: warning: {text}" for text in warnings]
        self.assertEqual(result.stderr.splitlines(), told)

    def test_a_warning_fails_every_report(self):
        self.assertTrue(self.run_json("single", "--strict")["pass"])
        reports = ["--json", "r.json", "--junit", "r.xml"]
        result = self.run_program("single", "--strict", *self.TWICE, *reports, code=1)
        self.assertRegex(result.stdout.splitlines()[-1], "^FAIL: --strict")
        self.assertFalse(json.loads(self.text_of("r.json"))["pass"])
        (failure,) = ElementTree.parse(self.folder / "r.xml").findall(".//failure")
        self.assertIn("--rows is given twice", failure.get("message"))
        self.run_program("pair", "a", "b", "--strict", *self.TWICE, code=1)


class Formats(ProgramTest):
    def test_aligned_table(self):
        result = self.run_program("single", "--label", "Tromsø")
        self.assertEqual(
            result.stdout.splitlines(),
            [
                "Device: Paper (cpu; Desk, driver 1.0)",
                "label     row  third  note",
                "Tromsø      0   0.00  ok",
                "Tromsø  -1000   0.33  ok",
            ],
        )
        self.assertEqual(result.stderr, "")

    def test_csv_keeps_text_and_digits(self):
        for label, cell in [(AWKWARD, AWKWARD), ("=A1", "'=A1")]:
            text = self.run_program("single", "--label", label, "--csv", "-").stdout
            self.assertEqual(
                list(csv.reader(io.StringIO(text))),
                [
                    ["label", "row", "third", "blank"],
                    [cell, "0", "0", ""],
                    [cell, "-1000", repr(1 / 3), ""],
                ],
            )

    def junit(self, *words, code):
        self.run_program("single", "--junit", "r.xml", *words, code=code)
        return ElementTree.parse(self.folder / "r.xml").find("testsuite")

    def test_junit(self):
        suite = self.junit("--fail-test", "--label", AWKWARD, code=1)
        self.assertEqual([suite.get(key) for key in ("tests", "failures", "skipped")], list("211"))
        run = f"--fail-test --label {AWKWARD}"
        self.assertEqual(suite[0].get("name"), f"{AWKWARD} [{run}]")
        self.assertEqual(suite[0].findtext("failure"), f"{AWKWARD}\nFrom: ocean-bench single {run}")
        self.assertEqual(suite[0].find("failure").get("message"), AWKWARD)
        suite = self.junit("--label", os.fsdecode(b"\x01\xff"), code=0)
        self.assertEqual(suite.get("failures"), "0")
        self.assertEqual(suite[0].get("name"), r"\x01\xff [--label \x01\xff]")

    def test_junit_names_differ_between_runs_and_within_one(self):
        def names(*words):
            return [case.get("name") for case in self.junit(*words, code=0)]

        runs = ["", "storm", "calm", "--precision fp64", "--storage=fp16"]
        self.assertEqual(len({name for run in runs for name in names(*run.split())}), 2 * len(runs))
        self.assertEqual(names("--json", "a", "storm", "--csv=b"), names("storm"))
        self.assertEqual(len(set(names("--label", "left out"))), 2)

    def test_junit_fails_whenever_the_command_does(self):
        self.assertEqual(self.junit("--fail", code=1).get("failures"), "1")

    def test_progress_on_a_terminal(self):
        screen, terminal = pty.openpty()
        self.run_program("single", stderr=terminal)
        os.close(terminal)
        shown = b""
        while not shown.endswith(b"\r\x1b[K"):
            shown += os.read(screen, 4096)
        os.close(screen)
        self.assertIn(b" 50% rows", shown)


class Files(ProgramTest):
    def test_failed_writes(self):
        for option in ("--json", "--csv", "--junit"):
            self.assert_refused(["single", option, "/dev/full"], "No space", code=3)
        with open("/dev/full", "w") as full:
            for words in ("single --json r", "single --json -", "single --csv -", "--help"):
                self.assert_refused(words.split(), "standard output", code=3, stdout=full)
        self.assertEqual(self.files(), [])

    def test_closed_output_stops_the_work(self):
        reader, writer = os.pipe()
        os.close(reader)
        words = ["single", "--csv", "-", "--rows", 10**9]
        self.assert_refused(words, "Broken pipe", code=3, stdout=writer)
        os.close(writer)
        words = ["single", "--json", "r"]
        self.assert_refused(words, "standard output", code=3, preexec_fn=lambda: os.close(1))

    def test_size_limit_keeps_the_old_file(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        old = self.write("r", "old")
        self.assert_refused(["single", "--json", "r"], "too large", code=3, preexec_fn=limit)
        self.assertEqual((self.files(), old.read_text()), (["r"], "old"))

    def test_signals_keep_the_old_file(self):
        old = self.write("r", "old")
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            # Under nohup the program would inherit an ignored signal.
            self.addCleanup(signal.signal, number, signal.signal(number, signal.SIG_DFL))
            with subprocess.Popen(
                [PROGRAM, "single", "--wait", "--json", old],
                stdout=subprocess.PIPE,
            ) as process:
                process.stdout.readline()
                during = self.files()
                process.send_signal(number)
            self.assertEqual((len(during), process.returncode), (2, -number))
            self.assertEqual((self.files(), old.read_text()), (["r"], "old"))

    def test_checked_before_the_work(self):
        for words in (["--json", "none/r"], ["-o", "none/r"], ["--csv", "."]):
            result = self.run_program("single", *words, code=3)
            self.assertEqual(result.stdout, "")
            self.assertIn(f"cannot write {words[1]}", result.stderr)

    def test_links_and_permissions(self):
        target = self.write("kept/old", "old")
        target.chmod(0o640)
        for name in ("old", "new"):
            link = self.folder / name
            link.symlink_to(f"kept/{name}")
            self.run_program("single", "--json", name)
            self.assertTrue(link.is_symlink() and json.loads(link.read_text())["pass"])
        self.assertEqual(target.stat().st_mode & 0o777, 0o640)

    def test_pipes_are_written_directly(self):
        os.mkfifo(self.folder / "pipe")
        reader = os.open(self.folder / "pipe", os.O_RDONLY | os.O_NONBLOCK)
        self.run_program("single", "--json", "pipe")
        with open(reader) as stream:
            self.assertTrue(json.load(stream)["pass"])
        self.assertTrue(json.loads(self.run_program("single", "--json", "/dev/stdout").stdout))

    def test_a_file_that_is_read_beside_the_named_one_is_kept(self):
        header = "#YY MM DD hh mm 0.1 0.2\n2019 01 01 00 00 "
        self.write("41010w2019.txt", header + "1.5 0.5\n")
        directions = self.write("41010d2019.txt", header + "90 100\n")
        for option in ["--json", "--csv", "--junit", "-o"]:
            words = ["single", "--spectrum-file", "41010w2019.txt", option, directions]
            self.assert_refused(words, "replace the input")
        self.assertEqual(directions.read_text(), header + "90 100\n")

    def test_a_report_is_not_named_for_another_format(self):
        for option, path, own in [
            ("json", "r.csv", "json"),
            ("csv", "r.XLSX", "csv"),
            ("junit", "r.json", "xml"),
        ]:
            self.assert_refused(["single", f"--{option}", path], path, f"end its name in .{own}")
        self.assertEqual(self.files(), [])
        self.run_program("single", "--json", "r.JSON", "--csv", "r.txt", "--junit", "r.2")

    def test_clashes(self):
        scenario = self.write("sea.ini", "wind = 5\n")
        (self.folder / "link").symlink_to("sea.ini")
        for words, fragment in [
            ("single sea.ini --json link", "replace the input sea.ini"),
            ("single --tuning sea.ini -o sea.ini", "replace the input"),
            ("pair a sea.ini --json ./sea.ini", "replace the input"),
            ("single --json r --csv ./r", "its own file"),
            ("single --json - --csv -", "standard output"),
            ("single -o -", "name a file"),
        ]:
            self.assert_refused(words.split(), fragment)
        self.assertEqual(scenario.read_text(), "wind = 5\n")
        self.run_program("single", "--json", "/dev/null", "--csv", "/dev/null")


if __name__ == "__main__":
    unittest.main()
