"""Waves on a coast, from arrays."""

import os
import re
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
import xarray as xr
from numpy.typing import ArrayLike

from ._commands import to_dataset
from ._errors import InputError, warn
from ._progress import Progress
from ._scenario import scratch
from ._sea import Source
from ._values import AXES, Doubles, as_doubles, as_points, as_seconds, in_metres

Grid: TypeAlias = xr.DataArray | ArrayLike | Source

GRIDS = ("bed", "child_bed", "initial_level", "manning_map")
DEGREES = ("lon", "longitude", "lat", "latitude")
PROJECT = "project it to true metres first, as with rioxarray's .rio.reproject('EPSG:32631')"


def _find_axes(grid: xr.DataArray, name: str) -> dict[str, str]:
    """The grid's own names for y and x."""
    dims = {str(dim).lower(): str(dim) for dim in grid.dims}
    system = "".join(str(each.attrs.get("crs_wkt", "")) for each in grid.coords.values())
    if (
        set(dims) & set(DEGREES)
        or any("degree" in str(grid[dim].attrs.get("units", "")) for dim in grid.dims)
        or ("GEOG" in system and "PROJ" not in system)
    ):
        raise InputError(f"{name} lies on longitude and latitude; {PROJECT}")
    if re.search(r'(?i)UNIT\["[^"]*f(oo|ee)t', system):
        raise InputError(f"{name} has a coordinate system in feet; {PROJECT}, and check its values")
    if name.endswith("bed") and re.search(r'(PROJECTION|METHOD)\["(Popular[^"]*)?Mercator', system):
        warn([f"{name} is in a Mercator projection, which stretches lengths; {PROJECT}"])
    found = {axis: dims[alias] for axis in "yx" for alias in AXES[axis] if alias in dims}
    if "x" not in found or len(found) != grid.ndim or any(d not in grid.coords for d in grid.dims):
        raise InputError(
            f"{name} has the dimensions {grid.dims}; give it the coordinates y and x in m, or give "
            "its values with cell=, and with row 0 in the south"
        )
    return found


def _spacing(axis: xr.DataArray, name: str) -> tuple[float, float]:
    """The first centre and the cell, in m."""
    metres = in_metres(axis, name)
    cell = (metres[-1] - metres[0]) / (len(metres) - 1)
    rounding = 2 * np.finfo(axis.dtype).eps * abs(metres).max() if axis.dtype.kind == "f" else 0
    misses = abs(metres - metres[0] - cell * np.arange(len(metres)))
    if not (cell > 0 and misses.max() <= 0.01 * cell + min(rounding, 0.25 * cell)):
        raise InputError(f"{name} is not evenly spaced; resample it, as with .interp()")
    return float(metres[0]), float(cell)


def _heights(grid: xr.DataArray, name: str) -> Doubles:
    """In m, upwards, and NaN in the gaps."""
    attrs, values = grid.attrs, in_metres(grid, name)
    sense = str(attrs.get("positive", "")).lower()
    if not sense and str(attrs.get("standard_name", "")).startswith("sea_floor_depth"):
        sense = "down"
    if not sense and re.search("(?i)depth|dpt", f"{grid.name} {attrs.get('standard_name')}"):
        raise InputError(
            f"{name} is called a depth, but an elevation is needed, positive upwards; say "
            "which this is with .assign_attrs(positive='down') or positive='up'"
        )
    return -values if sense == "down" else values


def _unlabel(given: xr.DataArray, name: str) -> tuple[Doubles, Doubles, bool]:
    """The values with row 0 in the south; the origin and the cell, each along x and y; and whether
    the values came in another order."""
    axes = _find_axes(given, name)
    grid = given.sortby(list(axes.values())).transpose(*axes.values())
    is_turned = not grid.equals(given)
    along = {axis: _spacing(grid[dim], f"{name}: {dim}") for axis, dim in axes.items()}
    place = np.transpose([along["x"], along.get("y", (0, along["x"][1]))])
    if name == "manning_map":
        return as_doubles(grid, name), place, is_turned
    values = _heights(grid, name)
    # As the program judges a file without a coordinate system.
    ends = np.abs([place[0], place[0] + place[1] * values.shape[::-1]]).max(axis=0)
    relief = np.ptp(values[np.isfinite(values)]) if np.isfinite(values).any() else 0
    has_units = "units" in grid[axes["x"]].attrs
    if not has_units and (ends <= [361, 91]).all() and relief > place[1, 0] * values.shape[-1]:
        raise InputError(
            f"{name} is higher than it is wide, so its x and y may be degrees; {PROJECT}, or set "
            "the units of x to 'm'"
        )
    return values, place, is_turned


