"""Snapshots outlive whatever ends a run, and a resumed run repeats an unbroken one."""

import os
import pty
import resource
import signal
import subprocess
import time
import unittest

import numpy as np
import xarray as xr
from coasts import SMALL_BEACH, CoastTest, slope
from runner import PROGRAM

RUN = ["shore", *SMALL_BEACH, "--gauge", "30,90", "--gauge", "3,80", "--every", "0.5"]
RUN += ["--snapshot-every", "4"]


class SnapshotTest(CoastTest):
    def assert_resumes_as_unbroken(self, until):
        self.run_program(*RUN, "--until", until, "-o", "whole.h5", "--csv", "whole.csv")
        words = ["--until", until, "-o", "run.h5", "--csv", "run.csv", "--resume"]
        result = self.run_json(*RUN, *words)
        self.run_program("compare", "whole.h5", "run.h5", "--exact", "--strict")
        texts = [(self.folder / name).read_text() for name in ["whole.csv", "run.csv"]]
        self.assertEqual(*texts)
        return result["resumed_at"]

    def last_time(self):
        times = self.read("run.h5")["time"]
        np.testing.assert_array_equal(times, 4 * np.arange(len(times)))
        return times[-1]

    def test_a_run_can_be_made_longer(self):
        self.run_program(*RUN, "--until", "22", "-o", "run.h5")
        self.assertEqual(self.assert_resumes_as_unbroken(30), 20)
        self.assertEqual(self.assert_resumes_as_unbroken(30), 30)
        for engine in ["netcdf4", "h5netcdf"]:
            data = xr.load_dataset(self.folder / "run.h5", engine=engine)
            self.assertEqual(data.gauge_level.shape, (61, 2))
            self.assertGreater(data.child_volume_in[-1], 1)

    def test_an_interrupt_or_a_kill_leaves_a_file_to_go_on_from(self):
        for number in [signal.SIGINT, signal.SIGKILL]:
            path = self.folder / "run.h5"
            path.unlink(missing_ok=True)
            words = [PROGRAM, *RUN, "--until", "4000", "-o", path]
            with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as run:
                while run.poll() is None and not (path.exists() and path.stat().st_size > 300000):
                    time.sleep(0.005)
                run.send_signal(number)
                message = run.stderr.read().decode()
            last = self.last_time()
            if number == signal.SIGINT:
                self.assertEqual(run.returncode, 3)
                self.assertIn(f"up to t = {last:g} s; add --resume", message)
            self.assertEqual(self.assert_resumes_as_unbroken(last + 4), last)

    def test_a_full_disk_leaves_a_file_to_go_on_from(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (2500000, 2500000))

        run = ["shore", *self.coast(slope(100, 100)), "--snapshot-every", "0.01", "--until", "0.15"]
        words = [*run, "-o", "run.h5"]
        self.assert_refused(words, "cannot write", "--resume", code=3, preexec_fn=limit)
        last = self.read("run.h5")["time"][-1]
        self.assertEqual(self.run_json(*words, "--resume")["resumed_at"], last)
        self.run_program(*run, "-o", "whole.h5")
        self.run_program("compare", "whole.h5", "run.h5", "--exact", "--strict")

    def test_another_run_is_not_resumed_and_its_file_is_kept(self):
        self.run_program(*RUN, "--until", "8", "-o", "run.h5")
        before = (self.folder / "run.h5").read_bytes()
        for words, fragment in [
            (["--seed", "2"], "seed"),
            (["--every", "0.25"], "every is 0.5 against 0.25"),
            (["--gauge", "0,0"], "gauges"),
            (["--until", "6"], "already reaches t = 8 s"),
        ]:
            self.assert_refused(
                [*RUN, "--until", "9", *words, "-o", "run.h5", "--resume"], fragment
            )
        self.assertEqual((self.folder / "run.h5").read_bytes(), before)
        self.assertEqual(self.files(), ["run.h5"])

    def test_an_unstable_run_names_place_and_time_and_keeps_its_snapshots(self):
        # Water that falls 20 km between cells a tenth of a millimetre wide.
        bed = np.full((40, 40), -11000.0)
        np.save(self.folder / "level.npy", bed + np.tril(np.full_like(bed, 20000)))
        words = [*self.coast(bed, 1e-4), "--initial-level", "level.npy"]
        words += ["--until", "1e-4", "-o", "run.h5"]
        self.assert_refused(["shore", *words], "unstable at t = ", "column", "up to t = 0 s")
        self.assertEqual(self.read("run.h5")["depth"].max(), 20000)

    def test_a_terminal_shows_progress(self):
        ours, theirs = pty.openpty()
        self.run_program("shore", *SMALL_BEACH, "--until", "1", stderr=theirs)
        os.close(theirs)
        self.assertIn("% t = ", os.read(ours, 4096).decode())
        os.close(ours)


if __name__ == "__main__":
    unittest.main()
