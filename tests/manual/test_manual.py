"""The manual's links lead somewhere, and its commands have the options that it gives them."""

import re
import unittest

from pages import PAGES, ROOT, commands
from runner import ProgramTest


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


class ManualTest(ProgramTest):
    def test_links_lead_somewhere(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)]*)\)", page.read_text()):
                with self.subTest(page=page.name, link=f"{path}#{anchor}"):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))

    def test_the_readme_lists_every_page(self):
        readme = (ROOT / "README.md").read_text()
        self.assertEqual([page.name for page in PAGES[1:] if page.name not in readme], [])

    def test_commands_have_their_options(self):
        shown = [(page, words) for page in PAGES for words in commands(page.read_text())]
        self.assertGreater(len(shown), 30)
        for page, words in shown:
            # These choose a form of the command that has options of its own.
            model = ["beach"] if words[:2] == ["render", "beach"] else []
            for option in {"--model", "--map"} & set(words):
                model += words[words.index(option) :][:2]
            model += [word for word in words if word == "--benchmarks"]
            with self.subTest(page=page.name, command=" ".join(words)):
                described = self.run_program(words[0], *model, "--help").stdout
                known = {"--help", *re.findall(r"--[a-z][a-z0-9-]*", described)}
                used = {word.split("=")[0] for word in words if word.startswith("--")}
                self.assertEqual(used - known, set())


if __name__ == "__main__":
    unittest.main()
