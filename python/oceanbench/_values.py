"""From Python's values to the texts and arrays that the C code takes."""

import os
import re
from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
import xarray as xr
from numpy.typing import NDArray

from ._errors import InputError

Doubles: TypeAlias = NDArray[np.float64]

METRES = {"m": 1.0, "metre": 1.0, "meter": 1.0, "cm": 0.01, "mm": 0.001, "km": 1e3, "ft": 0.3048}
METRES |= {"foot": 0.3048, "feet": 0.3048, "kilometre": 1e3, "kilometer": 1e3}
NOT_SI = re.compile(r"(?i)[cmk]m|f(oo|ee)?t|k(no)?t|kn|mph|rad|ms$|min|h$|h(ou)?r|day")
AXES = {"x": ("x", "easting", "east"), "y": ("y", "northing", "north")}


def units_of(values: object) -> str:
    return str(getattr(values, "attrs", {}).get("units", "")).strip()


def as_text(value: object) -> str:
    """As on the command line, where commas separate a list and a flag has no value."""
    if isinstance(value, str | os.PathLike):
        text = os.fsdecode(value)
    elif value is True or value is np.True_:
        text = ""
    elif NOT_SI.match(units := units_of(value)):
        raise InputError(f"a value is in '{units}'; give m, s, m/s or degrees, as a plain number")
    else:
        items: NDArray[Any] = as_array(value)
        if items.dtype.kind == "M":
            items = items.astype("datetime64[s]")
        elif items.dtype.kind == "m":
            items = items / np.timedelta64(1, "s")
        text = ",".join(
            str(each.total_seconds() if isinstance(each, timedelta) else each)
            for each in items.flat
        )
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
        # Without its key, a sea would be choppy.
        if value is not None
        and (name == "choppiness" or (value is not False and value is not np.False_))
    }


def as_texts(options: Mapping[str, object]) -> dict[str, str]:
    return {name: as_text(value) for name, value in given(options).items()}


def as_names(names: str | Iterable[str] | None) -> list[str]:
    return (
        names.split(",") if isinstance(names, str) else [] if names is None else [*map(str, names)]
    )


def as_array(values: object) -> NDArray[Any]:
    """With NaN for what is masked, which would otherwise show through as its fill value."""
    array: Any = np.asanyarray(values)
    if np.ma.is_masked(array):
        array = (array if array.dtype.kind == "f" else array.astype(float)).filled(np.nan)
    return np.asarray(array)


def as_doubles(values: object, name: str) -> Doubles:
    """With NaN where the attributes mark a gap."""
    attrs = getattr(values, "attrs", {})
    if attrs.get("scale_factor", 1) != 1 or attrs.get("add_offset", 0) != 0:
        raise InputError(f"{name} is still packed; open its file with mask_and_scale=True")
    try:
        array = as_array(values)
        for key in {"_FillValue", "missing_value", "nodata"} & set(attrs):
            array = np.where(np.isin(array, attrs[key]), np.nan, array)
        if array.dtype.kind in "fiuO":
            return np.asarray(array, np.float64, order="C")
    except (TypeError, ValueError):
        pass
    raise InputError(f"{name}: give real numbers in a regular array, not {values!r:.80}")


def as_seconds(time: object) -> Doubles:
    """One time or a row of them."""
    array, units = as_array(time), units_of(time) or "s"
    if array.dtype.kind == "O":
        array = xr.DataArray(array).values  # which knows Python's and pandas's time spans
    if array.dtype.kind == "m":
        array = array / np.timedelta64(1, "s")
    elif units != "s" and not units.startswith("sec"):
        raise InputError(f"time is in '{units}'; give seconds, and correct the attribute")
    if array.dtype.kind not in "fiu" or array.ndim > 1 or array.size == 0:
        raise InputError(
            "time: give seconds, as a number or a row of them such as numpy.arange(0, 600, 0.1); "
            "from dates, subtract the first"
        )
    return np.asarray(array, np.float64, order="C")


def as_points(at: object, name: str, widths: tuple[int, ...]) -> Doubles:
    """A row for each point, whether there is one or several."""
    if isinstance(at, pd.DataFrame) and at.columns.inferred_type == "string":
        names = {str(each).lower().removeprefix("point_"): each for each in at.columns}
        found = [names[each] for each in [*AXES["x"], *AXES["y"], "z"] if each in names]
        if len(found) != len(names) or not all(set(each) & set(names) for each in AXES.values()):
            raise InputError(f"{name}: give just the columns x, y and perhaps z, not {[*at]}")
        at = at[found]
    points = np.atleast_2d(in_metres(at, name))
    if points.ndim != 2 or points.shape[1] not in widths or len(points) == 0:
        forms = " or ".join(["(x, y)", "(x, y, z)"][: len(widths)])
        raise InputError(f"{name}: give a list of {forms} in m, not the shape {points.shape}")
    return points


def metres_per_unit(values: object, name: str) -> float:
    """By the `units` attribute; without one they are m."""
    units = units_of(values) or "m"
    scale = METRES.get(units.lower().removesuffix("s"))
    if scale is None:
        raise InputError(f"{name} is in '{units}'; give it in m, cm, mm, km or ft")
    return scale


def in_metres(values: object, name: str) -> Doubles:
    return np.asarray(as_doubles(values, name) * metres_per_unit(values, name))
