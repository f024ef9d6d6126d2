"""The open sea, computed in this process."""

import os
import threading
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

import h5py
import numpy as np
import xarray as xr
from numpy.typing import ArrayLike, NDArray

from . import _device, _library
from ._errors import InputError, warn
from ._files import open_dump
from ._probes import Probes
from ._progress import Progress, Tell, attend
from ._scenario import Folder, Scenario, keys_of
from ._spectra import Spectrum, scenario_of_dump
from ._values import Doubles, as_array, as_names, as_points, as_seconds, as_text, as_texts

Source = str | os.PathLike[str]


def _chosen(name: str, value: str, choices: Iterable[str]) -> int:
    names = list(choices)
    if value not in names:
        raise InputError(f"{name}: there is no '{value}'; use {', '.join(names)}")
    return names.index(value)


class Sea:
    """A sea state, with its frames, surface and probes.

    `scenario` is a preset, an INI file or a dump, and `keys` override it: Sea(hs=2, tp=8, n=128).
    `systems` gives several wave systems instead, each with its name and keys. `fields` limits a
    frame to those, and `storage` and `intermediate` may be "fp16".

    The keys are checked at once. The device is opened, and the kernels are compiled, at first use.
    A sea may be pickled, and shared among threads, whose calls then take turns.
    """

    def __init__(
        self,
        scenario: Source | None = None,
        *,
        systems: Mapping[str, Mapping[str, object]] | None = None,
        device: str | int | None = None,
        precision: str = "fp32",
        fields: str | Iterable[str] | None = None,
        storage: str = "native",
        intermediate: str = "native",
        **keys: object,
    ) -> None:
        run = {"device": device, "precision": precision, "fields": as_names(fields) or None}
        self._options = as_texts(run | {"storage": storage, "intermediate": intermediate})
        self._run()
        start, source = Scenario.of_systems(systems or {}), scenario
        if systems and scenario is not None:
            raise InputError("give a scenario or systems, not both")
        if isinstance(scenario, Scenario):
            start = scenario
        elif not isinstance(scenario, str | os.PathLike | None):
            raise InputError("give a preset or a file; for a spectrum use Sea.from_spectrum()")
        elif scenario is not None and os.path.isfile(scenario) and h5py.is_hdf5(scenario):
            with open_dump(scenario) as dump:
                start = scenario_of_dump(dump)
        self._scenario = start.resolve(as_texts(keys), source)
        self._h0: NDArray[np.complex128] | None = None
        self._opened: _device.DeviceSea | None = None
        self._lock = threading.Lock()

    @classmethod
    def from_spectrum(
        cls,
        spectrum: xr.DataArray | xr.Dataset | ArrayLike,
        frequency: ArrayLike | None = None,
        direction: ArrayLike | None = None,
        **keys: Any,
    ) -> "Sea":
        """The sea of one of wavespectra's spectra, or of plain arrays.

        Those are the density in m2/Hz over `frequency` in Hz, or in m2/Hz/degree over that and
        `direction`, which is in degrees clockwise from north, coming from. The tiles suit the
        spectrum unless `keys` give them. The water is deep unless they give a depth.
        """
        if frequency is not None:
            table = Spectrum(spectrum, frequency, direction)
        elif isinstance(spectrum, xr.DataArray | xr.Dataset) and direction is None:
            table = Spectrum.of_wavespectra(spectrum)
        else:
            raise InputError("a plain array of densities needs frequency=, in Hz")
        start: Any = table.scenario()
        return cls(start, **keys)

    def __getstate__(self) -> dict[str, object]:
        return self.__dict__ | {"_opened": None, "_lock": None}

    def __setstate__(self, state: dict[str, object]) -> None:
        self.__dict__.update(state, _lock=threading.Lock())

    def __repr__(self) -> str:
        usual = keys_of(Scenario().resolve({}).text)[0] | {"location": "0", "tail": "none"}
        words = []
        for line in filter(None, self._scenario.text.splitlines()):
            name, _, value = line.partition(" = ")
            if name in ("n", "tiles", "depth") or usual.get(name) != value:
                words.append(line.replace(" = ", "=", 1))
        words += [self._options["precision"]] + ["own h0"] * (self._h0 is not None)
        place = f" on {self._opened.name}" if self._opened else ""
        return f"<oceanbench.Sea {' '.join(words)}{place}>"

    def _run(self) -> dict[str, object]:
        """The members of the library's params that say how to compute."""
        options = self._options
        device = options.get("device") or os.environ.get("OCEAN_DEVICE")
        fields = options["fields"].split(",") if "fields" in options else []
        halves = {"storage": _library.HALF_STORAGE, "intermediate": _library.HALF_INTERMEDIATE}
        return {
            "device": os.fsencode(device) if device else None,
            "precision": _chosen("precision", options["precision"], ["fp32", "fp64"]),
            "fields": sum({1 << _chosen("fields", name, _library.FIELDS) for name in fields}),
            "halves": sum(
                flag * _chosen(name, options[name], ["native", "fp16"])
                for name, flag in halves.items()
            ),
        }

    def _create(self, _: Tell) -> _device.DeviceSea:
        with self._lock:
            if not self._opened:
                opened = _device.DeviceSea(self._scenario, self._run())
                if self._h0 is not None:
                    opened.write_h0(self._h0)
                self._opened = opened
            return self._opened

    def _open(self) -> _device.DeviceSea:
        _device.refuse_fork()
        opened = self._opened or attend("compiling", self._create, progress=True)
        if opened.warnings:  # also those of a compilation that went on after Ctrl-C
            warn(opened.take_warnings())
        return opened

    def _as_scenario(self, folder: Folder) -> tuple[str, dict[str, str]]:
        """A file for the program, and the options that say how this sea is computed."""
        if self._h0 is not None:
            raise InputError("the program cannot take a sea with your own h0")
        usual = ("fp32", "native")
        options = {name: text for name, text in self._options.items() if text not in usual}
        return as_text(self._scenario.write(folder)), options

    def _over(
        self, time: object, label: str, work: Callable[[Doubles, Tell], xr.Dataset], shown: Progress
    ) -> xr.Dataset:
        times = as_seconds(time)
        found = attend(label, lambda tell: work(np.array(times, ndmin=1), tell), shown)
        return found if times.ndim else found.isel(time=0)

    @property
    def scenario(self) -> str:
        """The sea state as the text of an INI file, with its defaults spelled out."""
        return self._scenario.text

    @property
    def device(self) -> str:
        """The name of the device."""
        return self._open().name

    @property
    def hs(self) -> float:
        """The significant wave height in m that the tiles hold, on average over seeds."""
        return 4 * float(np.sqrt(self._open().variance().sum()))

    @property
    def mean_from(self) -> float:
        """Their waves' mean direction, in degrees clockwise from north and coming from."""
        modes = self.modes()
        against = np.exp(1j * np.arctan2(-modes["kx"], -modes["ky"]))
        resultant = (modes["variance"] * against).sum().item()
        has_direction = abs(resultant) > 1e-6 * modes["variance"].sum().item()
        return float(np.angle(resultant, deg=True) % 360) if has_direction else np.nan

    def modes(self) -> xr.Dataset:
        """Each mode's `h0` and `variance`, over cascade, mode_y and mode_x."""
        return self._open().modes()

    def set_h0(self, h0: ArrayLike) -> None:
        """Puts your own amplitudes, shaped as in modes(), in place of the drawn ones.

        They must be zero at k = 0 and on the Nyquist lines.
        """
        if isinstance(h0, xr.DataArray) and {"mode_y", "mode_x"} <= set(h0.dims):
            h0 = h0.sortby(list(h0.indexes)).transpose(..., "mode_y", "mode_x")
        own = np.array(as_array(h0), np.complex128, order="C", ndmin=3)
        top = keys_of(self._scenario.text)[0]
        shape = (int(top["cascades"]), int(top["n"]), int(top["n"]))
        if own.shape != shape:
            raise InputError(f"h0 has the shape {own.shape}; (cascade, mode_y, mode_x) is {shape}")
        opened = self._open()
        with self._lock:
            opened.write_h0(own)
            self._h0, self._opened = own, opened

    def update(self, **keys: object) -> None:
        """Changes these keys and keeps the others. Only another grid or kind of waves compiles."""
        texts = as_texts(keys)
        if self._opened or self._h0 is not None:
            self._open()
        with self._lock:
            scenario = self._scenario.resolve(texts)
            opened, self._opened = self._opened, None
            try:
                if opened:
                    opened.update(texts, scenario)
            except InputError:
                if self._h0 is not None:
                    raise
                opened = None  # the next call builds a new sea, or says why it cannot
            self._scenario, self._opened = scenario, opened
        if opened:
            warn(opened.take_warnings())

    def close(self) -> None:
        """Gives back the device's memory, until the next call."""
        self._opened = None

    def frame(self, time: ArrayLike = 0.0, *, progress: Progress = True) -> xr.Dataset:
        """The fields over cascade, y and x at a time in s, or also over several times."""
        opened = self._open()
        if isinstance(time, float | int):
            return opened.frame(float(time))
        return self._over(time, "frames", opened.frames, progress)

    def surface(
        self,
        time: ArrayLike = 0.0,
        *,
        fields: str | Iterable[str] | None = None,
        progress: Progress = True,
        **window: object,
    ) -> xr.Dataset:
        """All cascades summed over rest positions north and east, in m.

        `window` has the options of `dump --surface`, in which `window_` may be left out:
        surface(0, width=200, columns=512). Only `fields` brings velocity_z, jacobian_fd and foam.
        """
        sides = ("east", "north", "width", "height", "columns", "rows")
        options = {f"window-{name}" if name in sides else name: window[name] for name in window}
        options["surface-fields"] = as_names(fields) or None
        opened, texts = self._open(), as_texts(options)
        return self._over(
            time, "surface", lambda times, tell: opened.surface(times, texts, tell), progress
        )

    def query(
        self,
        at: ArrayLike,
        time: ArrayLike = 0.0,
        *,
        velocity: bool = False,
        progress: Progress = True,
    ) -> xr.Dataset:
        """The surface above many (x, y) in m, interpolated from frames as an engine would."""
        opened, points = self._open(), as_points(at, "at", (2,)).copy()
        return self._over(
            time,
            "queries",
            lambda times, tell: opened.query(points, times, velocity, tell),
            progress,
        )

    def probe(
        self, at: ArrayLike, time: ArrayLike = 0.0, *, progress: Progress = True, **options: object
    ) -> xr.Dataset:
        """Exact series over time and point, at each (x, y) or (x, y, z) in m.

        `options` are those of the command `probe`, such as theory="second-order", follow=True or
        hull=(12, 4).
        """
        _device.refuse_fork()
        points, texts = as_points(at, "at", (2, 3)), as_texts(options)
        points = np.pad(points, [(0, 0), (0, 3 - points.shape[1])])
        probes = Probes(self._scenario, texts, points)
        waves = self._run() if self._h0 is None else self._open()
        found = self._over(time, "probing", partial(probes.read, waves), progress)
        warn(probes.warnings)
        return found

    def plot(self, time: float = 0.0) -> Any:
        """Draws each cascade's height, and returns matplotlib's figure."""
        return self.frame(time).ocean.plot()
