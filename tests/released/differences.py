"""What a file of today lacks, or has otherwise, than the same file of a release.

Each function yields (kind, place, detail). Additions are no difference.
"""

import csv
import json
import re
from xml.etree import ElementTree

import h5py
import numpy as np

# Places whose value follows the device, the clock or the wording. Only their types must hold.
BY_TYPE = re.compile(
    r"/(version|\w*device|driver|tunings?|kernels|worst|crossovers|warnings|notes|undecidable)(/|$)"
    r"|/(\w+_us|\w+_per_s|spread_percent|stopped_by|bound_by|over_floor|real_time_factor)(/|$)"
    r"|(cases|points)/[^/]*/spread$|figures/[^/]*/value$|benchmarks\.csv/.*/value$"
    r"|/(rel_l2\w*|max_over_rms\w*|max_ulp|error|residual|tolerance|stepping_s)$"
    r"|/(dispatches|device_bytes|bytes|files|failure|reason|detail|remedy|variant)$"
    r"|_(list|tune)\.(csv|json)/|/tuning\.json/"
)
# These are null on one device or run, and not on another.
MAY_BE_NULL = re.compile(r"/(worst|fft_wins_from|sum_wins_up_to)$")
# The keys that tell one row or case from another.
NAMING = {
    *["name", "stage", "id", "case", "model", "benchmark", "figure", "solver", "point", "time"],
    *["n", "cascade", "cascades", "bands", "plan", "waves", "points", "positions", "interpolation"],
}
HDF5_LINKS = {"DIMENSION_LIST", "REFERENCE_LIST"}


def numbers(old, new, place):
    """Within fp32 rounding of the largest value. Wet fronts magnify rounding on a coast."""
    share = 1e-3 if re.match("shore|surf", place) else 2e-5
    limit = share * np.abs(np.nan_to_num(old)).max(initial=0) + 1e-6
    if np.shape(old) != np.shape(new):
        yield "shape", place, f"{np.shape(old)} became {np.shape(new)}"
    elif not np.allclose(new, old, rtol=0, atol=limit, equal_nan=True):
        worst = np.argmax(np.abs(np.subtract(new, old, dtype=float)))
        yield "value", place, f"{np.ravel(old)[worst]} became {np.ravel(new)[worst]}"


def rows(old, new, place):
    left = list(new)
    for index, row in enumerate(old):
        name = {key: row[key] for key in row if key in NAMING and not isinstance(row[key], list)}
        label = f"{place}/{','.join(map(str, name.values())).replace('/', ' ') or index}"
        # Scripts take cases by their position.
        choices = new[index : index + 1] if place.endswith("/cases") else left
        match = next((each for each in choices if name.items() <= each.items()), None)
        if match is None:
            yield "missing", label, ""
        else:
            left.remove(match)
            yield from values(row, match, label)


def values(old, new, place):
    by_type = BY_TYPE.search(place)
    if (by_type and old is None) or (new is None and MAY_BE_NULL.search(place)):
        return
    if type(old) is not type(new):
        yield "type", place, f"{old!r} became {new!r}"
    elif isinstance(old, dict):
        for key in old:
            if key in new:
                yield from values(old[key], new[key], f"{place}/{key}")
            else:
                yield "missing", f"{place}/{key}", ""
    elif isinstance(old, list) and old:
        if by_type or BY_TYPE.search(place + "/"):
            if new:
                yield from values(old[0], new[0], f"{place}/0")
            elif not isinstance(old[0], str):
                yield "missing", f"{place}/0", ""
        elif isinstance(old[0], dict):
            yield from rows(old, new, place)
        elif isinstance(old[0], str):
            yield from (("missing", f"{place}/{each}", "") for each in old if each not in new)
        else:
            yield from numbers(old, new, place)
    elif by_type or isinstance(old, list):
        return
    elif isinstance(old, float):
        yield from numbers(old, new, place)
    elif old != new:
        yield "value", place, f"{old!r} became {new!r}"


def json_file(old, new, place):
    yield from values(json.loads(old.read_text()), json.loads(new.read_text()), place)


def csv_file(old, new, place):
    def cell(text):
        try:
            return float(text)
        except ValueError:
            return text or None

    def read(path):
        header, *lines = csv.reader(path.read_text().splitlines())
        return header, [dict(zip(header, map(cell, line), strict=True)) for line in lines]

    (old_header, old_rows), (new_header, new_rows) = read(old), read(new)
    if "stage" in old_header:
        # A row of verify is the worst of its stage, and which that is depends on the device.
        worst = ["name", "cascade", "time"]
        old_rows = [{key: row[key] for key in row if key not in worst} for row in old_rows]
    if new_header[: len(old_header)] != old_header:
        yield "columns", place, f"{old_header} became {new_header}"
    else:
        yield from values(old_rows, new_rows, place)


def junit_file(old, new, place):
    """The names of test cases are for people, and may change."""

    def read(path):
        root = ElementTree.parse(path).getroot()
        parts = {(each.tag, key) for each in root.iter() for key in ["", *each.attrib]}
        return parts, len(root.findall(".//testcase")), bool(root.findall(".//failure"))

    (old_parts, old_count, old_fails), (parts, count, fails) = read(old), read(new)
    yield from (("missing", f"{place}/{tag}/{key}", "") for tag, key in old_parts - parts)
    if count < old_count or fails != old_fails:
        yield "value", place, f"{old_count} cases became {count}; failing {old_fails}, {fails}"


def attributes(item):
    def plain(value):
        value = value.tolist() if isinstance(value, np.ndarray | np.generic) else value
        if isinstance(value, str) and value.startswith("{"):
            return json.loads(value)
        if isinstance(value, str) and "\n" in value:
            # INI text, in which a spectrum file has an absolute path.
            return re.sub(r"spectrum-file = .*/", "", value).splitlines()
        return value

    return {key: plain(item.attrs[key]) for key in item.attrs if key not in HDF5_LINKS}


def hdf5_file(old, new, place):
    def describe(variable):
        axes = [[scale.name for scale in axis.values()] for axis in variable.dims]
        return {"type": str(variable.dtype), "dimensions": str(axes), **attributes(variable)}

    with h5py.File(old) as old_file, h5py.File(new) as new_file:
        yield from values(attributes(old_file), attributes(new_file), place)
        for name, variable in old_file.items():
            if name in new_file:
                yield from values(describe(variable), describe(new_file[name]), f"{place}/{name}")
                yield from numbers(variable[...], new_file[name][...], f"{place}/{name}")
            else:
                yield "missing", f"{place}/{name}", ""


def npy_file(old, new, place):
    yield from values(str(np.load(old).dtype), str(np.load(new).dtype), place)
    yield from numbers(np.load(old), np.load(new), place)


def raw_file(old, new, place):
    yield from numbers(np.fromfile(old, "<f4"), np.fromfile(new, "<f4"), place)


def png_file(old, new, place):
    """The header: size, depth and colour type. How a picture looks may improve."""
    yield from values(old.read_bytes()[:26], new.read_bytes()[:26], place)


def exr_file(old, new, place):
    """They are not compressed, so other channels or types give another size."""
    yield from values(old.stat().st_size, new.stat().st_size, place)


READERS = {
    ".json": json_file,
    ".csv": csv_file,
    ".xml": junit_file,
    ".h5": hdf5_file,
    ".npy": npy_file,
    ".f32": raw_file,
    ".png": png_file,
    ".exr": exr_file,
}


def differences(old, new, place):
    if not new.exists():
        yield "missing", place, ""
    elif old.suffix in READERS:
        yield from READERS[old.suffix](old, new, place)
