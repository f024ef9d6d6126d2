"""Showing long work, and keeping Ctrl-C alive during it."""

import sys
import time
from collections.abc import Callable, Iterator
from concurrent import futures
from contextlib import contextmanager
from typing import TypeVar

Show = Callable[[str, float], object]  # takes a label, and the share that is done
Progress = bool | Show
Tell = Callable[[int, int], bool]  # takes the steps done and their total; true means stop
Result = TypeVar("Result")

QUIET_SECONDS, INTERVAL, WIDTH = 1.0, 0.1, 24


@contextmanager
def display(progress: Progress) -> Iterator[Show]:
    """The caller's own function, or a bar on a terminal or in a notebook once the work is long."""
    start, shown = time.monotonic(), ""
    is_seen = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())

    def draw(label: str, share: float) -> None:
        nonlocal shown
        line = f"[{'#' * int(share * WIDTH):.<{WIDTH}}] {share:4.0%} {label}"
        if progress and is_seen and line != shown and time.monotonic() > start + QUIET_SECONDS:
            print(f"\r{line:{len(shown)}}", end="", file=sys.stderr, flush=True)
            shown = line

    try:
        yield progress if callable(progress) else draw
    finally:
        if shown:
            print(f"\r{'':{len(shown)}}\r", end="", file=sys.stderr, flush=True)


def attend(label: str, work: Callable[[Tell], Result], progress: Progress) -> Result:
    """Runs `work` on another thread, since C code on this one would hold up KeyboardInterrupt.

    After an interrupt the work goes on to its next `tell`, so it must own or lock what it uses.
    """
    share, is_abandoned = 0.0, False

    def tell(done: int, total: int) -> bool:
        nonlocal share
        share = done / max(total, 1)
        return is_abandoned

    pool = futures.ThreadPoolExecutor(1)
    try:
        outcome = pool.submit(work, tell)
        with display(progress) as show:
            while not futures.wait([outcome], INTERVAL).done:
                show(label, share)
        return outcome.result()
    finally:
        is_abandoned = True
        pool.shutdown(wait=False)
