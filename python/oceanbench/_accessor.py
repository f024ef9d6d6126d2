"""`.ocean` on xarray's datasets and arrays."""

import json
from typing import Any

import numpy as np
import xarray as xr
from numpy.typing import ArrayLike

from ._errors import InputError
from ._values import in_metres


class Ocean:
    """What frames, dumps and the other results offer beyond xarray's own methods."""

    def __init__(self, data: xr.Dataset | xr.DataArray) -> None:
        self._data = data

    def _require_tiles(self) -> None:
        if "tile_size" not in self._data.coords:
            raise InputError(
                "this needs a frame, or a dump that oceanbench.open_dump() opened; other "
                "results have metres for xarray's own .sel()"
            )

    def tile(self, cascade: int | None = None) -> Any:
        """One cascade, with x and y in m: frame.ocean.tile(1).sel(x=slice(0, 40))."""
        self._require_tiles()
        data = self._data
        if "cascade" in data.dims and cascade is None and data.sizes["cascade"] > 1:
            raise InputError(f"choose a cascade among {data['cascade'].values.tolist()}")
        if "cascade" in data.dims:
            data = data.isel(cascade=0) if cascade is None else data.sel(cascade=cascade)
        elif cascade is not None and cascade != data["cascade"]:
            raise InputError(f"these are the values of cascade {data['cascade'].item()} alone")
        metres = {axis: data[f"{axis}_m"].variable for axis in "yx" if axis in data.dims}
        return data.assign_coords(metres)

    def sel(self, x: ArrayLike | None = None, y: ArrayLike | None = None) -> Any:
        """Each cascade's sample nearest to a rest position in m, however far out the tiles repeat.

        Rows of x and y give a grid, and DataArrays along one dimension give points.
        """
        self._require_tiles()
        data, nearest = self._data, {}
        grid: dict[str, object] = {}
        tile = data["tile_size"].variable
        for axis, given in {"x": x, "y": y}.items():
            if given is None:
                continue
            metres = in_metres(given, axis)
            is_labelled = isinstance(given, xr.DataArray)
            if not np.isfinite(metres).all() or (metres.ndim > 1 and not is_labelled):
                raise InputError(f"{axis}: give finite metres, as a number or a row of them")
            own = given.dims if isinstance(given, xr.DataArray) else [axis] * metres.ndim
            wanted = xr.Variable(
                [f"{dim}_wanted" if dim in ("x", "y") else dim for dim in own], metres
            )
            distance = abs((data[f"{axis}_m"].variable - wanted + tile / 2) % tile - tile / 2)
            nearest[axis] = distance.argmin(axis)
            grid |= {axis: metres} if list(own) == [axis] else {}
        found = data.drop_vars(list(nearest), errors="ignore").isel(nearest)
        names = {f"{axis}_wanted": axis for axis in "xy" if f"{axis}_wanted" in found.dims}
        return found.rename(names).assign_coords(grid)

    @property
    def report(self) -> dict[str, Any]:
        """The JSON of the command that gave this dataset."""
        return dict(json.loads(self._data.attrs["report"]))

    def plot(self, name: str | None = None, ax: Any = None, **style: object) -> Any:
        """Draws the height or the variable `name`, and returns matplotlib's figure.

        Maps are of the last time. `style` goes to xarray's own plot.
        """
        from . import _plots

        return _plots.plot_data(self._data, name, ax, style)


def register() -> None:
    """Not by xarray's decorator, whose cycle of references would keep frames in memory."""
    kinds: list[Any] = [xr.Dataset, xr.DataArray]
    for kind in kinds:
        kind.ocean = property(Ocean)
