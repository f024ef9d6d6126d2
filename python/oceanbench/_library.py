"""include/oceanbench.h through ctypes, which lets go of the GIL during every call."""

import ctypes
import os
from collections.abc import Callable, Mapping
from ctypes import POINTER, c_char_p, c_double, c_int, c_size_t, c_uint, c_void_p
from importlib import resources
from typing import Any

from ._errors import DeviceError, InputError, TooLargeError, name_package

MESSAGE = ctypes.c_char * 2048
WARN = ctypes.CFUNCTYPE(None, c_void_p, c_char_p)
PROGRESS = ctypes.CFUNCTYPE(c_int, c_void_p, c_size_t, c_size_t)
HALF_STORAGE, HALF_INTERMEDIATE, QUERY_VELOCITY = 1, 2, 1
EXCEPTIONS = {1: InputError, 2: TooLargeError, 3: TooLargeError}


class Column(ctypes.Structure):
    _fields_ = [("name", c_char_p), ("units", c_char_p), ("long_name", c_char_p)]


class Params(ctypes.Structure):
    _fields_ = [
        ("size", c_size_t),
        ("scenario", c_char_p),
        ("settings", POINTER(c_char_p)),
        ("warn", WARN),
        ("warn_context", c_void_p),
        ("device", c_char_p),
        ("queue", c_void_p),
        ("precision", c_int),
        ("reserved", c_int),
        ("fields", c_uint),
        ("halves", c_uint),
    ]


class Info(ctypes.Structure):
    _fields_ = [
        ("n", c_int),
        ("cascades", c_int),
        ("samples", c_size_t),
        ("tile_sizes", POINTER(c_double)),
        ("omega_max", POINTER(c_double)),
        ("precision", c_int),
        ("device", c_char_p),
        ("queue", c_void_p),
        ("fields", c_uint),
        ("halves", c_uint),
    ]


class SurfaceRequest(ctypes.Structure):
    _fields_ = [
        ("size", c_size_t),
        ("options", POINTER(c_char_p)),
        ("progress", PROGRESS),
        ("progress_context", c_void_p),
    ]


class SurfaceDescription(ctypes.Structure):
    _fields_ = [
        ("column_count", c_int),
        ("columns", POINTER(Column)),
        ("nx", c_int),
        ("ny", c_int),
        *[(name, c_double) for name in ("east", "north", "width", "height")],
    ]


class ProbeRequest(ctypes.Structure):
    _fields_ = [
        ("size", c_size_t),
        ("options", POINTER(c_char_p)),
        ("point_count", c_size_t),
        ("points", c_void_p),
        ("time_count", c_size_t),
        ("times", c_void_p),
        ("progress", PROGRESS),
        ("progress_context", c_void_p),
        ("sea", c_void_p),
    ]


class ProbesDescription(ctypes.Structure):
    _fields_ = [
        ("column_count", c_int),
        ("columns", POINTER(Column)),
        *[(name, c_size_t) for name in ("time_count", "point_count", "waves")],
        ("times", POINTER(c_double)),
        ("precision", c_int),
        ("device", c_char_p),
        ("theory", c_char_p),
    ]


def bundled(name: str) -> str:
    """The path of a file that was built with the package."""
    return str(resources.files("oceanbench") / name)


try:
    native = ctypes.CDLL(bundled("liboceanbench.so"))
except OSError as error:
    raise ImportError(name_package(str(error))) from None

native.oceanbench_version.restype = c_char_p
native.oceanbench_field_describe.restype = Column
native.oceanbench_sea_info.restype = POINTER(Info)
native.oceanbench_surface_describe.restype = POINTER(SurfaceDescription)
native.oceanbench_probes_describe.restype = POINTER(ProbesDescription)


def call(function: Callable[..., int], *arguments: object) -> None:
    """Raises what the function reports. Numbers other than C ints must be ctypes objects."""
    message = MESSAGE()
    status = function(*arguments, message)
    if status:
        raise EXCEPTIONS.get(status, DeviceError)(os.fsdecode(message.value))


def span(array: Any) -> tuple[c_void_p, c_size_t]:
    """The address and the bytes of a contiguous array."""
    return c_void_p(array.ctypes.data), c_size_t(array.nbytes)


def sized(kind: type[ctypes.Structure], **members: object) -> ctypes.Structure:
    return kind(size=ctypes.sizeof(kind), **members)


def settings(texts: Mapping[str, str]) -> ctypes.Array[c_char_p]:
    words = [os.fsencode(word) for pair in texts.items() for word in pair]
    return (c_char_p * (len(words) + 2))(*words)


def described(columns: list[Column]) -> dict[str, dict[str, str]]:
    """The attributes of each, by its name."""
    return {
        each.name.decode(): {"units": each.units.decode(), "long_name": each.long_name.decode()}
        for each in columns
    }


def _frame_fields() -> dict[str, dict[str, str]]:
    columns: list[Column] = []
    while (column := native.oceanbench_field_describe(len(columns))).name:
        columns.append(column)
    return described(columns)


FIELDS = _frame_fields()
