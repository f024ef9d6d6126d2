"""What `meson install` gives, used as a user would. The arguments are the C compiler."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["BUILD_ROOT"])
COMPILER = sys.argv[1:]
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]


def output_of(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert result.returncode == 0, f"{command}\n{result.stdout}\n{result.stderr}"
    return result.stdout


def mirror_build(folder):
    """Meson logs each install for `ninja uninstall`, and the user's own log must survive this."""
    (folder / "meson-logs").mkdir(parents=True)
    (folder / "meson-private").mkdir()
    for entry in [*BUILD.iterdir(), *(BUILD / "meson-private").iterdir()]:
        link = folder / entry.relative_to(BUILD)
        if not link.exists():
            link.symlink_to(entry)
    return folder


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        cls.root = cls.folder / "root"
        build = mirror_build(cls.folder / "build")
        output_of("meson", "install", "--no-rebuild", "-C", build, "--destdir", cls.root)

    def find(self, pattern):
        (path,) = self.root.rglob(pattern)
        return path

    def run_program(self, *words):
        return output_of(self.find("bin/ocean-bench"), *words, cwd=self.folder)

    def dynamic(self, name, tag):
        text = output_of("readelf", "--dynamic", self.find(name), env={**os.environ, "LC_ALL": "C"})
        return re.findall(rf"\({tag}\).*\[(.*)\]", text)

    def flags(self, *packages):
        env = {
            **os.environ,
            "PKG_CONFIG_LIBDIR": self.find("oceanbench.pc").parent,
            "PKG_CONFIG_SYSROOT_DIR": self.root,
            "PKG_CONFIG_ALLOW_SYSTEM_CFLAGS": "1",
            "PKG_CONFIG_ALLOW_SYSTEM_LIBS": "1",
        }
        return shlex.split(output_of("pkg-config", "--cflags", "--libs", *packages, env=env))

    def run_client(self, compiler, source, *packages):
        client, libraries = self.folder / "client", self.find("liboceanbench.so").parent
        output_of(*compiler, *STRICT, source, "-o", client, *self.flags(*packages))
        path = f"{libraries}:{os.environ.get('LD_LIBRARY_PATH', libraries)}"
        return output_of(client, env={**os.environ, "LD_LIBRARY_PATH": path}, cwd=self.folder)

    def test_the_example_builds_and_passes(self):
        example, packages = self.find("check_heights.c"), ["oceanbench", "oceanbench-reference"]
        text = self.run_client([*COMPILER, "-std=c99"], example, *packages)
        self.assertRegex(text, r"^PASS on .*rel_l2 \d.*e-07")

    @unittest.skipUnless(shutil.which("c++"), "no C++ compiler")
    def test_the_header_serves_cpp(self):
        source = self.folder / "client.cpp"
        source.write_text(
            "#include <oceanbench-reference.h>\n#include <cstdio>\n"
            'int main() { std::printf("ocean-bench %s\\n", oceanbench_version()); }\n'
        )
        text = self.run_client(["c++", "-std=c++11"], source, "oceanbench")
        self.assertEqual(text, self.run_program("--version"))

    def test_only_the_reference_links_fftw(self):
        for name, has_fftw in [("liboceanbench.so", False), ("liboceanbench-reference.so", True)]:
            self.assertEqual("fftw" in str(self.dynamic(name, "NEEDED")), has_fftw)
            self.assertEqual("fftw" in output_of("nm", self.find(name)), has_fftw)
            self.assertEqual("OpenCL" in str(self.dynamic(name, "NEEDED")), not has_fftw)

    def test_each_library_exports_its_header_and_no_more(self):
        for name in ["oceanbench", "oceanbench-reference"]:
            header = re.sub(r"/\*.*?\*/", "", self.find(f"{name}.h").read_text(), flags=re.DOTALL)
            symbols = output_of("nm", "--dynamic", "--defined-only", self.find(f"lib{name}.so"))
            self.assertCountEqual(
                re.findall(r" [^A] (\w+)", symbols), re.findall(r"(oceanbench_\w+)\(", header)
            )
            self.assertEqual(self.dynamic(f"lib{name}.so", "SONAME"), [f"lib{name}.so.0"])

    def test_the_program_needs_none_of_our_files(self):
        self.assertNotIn("oceanbench", str(self.dynamic("bin/ocean-bench", "NEEDED")))
        self.assertNotIn(str(BUILD), str(self.dynamic("bin/ocean-bench", "RUNPATH")))

    def test_the_program_verifies_from_any_folder(self):
        self.assertIn("PASS", self.run_program("verify", "storm", "--n", "32", "--time", "1"))

    def test_the_presets_and_the_manual_are_there(self):
        for folder, pattern, installed in [
            ("data", "*.ini", "ocean-bench/presets"),
            ("docs", "*.md", "doc/ocean-bench"),
        ]:
            for original in (SOURCE / folder).rglob(pattern):
                copy = self.find(f"{installed}/{original.relative_to(SOURCE / folder)}")
                self.assertEqual(copy.read_bytes(), original.read_bytes())

    def test_the_man_page_and_completion_are_the_programs(self):
        for path, option in [
            ("man1/ocean-bench.1", "--man-page"),
            ("completions/ocean-bench", "--bash-completion"),
        ]:
            self.assertEqual(self.find(path).read_text(), self.run_program(option))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
