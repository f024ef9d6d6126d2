"""What the manual names exists, what it shows parses, and its figures stand on one page."""

import json
import os
import re
import shlex
import subprocess
import unittest
from pathlib import Path

from pages import PAGES, ROOT, blocks, commands, prose
from runner import PROGRAM, ProgramTest

FOLDERS = "src|kernels|shaders|reference|bench|include|tests|tools|notebooks|examples|docs|\\.ci"
# What the C snippets of the library's page take from the program around them.
C_SETTING = """#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <oceanbench.h>
#include <stdio.h>
void use(cl_command_queue queue, cl_mem image, size_t *origin, size_t *region, int cascade,
         double seconds)
"""


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    found = re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", prose(page))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


def found_in_pages(pattern):
    return [(page, each) for page in PAGES for each in re.findall(pattern, page.read_text())]


def meson_info(kind):
    path = Path(os.environ["BUILD_ROOT"], f"meson-info/intro-{kind}.json")
    return json.loads(path.read_text())


class PagesTest(ProgramTest):
    maxDiff = None

    def assert_none(self, faults):
        self.assertEqual([f"{page.relative_to(ROOT)}: {what}" for page, what in faults], [])

    def test_links_lead_somewhere(self):
        self.assert_none(
            (page, f"{target}#{anchor}")
            for page in PAGES
            for target, anchor in links(page)
            if not target.exists() or (anchor and anchor not in anchors(target))
        )

    def test_the_readme_lists_every_page(self):
        listed = {target for target, _ in links(PAGES[0])}
        self.assert_none((page, "not listed") for page in PAGES[1:] if page not in listed)

    def test_named_files_exist(self):
        named = found_in_pages(rf"(?:`|  )((?:{FOLDERS})/[a-z0-9_./-]*)[` \n]")
        self.assertGreater(len(named), 20)
        self.assert_none((page, path) for page, path in named if not (ROOT / path).exists())

    def test_pages_that_the_code_names_exist(self):
        self.assert_none(
            (source, path)
            for folder in ["src", "kernels", "reference", "bench", "include"]
            for source in (ROOT / folder).rglob("*.[ch]*")
            for path in re.findall(r"docs/[\w/-]+\.md", source.read_text())
            if not (ROOT / path).exists()
        )

    def test_only_the_results_and_the_readme_name_the_hardware(self):
        named = found_in_pages(r"\b(?:[AHB][12]00|EPYC|RTX)\b|\bthe GPU\b[^.\n|]*\d [µum]s\b")
        allowed = [PAGES[0], ROOT / "docs/results.md"]
        self.assertIn(allowed[1], dict(named))
        self.assert_none((page, name) for page, name in named if page not in allowed)

    def test_named_tests_benchmarks_and_build_options_exist(self):
        shown = [
            (page, each) for page in PAGES for each in commands(page.read_text(), "meson test")
        ]
        self.assertGreater(len(shown), 5)
        faults = []
        for page, words in shown:
            entries = meson_info("benchmarks" if "--benchmark" in words else "tests")
            if "--suite" in words:
                known = {suite.split(":")[-1] for entry in entries for suite in entry["suite"]}
            else:
                known = {entry["name"] for entry in entries}
            names = [word for word in words if word[0] != "-" and word != "build"]
            faults += [(page, name) for name in names if name not in known]
        options = {option["name"] for option in meson_info("buildoptions")}
        named = found_in_pages(r"[ `]-D(?:ocean-bench:)?([a-z_]+)=")
        self.assert_none(faults + [(page, name) for page, name in named if name not in options])

    def test_commands_parse(self):
        shown = [(page, words) for page in PAGES for words in commands(page.read_text())]
        self.assertGreater(len(shown), 50)
        for page, words in shown:
            with self.subTest(page=page.name, command=" ".join(words)):
                if words[0].startswith("-") or "--help" in words:
                    self.run_program(*words)
                else:
                    self.assert_parses(words)

    def test_the_examples_in_the_help_and_the_benchmarks_parse(self):
        page = self.run_program("--man-page").stdout.replace("\\-", "-").replace("\\&", "")
        examples = [words for words in commands(page) if words[0][0] != "-"]
        benchmarks = [
            each["cmd"][1:] for each in meson_info("benchmarks") if each["cmd"][0] == PROGRAM
        ]
        self.assertGreater(len(examples), 10)
        self.assertTrue(benchmarks)
        for words in examples + benchmarks:
            with self.subTest(" ".join(words)):
                self.assert_parses(words)

    def test_scenarios_load(self):
        shown = blocks(ROOT / "docs/reference/scenarios.md", "ini")
        self.assertTrue(shown)
        for text in shown:
            self.write("sea.ini", text)
            self.run_program("dump", "sea.ini", "--n", 32, "--source", "reference", "-o", "sea.h5")

    def test_the_c_snippets_compile(self):
        shown = blocks(ROOT / "docs/reference/library.md", "c")
        self.assertTrue(shown)
        source = self.write("use.c", C_SETTING + "{" + "".join(shown) + "}")
        words = ["-fsyntax-only", "-Wall", "-Werror", f"-I{ROOT}/include", source]
        subprocess.run([*shlex.split(os.environ["CC"]), *words], check=True)


if __name__ == "__main__":
    unittest.main()
