"""Programs built on a release's headers still work with today's libraries.

The arguments are the two libraries, and then the C compiler.
"""

import re
import subprocess
import sys
import unittest
from pathlib import Path

from releases import RELEASES
from runner import ProgramTest

INCLUDE = Path(__file__).resolve().parents[2] / "include"
LIBRARIES, COMPILER = [Path(each).resolve() for each in sys.argv[1:3]], sys.argv[3:]
MAY_GROW = re.compile(r"_(params|comparison|info|request|description)$")


def claims_about(header):
    """C that compiles and links only if today's header agrees with that one."""
    header = re.sub(r"(?s:/\*.*?\*/)", "", header)
    for name, value in re.findall(r"(OCEANBENCH_\w+) = (\d+)", header):
        yield f'_Static_assert({name} == {value}, "{name}");'
    for body, name in re.findall(r"typedef struct \{(.*?)\} (\w+);", header, re.DOTALL):
        yield f"typedef struct {{{body}}} old_{name};"
        grows = ">=" if MAY_GROW.search(name) else "=="
        yield f'_Static_assert(sizeof({name}) {grows} sizeof(old_{name}), "size of {name}");'
        for member in re.findall(r"(\w+)(?:\[\d+\])?[;,)]", re.sub(r"\)\(.*\)", ")", body)):
            old, new = (f"__typeof__((({each} *)0)->{member})" for each in [f"old_{name}", name])
            yield (
                f"_Static_assert(offsetof({name}, {member}) == offsetof(old_{name}, {member}) && "
                f'__builtin_types_compatible_p({old}, {new}), "{name}.{member}");'
            )
    for prototype, name in re.findall(r"^(\w[\w *]*?(oceanbench_\w+)\([^;]*;)", header, re.M):
        yield f"{prototype}\nvoid (*keep_{name})(void) = (void (*)(void)){name};"


class Library(ProgramTest):
    def succeed(self, *command):
        result = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def build(self, source, headers):
        paths = [f"-Wl,-rpath,{each.parent}" for each in LIBRARIES]
        self.succeed(*COMPILER, "-Werror", f"-I{headers}", source, *LIBRARIES, *paths, "-o", "old")

    def test_symbols_layouts_and_values_hold(self):
        for release in RELEASES:
            headers = "".join(each.read_text() for each in release.folder.glob("library/*.h"))
            claims = list(claims_about(headers))
            for kind, least in [("offsetof", 35), (" == ", 50), ("keep_", 14)]:
                self.assertGreaterEqual(sum(kind in each for each in claims), least, kind)
            lines = ["#include <oceanbench-reference.h>", *claims, "int main(void) { return 0; }"]
            self.build(self.write("claims.c", "\n".join(lines)), INCLUDE)
            needed = self.succeed("readelf", "--dynamic", "old")
            self.assertIn("[liboceanbench.so.0]", needed)
            self.assertIn("[liboceanbench-reference.so.0]", needed)

    def test_the_released_example_passes(self):
        for release in RELEASES:
            self.build(release.folder / "library/check_heights.c", release.folder / "library")
            self.assertIn("PASS", self.succeed("./old"))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
