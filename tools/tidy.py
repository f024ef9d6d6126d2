#!/usr/bin/env python3
"""Run clang-tidy, on all cores, over every C file of the project that a build compiles."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def sources(build: Path) -> list[Path]:
    commands = json.loads((build / "compile_commands.json").read_text())
    paths = {(build / command["file"]).resolve() for command in commands}
    return sorted(path for path in paths if build not in path.parents)


def findings(build: Path, source: Path) -> str:
    command = ["clang-tidy", "--quiet", "-p", str(build), str(source)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    return result.stdout + result.stderr if result.returncode else ""


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        reports = list(pool.map(lambda source: findings(build, source), sources(build)))
    print("".join(reports), end="")
    print(f"clang-tidy: {sum(map(bool, reports))} of {len(reports)} files have findings")
    return any(reports)


if __name__ == "__main__":
    sys.exit(main())
