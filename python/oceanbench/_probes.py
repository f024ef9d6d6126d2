"""The library's probes, which need no frame."""

import os
from collections.abc import Mapping
from ctypes import POINTER, byref, c_void_p

import numpy as np
import xarray as xr

from . import _datasets, _device, _library
from ._library import call, native, span
from ._progress import Tell
from ._scenario import Scenario, scratch
from ._values import Doubles


def read_probes(
    scenario: Scenario,
    run: Mapping[str, object],
    options: Mapping[str, str],
    points: Doubles,
    times: Doubles,
    tell: Tell,
    warnings: list[str],
) -> xr.Dataset:
    points, probes = np.ascontiguousarray(points), c_void_p()
    request = _library.sized(
        _library.ProbeRequest,
        options=_library.settings(options),
        point_count=len(points),
        points=span(points)[0],
        time_count=len(times),
        times=span(times)[0],
        progress=_library.PROGRESS(lambda _, done, total: tell(done, total)),
    )
    native.oceanbench_probes_describe.restype = POINTER(_library.ProbesDescription)
    with scratch() as folder:
        scenario.write(folder)
        params = folder.params(**run)
        with _device.opening():
            call(native.oceanbench_probes_create, byref(params), byref(request), byref(probes))
        try:
            about = native.oceanbench_probes_describe(probes).contents
            columns = _library.described(about.columns[: about.column_count])
            kind = np.float64 if about.precision else np.float32
            values = np.empty((len(columns), len(times), len(points)), kind)
            call(native.oceanbench_probes_read, probes, *span(values))
            attrs = {
                "device": os.fsdecode(about.device),
                "precision": "fp64" if about.precision else "fp32",
                "theory": about.theory.decode(),
                "waves": about.waves,
                "scenario": scenario.text,
            }
        finally:
            native.oceanbench_probes_destroy(byref(probes))
    warnings += Scenario.news(folder)
    return _datasets.series(values, columns, points, times, {**options, **attrs})
