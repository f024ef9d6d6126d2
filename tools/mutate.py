#!/usr/bin/env python3
"""Change one token of a kernel at a time, and count the changes that `verify --all` catches."""

import argparse
import json
import os
import re
import signal
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from mutants import Mutant, all_mutants

ROOT = Path(__file__).resolve().parent.parent
CAUGHT = ("failed", "refused", "crashed", "hung")
OUTCOMES = {
    1: "failed",
    2: "refused",
    3: "refused",
    -signal.SIGXCPU: "hung",
    -signal.SIGKILL: "hung",
}
LEAST_SHARE = 0.95
# Of one case. It is processor time, so that a busy machine does not turn a survivor into a hang.
MOST_CPU_SECONDS = 60
# A stray write can also deadlock the driver, which then uses no time.
MOST_IDLE_SECONDS = 240
# The first computes nothing. Only peers run the second, and `sweep` verifies those.
UNVERIFIED = ("common/controls.cl", "peers/halves.cl")


def verify(program: Path, *words: str, **env: str) -> subprocess.CompletedProcess[str]:
    limited = ["timeout", "--signal=KILL", str(MOST_IDLE_SECONDS), "prlimit", "--core=0"]
    limited.append(f"--cpu={MOST_CPU_SECONDS}:{MOST_CPU_SECONDS + 5}")
    return subprocess.run(
        [*(limited if env else []), str(program), "verify", "--all", *words],
        env={**os.environ, **env},
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )


def cases_by_file(program: Path, model: str | None) -> dict[str, list[str]]:
    """The covering cases that build each file. No other can notice a change in it."""
    chosen = ["--model", model] if model else []
    cases: dict[str, list[str]] = {}
    listed = json.loads(verify(program, "--list", "--json", "-", *chosen).stdout)
    for case in (row["covering"] for row in listed["covering_cases"]):
        result = verify(program, "--only", case)
        if result.returncode != 0:
            sys.exit(f"{case} fails with no mutant:\n{result.stdout}{result.stderr[-2000:]}")
        for file in sorted(set(re.findall(r"^joined (.*)", result.stderr, re.MULTILINE))):
            cases.setdefault(file, []).append(case)
    return cases


def outcome_of(program: Path, mutant: Mutant, cases: list[str]) -> str:
    for case in cases:
        result = verify(program, "--only", case, MUTANT_FILE=mutant.file, MUTANT_TEXT=mutant.text)
        if "do not build" in result.stderr:
            return "invalid"
        if result.returncode != 0:
            return OUTCOMES.get(result.returncode, "crashed")
    return "survived"


def harmless_reasons() -> dict[str, str]:
    """Each file has a reason as a comment, and then the names of the mutants that it explains."""
    reasons, reason = {}, ""
    paths = sorted((ROOT / "tests/mutation/harmless").iterdir())
    for line in "\n".join(path.read_text() for path in paths).splitlines():
        if line.startswith("# "):
            reason = line[2:]
        elif line:
            reasons[line] = reason
    return reasons


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("program", type=Path, help="the build's tests/mutation/mutant")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=360, help="mutants to draw")
    parser.add_argument("--files", default="", help="of those drawn, only files that match this")
    parser.add_argument("--model", help="only this model's covering cases")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--json", type=Path, help="keeps outcomes; a rerun tries only survivors")
    return parser.parse_args()


def main() -> int:
    chosen = parse_arguments()
    drawn = [m for m in all_mutants(ROOT / "kernels", chosen.seed) if m.file not in UNVERIFIED]
    drawn = [m for m in drawn[: chosen.count] if re.search(chosen.files, m.file)]
    known = json.loads(chosen.json.read_text()) if chosen.json and chosen.json.exists() else {}
    cases, reasons = cases_by_file(chosen.program, chosen.model), harmless_reasons()

    def judge(mutant: Mutant) -> str:
        outcome: str = known.get(mutant.key, "survived")
        if outcome == "survived" and not (mutant.key in known and mutant.name in reasons):
            outcome = outcome_of(chosen.program, mutant, cases.get(mutant.file, []))
        return outcome

    tally: Counter[str] = Counter()
    with ThreadPoolExecutor(chosen.jobs) as pool:
        for mutant, outcome in zip(drawn, pool.map(judge, drawn), strict=True):
            known[mutant.key] = outcome
            if chosen.json:
                chosen.json.write_text(json.dumps(known, indent=1))
            is_harmless = outcome == "survived" and mutant.name in reasons
            tally["harmless" if is_harmless else outcome] += 1
            if outcome == "survived":
                print(f"{mutant.name}\n    line {mutant.line} was: {mutant.before}")
                print(f"    {reasons.get(mutant.name, 'UNEXPLAINED')}", flush=True)

    caught, valid = sum(tally[kind] for kind in CAUGHT), len(drawn) - tally["invalid"]
    print(", ".join(f"{count} {kind}" for kind, count in sorted(tally.items())))
    passes = valid > 0 and caught >= LEAST_SHARE * valid and tally["survived"] == 0
    print(f"{'PASS' if passes else 'FAIL'}: caught {caught} of the {valid} mutants that build")
    return not passes


if __name__ == "__main__":
    sys.exit(main())