def _take_place(name: str, place: Doubles, chosen: dict[str, Any]) -> None:
    """A bed gives its origin and cell, and any other grid must have the bed's."""
    if name.endswith("bed"):
        for option, values in zip(["origin", "cell"], place, strict=True):
            option = name.replace("bed", option)
            if chosen.get(option) is not None:
                raise InputError(f"{option}: {name} has its own; change its coordinates")
            chosen[option] = values
    elif isinstance(chosen.get("origin"), np.ndarray):
        origin, cell = chosen["origin"], chosen["cell"]
        if (abs(place[0] - origin) > 0.01 * cell).any() or not np.allclose(place[1], cell, 1e-4):
            raise InputError(f"{name} must lie on the bed's cells; use .interp_like(bed)")


def _series(series: object, name: str) -> str:
    pair: Any = series if isinstance(series, tuple) else ()
    if isinstance(series, pd.Series):
        # Row numbers keep some steps of 1 when rows are dropped.
        index = series.index
        may_count = isinstance(index, pd.RangeIndex) or (
            index.dtype.kind == "i" and 1 in np.diff(index)
        )
        pair = () if may_count and index.name is None else (index, series)
    elif isinstance(series, xr.DataArray):
        levels = series.squeeze()
        pair = (*(levels.coords[dim] for dim in levels.dims if dim in levels.coords), levels)
    if len(pair) != 2 or np.ndim(pair[1]) != 1 or np.shape(pair[0]) != np.shape(pair[1]):
        raise InputError(
            f"{name}: give one series of levels with its times, or (times, levels); a Sea goes in "
            "incident_sea"
        )
    times = pair[0]
    if pd.api.types.infer_dtype(np.asarray(times)).startswith("datetime"):
        dates = pd.to_datetime(np.asarray(times), utc=True)
        times = dates - dates[0]
    heights = (_heights if isinstance(pair[1], xr.DataArray) else in_metres)(pair[1], name)
    rows = zip(as_seconds(times).tolist(), heights.tolist(), strict=True)
    return "".join(["time,level\n", *(f"{time!r},{level!r}\n" for time, level in rows)])


def shore(
    preset: str | None = None,
    *,
    bed: Grid | None = None,
    gauges: ArrayLike | Source | None = None,
    progress: Progress = True,
    **options: object,
) -> xr.Dataset:
    """Runs waves onto a preset's coast or your own, and gives the snapshots and gauges' readings.

    `bed` is the elevation: a DataArray over y and x in m, a plain array with `cell`, or a file.
    `child_bed`, `initial_level` and `manning_map` are given likewise. `incident` and `tide` are
    a DataArray or a Series over time, a pair (times, levels) or a file. `incident_sea` may be a
    Sea, and `gauges` a list of (x, y). `.ocean.report` has the run-up and the ledgers.
    """
    chosen: dict[str, Any] = {"bed": bed, "gauges": gauges} | options
    arrays = {
        name: value
        for name, value in chosen.items()
        if not isinstance(value, str | os.PathLike | None)
    }
    is_turned: dict[str, bool] = {}
    with scratch() as folder:
        for name in filter(arrays.__contains__, GRIDS):
            grid = arrays[name]
            if isinstance(grid, xr.DataArray):
                grid, place, is_turned[name] = _unlabel(grid.squeeze(), name)
                _take_place(name, place, chosen)
            elif is_turned.get("bed") and name != "child_bed":
                raise InputError(
                    f"{name} is a plain array, with row 0 in the south, but the bed's cells come "
                    "in another order; label it, as with xarray.DataArray(values, bed.coords, "
                    "bed.dims)"
                )
            chosen[name] = folder.path / f"{name}.npy"
            np.save(chosen[name], as_doubles(grid, name))
        for name in {"incident", "tide"} & set(arrays):
            chosen[name] = folder.path / f"{name}.csv"
            chosen[name].write_text(_series(arrays[name], name))
        if "gauges" in arrays:
            chosen["gauges"] = folder.path / "gauges.csv"
            np.savetxt(chosen["gauges"], as_points(gauges, "gauges", (2,)), "%.17g", ",")
        return to_dataset("shore", preset, chosen, folder, progress)
