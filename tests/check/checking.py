"""What the tests of `check` share. CHECK_CASES is the size of a seeded sample."""

import json
import os
import subprocess

import h5py
import numpy as np
from ports import Port, toward_zero
from runner import PROGRAM, ProgramTest


def seeds(usual):
    first = int(os.environ.get("CHECK_FIRST", "0"))
    return range(first, first + int(os.environ.get("CHECK_CASES", usual)))


def ids(result):
    return {fault["id"] for fault in result["faults"]}


def tile_sizes(ports):
    return "--tile-size", ",".join(str(port.tile) for port in ports)


def finding(result, fault):
    return next(entry for entry in result["faults"] if entry["id"] == fault)


class CheckTest(ProgramTest):
    def load_port(self, path, cascade=0, **settings):
        with h5py.File(self.folder / path) as dump:
            h0 = dump["h0_re"][cascade] + 1j * dump["h0_im"][cascade]
            return Port(h0, dump["tile_size"][cascade], **settings)

    def make_golden(self, *options, cascade=0, **settings):
        """A reference dump is all that `check` reads of a golden folder."""
        words = ["--source", "reference", "--fields", "height", "-o", "golden.h5"]
        self.run_program("dump", *words, *options)
        return self.load_port("golden.h5", cascade, **settings)

    def check(self, textures, *options, storage=np.float32):
        """Gives the JSON result, whose verdict must be that of the exit code."""
        files = [f"frame{i}.npy" for i in range(len(textures))]
        for name, texture in zip(files, textures, strict=True):
            stored = storage(texture) if storage is toward_zero else texture.astype(storage)
            np.save(self.folder / name, stored)
        words = [PROGRAM, "check", *files, *map(str, options), "--json", "-"]
        run = subprocess.run(words, cwd=self.folder, capture_output=True, text=True, check=False)
        self.assertNotIn("error", run.stderr)
        result = json.loads(run.stdout)
        self.assertEqual(run.returncode, 0 if result["pass"] else 1)
        self.assertFalse(result["pass"] and result["faults"])
        return result

    def check_port(self, port, names, times, *options, **keywords):
        textures = [port.texture(names, time) for time in times]
        words = ["--channels", ",".join(names), "--time", ",".join(map(str, times))]
        return self.check(textures, *words, *options, **keywords)

    def check_cascades(self, ports, names, times, *options, **keywords):
        textures = [np.stack([port.texture(names, time) for port in ports]) for time in times]
        words = ["--channels", ",".join(names), "--time", ",".join(map(str, times))]
        return self.check(textures, *words, *options, **keywords)

    def assert_noted(self, result, fragment):
        self.assertIn(fragment, "\n".join(result["notes"]))

    def assert_faults(self, result, *expected):
        self.assertEqual(ids(result), set(expected), [f["detail"] for f in result["faults"]])
        self.assertEqual(result["pass"], not expected)

    def assert_undecidable(self, result, fragment):
        self.assertIn(fragment, "\n".join(result["undecidable"]))
