"""Records what a release prints and writes, for test_released.py to hold later versions to.

Usage: record.py PROGRAM SOURCE, with the release's own program and source folder.
It writes VERSION.tar.xz beside this file. An archive of an earlier release is never rewritten, and
still holds its own runs, so those below are what this release adds or changes.
"""

import io
import json
import shlex
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import numpy as np

MODELS = ["sea", "shore", "surf", "optics"]
FORMS = [
    *["devices", "tune", "compare", "stats", "probe", "golden", "check", "render"],
    *["export", "bake", "verify --all", "stats --theory linear"],
    *["render beach", "render --map height", "shore", "shore --surf", "shore --benchmarks"],
    *[f"{command} --model {model}" for command in ["verify", "sweep"] for model in MODELS],
    *[f"dump --model {model}" for model in MODELS[:3]],
]
SOURCES = ["include/oceanbench.h", "include/oceanbench-reference.h", "examples/check_heights.c"]
TEXTS = {
    "waves.csv": "omega,amplitude,heading,phase\n0.5,1,0,10\n0.75,0.5,30,200\n",
    "wave.txt": "0 0\n0.5 0.02\n1 0\n4 0\n",
}

SEA = "--n 16 --tiles 200,60 --band-edge 2"
HALVES = (
    "--n 32 --kernel-shape gpu --intermediate fp16 --storage fp16 --fields height,disp_x,disp_y"
)
DESIGN = "probe --depth 30 --at 0,0,-5 --at 3,4,0.2"
COAST = "--bed bed.npy --cell 0.5 --incident wave.txt --manning 0.02"
RUN = f"shore {COAST} --gauge 2,1 --every 0.5 --snapshot-every 1"

# Name: command. Each also gets --json, and --csv and --junit where it has them. All run in one
# folder in this order, and a name with "host" needs no device.
RUNS = {
    "sea_device_sweep_fields": f"sweep {HALVES} --time 1 --seconds 0",
    "sea_device_linear": f"{DESIGN} --theory linear --hs 2 --tp 9 --record-length 40 --time 0:8:2 "
    "--write-components record.Comp -o linear.h5",
    "sea_device_second": f"{DESIGN} --theory second-order --components record.Comp --time 0:8:2 "
    "-o second.h5",
    "sea_device_listed": f"{DESIGN} --theory linear --components waves.csv --current 1,90 "
    "--time 0,3",
    "sea_device_stream": f"{DESIGN} --theory stream --regular 6,10 --time 0:8:2",
    "sea_device_crests": f"stats {SEA} --theory linear --record-length 200 --ensemble 2",
    "sea_host_dump": f"dump {SEA} --time 1.5 --source reference --fields height -o sea.h5",
    "sea_host_export": "export --language wgsl --n 64 --tiles 100 --fields height -o ocean",
    "shore_device_run": f"{RUN} --until 1 -o shore_run.h5",
    "shore_device_resume": f"{RUN} --until 2 -o shore_run.h5 --resume",
    "shore_device_dispersive": f"{RUN} --dispersive --until 1 -o dispersive.h5",
    "shore_device_dispersive_resume": f"{RUN} --dispersive --until 2 -o dispersive.h5 --resume",
}


def contents(folder):
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def record(program, folder):
    """The archive's members: inputs/, a folder of what each run wrote, and index.json."""

    def run(*words):
        return subprocess.run(
            [program, *words], cwd=folder, capture_output=True, text=True, check=False
        )

    for name, text in TEXTS.items():
        (folder / name).write_text(text)
    np.save(folder / "bed.npy", np.tile(np.linspace(-1, -0.4, 12), (5, 1)))
    before = contents(folder)
    members = {f"inputs/{name}": data for name, data in before.items()}
    index = {"help": {form: run(*form.split(), "--help").stdout for form in FORMS}, "runs": {}}
    for name, command in RUNS.items():
        words = shlex.split(command)
        described = run(*words, "--help").stdout
        for option, suffix in [("--json", "json"), ("--csv", "csv"), ("--junit", "xml")]:
            if f"  {option} " in described:
                words += [option, f"{name}.{suffix}"]
        result, after = run(*words), contents(folder)
        print(f"{name}: exit {result.returncode}", result.stderr if result.returncode else "")
        index["runs"][name] = {"words": words, "code": result.returncode}
        members |= {f"{name}/{key}": data for key, data in after.items() if data != before.get(key)}
        before = after
    return members | {"index.json": json.dumps(index, indent=1).encode()}


def main(program, source):
    version = subprocess.check_output([program, "--version"], text=True).split()[-1]
    with tempfile.TemporaryDirectory() as scratch:
        members = record(Path(program).resolve(), Path(scratch))
    members |= {f"library/{Path(name).name}": Path(source, name).read_bytes() for name in SOURCES}
    with tarfile.open(Path(__file__).with_name(f"{version}.tar.xz"), "x:xz") as archive:
        for name, data in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
