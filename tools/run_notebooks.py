#!/usr/bin/env python3
"""Run the given notebooks, or all in notebooks/, and leave executed copies in build/notebooks/.

Each runs in a folder of its name there, two at a time. One whose metadata has "takes_timings"
runs alone, at the end.
"""

import os
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from traitlets.config import Config

ROOT = Path(__file__).resolve().parent.parent
RESULTS = ROOT / "build" / "notebooks"


def execute(path: Path) -> str:
    """Returns the error, if there is one."""
    notebook = nbformat.read(path, as_version=4)
    folder = RESULTS / path.stem
    folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as sockets:
        # Unix sockets, so that the kernel opens no network port.
        config = Config({"KernelManager": {"transport": "ipc", "ip": f"{sockets}/kernel"}})
        client = NotebookClient(notebook, config=config, timeout=900, startup_timeout=300)
        try:
            client.execute(cwd=str(folder))
        except CellExecutionError as error:
            return str(error)
        finally:
            nbformat.write(notebook, RESULTS / path.name)
    return ""


def passes(path: Path) -> bool:
    start = time.monotonic()
    error = execute(path)
    verdict = "FAILED" if error else "passed"
    print(f"{error}{path.name}: {verdict} in {time.monotonic() - start:.0f} s", flush=True)
    return not error


def main() -> int:
    paths = [Path(word) for word in sys.argv[1:]] or sorted(ROOT.glob("notebooks/*.ipynb"))
    timed = [path for path in paths if nbformat.read(path, 4).metadata.get("takes_timings")]
    data = os.environ.get("OCEAN_TEST_DATA", ROOT.parent / "shared" / "data")
    os.environ["OCEAN_TEST_DATA"] = os.path.abspath(data)
    RESULTS.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(2) as pool:
        passed = sum(pool.map(passes, [path for path in paths if path not in timed]))
    passed += sum(map(passes, timed))
    print(f"{passed} passed, {len(paths) - passed} failed; the results are in {RESULTS}")
    return 0 if paths and passed == len(paths) else 1


if __name__ == "__main__":
    sys.exit(main())
