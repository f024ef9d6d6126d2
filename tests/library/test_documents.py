"""The man page and bash completion, against the help."""

import re
import shlex
import shutil
import subprocess
import unittest

from runner import ProgramTest


class Documents(ProgramTest):
    def versions(self):
        """The words that choose each version of each command, and the options of its help."""
        listing = self.run_program("--help").stdout
        commands = re.findall(r"^  (\w+)  ", listing, re.MULTILINE)
        self.assertIn("verify", commands)
        for command in commands:
            models = re.search(r"^Models: (.*?)\.", self.help_of([command]), re.MULTILINE)
            others = models[1].split(", ")[1:] if models else []
            for words in [[command], *([command, "--model", model] for model in others)]:
                options = re.findall(r"^  (?:-\w, )?(--[\w-]+)", self.help_of(words), re.MULTILINE)
                self.assertIn("--json", options)
                yield words, options

    def help_of(self, words):
        return self.run_program(*words, "--help").stdout

    def complete(self, *words):
        script = (
            f"source ./.completion; COMP_WORDS=(ocean-bench {shlex.join(words)}); "
            f'COMP_CWORD={len(words)}; _ocean_bench; printf "%s\\n" "${{COMPREPLY[@]}}"'
        )
        result = subprocess.run(
            ["bash", "-c", script], cwd=self.folder, capture_output=True, text=True, check=True
        )
        self.assertEqual(result.stderr, "")
        return [line for line in result.stdout.splitlines() if line]

    def setUp(self):
        super().setUp()
        self.write(".completion", self.run_program("--bash-completion").stdout)

    def test_every_command_and_option_is_in_both(self):
        page = self.run_program("--man-page").stdout.replace("\\-", "-").replace("\\&", "")
        sections = page.split("\n.SS ocean-bench ")[1:]
        for words, options in self.versions():
            self.assertIn(words[0], self.complete(""))
            self.assertCountEqual(self.complete(*words, "--"), [*options, "--help"])
            section = next(each for each in sections if each.startswith(" ".join(words)))
            sections.remove(section)
            named = re.findall(r"^(?:-\w, )?(--[\w-]+)", section, re.MULTILINE)
            self.assertLessEqual(set(options), set(named))
        other_forms = [section.replace(" [SCENARIO]", "").split(" [")[0] for section in sections]
        self.assertCountEqual(
            other_forms,
            [
                "shore --benchmarks",
                "render beach",
                "render FILE",
                "verify --all",
                "stats --theory NAME",
            ],
        )

    def test_values_are_completed(self):
        self.write("stormy day.ini", "")
        for words, expected in [
            (["verify", "sto"], ["storm", "stormy day.ini"]),
            (["verify", "--details", "cal"], ["calm"]),
            (["verify", "--plan", ""], ["staged", "local", "fused", "all"]),
            (["verify", "--plan", "staged,f"], ["staged,fused"]),
            (["verify", "--precision", "="], ["fp32", "fp64"]),
            (["verify", "--precision", "=", "fp6"], ["fp64"]),
            (["verify", "--device", ""], ["gpu", "cpu"]),
            (["verify", "--model", "se"], ["sea"]),
            (["verify", "--depth", ""], ["deep"]),
            (["verify", "--wind", ""], []),
            (["dump", "-o", "sto"], ["stormy day.ini"]),
            (["compare", "sto"], ["stormy day.ini"]),
            (["help", "ver"], ["verify"]),
            (["nonsense", "--"], []),
        ]:
            self.assertEqual(self.complete(*words), expected, words)

    @unittest.skipUnless(shutil.which("groff"), "no groff")
    def test_groff_takes_the_page_without_a_warning(self):
        page = self.write("page.1", self.run_program("--man-page").stdout)
        command = ["groff", "-man", "-ww", "-Tascii", "-P-cbou", page]
        result = subprocess.run(command, capture_output=True, text=True, check=True)
        self.assertEqual(result.stderr, "")
        self.assertIn("samples along a tile, a power of two; 16 to 8192", result.stdout)


if __name__ == "__main__":
    unittest.main()
