"""Exceptions and warnings, which carry the C code's messages."""

import os
import re
import sys
import warnings
from collections.abc import Iterable


class Error(Exception):
    """What every exception of the package derives from."""


class InputError(Error, ValueError):
    """A bad key, value, array or file."""


class DeviceError(Error, RuntimeError):
    """No usable device, or work that could not be done or written."""


class TooLargeError(DeviceError, MemoryError):
    """The device or the host lacks the memory."""


class OceanWarning(UserWarning):
    """Something doubtful, such as a key without effect."""


for _kind in (Error, InputError, DeviceError, TooLargeError, OceanWarning):
    _kind.__module__ = "oceanbench"

PACKAGES = {
    "OpenCL": "ocl-icd-libopencl1",
    "OpenEXRCore": "libopenexr-dev",
    "fftw3": "libfftw3-dev",
    "gomp": "libgomp1",
    "hdf5": "libhdf5-dev",
    "jansson": "libjansson4",
    "mpi": "libopenmpi-dev",
    "png": "libpng-dev",
    "z.": "zlib1g",
}


def warn(messages: Iterable[str]) -> None:
    """Blames the first line outside the package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and os.path.dirname(frame.f_code.co_filename) == os.path.dirname(__file__):
        frame, level = frame.f_back, level + 1
    for message in messages:
        warnings.warn(message, OceanWarning, stacklevel=level)


def name_package(message: str) -> str:
    """Adds the remedy to the loader's message on a missing system library."""
    missing = re.search(r"lib(\S+): cannot open shared object", message)
    for start, package in PACKAGES.items():
        if missing and missing[1].startswith(start):
            return f"{message}; install it, on Debian or Ubuntu with: apt install {package}"
    return message
