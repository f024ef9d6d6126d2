"""From Python's values to the texts and arrays that the C code takes."""

import os
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
import xarray as xr
from numpy.typing import NDArray

from ._errors import InputError

Doubles: TypeAlias = NDArray[np.float64]

METRES = {"m": 1.0, "metre": 1.0, "meter": 1.0, "cm": 0.01, "mm": 0.001, "km": 1e3, "ft": 0.3048}
METRES |= {"foot": 0.3048, "feet": 0.3048, "kilometre": 1e3, "kilometer": 1e3}


def as_text(value: object) -> str:
    """As on the command line, where commas separate a list and a flag has no value."""
    if isinstance(value, str | os.PathLike):
        text = os.fsdecode(value)
    elif value is True or value is np.True_:
        text = ""
    else:
        items: NDArray[Any] = np.asarray(value)
        if items.dtype.kind == "M":
            items = items.astype("datetime64[s]")
        elif items.dtype.kind == "m":
            items = items / np.timedelta64(1, "s")
        text = ",".join(map(str, items.flat))
    if "\0" in text:
        raise InputError(f"{text!r} holds a NUL character; remove it")
    return text


def given(options: Mapping[str, object]) -> dict[str, object]:
    """By their names on the command line, without those that are None or False."""
    return {
        name.rstrip("_").replace("_", "-"): "deep"
        if name == "depth" and as_text(value) == "inf"
        else value
        for name, value in options.items()
        if value is not None and value is not False and value is not np.False_
    }


def as_texts(options: Mapping[str, object]) -> dict[str, str]:
    return {name: as_text(value) for name, value in given(options).items()}


def as_array(values: object) -> NDArray[Any]:
    """With NaN for what is masked, which would otherwise show through as its fill value."""
    if np.ma.is_masked(values):
        masked: Any = values
        values = (masked if masked.dtype.kind == "f" else masked.astype(float)).filled(np.nan)
    return np.asarray(values)


def as_doubles(values: object, name: str) -> Doubles:
    try:
        array = as_array(values)
        if array.dtype.kind in "fiuO":
            return np.asarray(array, np.float64, order="C")
    except (TypeError, ValueError):
        pass
    raise InputError(f"{name}: give real numbers in a regular array, not {values!r:.80}")


def as_seconds(time: object) -> Doubles:
    """One time or a row of them."""
    array = np.asarray(time) if not np.ma.is_masked(time) else as_array(time)
    if array.dtype.kind == "O":
        array = xr.DataArray(array).values  # which knows Python's and pandas's time spans
    if array.dtype.kind == "m":
        array = array / np.timedelta64(1, "s")
    if array.dtype.kind not in "fiu" or array.ndim > 1 or array.size == 0:
        raise InputError(
            "time: give seconds, as a number or a row of them such as numpy.arange(0, 600, 0.1); "
            "from dates, subtract the first"
        )
    return np.asarray(array, np.float64, order="C")


def as_points(at: object, name: str, widths: tuple[int, ...]) -> Doubles:
    """A row for each point, whether there is one or several."""
    points = np.atleast_2d(as_doubles(at, name))
    if points.ndim != 2 or points.shape[1] not in widths or len(points) == 0:
        forms = " or ".join(["(x, y)", "(x, y, z)"][: len(widths)])
        raise InputError(f"{name}: give a list of {forms} in m, not the shape {points.shape}")
    return points


def in_metres(values: xr.DataArray, name: str) -> Doubles:
    """By the `units` attribute; without one they are m."""
    units = str(values.attrs.get("units", "")).strip() or "m"
    scale = METRES.get(units.lower().removesuffix("s"))
    if scale is None:
        raise InputError(f"{name} is in '{units}'; give it in m, cm, mm, km or ft")
    return as_doubles(values, name) * scale
