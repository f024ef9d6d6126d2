"""A sea on its device. Any thread may call these methods; each holds the sea's lock."""

import os
import threading
import weakref
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from ctypes import byref, c_char, c_double, c_size_t, c_void_p
from typing import Any

import numpy as np
import xarray as xr
from numpy.typing import NDArray

from . import _datasets, _library
from ._errors import DeviceError
from ._library import call, native, span
from ._progress import Tell
from ._scenario import Scenario, scratch
from ._values import Doubles

_opening = threading.Lock()
_first_user: int | None = None


def refuse_fork() -> None:
    if _first_user is not None and _first_user != os.getpid():
        raise DeviceError(
            "this process was forked from one that had used OpenCL, and the driver would hang: "
            "start it from multiprocessing.get_context('spawn'), or use threads"
        )


@contextmanager
def opening() -> Iterator[None]:
    """Some drivers lose their devices when two threads start them at once."""
    global _first_user
    refuse_fork()
    _first_user = os.getpid()
    with _opening:
        yield


def _destroy(sea: c_void_p, surface: c_void_p) -> None:
    if _first_user == os.getpid():
        native.oceanbench_surface_destroy(byref(surface))
        native.oceanbench_sea_destroy(byref(sea))


class DeviceSea:
    """It is destroyed only with its last reference, so no thread can outlive it."""

    def __init__(self, scenario: Scenario, run: Mapping[str, object]) -> None:
        self._sea, self._surface, self._lock = c_void_p(), c_void_p(), threading.Lock()
        weakref.finalize(self, _destroy, self._sea, self._surface).atexit = False
        with scratch() as folder, opening():
            scenario.write(folder)
            call(native.oceanbench_sea_create, byref(folder.params(**run)), byref(self._sea))
        self.warnings = scenario.news(folder)
        info = native.oceanbench_sea_info(self._sea).contents
        self.name = os.fsdecode(info.device)
        self._type = np.float64 if info.precision else np.float32
        self._modes = (info.cascades, info.n, info.n)
        self._fields = {
            name: attributes
            for bit, (name, attributes) in enumerate(_library.FIELDS.items())
            if info.fields >> bit & 1
        }
        self._frame_shape = (info.cascades, len(self._fields), info.n, info.n)
        self._follow(scenario)

    def _follow(self, scenario: Scenario) -> None:
        info = native.oceanbench_sea_info(self._sea).contents
        self._tiles = np.array(info.tile_sizes[: info.cascades])
        self._attrs = {
            "device": self.name,
            "precision": "fp64" if info.precision else "fp32",
            "scenario": scenario.text,
        }
        self._frames = _datasets.Frames(self._fields, self._tiles, info.n, self._attrs)
        self._window: dict[str, str] | None = None

    def take_warnings(self) -> list[str]:
        with self._lock:
            taken, self.warnings = self.warnings, []
        return taken

    @contextmanager
    def lent(self) -> Iterator[c_void_p]:
        with self._lock:
            yield self._sea

    def update(self, keys: Mapping[str, str], scenario: Scenario) -> None:
        """`scenario` is what those keys make of the present one."""
        with scratch() as folder, self._lock:
            params = folder.params(scenario=None, settings=_library.settings(keys))
            call(native.oceanbench_sea_update, self._sea, byref(params))
            self.warnings += scenario.news(folder)
            self._follow(scenario)

    def write_h0(self, h0: NDArray[np.complex128]) -> None:
        with self._lock:
            self._window = None
            call(native.oceanbench_sea_write_h0, self._sea, *span(h0))

    def variance(self) -> Doubles:
        variance = np.empty(self._modes)
        with self._lock:
            call(native.oceanbench_sea_read_variance, self._sea, *span(variance))
        return variance

    def modes(self) -> xr.Dataset:
        h0, variance = np.empty(self._modes, np.complex128), np.empty(self._modes)
        with self._lock:
            call(native.oceanbench_sea_read_h0, self._sea, *span(h0))
            call(native.oceanbench_sea_read_variance, self._sea, *span(variance))
            return _datasets.modes(h0, variance, self._tiles, self._attrs)

    def frame(self, time: float) -> xr.Dataset:
        samples = np.empty(self._frame_shape, self._type)
        with self._lock:
            call(native.oceanbench_sea_evaluate, self._sea, c_double(time))
            # While the device works.
            frame = self._frames.wrap_one(samples, time)
            start, size = byref(c_char.from_buffer(samples.data)), c_size_t(samples.nbytes)
            call(native.oceanbench_sea_read_frame, self._sea, start, size)
        return frame

    def frames(self, times: Doubles, tell: Tell) -> xr.Dataset:
        samples = np.empty((len(times), *self._frame_shape), self._type)
        with self._lock:
            for index, time in enumerate(times):
                call(native.oceanbench_sea_evaluate, self._sea, c_double(time))
                call(native.oceanbench_sea_read_frame, self._sea, *span(samples[index]))
                if tell(index + 1, len(times)):
                    break
            return self._frames.wrap(samples, times)

    def _choose_window(self, options: dict[str, str]) -> None:
        """The last one is kept, and with it the foam's history."""
        if options == self._window:
            return
        self._window = None
        native.oceanbench_surface_destroy(byref(self._surface))
        listeners = self._foam_listeners = list[Tell]()
        self._request = _library.sized(
            _library.SurfaceRequest,
            options=_library.settings(options),
            progress=_library.PROGRESS(lambda _, done, total: listeners[0](done, total)),
        )
        call(
            native.oceanbench_surface_create, self._sea, byref(self._request), byref(self._surface)
        )
        self._window = options

    def surface(self, times: Doubles, options: dict[str, str], tell: Tell) -> xr.Dataset:
        with self._lock:
            self._choose_window(options)
            window = native.oceanbench_surface_describe(self._surface).contents
            samples = np.empty((len(times), window.column_count, window.ny, window.nx), self._type)
            index, count = 0, len(times)
            self._foam_listeners[:] = [
                lambda done, steps: tell(index * steps + done, count * steps)
            ]
            for index, time in enumerate(times):
                call(
                    native.oceanbench_surface_read,
                    self._surface,
                    c_double(time),
                    *span(samples[index]),
                )
                if tell(index + 1, count):
                    break
            return _datasets.surface(samples, times, window, self._attrs)

    def query(self, positions: Doubles, times: Doubles, velocity: bool, tell: Tell) -> xr.Dataset:
        count, query = c_size_t(len(positions)), c_void_p()
        points = np.empty((len(times), len(positions), 5))
        velocities: Any = np.empty((*points.shape[:2], 3)) if velocity else None
        flags = _library.QUERY_VELOCITY if velocity else 0
        with self._lock:
            call(native.oceanbench_query_create, self._sea, count, flags, byref(query))
            try:
                for index, time in enumerate(times):
                    call(native.oceanbench_sea_evaluate, self._sea, c_double(time))
                    call(native.oceanbench_query_submit, query, count, span(positions)[0])
                    own = span(points[index])[0], span(velocities[index])[0] if velocity else None
                    call(native.oceanbench_query_read, query, count, *own)
                    if tell(index + 1, len(times)):
                        break
            finally:
                native.oceanbench_query_destroy(byref(query))
            return _datasets.queries(points, velocities, positions, times, self._attrs)
