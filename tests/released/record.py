"""Records what a release prints and writes, for test_released.py to hold later versions to.

Usage: record.py PROGRAM SOURCE, with the release's own program and source folder.
It writes VERSION.tar.xz beside this file. An archive of an earlier release is never rewritten.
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
    *["render beach", "render --map height", "shore", "shore --surf", "shore --benchmarks"],
    *[f"{command} --model {model}" for command in ["verify", "sweep"] for model in MODELS],
    *[f"dump --model {model}" for model in MODELS[:3]],
]
SOURCES = ["include/oceanbench.h", "include/oceanbench-reference.h", "examples/check_heights.c"]
TEXTS = {
    "spectrum.csv": "frequency,density\n0.05,0.1\n0.1,4\n0.15,2\n0.2,0.5\n0.3,0.1\n",
    "mixed.ini": "n = 16\ntiles = 300,70\nband-edge = 2\ndepth = 30\nseed = 18446744073709551615\n"
    "[system wind]\nwind = 8\nfrom = 200\n[system swell]\nhs = 1\ntp = 9\nspreading = cos2s\n",
    "points.csv": "name,x,y,z\nleg,10.5,20,-2\n",
    "wave.txt": "0 0\n0.5 0.02\n1 0\n4 0\n",
}

SEA = "--n 16 --tiles 200,60 --band-edge 2"
TILE = "--n 16 --tiles 100"
PLANS = "--n 32 --tiles 200,60 --plan all"
WINDOW = "--window-columns 6 --window-rows 5 --foam-lifetime 0.2 --foam-threshold 0.95"
PORT = "--channels disp_x,disp_y,height,jacobian --time 1.5"
TEXTURE = "vectors/cascade0/t1.5/displacement"
COAST = "--bed bed.npy --cell 0.5 --incident wave.txt --manning 0.02"
RUN = f"shore {COAST} --gauge 2,1 --every 0.5 --snapshot-every 1"
SURF = "basin --coarsen 8 --sea-side west --front-reach 0.6 --least-drop 0.01 --breaking-ratio 0.1"
SURF_RUN = f"shore --surf {SURF} --gauge 5,5 --every 1 --snapshot-every 2 -o surf_run.h5"
PICTURE = "--n 32 --size 64x36 --samples 1 --foam-step-hz 1 --foam-samples 128 --foam-lifetime 1"

# Name: command. Each also gets --json, and --csv and --junit where it has them. All run in one
# folder in this order, and a name with "host" needs no device.
RUNS = {
    "sea_device_list": "devices",
    "sea_device_verify": f"verify {PLANS} --time 0,1.5",
    "sea_device_verify_with": f"verify {SEA} --time 1.5 --with all",
    "sea_device_verify_sums": f"verify {SEA} --time 1.5 --waves gerstner,sines",
    "sea_device_sweep": f"sweep {PLANS} --time 1 --seconds 0",
    "sea_device_sweep_counts": f"sweep {PLANS} --time 1 --no-timing",
    "sea_device_sweep_points": f"sweep {TILE} --time 1 --seconds 0 --points 100",
    "sea_device_sweep_sums": f"sweep {SEA} --time 1 --seconds 0 --waves fft,sines",
    "sea_device_sweep_peers": "sweep --peers --plan local --n 32 --cascades 2 --bands overlap "
    "--time 1 --seconds 0",
    "sea_device_tune": "tune --n 32 --kernel-shape cpu --time 1 --seconds 0 -o tuning.json",
    "sea_device_tuning": "sweep --n 32 --kernel-shape cpu --no-timing --tuning tuning.json",
    "sea_device_dump": f"dump {TILE} --time 1.5 --source both --surface {WINDOW} -o both.h5",
    "sea_device_dump_again": "dump both.h5 --fields height -o again.h5",
    "sea_device_stats": f"stats {SEA} --wind 6,9 --ensemble 3",
    "sea_device_probe": f"probe {SEA} --at 0,0,-1 --points points.csv --time 0:4:1 -o probe.h5",
    "sea_device_hull": f"probe {SEA} --at 5,5 --hull 12,4 --time 0:2:1 --cheap-models -o hull.h5",
    "sea_device_probe_record": f"probe {SEA} --at 0,0 --follow --synthesis record --time 0:20:4",
    "sea_host_dump": f"dump {TILE} --time 1.5 --source reference -o sea.h5",
    "sea_host_dump_systems": "dump mixed.ini --source reference --fields height -o systems.h5",
    "sea_host_dump_table": f"dump {TILE} --spectrum-file spectrum.csv --source reference "
    "--fields height -o table.h5",
    "sea_host_dump_fault": f"dump {TILE} --time 1.5 --source reference --fault gain -o gain.h5",
    "sea_host_repeat_systems": "dump systems.h5 --source reference --fields height -o systems2.h5",
    "sea_host_repeat_table": "dump table.h5 --source reference --fields height -o table2.h5",
    "sea_host_compare": "compare both.h5 both.h5 --exact",
    "sea_host_compare_fault": "compare sea.h5 gain.h5",
    "sea_host_compare_refused": "compare sea.h5 table.h5",
    "sea_host_compare_sweeps": "compare sea_device_sweep_counts.json sea_device_sweep_counts.json",
    "sea_host_compare_timed": "compare sea_device_sweep_points.json sea_device_sweep_points.json",
    "sea_host_golden": f"golden {TILE} --time 1.5 --formats npy,raw -o vectors",
    "sea_host_golden_exr": f"golden {TILE} --time 1.5 --formats exr --up y --dc corner -o exr",
    "sea_host_check": f"check {TEXTURE}.npy {PORT} --golden vectors",
    "sea_host_check_raw": f"check {TEXTURE}.f32 --raw fp32 --n 16 {PORT} --golden vectors",
    "sea_host_check_exr": "check exr/cascade0/t1.5/displacement.exr --up y --dc corner "
    "--channels disp_x,height,disp_z,jacobian --time 1.5 --golden exr",
    "sea_host_check_fault": "check gain.h5 --time 1.5 --golden vectors --png check.png",
    "sea_host_check_physics": f"check {TEXTURE}.npy {PORT} --tile-size 100",
    "sea_host_map": "render both.h5 --map height --size 320x160 -o map.png",
    "sea_host_map_surface": "render both.h5 --map surface_foam --size 320x160 -o foam.png",
    "sea_host_bad_value": "verify --n 17",
    "sea_host_no_device": "verify --n 16 --device no-such-device",
    "sea_host_failed_write": f"dump {TILE} --source reference -o no/such/folder.h5",
    "shore_device_verify": "verify --model shore beach --coarsen 32 --until 1",
    "shore_device_verify_fault": "verify --model shore lake --coarsen 32 --fault naive-slope",
    "shore_device_sweep": f"sweep --model shore {COAST} --until 1 --seconds 0",
    "shore_device_dump": f"dump --model shore {COAST} --time 0,1 --source both -o shore_both.h5",
    "shore_device_run": f"{RUN} --until 1 -o shore_run.h5",
    "shore_device_resume": f"{RUN} --until 2 -o shore_run.h5 --resume",
    "shore_device_benchmarks": "shore --benchmarks --only uniform-flow",
    "shore_host_dump": "dump --model shore beach --coarsen 32 --time 0.5 --source reference "
    "-o beach.h5",
    "shore_host_compare": "compare shore_run.h5 shore_run.h5",
    "shore_host_map": "render beach.h5 --map depth --size 320x160 -o depth.png",
    "surf_device_verify": f"verify --model surf {SURF} --until 0.5",
    "surf_device_sweep": f"sweep --model surf {SURF} --until 0.5 --seconds 0",
    "surf_device_run": f"{SURF_RUN} --until 2",
    "surf_device_resume": f"{SURF_RUN} --until 2.5 --resume",
    "surf_host_dump": f"dump --model surf {SURF} --time 2 --source reference -o surf.h5",
    "surf_host_compare": "compare surf_run.h5 surf_run.h5",
    "optics_device_verify": f"verify --model optics --cases functions,sea {PICTURE}",
    "optics_device_sweep": f"sweep --model optics --cases sea {PICTURE} --seconds 0",
    "optics_device_render": f"render {PICTURE} -o sea.png",
    "optics_device_beach": "render beach --size 64x36 --samples 1 --coarsen 8 --time 1 "
    "-o beach.png",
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
