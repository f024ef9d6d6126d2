"""The WGSL shaders through wgpu, at the sizes that are too slow for a browser's software GPU."""

import json
import os
import subprocess
import unittest

from runner import ProgramTest


class Wgpu(ProgramTest):
    def export(self, n, *words):
        self.run_program(
            "export", "--language", "wgsl", "--n", n, "--cascades", 1, *words, "-o", "out"
        )
        # The spectrum is slow to compile, and N changes little in it.
        description = json.loads(self.text_of("out/pipeline.json"))
        description["buffers"]["h0"]["fill"] = "h0"
        description["setup"] = [
            step for step in description["setup"] if step["shader"] not in ["spectrum", "h0"]
        ]
        self.write("out/100% #1.json", json.dumps(description))

    def headless(self, *words, code):
        command = [os.environ["DENO"], "run", "--allow-read", "out/headless.js", *words]
        result = subprocess.run(
            command, cwd=self.folder, capture_output=True, text=True, check=False
        )
        self.assertEqual(result.returncode, code, result.stderr)
        return result

    def test_the_larger_radices(self):
        for n in [256, 1024]:
            self.export(n)
            self.write("sweep.json", self.headless("out/100% #1.json", code=0).stdout)
            compared = self.run_program("compare", "sweep.json", "sweep.json")
            self.assertIn("plan=pipeline", compared.stdout)

    def test_a_wrong_shader_and_a_missing_description(self):
        self.export(64, "--fields", "height,disp_x,disp_y", "--intermediate", "fp16")
        (case,) = json.loads(self.headless("out/100% #1.json", code=0).stdout)["cases"]
        self.assertEqual(case["judged"], ["height", "disp_x", "disp_y"])
        text = self.text_of("out/rows.wgsl")
        self.write("out/rows.wgsl", text.replace("vec2(-a.y, a.x)", "vec2(a.y, -a.x)"))
        self.assertIn("fields are wrong", self.headless("out/100% #1.json", code=1).stderr)
        self.assertIn("lost.json", self.headless("lost.json", code=2).stderr)


if __name__ == "__main__":
    unittest.main()
