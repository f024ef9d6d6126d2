"""Running the bundled program, for what the library does not offer."""

import json
import os
import re
import select
import subprocess
import time
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from ._errors import DeviceError, InputError, name_package, warn
from ._library import bundled
from ._progress import INTERVAL, Progress, Show, display
from ._report import Report
from ._scenario import FILE, Folder
from ._values import as_text, given

BAR = re.compile(rb"\r\[[#.]+\] +(\d+)% ([^\r\n\x1b]*)\x1b\[K")
NOT_PASSED, BAD_INPUT = 1, 2


def _words(options: Mapping[str, object]) -> list[str]:
    words = []
    for name, value in given(options).items():
        listed: Any = value
        is_repeated = name in ("at", "gauge") and np.ndim(listed) == 2
        for each in listed if is_repeated else [value]:
            is_flag = each is True or each is np.True_
            words.append(f"--{name}" if is_flag else f"--{name}={as_text(each)}")
    return words


def _listen(terminal: int, show: Show, label: str) -> bytes:
    """All that the program writes there, until it ends."""
    heard, share, due = b"", 0.0, 0.0
    while True:
        if select.select([terminal], [], [], INTERVAL)[0]:
            try:
                heard += os.read(terminal, 1 << 16)
            except OSError:  # which is how a terminal tells of its end
                return heard
            for percent, stage in BAR.findall(heard)[-1:]:
                label, share = os.fsdecode(stage), int(percent) / 100
            heard = BAR.sub(b"", heard)
        if time.monotonic() >= due:
            due = time.monotonic() + INTERVAL
            show(label, share)


def _stop(program: "subprocess.Popen[bytes]") -> None:
    """Ctrl-C may have reached it too, and a second signal would cut short its last writes."""
    for signal in [program.poll, program.terminate, program.terminate, program.kill]:
        signal()
        try:
            program.wait(1 if signal == program.poll else 5)
            return
        except subprocess.TimeoutExpired:
            continue


def execute(
    command: str,
    arguments: Iterable[object],
    options: Mapping[str, object],
    folder: Folder,
    progress: Progress,
) -> Report:
    """A failed comparison is a report that is false; any other failure raises."""
    result, screen = folder.path / "report.json", folder.path / "report.txt"
    if "json" in options:
        raise InputError("json: the result is returned; report.json has it as a dictionary")
    words = [command, *_words({**options, "json": result}), "--", *map(as_text, arguments)]
    # The program shows its progress only to a terminal.
    ours, theirs = os.openpty()
    with open(ours), open(theirs) as its_end, open(screen, "w") as text, display(progress) as show:
        program = subprocess.Popen(
            [bundled("ocean-bench"), *words], stdin=subprocess.DEVNULL, stdout=text, stderr=its_end
        )
        try:
            its_end.close()
            said = os.fsdecode(_listen(ours, show, command)).replace("\x1b[K", "").replace("\r", "")
            code = program.wait()
        finally:
            _stop(program)
    notes = re.split(r"^ocean-bench: (warning|error): ", said, flags=re.MULTILINE)
    messages = list(zip(notes[1::2], map(str.strip, notes[2::2]), strict=True))
    known = f"{folder.path / FILE}:"  # a Sea has warned of its own keys
    warn(
        folder.hide(text)
        for kind, text in messages
        if kind == "warning" and not text.startswith(known)
    )
    shown = folder.hide(os.fsdecode(screen.read_bytes()))
    if code in (0, NOT_PASSED) and result.exists():
        return Report(json.loads(result.read_bytes()), shown)
    errors = [text for kind, text in messages if kind == "error"]
    fallback = name_package(
        said.strip() or shown.strip() or f"ocean-bench ended with status {code}"
    )
    raise (InputError if code in (0, BAD_INPUT) else DeviceError)("\n".join(errors) or fallback)
