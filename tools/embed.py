#!/usr/bin/env python3
"""Write text files as a C table of ob_embedded_file (src/core/embedded.h)."""

import argparse
import os
from pathlib import Path


def literal(data: bytes) -> str:
    """A C string. Question marks are escaped too, since two of them may start a trigraph."""
    plain = set(range(32, 127)) - set(b'"\\?')
    return '"' + "".join(chr(byte) if byte in plain else f"\\{byte:03o}" for byte in data) + '"'


def row(path: Path, roots: list[Path]) -> str:
    root = next(root for root in roots if os.pardir not in Path(os.path.relpath(path, root)).parts)
    name = literal(os.fsencode(os.path.relpath(path, root)))
    lines = path.read_bytes().splitlines(keepends=True) or [b""]
    text = "\n     ".join(literal(line) for line in lines)
    return f"    {{{name},\n     {text}}},\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--symbol", required=True, help="the name of the C array")
    parser.add_argument(
        "--root",
        required=True,
        type=Path,
        action="append",
        help="a name is relative to the first of these that holds the file",
    )
    parser.add_argument("--output", required=True, type=Path)
    parser.add_argument("files", nargs="+", type=Path)
    arguments = parser.parse_args()
    rows = "".join(row(path, arguments.root) for path in arguments.files)
    arguments.output.write_text(
        '#include "core/embedded.h"\n\n'
        f"const ob_embedded_file {arguments.symbol}[] = {{\n{rows}    {{0, 0}},\n}};\n"
    )


if __name__ == "__main__":
    main()
