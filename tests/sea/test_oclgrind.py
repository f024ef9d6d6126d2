"""Small cases of the kernels under Oclgrind: it sees races and stray accesses that PoCL hides."""

import json
import shutil
import sys
import unittest

from runner import PROGRAM, ProgramTest

SMALL = "--n 16 --cascades 1 --time 1.5 --tiles 100 --bands split"
SUM = "verify --n 16 --waves gerstner --time 1"
PROBE = "probe --synthesis record --at 0,0 --at 1,2 --time 0,9,12"
CASES = [
    f"verify {SMALL} --plan all",
    f"verify {SMALL} --plan local,fused --max-work-group 4 --max-local-bytes 64 --storage fp16",
    f"verify {SMALL} --kernel-shape gpu --precision fp64 --depth 9 --spreading donelan",
    f"verify {SMALL} --kernel-shape gpu --max-local-bytes 32 --spectrum-file table.csv",
    f"verify {SMALL} --tuning lean.json --n 32 --cascades 2 --tiles 100,60 --band-edge 1",
    f"verify {SMALL} --with points,ensemble",
    f"dump {SMALL} --surface --window-columns 9 --window-rows 5 --foam-lifetime 0.02 -o sea.h5",
    f"{SUM} --kernel-shape gpu",
    f"{SUM} --kernel-shape cpu",
    f"{PROBE} --kernel-shape gpu",
    f"{PROBE} --hull 8,3 --hull-damping 0",
]
LEAN = {"points": 4, "lines": 2, "by_parts": True, "lean": True}
TUNING = {"n": 32, "precision": "fp32", "storage": "native", "kernel_shape": "gpu", "tile": 4}


class OclgrindTest(ProgramTest):
    def test_the_kernels_run_clean(self):
        self.write(
            "table.csv", "frequency,direction,density\n0.1,0,1\n0.1,90,2\n0.2,0,3\n0.2,90,1\n"
        )
        tunings = [{**TUNING, "columns": LEAN, "rows": LEAN}]
        self.write("lean.json", json.dumps({"tuning_format": 1, "device": "", "tunings": tunings}))
        for case in CASES:
            with self.subTest(case):
                self.assert_clean_under_oclgrind(PROGRAM, *case.split())


if __name__ == "__main__":
    if not shutil.which("oclgrind"):
        print("skipped: Oclgrind is not installed")
        sys.exit(77)
    unittest.main()
