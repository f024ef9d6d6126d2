"""The page as a visitor uses it, on a phone's screen."""

import json
import os
import shutil
import subprocess
import tarfile
import unittest

import numpy as np
import png
from exports import HERE, ExportTest
from runner import PROGRAM

EXAMPLE = HERE.parents[1] / "examples/ping-pong/webgpu"
WIDTH = 360


class PageTest(ExportTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.browser.resize(WIDTH, 560)
        cls.browser.open("page/index.html")
        assert cls.browser.state("body") == "drawing", cls.browser.find("#notice").text

    def tearDown(self):
        self.assertEqual(self.browser.evaluate("return document.body.scrollWidth"), WIDTH)
        self.assertEqual(self.browser.driver.get_log("browser"), [])

    def water(self):
        """The picture's grey levels, from below the horizon to above the fade."""
        shot = self.browser.find("canvas").screenshot_as_png
        width, height, rows, _ = png.Reader(bytes=shot).asRGBA8()
        grey = np.array(list(rows)).reshape(height, width, 4)[..., :3].mean(2)
        return grey[height // 2 : height * 3 // 4]

    def redraw(self, selector, keys):
        canvas = self.browser.find("canvas")
        before = canvas.get_attribute("data-frames")
        self.browser.find(selector).send_keys(keys)
        self.browser.evaluate("scrollTo(0, 0)")
        self.browser.wait(lambda: canvas.get_attribute("data-frames") != before)

    def test_each_control_changes_the_sea(self):
        end, home = "\ue010", "\ue011"
        last = self.water()
        self.assertGreater(last.std(0).mean(), 5)
        for selector, keys in [
            ("#wind", end),
            ("#choppiness", home),
            ("#cascades", home),
            ("#pause", " "),
        ]:
            self.redraw(selector, keys)
            if selector == "#pause":
                self.browser.find(selector).send_keys(keys)
            now = self.water()
            self.assertGreater(abs(now - last).mean(), 0.5, selector)
            last = now
        self.assertEqual(self.browser.find("#wind-value").text, "22.0 m/s")

    def test_it_verifies_and_times_and_compare_reads_the_result(self):
        self.browser.find("#verify").click()
        self.assertEqual(self.browser.state("#our-result"), "pass")
        self.assertIn("All 192 comparisons", self.browser.find("#our-result").text)
        path = self.browser.download("#our-result", "sweep.json")
        result = json.loads(path.read_text())
        self.assertEqual(
            [
                (case["storage"], case["rel_l2_limit"], case["dispatches"])
                for case in result["cases"]
            ],
            [("fp16", 3e-4, 2), ("native", 2e-6, 2)],
        )
        self.assertIn("2 cases compared", self.run_program("compare", path, path))
        result["cases"][0]["samples_us"] = [1e3 * us for us in result["cases"][0]["samples_us"]]
        (self.root / "slow.json").write_text(json.dumps(result))
        self.assertIn("slower", self.run_program("compare", path, "slow.json", code=1))

    def run_own(self, name, *edits):
        """Gives the page a copy of the example, and returns its verdict."""
        folder = shutil.copytree(EXAMPLE, self.root / name)
        for file, old, new in edits:
            text = (folder / file).read_text()
            self.assertIn(old, text)
            (folder / file).write_text(text.replace(old, new))
        self.browser.evaluate("delete document.querySelector('#own-result').dataset.state")
        self.browser.find("#own-files").send_keys("\n".join(map(str, folder.iterdir())))
        return self.browser.state("#own-result"), self.browser.find("#own-result").text

    def check_textures(self, name):
        with tarfile.open(self.browser.download("#own-result", "textures.tar")) as archive:
            for member in archive:
                (self.root / name / member.name).write_bytes(archive.extractfile(member).read())
        env = {**os.environ, "PATH": os.path.dirname(PROGRAM) + os.pathsep + os.environ["PATH"]}
        options = {"capture_output": True, "text": True, "cwd": self.root / name, "env": env}
        return subprocess.run(["sh", "check.sh"], check=False, **options)

    def test_a_visitors_own_shaders(self):
        state, text = self.run_own("right")
        self.assertEqual(state, "pass", text)
        for phrase in ["15 dispatches", "not claimed", "held only to the accuracy that it claims"]:
            self.assertIn(phrase, text)

    def test_check_names_the_fault_in_saved_textures(self):
        backwards = ("port.wgsl", "* tile.time", "* -tile.time")
        state, text = self.run_own("backwards", backwards)
        self.assertEqual(state, "fail")
        self.assertIn("wrong at 1.5 s", text)
        path = self.browser.download("#own-result", "sweep.json")
        self.assertIn("wrong", self.run_program("compare", path, path, code=1))
        checked = self.check_textures("backwards")
        self.assertEqual(checked.returncode, 1, checked.stderr)
        self.assertIn("time-reversed", checked.stdout)

        declared = ("pipeline.json", '"up": "y"', '"up": "y", "time-sign": "+"')
        self.assertEqual(self.run_own("declared", backwards, declared)[0], "pass")

    def test_a_visitors_text_stays_text(self):
        state, text = self.run_own("marked", ("pipeline.json", '"about"', '"<b>about</b>"'))
        self.assertEqual(state, "error")
        self.assertIn('"<b>about</b>" is not a key', text)

    def test_without_webgpu_it_says_so(self):
        driver = self.browser.driver
        first = driver.current_window_handle
        for script in [
            "delete Navigator.prototype.gpu",
            "GPU.prototype.requestAdapter = () => null",
        ]:
            driver.switch_to.new_window("tab")
            driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": script})
            self.browser.open("page/index.html")
            self.assertEqual(self.browser.state("body"), "stopped")
            self.assertIn("no WebGPU", self.browser.find("#notice").text)
            self.assertFalse(self.browser.find("#verify").is_enabled())
            driver.close()
            driver.switch_to.window(first)


if __name__ == "__main__":
    unittest.main()
