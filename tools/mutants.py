"""One-token changes of the kernels' constants, operators and comparisons."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

SWAPS = {
    "+": "-", "-": "+", "*": "/", "/": "*", "%": "/", "<<": ">>", ">>": "<<", "&": "|", "|": "&",
    "+=": "-=", "-=": "+=", "*=": "/=", "/=": "*=", "&&": "||", "||": "&&",
    "<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "==",
    "min": "max", "max": "min", "fmin": "fmax", "fmax": "fmin",
}  # fmt: skip
ONE_TURN_OFF = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}
REAL_FACTOR = 1.05

# clang-format puts spaces round every binary operator, and round no other.
TOKEN = re.compile(
    r"(?<= )(?:<<|>>|&&|\|\||[-+*/<>=!]=|[-+*/%&|<>])(?=\s)|\bf?m(?:in|ax)(?=\()"
    r"|(?<![\w.])(?:0x[\da-fA-F.]+p[-+]?\d+|0x[\da-fA-F]+|\d+\.?\d*(?:e[-+]?\d+)?)"
)
# Comments, texts, directives other than #define, attributes, and the lengths of declared arrays.
NOT_CODE = re.compile(
    r'/\*.*?\*/|//[^\n]*|"[^"\n]*"|^#(?!define)[^\n]*|__attribute__\(\(.*?\)\)+'
    r"|(?<=\w )(?<!return )(?<!else )\w+(?:\[[^\]\n]*\])+",
    re.DOTALL | re.MULTILINE,
)


@dataclass(frozen=True)
class Mutant:
    file: str
    line: int
    before: str
    after: str
    text: str

    @property
    def name(self) -> str:
        """It has no line number, so that it outlasts edits elsewhere in the file."""
        return f"{self.file}: {self.after}"

    @property
    def key(self) -> str:
        """Tells apart the mutants of two lines that read alike."""
        return f"{self.line} {self.name}"

    def rank(self, seed: int) -> bytes:
        return hashlib.sha256(f"{seed} {self.name}".encode()).digest()


def changed_number(token: str) -> str:
    if "p" in token:
        mantissa, exponent = token.split("p")
        return f"{mantissa}p{int(exponent) + 1}"
    if token.startswith("0x"):
        return hex(int(token, 16) ^ 1)
    if token.isdigit():
        return str(int(token) + 1)
    return repr(float(f"{float(token) * REAL_FACTOR or 1:.9g}"))


def mutants_of(file: str, text: str) -> Iterator[Mutant]:
    code = NOT_CODE.sub(lambda found: re.sub(r"[^\n]", " ", found[0]), text)
    for found in TOKEN.finditer(code):
        start, end = text.rfind("\n", 0, found.start()) + 1, text.index("\n", found.end())
        token, line = found[0], text[start:end]
        is_loop_bound = re.fullmatch(r"\s*for \([^;]*;[^;]*", code[start : found.start()])
        swaps = SWAPS | ONE_TURN_OFF if is_loop_bound else SWAPS
        replacement = swaps.get(token) or changed_number(token)
        after = text[start : found.start()] + replacement + text[found.end() : end]
        yield Mutant(
            file,
            text.count("\n", 0, start) + 1,
            line.strip(),
            after.strip(),
            text[:start] + after + text[end:],
        )


def all_mutants(kernels: Path, seed: int) -> list[Mutant]:
    """Every mutant of every kernel, shuffled."""
    found = [
        mutant
        for path in sorted(kernels.rglob("*.cl"))
        for mutant in mutants_of(path.relative_to(kernels).as_posix(), path.read_text())
    ]
    return sorted(found, key=lambda mutant: mutant.rank(seed))
