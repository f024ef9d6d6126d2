"""What the notebooks share: running ocean-bench, opening its files, and drawing."""

import io
import json
import os
import shlex
import subprocess
from pathlib import Path
from typing import Any, cast

import matplotlib.pyplot as plt
import numpy as np
import xarray as xr
from IPython import display
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import CenteredNorm
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.ticker import NullLocator
from matplotlib_inline.backend_inline import set_matplotlib_formats
from numpy.typing import ArrayLike
from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = os.path.abspath(os.environ.get("OCEAN_BENCH", ROOT / "build" / "bench" / "ocean-bench"))
PUBLIC_DATA = Path(os.environ.get("OCEAN_TEST_DATA", ROOT.parent / "shared" / "data")).resolve()
GRAVITY = 9.81

Json = dict[str, Any]

# Figures are laid out already, and cropping would draw each of them twice.
set_matplotlib_formats("png", bbox_inches=None)


class Bench:
    """Runs the program in a notebook's own folder, build/notebooks/NAME."""

    def __init__(self, name: str) -> None:
        self.folder = ROOT / "build" / "notebooks" / name
        self.folder.mkdir(parents=True, exist_ok=True)

    def run(self, command: str, *words: object) -> Json:
        """Returns the JSON result, and raises on any exit code but 0.

        `command` is split as a shell would split it. Each of `words` stays whole, as a path must.
        """
        arguments = [*shlex.split(command), *map(str, words)]
        print("$ ocean-bench", shlex.join(arguments))
        done = subprocess.run(
            [PROGRAM, *arguments, "--json", "-"],
            cwd=self.folder,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
        if done.returncode != 0:
            raise RuntimeError(
                f"ocean-bench {shlex.join(arguments)} ended with exit code {done.returncode}\n"
                + (done.stderr or "Run it in a terminal to see which comparison failed.")
            )
        print(done.stderr, end="")
        result: Json = json.loads(done.stdout)
        return result

    def load(self, name: str) -> xr.Dataset:
        """Reads a whole HDF5 file, leaving its times as seconds."""
        return xr.load_dataset(
            self.folder / name, engine="h5netcdf", decode_times=False, decode_timedelta=False
        )

    def dump(self, options: str, *words: object, name: str = "sea.h5") -> xr.Dataset:
        self.run(f"dump {options}", *words, "-o", name)
        return self.load(name)

    def device(self) -> Json:
        """The entry of `devices` for the device that OCEAN_DEVICE or the default selects."""
        chosen = self.run("dump --n 128 --cascades 1 --fields height -o device.h5")["device"]
        listed: list[Json] = self.run("devices")["devices"]
        return next(entry for entry in listed if chosen.items() <= entry.items())

    def save(self, figure: Figure, name: str) -> None:
        """Writes NAME.png with a palette, which keeps it small."""
        path = self.folder / f"{name}.png"
        figure.savefig(path, dpi=90)
        with Image.open(path) as picture:
            picture.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE).save(
                path, optimize=True
            )


def rms(values: ArrayLike) -> float:
    return float(np.sqrt(np.mean(np.square(np.asarray(values, np.float64)))))


def rel_l2(actual: ArrayLike, expected: ArrayLike) -> float:
    return rms(np.asarray(actual, np.float64) - np.asarray(expected)) / rms(expected)


def represented_hs(sea: xr.Dataset) -> float:
    """The significant wave height, in m, that a dump's modes hold on average over seeds."""
    return 4 * float(np.sqrt(sea["variance"].values.sum(dtype=np.float64)))


def panels(rows: int, columns: int, height: float = 3.4, width: float = 10) -> tuple[Figure, Any]:
    """A figure and its axes, as plt.subplots gives them. `height` is a row's, in inches."""
    figure = plt.figure(figsize=(width, rows * height), layout="constrained")
    return figure, figure.subplots(rows, columns)


def draw_map(
    axes: Axes,
    values: ArrayLike,
    width: float,
    label: str,
    centre: float = 0,
    limit: float | None = None,
) -> AxesImage:
    """A signed (y, x) field, `width` m wide, in colours that diverge from `centre`."""
    plane = np.asarray(values)
    image = axes.imshow(
        plane,
        origin="lower",
        extent=(0, width, 0, width * plane.shape[0] / plane.shape[1]),
        cmap="RdBu_r",
        norm=CenteredNorm(centre, limit),
    )
    axes.set(xlabel="x, east (m)", ylabel="y, north (m)")
    axes.figure.colorbar(image, cax=axes.inset_axes((1.04, 0, 0.05, 1)), label=label)
    return image


def animate(image: AxesImage, frames: ArrayLike, times: ArrayLike) -> display.Image:
    """A GIF in which a map shows `frames`, (time, y, x), at evenly spaced `times` in seconds."""
    axes, seconds = image.axes, np.asarray(times)
    canvas = FigureCanvasAgg(cast(Figure, axes.figure))
    canvas.draw()
    clock = axes.text(0.04, 0.92, "", transform=axes.transAxes, backgroundcolor="white")
    pictures = []
    for plane, second in zip(np.asarray(frames), seconds, strict=True):
        image.set_data(plane)
        clock.set_text(f"t = {second:.2f} s")
        for artist in [image, clock, *axes.spines.values()]:  # far quicker than the whole figure
            axes.draw_artist(artist)
        pictures.append(Image.fromarray(np.array(canvas.buffer_rgba())))
    plt.close(canvas.figure)
    gif, step = io.BytesIO(), 1000 * (seconds[1] - seconds[0])
    pictures[0].save(gif, "GIF", save_all=True, append_images=pictures[1:], duration=step, loop=0)
    return display.Image(gif.getvalue(), format="gif")


def log_ticks(axes: Axes, values: ArrayLike, labels: list[str] | None = None) -> None:
    """A logarithmic x axis that is marked at `values` alone."""
    ticks = np.asarray(values)
    axes.set_xscale("log")
    axes.set_xticks(ticks, labels or [f"{tick:g}" for tick in ticks])
    axes.xaxis.set_minor_locator(NullLocator())
