"""Judging someone else's ocean from arrays."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import xarray as xr
from numpy.typing import ArrayLike, NDArray

from ._commands import execute_on
from ._errors import InputError
from ._progress import Progress
from ._report import Report
from ._scenario import keys_of, scratch
from ._sea import Source
from ._values import as_array, as_names, as_seconds, given, metres_per_unit, units_of

AXES = ("time", "cascade", "y", "x")
MOST_CHANNELS = 16
WATER = ("depth", "gravity", "surface-tension", "loop-period", "bands")
RATIOS = ("", "1", "-", "m/m", "m m-1", "none", "dimensionless")


def _in_metres(values: Any) -> Any:
    """In their own precision, which sets the tolerances."""
    if not isinstance(values, xr.DataArray) or units_of(values).lower() in RATIOS:
        return values
    scale = metres_per_unit(values, str(values.name or "the array"))
    return values if scale == 1 else values.copy(data=values.values * scale).assign_attrs(units="m")


def _is_labelled(data: object) -> bool:
    return isinstance(data, xr.DataArray | xr.Dataset) and {"y", "x"} <= set(data.dims)


def _stack(data: xr.Dataset, channels: list[str]) -> xr.DataArray:
    planes = [str(name) for name in data.data_vars if {"y", "x"} <= set(data[name].dims)]
    names = channels or [name for name in planes if not name.startswith("ref_")]
    if not names or not set(names) <= set(planes):
        raise InputError(f"channels: the variables over y and x are {planes}; choose among them")
    return data[names].assign({name: _in_metres(data[name]) for name in names}).to_array("channel")


def _unlabel(array: xr.DataArray, channels: list[str]) -> tuple[NDArray[Any], dict[str, object]]:
    """The values in the order of check(), and the options that the labels give."""
    others = [dim for dim in array.dims if dim not in AXES]
    if len(others) > 1:
        raise InputError(f"only one of {others} can hold the channels; select along the rest")
    if "time" in array.dims and array.sizes["time"] == 1:
        array = array.isel(time=0)
    array = array.sortby([axis for axis in "yx" if axis in array.indexes])
    known: dict[str, object] = {}
    for name in {"time", "tile_size"} & set(array.coords):
        known[name.replace("_", "-")] = array[name]
    if "cascade" in array.coords and array["cascade"].size == 1:
        known["cascade-index"] = array["cascade"].values
    if "time" in array.dims and "time" not in known:
        known["time"] = None
    if others and array[others[0]].dtype.kind in "UO":
        known["channels"] = labels = array[others[0]].values.tolist()
        if channels and set(channels) <= set(labels):
            array = array.isel({others[0]: [labels.index(name) for name in channels]})
    elif not others and array.name:
        known["channels"] = [array.name]
    top = keys_of(str(array.attrs.get("scenario", "")))[0]
    known |= {name: top[name] for name in WATER if name in top}
    return array.transpose(*AXES, *others, missing_dims="ignore").values, known


def _texture(values: object, channels: object) -> NDArray[Any]:
    """With its channels last, if they came first."""
    array = as_array(_in_metres(values))
    count = len(channels) if isinstance(channels, list) else 0
    if array.dtype.kind not in "fiuc":
        raise InputError(f"give an array of numbers, not of {array.dtype}")
    is_planar = array.ndim >= 3 and array.shape[-3] == count != array.shape[-1]
    return np.ascontiguousarray(np.moveaxis(array, -3, -1) if is_planar else array)


def _is_plain(part: object) -> bool:
    """An array of (y, x), or of that for each cascade, that has no axis of channels."""
    shape = getattr(part, "shape", ())
    return len(shape) == 2 or (len(shape) == 3 and min(shape[1:]) > MOST_CHANNELS)


def _parts(content: object, time: object) -> list[Any]:
    """An array or a file for each time or cascade."""
    if isinstance(content, list | tuple) and any(map(_is_labelled, content)):
        raise InputError("a list would lose the labels; join it with xarray.concat(..., 'time')")
    if isinstance(content, list | tuple) and all(np.ndim(each) != 1 for each in content):
        return list(content)
    if isinstance(content, list | tuple):
        return [as_array(content)]
    if isinstance(content, str | os.PathLike) or not isinstance(time, np.ndarray) or time.size < 2:
        return [content]
    array = as_array(content)
    if array.ndim < 3 or len(array) != time.size:
        raise InputError(f"time has {time.size} values; make them the first axis of {array.shape}")
    return list(array)


def check(
    data: ArrayLike | xr.Dataset | Mapping[str, ArrayLike] | Source,
    *,
    channels: str | Iterable[str] | None = None,
    time: ArrayLike | None = None,
    progress: Progress = True,
    **options: object,
) -> Report:
    """Names what is wrong with an FFT ocean's output. The report is true if it passes.

        assert check(array, channels=["disp_x", "disp_y", "height"], tile_size=250)

    An array is (y, x) for a height alone, or (y, x, channel). An axis of cascades comes before
    those if `tile_size` has several, and one of times before that if `time` has. A dictionary or a
    dataset names its own channels, and a dataset may give the times and tile sizes. A list holds
    an array or a file for each time or cascade.
    """
    names = as_names(channels)
    content: object = _in_metres(data)
    known: dict[str, object] = {}
    if isinstance(content, dict) and all(map(_is_labelled, content.values())):
        content = xr.Dataset(content)
    if isinstance(content, xr.Dataset):
        content = _stack(content, names)
    elif isinstance(content, Mapping):
        names = names or list(content)
        content = np.stack([as_array(_in_metres(content[name])) for name in names], axis=-1)
    if isinstance(content, xr.DataArray) and _is_labelled(content):
        content, known = _unlabel(content, names)
    if time is None and known.get("time", 0) is None:
        raise InputError("the data lie along time without saying when; give time=")
    # A golden has its own tiles and water, and a scenario its own water.
    unused = ["tile-size", *WATER] if options.get("golden") else ["cascade-index"]
    unused += WATER if options.get("scenario") else []
    known = {name: value for name, value in known.items() if name not in unused}
    chosen = known | given({"channels": names or None, "time": time} | options)
    if not isinstance(chosen.get("time", ""), str):
        chosen["time"] = as_seconds(chosen["time"])
    parts = _parts(content, chosen.get("time"))
    if all(map(_is_plain, parts)) and "stage" not in chosen:
        chosen.setdefault("channels", "height")
    with scratch() as folder:
        for index, part in enumerate(parts):
            if not isinstance(part, str | os.PathLike):
                parts[index] = folder.path / f"array{index}.npy"
                np.save(parts[index], _texture(part, chosen.get("channels")))
        return execute_on("check", parts, chosen, folder, progress)
