"""Reads textures through the library. TEXTURE_FIXTURE names the program that does it."""

import os
import resource
import subprocess

import numpy as np
from runner import ProgramTest

FIXTURE = os.path.abspath(os.environ["TEXTURE_FIXTURE"])
HAS_EXR = os.environ["HAS_EXR"] == "true"


def noise(*shape):
    return np.random.default_rng(1).standard_normal(shape)


class TextureTest(ProgramTest):
    def run_fixture(self, source, code, cascade=0, time=0, raw=()):
        """`raw` is (bits, N, row pitch, channels)."""
        words = [FIXTURE, *map(str, (source, cascade, time, *raw))]
        result = subprocess.run(words, cwd=self.folder, capture_output=True, check=False)
        self.assertEqual(result.returncode, code, f"{words}\n{result.stderr}")
        return result

    def read(self, source, **request):
        """Gives values of shape (y, x, channel), and FORMAT:NAME of each channel."""
        line, data = self.run_fixture(source, 0, **request).stdout.split(b"\n", 1)
        n, *channels = line.decode().split()
        return np.frombuffer(data).reshape(-1, int(n), int(n)).transpose(1, 2, 0), channels

    def assert_reads(self, source, expected, channels=None, **request):
        values, found = self.read(source, **request)
        np.testing.assert_array_equal(values, np.atleast_3d(expected), err_msg=str(source))
        if channels:
            self.assertEqual(found, channels)

    def assert_unread(self, source, *fragments, **request):
        message = self.run_fixture(source, 2, **request).stderr.decode(errors="replace")
        for fragment in fragments:
            self.assertIn(fragment, message)
        self.assertLess(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, 300 * 1024)
