"""WGSL exports in one folder, with a browser that can see it."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from browser import Browser
from runner import PROGRAM
from seas import EXPORTS, FILES

HERE = Path(__file__).parent


class ExportTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.root = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        for name, text in FILES.items():
            (cls.root / name).write_text("\n".join(line.strip() for line in text.splitlines()))
        for name, words in EXPORTS.items():
            cls.export(name, *words)
        shutil.copy(HERE / "in_browser.js", cls.root)
        cls.browser = Browser(cls.root)
        cls.addClassCleanup(cls.browser.close)

    @classmethod
    def run_program(cls, *words, code=0):
        command = [PROGRAM, *map(str, words)]
        result = subprocess.run(command, cwd=cls.root, capture_output=True, text=True, check=False)
        assert result.returncode == code, (words, result.stdout, result.stderr)
        return result.stdout

    @classmethod
    def export(cls, name, *words):
        cls.run_program("export", *words, "--language", "wgsl", "-o", name)
