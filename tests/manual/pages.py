"""The manual's pages, and the commands that they show."""

import re
import shlex
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
COMMAND = re.compile(r"(?:^\s*(?:run: |\$ )?|`)ocean-bench ([a-z][^`\n]*)", re.MULTILINE)


def commands(text):
    """The words after the program's name."""
    lines = COMMAND.findall(text.replace("\\\n", " "))
    return [shlex.split(line, comments=True) for line in lines]
