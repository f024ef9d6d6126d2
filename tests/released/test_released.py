"""Every release's commands still work, on its own stored files, and write what it wrote.

Tests are named MODEL_host_RUN or MODEL_device_RUN, so that -k picks a model, a side or a run.
"""

import re
import unittest

from differences import differences
from releases import RELEASES
from runner import ProgramTest

# Results that were wrong in a release: {version: {pattern of places: the fault}}. Only their values
# may differ. Their keys, types and shapes must stay. A failure names its place, as RUN/FILE/KEY.
CORRECTED = {
    "0.1.0": {
        "^verify --model optics/--foam-step-hz": "the reference no longer takes the device's foam",
        "^check/--(cascade-index|stage)": "it is the same unless a manifest or a texture says more",
        "/check.png": "it also shows wavenumber space, and what the named faults leave",
        r"^surf_(host_dump|device_run|device_resume)/\w+\.(h5|json|csv)": "the basin's shallows "
        "took slopes that trap water on uneven ground, and feed it energy",
        "^shore_device_verify_fault/.*/volume,ledger,None/pass": "that run has those slopes too",
    }
}

# What a build or a device says when it lacks an optional part.
ABSENT = re.compile(r"no EXR support|warning: .*\b(vkfft|fftw)\b")
OPTION = re.compile(r"^  (?:(-\w), )?(--[\w-]+)(?: (\S+))?(.*(?:\n {8,}.*)*)", re.MULTILINE)
NUMBER = r"-?[\d.]+(?:e[-+]?\d+)?"
SAMPLES = {"WxH": "64x36", "ID": "gain", "NAME,...": "height", "--only": "lake"}
# Each of these chooses a form of its command, which has its own help.
FORM_FLAGS = {"--model", "--map", "--view", "--benchmarks", "--surf", "--all", "--theory"}


def options_in(help_text):
    """For each option, its letter, the form of its value, its choices, default and range."""
    options = {}
    for letter, flag, value, words in OPTION.findall(help_text):
        words = " ".join(words.split())
        default = re.search(r"\(default (\S+)\)", words)
        limits = re.search(rf"; ({NUMBER}) to ({NUMBER})", words)
        options[flag] = {
            "letter": letter,
            "value": value,
            "choices": [each for each in value.split("|") if each and each == each.lower()],
            "default": default and default[1],
            "range": limits and limits.groups(),
        }
    return options


def samples_of(flag, option):
    """Values that the option took."""
    if option["choices"] or option["default"]:
        return option["choices"] or [option["default"]]
    if sample := SAMPLES.get(flag) or SAMPLES.get(option["value"]):
        return [sample]
    count = len(re.findall(r"(?:^|,)\w", option["value"].split("[")[0]))
    return [",".join([end] * count) for end in option["range"] or ["1"]]


def is_corrected(release, place):
    return any(re.search(pattern, place) for pattern in CORRECTED.get(release.version, {}))


class Released(ProgramTest):
    def check_options(self, release, form):
        words = form.split()
        today = options_in(self.run_program(*words, "--help").stdout)
        for flag, old in options_in(release.help[form]).items():
            with self.subTest(flag):
                self.assertIn(flag, list(today))
                new = today[flag]
                self.assertIn(old["letter"], ["", new["letter"]])
                if not is_corrected(release, f"{form}/{flag}"):
                    self.assertIn(old["default"], [None, new["default"]])
                self.assertEqual(set(old["choices"]) - set(new["choices"]), set())
                if old["range"] and new["range"]:
                    self.assertLessEqual(float(new["range"][0]), float(old["range"][0]))
                    self.assertGreaterEqual(float(new["range"][1]), float(old["range"][1]))
            if flag not in FORM_FLAGS:
                values = [f"={each}" for each in samples_of(flag, old)] if old["value"] else [""]
                words += [flag + value for value in values]
        self.assert_parses(words)

    def check_run(self, release, name):
        run = release.runs[name]
        for file, path in release.files_before(name).items():
            if any(file.split("/")[0] in word for word in run["words"]):
                self.write(file, path.read_bytes())
        result = self.run_program(*run["words"], code=None)
        if ABSENT.search(result.stderr):
            self.skipTest(result.stderr)
        self.assertEqual(result.returncode, run["code"], f"{run['words']}\n{result.stderr}")

        found = []
        for file, old in release.written_by(name).items():
            for kind, place, detail in differences(old, self.folder / file, f"{name}/{file}"):
                if kind != "value" or not is_corrected(release, place):
                    found.append(f"{kind}: {place} {detail}")
        if found:
            self.fail("\n".join([" ".join(run["words"]), *found[:30], f"{len(found)} in all"]))
        for file, old in release.written_by(name).items():
            self.check_baseline(old, file, run["words"], is_corrected(release, f"{name}/{file}"))

    def check_baseline(self, old, file, words, corrected):
        """`compare` takes the release's file as OLD and today's as NEW."""
        if words[0] == "sweep" and file.endswith(".json") and "--peers" not in words:
            result = self.run_json("compare", old, file, code=None)
            verdicts = {case["verdict"] for case in result["cases"]}
            self.assertEqual(verdicts & {"missing", "wrong", "new", "skipped"}, set())
        elif words[0] in ["dump", "shore", "golden"] and re.fullmatch(r"(\w+/)?\w+\.h5", file):
            result = self.run_json("compare", old, file, code=None if corrected else 0)
            self.assertEqual(result["missing"], [])


def add_test(name, check, release, argument):
    def test(self):
        check(self, release, argument)

    setattr(Released, re.sub(r"\W+", "_", f"test_{name}_{release.version}"), test)


for release in RELEASES:
    for form in release.help:
        model = re.search("surf|shore|optics|$", form.replace("render", "optics"))[0] or "sea"
        add_test(f"{model}_host_options_of_{form}", Released.check_options, release, form)
    for run in release.runs:
        add_test(run, Released.check_run, release, run)

if __name__ == "__main__":
    unittest.main()
