"""A sea state as plain text, which can be pickled and serves the library and the program alike."""

import ctypes
import os
import re
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from . import _library
from ._errors import Error, InputError, warn
from ._library import call, native
from ._values import as_text, as_texts

FILE = "sea.ini"


@dataclass
class Folder:
    """Where a call's files lie for as long as it lasts."""

    path: Path
    warnings: list[str] = field(default_factory=list)

    def hide(self, message: str) -> str:
        """INI text has the path with its quotes doubled."""
        path = f"{self.path}{os.sep}"
        return message.replace(path, "").replace(path.replace('"', '""'), "")

    def params(self, **members: object) -> ctypes.Structure:
        """For the library, on the scenario that is written here unless `members` name another."""

        def note(_: object, message: bytes) -> None:
            self.warnings.append(self.hide(os.fsdecode(message)))

        members = {"scenario": os.fsencode(self.path / FILE), "warn": _library.WARN(note)} | members
        return _library.sized(_library.Params, **members)


@contextmanager
def scratch() -> Iterator[Folder]:
    with tempfile.TemporaryDirectory(prefix="oceanbench") as path:
        folder = Folder(Path(path).absolute())
        try:
            yield folder
        except Error as error:
            located = re.escape(str(folder.path / FILE)) + r":\d+: "
            error.args = (folder.hide(re.sub(located, "", str(error))),)
            raise


def keys_of(text: str) -> list[dict[str, str]]:
    """Of INI text that the library wrote: those at the top, and then those of each section."""
    parts = re.split(r"^\[.*$", text, flags=re.MULTILINE)
    return [dict(re.findall(r"^([\w-]+) = (.*)$", part, re.MULTILINE)) for part in parts]


def _stamps(text: str) -> dict[str, tuple[int, int]]:
    """The size and the date of each spectrum file that resolved text names."""
    quoted = re.findall(r'^spectrum-file = "(/.*)"$', text, re.MULTILINE)
    paths = filter(os.path.exists, (each.replace('""', '"') for each in quoted))
    return {path: (os.path.getsize(path), os.stat(path).st_mtime_ns) for path in paths}


@dataclass(frozen=True)
class Scenario:
    text: str = ""
    tables: Mapping[str, str] = field(default_factory=dict)  # CSV files that lie beside the text
    warned: tuple[str, ...] | None = None  # when it was resolved
    stamps: Mapping[str, tuple[int, int]] = field(default_factory=dict)  # likewise
    start: str = ""  # likewise: what the text has before a path that was relative

    @classmethod
    def of_systems(cls, systems: Mapping[str, Mapping[str, object]]) -> "Scenario":
        lines = []
        for name, keys in systems.items():
            lines.append(f"[system {name}]")
            for key, value in as_texts(keys).items():
                value = os.path.abspath(value) if key == "spectrum-file" else value
                lines.append('{} = "{}"'.format(key, value.replace('"', '""')))
        if any("\n" in line or "\r" in line for line in lines):
            raise InputError("systems: a name or a value holds a line break; remove it")
        return cls("".join(f"{line}\n" for line in lines))

    def write(self, folder: Folder) -> Path:
        for path, stamp in _stamps(self.text).items():
            if self.stamps.get(path, stamp) != stamp:
                raise InputError(f"{path} has changed since this sea was made; make a new Sea")
        for name, text in {FILE: self.text, **self.tables}.items():
            (folder.path / name).write_bytes(os.fsencode(text))
        return folder.path / FILE

    def resolve(self, keys: Mapping[str, str], source: object = None) -> "Scenario":
        """With `keys` over the text, or over the preset or file `source` where there is no text."""
        text = ctypes.create_string_buffer(1 << 16)
        with scratch() as folder:
            path = self.write(folder) if self.text else source
            params = folder.params(
                scenario=None if path is None else os.fsencode(as_text(path)),
                settings=_library.settings(keys),
            )
            call(native.oceanbench_resolve, ctypes.byref(params), text, ctypes.c_size_t(len(text)))
        warn(self.news(folder))
        # Times are given with each call, and a command has defaults of its own.
        resolved = re.sub(r"^time = .*\n", "", os.fsdecode(text.value), flags=re.MULTILINE)
        resolved = folder.hide(resolved)
        stamps = _stamps(resolved)
        start = f"{os.getcwd()}{os.sep}" if stamps else ""
        return Scenario(resolved, self.tables, tuple(folder.warnings), stamps, start)

    def news(self, folder: Folder) -> list[str]:
        """The warnings, less those that this scenario has drawn before or its defaults draw."""
        if self.warned is None:
            return folder.warnings
        old = {message.replace(self.start, "") for message in self.warned}
        fresh = [each for each in folder.warnings if each.replace(self.start, "") not in old]
        return [message for message in fresh if not message.startswith(f"{FILE}:")]
