"""Runs OpenFAST 5's seastate_driver on a .Comp. $SEASTATE_DRIVER or the PATH finds it."""

import os
import re
import shutil
import subprocess

import numpy as np

DRIVER = shutil.which(os.environ.get("SEASTATE_DRIVER", "seastate_driver"))
MISSING = "skipped: no seastate_driver; conda-forge's package openfast has it"
SPACING = 20  # of its smallest grid: 3 x 3 columns, with a node at still water and one at the bed
CHANNELS = {
    "height": "Wave{}Elev",
    "height_second": "Wave{}Elv2",
    "velocity_x": "FVel{}xi",
    "velocity_y": "FVel{}yi",
    "velocity_z": "FVel{}zi",
    "acceleration_x": "FAcc{}xi",
    "acceleration_y": "FAcc{}yi",
    "acceleration_z": "FAcc{}zi",
    "pressure": "FDynP{}",
}


def lines(*items):
    """SeaState reads by position: a text is a heading, and a dict holds the lines under it."""
    return "".join(
        "".join(f"{value} {key}\n" for key, value in item.items())
        if isinstance(item, dict)
        else f"{item}\n"
        for item in items
    )


def sea_input(comp, period, step, points, highest, current):
    """`highest` is the highest omega to pair, or 0 for none. `current` is in m/s along x."""
    x, y, z = (",".join(map(str, axis)) for axis in zip(*points, strict=True))
    count, paired, doppler = len(points), highest > 0, int(current != 0)
    # fmt: off
    return lines(
        "SeaState", "A list of waves", {"Echo": False},
        "Water", dict.fromkeys(["WtrDens", "WtrDpth", "MSL2SWL"], "default"),
        "Grid", {"X_HalfWidth": SPACING, "Y_HalfWidth": SPACING, "Z_Depth": "default", "NX": 2,
                 "NY": 2, "NZ": 2},
        # With WaveMod 7 it halves WaveDT, and rounds the count of steps up.
        "Waves", {"WaveMod": 7, "WaveStMod": 0, "WvCrntMod": doppler, "WaveTMax": period,
                  "WaveDT": 2.00001 * step, "WaveHs": 1, "WaveTp": 10, "WavePkShp": 1,
                  "WvLowCOff": 0, "WvHiCOff": 500, "WaveDir": 0, "WaveDirMod": 0,
                  "WaveDirSpread": 1, "WaveNDir": 1, "WaveDirRange": 0, "WaveSeed(1)": 1,
                  "WaveSeed(2)": "RANLUX", "WaveNDAmp": False, "WvKinFile": f'"{comp}"'},
        "Second order", {"WvDiffQTF": paired, "WvSumQTF": paired, "WvLowCOffD": 0,
                         "WvHiCOffD": highest or 1, "WvLowCOffS": 0,
                         "WvHiCOffS": 2.001 * highest or 1},
        "Constrained waves",
        dict.fromkeys(["ConstWaveMod", "CrestHmax", "CrestTime", "CrestXi", "CrestYi"], 0),
        "Current", {"CurrMod": doppler, "CurrSSV0": 0, "CurrSSDir": 0, "CurrNSRef": 20,
                    "CurrNSV0": 0, "CurrNSDir": 0, "CurrDIV": current, "CurrDIDir": 0},
        "Diffraction", {"MCFD": 0},
        # The driver crashes with OutSwtch 1.
        "Output", {"SeaStSum": False, "OutSwtch": 3, "OutFmt": '"ES15.7e2"', "OutSFmt": '"A15"',
                   "NWaveElev": count, "WaveElevxi": x, "WaveElevyi": y, "NWaveKin": count,
                   "WaveKinxi": x, "WaveKinyi": y, "WaveKinzi": z},
        "Channels",
        *(f'"{name.format(i + 1)}"' for i in range(count) for name in CHANNELS.values()),
        "END",
    )
    # fmt: on


def prepare(comp, depth, step, points, second_order, duration=None, current=0):
    """Writes the driver's files beside `comp`, for one period by default. Returns its command."""
    period = float(re.search(r"WaveTMax=(\S+)", comp.read_text())[1])
    omega = np.loadtxt(comp, delimiter=",", skiprows=1, usecols=0, ndmin=1)
    highest = omega.max() if second_order else 0
    sea = sea_input(comp.name, period, step, points, highest, current)
    comp.with_name("sea.dat").write_text(sea)
    # fmt: off
    comp.with_name("driver.inp").write_text(lines(
        "Driver", "A list of waves", {"Echo": False},
        "Water", {"Gravity": 9.81, "WtrDens": 1025, "WtrDpth": depth, "MSL2SWL": 0},
        "SeaState", {"SeaStateInputFile": '"sea.dat"', "OutRootName": '"sea"', "WrWvKinMod": 0,
                     "NSteps": round((duration or period) / step), "TimeInterval": step},
        "Pictures", {"WaveElevVis": False}, "END",
    ))
    # fmt: on
    return [DRIVER, "driver.inp"]


def run(command, folder):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise RuntimeError(done.stdout[-2000:] + done.stderr[-2000:])


def read(folder):
    """Our fields' names, each with SeaState's values along time and point."""
    rows = (folder / "sea.out").read_text().splitlines()
    top = next(i for i, row in enumerate(rows) if row.split()[:1] == ["Time"])
    values = np.loadtxt(rows[top + 2 :])[:, 1:]
    return {name: values[:, i :: len(CHANNELS)] for i, name in enumerate(CHANNELS)}
