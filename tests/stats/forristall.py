"""In deep water, the 1 % crest of the second order must be within 4 % of Forristall's.

Usage: forristall.py OCEAN-BENCH
"""

import json
import subprocess
import sys

STORM = "stats --spectrum jonswap --hs 12 --tp 14 --ensemble 20 --record-length 10800 --json -"


def misfit(program, theory, depth):
    command = [program, *STORM.split(), "--theory", theory, "--depth", str(depth)]
    result = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    crest = next(row for row in result["crests"] if row["share"] == 0.01)
    print(
        f"{theory} in {depth} m: {crest['measured']:.2f} m, Rayleigh {crest['rayleigh']:.2f} m, "
        f"Forristall {crest['forristall']:.2f} m; mean level {result['mean_level']:.1e} m"
    )
    return abs(crest["measured"] / crest["forristall"] - 1)


def main(program):
    deep = misfit(program, "second-order", 200)
    misfit(program, "second-order", 30)
    misfit(program, "linear", 30)
    return 0 if deep < 0.04 else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
