"""The program's commands as functions."""

import json
import os
from collections.abc import Iterable, Mapping

import pandas as pd
import xarray as xr

from ._errors import Error, InputError
from ._files import open_dump
from ._program import execute
from ._progress import Progress
from ._report import Report
from ._scenario import Folder, scratch
from ._sea import Sea, Source


def execute_on(
    command: str,
    arguments: Iterable[object],
    options: Mapping[str, object],
    folder: Folder,
    progress: Progress,
) -> Report:
    """A Sea may stand for a scenario. As an argument it brings its device and precision too."""
    words, chosen = [each for each in arguments if each is not None], dict(options)
    if sum(isinstance(each, Sea) for each in [*words, *chosen.values()]) > 1:
        raise InputError("a command takes one Sea")
    for name, value in options.items():
        if isinstance(value, Sea):
            chosen[name] = value._as_scenario(folder)[0]
    for index, value in enumerate(words):
        if isinstance(value, Sea):
            words[index], own = value._as_scenario(folder)
            chosen |= {name: text for name, text in own.items() if chosen.get(name) is None}
    return execute(command, words, chosen, folder, progress)


def to_dataset(
    command: str,
    argument: object,
    options: Mapping[str, object],
    folder: Folder,
    progress: Progress,
) -> xr.Dataset:
    """The whole of the file that the command writes, which is kept only if `output` names it."""
    path = options.get("output") or folder.path / f"{command}.h5"
    assert isinstance(path, str | os.PathLike)
    report = execute_on(command, [argument], {**options, "output": path}, folder, progress)
    if not report:
        raise Error(repr(report))
    with open_dump(path) as written:
        return written.load().assign_attrs(report=json.dumps(report.json))


def run(command: str, *arguments: object, progress: Progress = True, **options: object) -> Report:
    """Any command of `ocean-bench`, such as run("stats", sea, ensemble=100)."""
    with scratch() as folder:
        return execute_on(command, arguments, options, folder, progress)


def verify(
    scenario: Sea | Source | None = None, *, progress: Progress = True, **options: object
) -> Report:
    """Compares every stage of the kernels with the reference."""
    return run("verify", scenario, progress=progress, **options)


def sweep(
    scenario: Sea | Source | None = None, *, progress: Progress = True, **options: object
) -> Report:
    """Verifies each case and then times it: sweep(n=[64, 256], plan="all").table()."""
    return run("sweep", scenario, progress=progress, **options)


def dump(
    scenario: Sea | Source | None = None, *, progress: Progress = True, **options: object
) -> xr.Dataset:
    """A dump of any model, from the device or the reference: dump(source="both", time=[0, 1])."""
    with scratch() as folder:
        return to_dataset("dump", scenario, options, folder, progress)


def devices() -> pd.DataFrame:
    """A row for each OpenCL device."""
    return run("devices").table("devices")
