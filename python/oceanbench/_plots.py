"""Pictures of results. This is imported only when one is asked for, as pyplot is slow to load."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import xarray as xr

from ._errors import InputError

USUAL = ("height", "heave", "level", "variance")
AT_REST_ONE = ("jacobian", "jacobian_fd", "min_stretch")
UNSIGNED = ("variance", "foam", "normal_z", "depth", "hs", "max_depth", "max_speed", "wetness")
WET_DEPTH = 1e-3
MOST_LINES = 10


def _panels(count: int, ax: Any, width: float = 4.2) -> Any:
    if ax is None:
        size = (width * count + 0.6, 3.6)
        ax = plt.subplots(1, count, figsize=size, layout="constrained")[1]
    if np.size(ax) != count:
        raise InputError(f"ax: give {count} axes, or select one cascade")
    return np.ravel(ax)


def _label(values: xr.DataArray) -> str:
    units = values.attrs.get("units", "1")
    return str(values.name) if units == "1" else f"{values.name} ({units})"


def _draw_map(values: xr.DataArray, axes: Any, style: dict[str, Any]) -> None:
    name = str(values.name).removeprefix("ref_").removeprefix("surface_").removeprefix("child_")
    usual: dict[str, Any] = {"cmap": "RdBu_r", "center": int(name in AT_REST_ONE)}
    if name in UNSIGNED or "vmin" in style:
        usual = {"cmap": "magma" if name in UNSIGNED else "RdBu_r"}
    usual["cbar_kwargs"] = {"label": _label(values), "cax": axes.inset_axes((1.04, 0, 0.04, 1))}
    values = values.sortby(list(values.dims))
    steps = [np.diff(values[axis]) for axis in values.dims]
    is_even = all(np.allclose(each, each[0], rtol=1e-3) for each in steps)
    (values.plot.imshow if is_even else values.plot.pcolormesh)(ax=axes, **usual | style)
    y, x = values.dims
    labels = {"x": "east (m)", "y": "north (m)", "east": "east (m)", "north": "north (m)"}
    labels |= {"child_x": "east (m)", "child_y": "north (m)"}
    axes.set(xlabel=labels.get(str(x), f"{x} (rad/m)"), ylabel=labels.get(str(y), f"{y} (rad/m)"))
    width, height = (float(np.ptp(values[axis].values)) for axis in (x, y))
    axes.locator_params(nbins=4)  # eastings are long
    axes.set_aspect("equal" if 1 / 8 < width / height < 8 else "auto")
    notes = [f"tile of {values['tile_size']:g} m"] if "tile_size" in values.coords else []
    notes += [f"t = {values['time']:g} s"] if "time" in values.coords else []
    axes.set_title(", ".join(notes))


def _draw_series(values: xr.DataArray, axes: Any, style: dict[str, Any]) -> None:
    along = next((dim for dim in values.dims if "time" in str(dim)), values.dims[0])
    other = [dim for dim in values.dims if dim != along]
    values = values.isel({dim: slice(MOST_LINES) for dim in other})
    values.plot.line(x=along, ax=axes, **{"linewidth": 1} | style)
    axes.set(title="", xlabel=_label(values[along]), ylabel=_label(values))


def plot_data(
    data: xr.Dataset | xr.DataArray,
    name: str | None,
    ax: Any,
    style: dict[str, Any],
) -> Any:
    if isinstance(data, xr.Dataset):
        name = name or next(str(each) for each in [*USUAL, *data.data_vars] if each in data)
        values = data[name]
        if name.endswith("level") and (depth := name.replace("level", "depth")) in data:
            values = values.where(data[depth] > WET_DEPTH)
    else:
        values = data
    if np.iscomplexobj(values):
        values = abs(values)
    is_map = not {"point", "gauge"} & set(values.dims)
    is_map = is_map and len(set(values.dims) - {"time", "cascade"}) > 0
    if is_map and "time" in values.dims:
        values = values.isel(time=-1)
    cascades = range(values.sizes["cascade"]) if "cascade" in values.dims else []
    planes = [values.isel(cascade=index) for index in cascades] or [values]
    panels = _panels(len(planes), ax, width=4.2 if len(planes) > 1 else 7)
    for plane, axes in zip(planes, panels, strict=True):
        if "kx" in plane.coords:
            plane = plane.swap_dims(mode_x="kx", mode_y="ky")
        elif "x_m" in plane.coords:
            chosen = {axis: plane[axis].variable for axis in "yx" if axis in plane.indexes}
            plane = plane.ocean.tile().assign_coords(chosen)  # x_m wraps around the tile
        plane = plane.squeeze()
        if plane.ndim == 0:
            raise InputError("a single value makes no picture; ask for several times or places")
        if is_map and plane.ndim == 2:
            axes.set_facecolor("wheat")  # dry land shows through
            _draw_map(plane, axes, style)
        else:
            _draw_series(plane, axes, style)
    return panels[0].figure


def _draw_errors(report: dict[str, Any], axes: Any) -> None:
    rows = pd.DataFrame([row for case in report["cases"] for row in case.get("fields", [])])
    rows = rows[rows["rel_l2_limit"] > 0]
    shares = (rows["rel_l2"] / rows["rel_l2_limit"]).astype(float).fillna(np.inf).clip(1e-4, 1e4)
    axes.scatter(shares, rows["stage"], c=np.where(rows["pass"], "C0", "C3"), s=12, alpha=0.6)
    axes.axvline(1, color="k", linewidth=1)
    axes.set(xscale="log", xlabel="rel_l2 over its limit, for each field", ymargin=0.15)
    axes.invert_yaxis()


def _draw_times(report: dict[str, Any], axes: Any) -> None:
    cases = pd.json_normalize(report["cases"]).dropna(subset="frame_us")
    keys = [key for key in ("n", "cascades", "plan", "bands", "waves") if key in cases]
    along = next((key for key in keys if cases[key].nunique() > 1), keys[0] if keys else None)
    others = [key for key in keys if key != along and (key == "plan" or cases[key].nunique() > 1)]
    for label, line in cases.groupby(others, sort=False) if others else [((), cases)]:
        places = line[along].astype(str) if along else line.index.astype(str)
        axes.semilogy(places, line["frame_us"], "o-", label=" ".join(map(str, np.ravel(label))))
    axes.set(xlabel=along or "case", ylabel="median time of a frame (µs)")
    if others:
        axes.legend()


def _draw_octaves(report: dict[str, Any], axes: Any) -> None:
    for index, cascade in enumerate(report["cascades"]):
        octaves = pd.DataFrame(cascade["octaves"])
        for key, line in {"rms": "o-", "expected_rms": "--", "error": "x:"}.items():
            if key in octaves and (octaves[key].astype(float) > 0).any():
                k = np.sqrt(octaves["k_min"] * octaves["k_max"])
                label = f"cascade {cascade['cascade']}: {key}".replace("_", " ")
                axes.loglog(k, octaves[key].astype(float), f"C{index}{line}", label=label)
    faults = ", ".join(dict.fromkeys(fault["id"] for fault in report["faults"]))
    axes.set(xlabel="wavenumber (rad/m)", ylabel="in each octave", title=faults)
    if axes.lines:
        axes.legend()


def plot_report(report: dict[str, Any]) -> Any:
    draw = {"verify": _draw_errors, "sweep": _draw_times, "check": _draw_octaves}
    if report["command"] not in draw:
        raise InputError(f"{report['command']} has no picture; draw one from .table(key)")
    axes = _panels(1, None, width=7)[0]
    axes.set_title(report.get("device", {}).get("name", ""))
    draw[report["command"]](report, axes)
    return axes.figure
