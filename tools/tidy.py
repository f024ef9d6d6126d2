#!/usr/bin/env python3
"""Run clang-tidy, on all cores, over every C file of the project that a build compiles."""

import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def commands(build: Path) -> list[dict[str, str]]:
    """Without repeats, since clang-tidy checks a file again for every target that has it."""
    found = {}
    for command in json.loads((build / "compile_commands.json").read_text()):
        folder = Path(command["directory"]).resolve()
        source = (folder / command["file"]).resolve()
        defines = [word for word in command["command"].split() if "-D" in word[:3]]
        if folder not in source.parents:
            found[(source, *defines)] = {**command, "file": str(source)}
    return list(found.values())


def findings(build: Path, source: Path) -> str:
    command = ["clang-tidy", "--quiet", "-p", str(build), str(source)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    return result.stdout + result.stderr if result.returncode else ""


def main() -> int:
    chosen = commands(Path(sys.argv[1]))
    sources = sorted({Path(command["file"]) for command in chosen})
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        Path(folder, "compile_commands.json").write_text(json.dumps(chosen))
        reports = list(pool.map(lambda source: findings(Path(folder), source), sources))
    print("".join(reports), end="")
    print(f"clang-tidy: {sum(map(bool, reports))} of {len(reports)} files have findings")
    return any(reports)


if __name__ == "__main__":
    sys.exit(main())
