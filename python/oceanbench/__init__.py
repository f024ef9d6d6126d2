"""Verified ocean waves, coasts and checks of other oceans. docs/guide/python.md is the guide.

Every function takes the options of its command as keywords, with underscores for dashes and
`from_` and `with_` for the two that Python reserves.
"""

from . import _accessor, _library
from ._check import check
from ._commands import devices, dump, run, sweep, verify
from ._errors import DeviceError, Error, InputError, OceanWarning, TooLargeError
from ._files import open_dump
from ._report import Report
from ._sea import Sea
from ._shore import shore

__version__: str = _library.native.oceanbench_version().decode()
__all__ = [
    "DeviceError",
    "Error",
    "InputError",
    "OceanWarning",
    "Report",
    "Sea",
    "TooLargeError",
    "check",
    "devices",
    "dump",
    "open_dump",
    "run",
    "shore",
    "sweep",
    "verify",
]

_accessor.register()
