"""Spectra in memory, as the CSV text that the library reads and checks."""

import re
from typing import Any

import numpy as np
import xarray as xr

from ._errors import InputError
from ._scenario import Scenario, keys_of
from ._values import as_doubles

FILE = "spectrum.csv"
TILES = [512, 96, 18]
GRAVITY = 9.81
MOST_RISE = 1.1  # of Hs, by negative densities; of less, the library only warns
# The spectra that wavespectra constructs have the "m" of their Hs.
DENSITY_UNITS = "m2(deg[a-z]*1?)?(hertz1?|hz1?|s|sec)(deg[a-z]*1?)?|m"


def _label(values: object, attribute: str) -> str:
    """Its letters and digits, so that "m**2 s" and "m^{2}.s" are both "m2s"."""
    text = str(getattr(values, "attrs", {}).get(attribute, ""))
    return re.sub("[^a-z0-9]", "", text.lower().replace("²", "2").replace("°", "deg"))


def _check_labels(density: Any, frequency: Any, direction: Any) -> None:
    """They are not followed, since xarray may keep attributes through a conversion."""
    for name, values, units in [
        ("density", density, DENSITY_UNITS),
        ("frequency", frequency, "hertz|hz|s1|1s"),
        ("direction", direction, "deg[a-z]*"),
    ]:
        if not re.fullmatch(f"{units}|", _label(values, "units")):
            raise InputError(
                f"the {name} is in '{values.attrs['units']}'; convert to Hz, degrees and "
                "m2/Hz/degree, and correct the attribute"
            )
    if any("todirection" in _label(direction, key) for key in ("standard_name", "long_name")):
        raise InputError(
            "the direction's attributes say that the waves go to it. A reader of wavespectra has "
            "already turned it and only left them behind; otherwise add 180 degrees. Then remove "
            "them, as with spectrum.dir.attrs.clear()"
        )


def _frequency_first(density: object, frequency: object) -> object:
    """A square array's shape would not tell that it is transposed."""
    if not isinstance(density, xr.DataArray):
        return density
    named = getattr(frequency, "dims", ())
    own = [dim for dim in density.dims if dim in named or np.array_equal(density[dim], frequency)]
    return density.transpose(*own, ...)


