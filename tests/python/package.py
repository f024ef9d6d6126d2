"""What the package's tests share."""

import tempfile
import unittest
import warnings
from pathlib import Path

import numpy as np
import oceanbench as ob

N = 32


def rel_l2(actual, expected):
    return np.linalg.norm(np.asarray(actual) - np.asarray(expected)) / np.linalg.norm(expected)


class PackageTest(unittest.TestCase):
    """A warning that a test does not expect fails it."""

    def setUp(self):
        scratch, filters = tempfile.TemporaryDirectory(), warnings.catch_warnings()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        filters.__enter__()
        self.addCleanup(filters.__exit__)
        warnings.simplefilter("error", ob.OceanWarning)

    def assert_refused(self, pattern, function, *arguments, **keywords):
        with self.assertRaisesRegex(ob.InputError, pattern):
            function(*arguments, **keywords)
