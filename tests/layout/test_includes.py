"""The rules of the layout in docs/reference/architecture.md, read off the includes."""

import graphlib
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def folders(root):
    return {path.name for path in (ROOT / root).iterdir() if path.is_dir()}


def sources(root):
    return sorted((ROOT / root).rglob("*.[ch]"))


def includes(root):
    """Pairs of a file and a header of the project that it includes, each as its path's parts."""
    for path in sources(root):
        for name in re.findall(r'^\s*#\s*include ["<](.*)[">]', path.read_text(), re.MULTILINE):
            places = [base / name for base in [path.parent, ROOT / "src", ROOT / "bench", ROOT]]
            for found in [place for place in places if place.is_file()][:1]:
                yield path.relative_to(ROOT).parts, found.resolve().relative_to(ROOT).parts


class Includes(unittest.TestCase):
    def assert_none(self, root, is_forbidden):
        pairs = list(includes(root))
        self.assertGreater(len(pairs), 100)
        found = [f"{'/'.join(a)} includes {'/'.join(b)}" for a, b in pairs if is_forbidden(a, b)]
        self.assertEqual(found, [])

    def test_no_folder_name_stands_under_both_include_roots(self):
        self.assertEqual(folders("src") & folders("bench"), set())

    def test_the_folders_of_src_form_no_cycle(self):
        order = graphlib.TopologicalSorter()
        for file, header in includes("src"):
            if file[1] != header[1]:
                order.add(file[1], header[1])
        sorted_folders = list(order.static_order())  # raises an error that names any cycle
        self.assertEqual(sorted_folders[0], "core")

    def test_src_sees_neither_the_reference_nor_the_bench(self):
        self.assert_none("src", lambda _, header: header[0] != "src")

    def test_the_reference_takes_only_core_and_params(self):
        def is_forbidden(file, header):
            if file[1] == "api" and header == ("src", "api", "boundary.h"):
                return False
            return header[0] != "reference" and header[:2] not in {
                ("src", "core"),
                ("src", "params"),
            }

        self.assert_none("reference", is_forbidden)

    def test_core_and_params_lead_the_reference_no_further(self):
        shared = {"core", "params"}
        self.assert_none("src", lambda file, header: file[1] in shared and header[1] not in shared)

    def test_only_main_and_the_command_itself_include_a_command(self):
        def is_forbidden(file, header):
            return header[1] == "commands" and file[1] != "main.c" and file[:3] != header[:3]

        self.assert_none("bench", is_forbidden)

    def test_a_command_is_a_file_or_a_folder(self):
        files = {path.stem for path in (ROOT / "bench/commands").glob("*.[ch]")}
        self.assertEqual(files & folders("bench/commands"), set())

    def test_the_harness_names_no_model(self):
        models = "|".join(folders("bench/models"))
        named = re.compile(rf"(?<![a-z])({models})(?![a-z])", re.IGNORECASE)
        found = [
            f"{path.name}: {line.strip()}"
            for path in sources("bench/harness")
            for line in path.read_text().splitlines()
            if named.search(line)
        ]
        self.assertEqual(found, [])


if __name__ == "__main__":
    unittest.main()