class Spectrum:
    """Density in m2/Hz over `frequency`, or in m2/Hz/degree over that and `direction`."""

    def __init__(self, density: object, frequency: object, direction: object = None) -> None:
        _check_labels(density, frequency, direction)
        self.density = as_doubles(_frequency_first(density, frequency), "density")
        self.frequency = as_doubles(frequency, "frequency")
        self.direction = None if direction is None else as_doubles(direction, "direction")
        axes = [self.frequency] + ([] if self.direction is None else [self.direction])
        if any(axis.ndim != 1 or len(axis) < 2 for axis in axes):
            raise InputError("give a row of two or more frequencies, and likewise any directions")
        shape = tuple(map(len, axes))
        if self.density.shape != shape:
            names = "(frequency,)" if direction is None else "(frequency, direction)"
            raise InputError(
                f"the density has the shape {self.density.shape}, and {names} is {shape}"
            )
        gaps = np.count_nonzero(np.isnan(self.density))
        if gaps == self.density.size:
            raise InputError("the spectrum is all NaN, as on land or ice; choose another")
        if gaps:
            raise InputError(
                f"{gaps} of {self.density.size} densities are NaN; if those bins are empty, "
                "give spectrum.fillna(0)"
            )
        if not all(np.isfinite(each).all() for each in [self.density, *axes]):
            raise InputError("the spectrum or one of its axes holds a value that is not finite")
        angles = axes[-1]
        is_narrow = np.ptp(angles) < 6.3 and (len(angles) > 8 or abs(angles).max() < 6.3)
        if self.direction is not None and is_narrow:
            raise InputError("the directions seem to be radians; give degrees, and m2/Hz/degree")
        if self.density.clip(0).sum() > MOST_RISE**2 * self.density.sum():
            raise InputError(
                "much of the density is negative, and leaving that out would raise Hs by over "
                f"{MOST_RISE - 1:.0%}; mend the spectrum, or give spectrum.clip(0) to accept that"
            )
        order = np.argsort(self.frequency)
        self.frequency, self.density = self.frequency[order], self.density[order]

    @classmethod
    def of_wavespectra(cls, efth: xr.DataArray | xr.Dataset) -> "Spectrum":
        if isinstance(efth, xr.Dataset):
            if "efth" not in efth:
                raise InputError("the dataset has no efth; give its spectrum as a DataArray")
            efth = efth["efth"]
        # Other files' axes have other units and senses, which only wavespectra's readers know.
        if "freq" not in efth.dims or any(name not in efth.coords for name in _axes(efth)):
            raise InputError(
                f"the spectrum has the dimensions {efth.dims}, and needs the coordinate freq, with "
                "dir if it is directional: open its file with a reader of wavespectra, or give "
                "its values with frequency= and direction="
            )
        others = {name: size for name, size in efth.sizes.items() if name not in _axes(efth)}
        if several := [name for name, size in others.items() if size != 1]:
            choice = ", ".join(f"{name}=0" for name in several)
            raise InputError(f"these are several spectra; choose one, as with .isel({choice})")
        # wavespectra gives a spectrum without directions a single one at 0, a degree wide.
        is_directional = efth.sizes.get("dir", 1) > 1
        if "dir" in efth.coords and not is_directional and efth["dir"].values.tolist() != [0]:
            raise InputError(
                "this is one direction's part of a spectrum; give them all, or .spec.oned()"
            )
        axes: list[object] = [efth[name] for name in ["freq", "dir"][: 1 + is_directional]]
        # Its readers replace the density's attributes, but leave the file's on converted axes.
        if "standard_name" in efth.attrs and "long_name" not in efth.attrs:
            axes = list(map(np.asarray, axes))
        return cls(efth.squeeze().transpose("freq", ...), *axes)

    def to_csv(self) -> str:
        header, columns = "frequency (Hz),density (m2/Hz)", [self.frequency, self.density]
        if self.direction is not None:
            header = "frequency (Hz),direction (deg),density (m2/Hz/deg)"
            columns = [*np.meshgrid(self.frequency, self.direction, indexing="ij"), self.density]
        rows = np.transpose([column.ravel() for column in columns]).tolist()
        return "".join([f"{header}\n", *(",".join(map(repr, row)) + "\n" for row in rows)])

    def tiles(self) -> list[int]:
        """The usual ones, doubled until the first spans four of the longest waves that count."""
        density = self.density.clip(0).reshape(len(self.frequency), -1).sum(axis=1)
        sums = np.cumsum(density * np.gradient(self.frequency))
        low = max(self.frequency[np.searchsorted(sums, 0.05 * sums[-1])], 0.025)
        wavelength = GRAVITY / (2 * np.pi * low**2) if sums[-1] > 0 else 1
        doublings = max(int(np.ceil(np.log2(4 * wavelength / TILES[0]))), 0)
        return [tile << doublings for tile in TILES]

    def scenario(self) -> Scenario:
        text = f"tiles = {','.join(map(str, self.tiles()))}\nspectrum-file = {FILE}\n"
        return Scenario(text, {FILE: self.to_csv()})


def _axes(efth: xr.DataArray) -> list[str]:
    return [name for name in ("freq", "dir") if name in efth.dims]


def scenario_of_dump(dump: xr.Dataset) -> Scenario:
    """With the spectra that the dump holds, whatever has become of their files."""
    text = str(dump.attrs.get("scenario", ""))
    if "tiles" not in keys_of(text)[0]:
        raise InputError("that file is no dump of the open sea")
    parts, tables = re.split(r"^(?=\[)", text, flags=re.MULTILINE), {}
    for system, part in enumerate(range(len(parts) > 1, len(parts))):
        if (name := f"system{system}_density") not in dump:
            continue
        # The reader closed it with a zero, from which a tail would have nothing to continue.
        bins = dump[name] if "\ntail = f5\n" in parts[part] else dump[name][:-1]
        table = Spectrum(bins, *(bins[axis] for axis in bins.dims))
        if table.frequency[0] == 0:  # the reader doubled that bin, and will again
            table.density[0] /= 2
        tables[f"{name}.csv"] = table.to_csv()
        own = re.sub(r"^(record|location) = .*\n", "", parts[part], flags=re.MULTILINE)
        parts[part] = re.sub(r"(?m)^(spectrum-file = ).*", rf"\g<1>{name}.csv", own)
    return Scenario("".join(parts), tables)
