"""The library's arrays as datasets, named as in the program's files. No sample is copied."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import xarray as xr
from numpy.typing import NDArray

from . import _library
from ._values import Doubles

Columns = Mapping[str, Mapping[str, str]]
Attributes = Mapping[str, object]


def _about(units: str, long_name: str) -> dict[str, str]:
    return {"units": units, "long_name": long_name}


TIME = _about("s", "time")
TILE_AXES = ("cascade", "y", "x")
QUERY_POINT = {
    "height": _about("m", "surface elevation at the position"),
    "normal_x": _about("1", "eastward part of the normal there"),
    "normal_y": _about("1", "northward part of the normal there"),
    "normal_z": _about("1", "upward part of the normal there"),
    "min_stretch": _about("1", "least stretch met, negative at a fold"),
}
QUERY_VELOCITY = {
    "velocity_x": _about("m s-1", "eastward velocity of the water"),
    "velocity_y": _about("m s-1", "northward velocity of the water"),
    "velocity_z": _about("m s-1", "upward velocity of the water"),
}


def _split(
    samples: NDArray[Any], axis: int, columns: Columns, dims: tuple[str, ...]
) -> dict[str, Any]:
    planes = np.moveaxis(samples, axis, 0)
    return {name: (dims, plane, columns[name]) for name, plane in zip(columns, planes, strict=True)}


def _cascades(tiles: Doubles) -> dict[str, Any]:
    return {
        "cascade": ("cascade", np.arange(len(tiles)), _about("1", "cascade, longest tile first")),
        "tile_size": ("cascade", tiles.copy(), _about("m", "side of the tile")),
    }


class Frames:
    """x and y have no coordinates of their own, since each cascade's metres differ."""

    def __init__(self, fields: Columns, tiles: Doubles, n: int, attrs: Attributes) -> None:
        metres = np.outer(tiles, np.arange(n) / n)
        self._fields = fields
        self._empty = xr.Dataset(
            coords={
                **_cascades(tiles),
                "y_m": (("cascade", "y"), metres, _about("m", "distance north")),
                "x_m": (("cascade", "x"), metres, _about("m", "distance east")),
            },
            attrs=attrs,
        )
        coords = {name: self._empty.variables[name] for name in ("tile_size", "y_m", "x_m")}
        self._coords = [each.values for each in coords.values()]
        self._labels: list[tuple[str, Any, dict[Any, Any]]] = [
            ("time", (), TIME),
            *((name, each.dims, each.attrs) for name, each in coords.items()),
            *((name, TILE_AXES, dict(about)) for name, about in fields.items()),
        ]
        self._cascade = self._empty.variables["cascade"]
        self._indexes, self._sizes = dict(self._empty.xindexes), dict(self._empty.sizes)

    def wrap(self, samples: NDArray[Any], times: Doubles) -> xr.Dataset:
        fields = _split(samples, 2, self._fields, ("time", *TILE_AXES))
        return self._empty.copy(deep=True).assign(fields).assign_coords(time=("time", times, TIME))

    def wrap_one(self, samples: NDArray[Any], time: float) -> xr.Dataset:
        """Fills in xarray's objects itself: their constructors cost more than a small frame."""
        variables: dict[Any, xr.Variable] = {"cascade": self._cascade}
        arrays = [np.array(time), *map(np.ndarray.copy, self._coords), *samples.swapaxes(0, 1)]
        for (name, dims, attrs), array in zip(self._labels, arrays, strict=True):
            variables[name] = own = object.__new__(xr.Variable)
            own._dims, own._data, own._attrs, own._encoding = dims, array, attrs.copy(), None
        coords = {"cascade", "time", "tile_size", "y_m", "x_m"}
        return xr.Dataset._construct_direct(
            variables, coords, self._sizes.copy(), self._empty.attrs.copy(), self._indexes.copy()
        )


def modes(h0: NDArray[Any], variance: Doubles, tiles: Doubles, attrs: Attributes) -> xr.Dataset:
    numbers, dims = np.arange(h0.shape[1]) - h0.shape[1] // 2, ("cascade", "mode_y", "mode_x")
    coords = _cascades(tiles)
    for axis, way in [("y", "northward"), ("x", "eastward")]:
        name, k = f"mode_{axis}", np.outer(2 * np.pi / tiles, numbers)
        coords[name] = (name, numbers, _about("1", f"waves to a tile, {way}"))
        coords[f"k{axis}"] = (("cascade", name), k, _about("rad/m", f"{way} wavenumber"))
    variables = {
        "h0": (dims, h0, _about("m", "half the wave's complex amplitude")),
        "variance": (dims, variance, _about("m2", "expected height variance of the mode")),
    }
    return xr.Dataset(variables, coords, attrs)


def surface(
    samples: NDArray[Any], times: Doubles, window: _library.SurfaceDescription, attrs: Attributes
) -> xr.Dataset:
    north = window.north + np.arange(window.ny) * window.height / window.ny
    east = window.east + np.arange(window.nx) * window.width / window.nx
    coords = {
        "time": ("time", times, TIME),
        "north": ("north", north, _about("m", "rest position north")),
        "east": ("east", east, _about("m", "rest position east")),
    }
    columns = _library.described(window.columns[: window.column_count])
    return xr.Dataset(_split(samples, 1, columns, ("time", "north", "east")), coords, attrs)


def series(
    samples: NDArray[Any], columns: Columns, points: Doubles, times: Doubles, attrs: Attributes
) -> xr.Dataset:
    """`samples` is [column][time][point]."""
    coords: dict[str, Any] = {"time": ("time", times, TIME), "point": np.arange(len(points))}
    for axis, way, values in zip("xyz", ["east", "north", "up"], points.T, strict=False):
        coords[f"point_{axis}"] = ("point", values.copy(), _about("m", f"position {way}"))
    return xr.Dataset(_split(samples, 0, columns, ("time", "point")), coords, attrs)


def queries(
    points: Doubles, velocities: Doubles | None, at: Doubles, times: Doubles, attrs: Attributes
) -> xr.Dataset:
    found = series(np.moveaxis(points, 2, 0), QUERY_POINT, at, times, attrs)
    if velocities is None:
        return found
    return found.assign(_split(velocities, 2, QUERY_VELOCITY, ("time", "point")))
