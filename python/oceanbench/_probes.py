"""The library's probes, which need no frame."""

import os
from collections.abc import Mapping
from ctypes import Structure, byref, c_void_p
from dataclasses import dataclass, field

import numpy as np
import xarray as xr

from . import _datasets, _device, _library
from ._library import call, native, span
from ._progress import Tell
from ._scenario import Scenario, scratch
from ._values import Doubles

FOR_LOADS = (
    "under the default theory, velocity and pressure at a level do not belong to the displaced "
    "surface; for loads give theory='linear' or 'second-order', or else name theory='choppy'"
)


@dataclass
class Probes:
    scenario: Scenario
    options: Mapping[str, str]
    points: Doubles
    warnings: list[str] = field(default_factory=list)

    def read(
        self, waves: _device.DeviceSea | Mapping[str, object], times: Doubles, tell: Tell
    ) -> xr.Dataset:
        """`waves` is a sea whose h0 serves, or the params that say where to draw the scenario's."""
        points = np.ascontiguousarray(self.points)
        request = _library.sized(
            _library.ProbeRequest,
            options=_library.settings(self.options),
            point_count=len(points),
            points=span(points)[0],
            time_count=len(times),
            times=span(times)[0],
            progress=_library.PROGRESS(lambda _, done, total: tell(done, total)),
        )
        with scratch() as folder:
            if isinstance(waves, _device.DeviceSea):
                with waves.lent() as request.sea:
                    found = self._compute(folder.params(scenario=None), request, times)
            else:
                self.scenario.write(folder)
                found = self._compute(folder.params(**waves), request, times)
        self.warnings += self.scenario.news(folder)
        if "theory" not in self.options and "pressure" in found and points[:, 2].any():
            self.warnings.append(FOR_LOADS)
        if folds := np.count_nonzero(found.get("folded", 0)):
            self.warnings.append(
                f"the surface folds over at {folds} samples, where it has no single height: see "
                "the field folded, or lower the choppiness"
            )
        return found

    def _compute(self, params: Structure, request: Structure, times: Doubles) -> xr.Dataset:
        probes = c_void_p()
        with _device.opening():
            call(native.oceanbench_probes_create, byref(params), byref(request), byref(probes))
        try:
            about = native.oceanbench_probes_describe(probes).contents
            columns = _library.described(about.columns[: about.column_count])
            kind = np.float64 if about.precision else np.float32
            values = np.empty((len(columns), len(times), len(self.points)), kind)
            call(native.oceanbench_probes_read, probes, *span(values))
            attrs = {
                **self.options,
                "device": os.fsdecode(about.device),
                "precision": "fp64" if about.precision else "fp32",
                "theory": about.theory.decode(),
                "waves": about.waves,
                "scenario": self.scenario.text,
            }
        finally:
            native.oceanbench_probes_destroy(byref(probes))
        return _datasets.series(values, columns, self.points, times, attrs)
