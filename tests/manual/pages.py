"""The manual's pages, and the commands and code that they show."""

import re
import shlex
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
START = r"(?:^\s*(?:(?:- )?run: |\$ )?|`)(?:\w+=\S+ |mpirun [^`\n]*? )*"


def commands(text, program="ocean-bench"):
    """The words after the program's name, up to a pipe or a redirection."""
    pattern = rf"{START}{re.escape(program)} ([a-z-][^`\n|>]*)"
    lines = re.findall(pattern, text.replace("\\\n", " "), re.MULTILINE)
    return [shlex.split(line, comments=True) for line in lines]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)
