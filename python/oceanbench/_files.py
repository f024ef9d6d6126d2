"""The program's HDF5 files as datasets."""

import os

import xarray as xr


def open_dump(path: str | os.PathLike[str]) -> xr.Dataset:
    """Opens a file of `dump`, `probe` or `shore`, whose values are read when they are needed.

    A sea's x and y lose their coordinates, which are fractions of a tile and easily taken for
    metres. Use x_m and y_m, or `.ocean.sel()` and `.ocean.tile()`.
    """
    opened = xr.open_dataset(path, engine="h5netcdf", decode_timedelta=False)
    if "x_m" not in opened.variables:
        return opened
    dump = opened.drop_vars(["x", "y"], errors="ignore")  # a saved frame or dataset has none
    dump = dump.set_coords([name for name in ("tile_size", "k_min", "k_max") if name in dump])
    dump.set_close(opened.close)
    return dump
