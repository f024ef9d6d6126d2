"""A dump that cannot be finished leaves nothing, and harms nothing."""

import resource
import signal
import subprocess
import time
import unittest

from dumps import DumpTest
from runner import PROGRAM


class Failures(DumpTest):
    def setUp(self):
        super().setUp()
        self.existing = self.write("a.h5", "precious")

    def assert_untouched(self):
        self.assertEqual(self.files(), ["a.h5"])
        self.assertEqual(self.existing.read_text(), "precious")

    def test_a_write_may_fail_anywhere(self):
        size = self.dump("whole.h5").stat().st_size
        (self.folder / "whole.h5").unlink()
        for limit in [*range(0, size, size // 12), size - 1]:
            result = self.run_program(
                *self.dump_words("a.h5"),
                code=3,
                preexec_fn=lambda n=limit: resource.setrlimit(resource.RLIMIT_FSIZE, (n, n)),
            )
            self.assertRegex(result.stderr, r"\Aocean-bench: error: .*a.h5: File too large.*\n\Z")
            self.assert_untouched()

    def test_a_dump_beyond_the_free_space_is_refused(self):
        words = self.dump_words("a.h5", "--n", 1024, "--time", "0:9e7:1")
        self.assert_refused(words, "a.h5", "MiB free", code=3)
        self.assert_untouched()

    def interrupt(self, number):
        # A background job ignores SIGINT, and its children would too.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        words = self.dump_words("a.h5", "--time", "0:50000:1", "--fields", "jacobian")
        with subprocess.Popen(
            [PROGRAM, *words],
            cwd=self.folder,
            stderr=subprocess.PIPE,
            text=True,
        ) as process:
            while process.poll() is None and not self.is_being_written():
                time.sleep(0.001)
            process.send_signal(number)
            message = process.communicate()[1]
        return process.returncode, message

    def is_being_written(self):
        try:
            return any(path.stat().st_size > 100000 for path in self.folder.iterdir())
        except FileNotFoundError:
            return False

    def test_an_interrupt_is_a_failed_write(self):
        for number in [signal.SIGINT, signal.SIGTERM]:
            code, message = self.interrupt(number)
            self.assertEqual(code, 3)
            self.assertIn(number.name, message)
            self.assert_untouched()

    def test_a_kill_spares_the_existing_file(self):
        self.assertEqual(self.interrupt(signal.SIGKILL)[0], -signal.SIGKILL)
        self.assertEqual(self.existing.read_text(), "precious")

    def test_bad_usage(self):
        self.assert_refused(["dump"], "--output")
        self.assert_refused(self.dump_words("a.h5", "--fields", "hieght"), "--fields", "height")
        self.assert_refused(self.dump_words("a.h5", "--n", "16,32"), "--n")
        self.assert_refused(self.dump_words("-"), "standard output")
        self.assert_refused(self.dump_words("/dev/null"), "name a file", code=3)
        self.assert_refused(self.dump_words("absent/a.h5"), "folder", code=3)
        self.assert_untouched()

    def test_a_name_of_another_format_is_refused(self):
        for name, hint in [("a.exr", "golden"), ("a.NPY", "golden"), ("a.csv", "--csv")]:
            self.assert_refused(self.dump_words(name), "end its name in .h5", hint)
            self.assertNotIn(name, self.files())
        self.dump("a.nc")

    def test_a_folder_of_test_vectors_does_not_replace_its_own_scenario(self):
        self.run_program("golden", "--n", 16, "--time", 0, "-o", "vectors")
        words = ["golden", "vectors/golden.h5", "--seed", 2, "-o", "vectors"]
        self.assert_refused(words, "replace the input")


if __name__ == "__main__":
    unittest.main()
