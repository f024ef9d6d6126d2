"""`export`, which needs no device."""

import json
import os
import re
import struct
import unittest

from runner import ProgramTest

NO_DEVICES = {"OCL_ICD_VENDORS": "/nonexistent", "VK_DRIVER_FILES": "/nonexistent"}
needs_vulkan = unittest.skipUnless(os.environ["WITH_VULKAN"] == "true", "built without Vulkan")


class ExportTest(ProgramTest):
    def export(self, *words):
        self.run_program("export", *words, "-o", "out", env=NO_DEVICES)
        return json.loads(self.read("pipeline.json"))

    def read(self, name):
        return self.text_of(f"out/{name}")

    def test_each_shader_stands_alone(self):
        description = self.export("--language", "glsl", "--n", 128, "--up", "y")
        self.assertEqual(description["fields"]["displacement"][1], "height")
        for name in [*description["shaders"].values(), "sampling.glsl"]:
            text = self.read(name)
            self.assertIn("#define N 128\n#define FP16 1\n#define UP_Y 1\n", text)
            code = re.sub(r"//.*", "", text)
            forbidden = r"#include|#extension|\b(double|u?int64_t|sin|cos|tanh?|exp|log|atan)\b"
            self.assertIsNone(re.search(forbidden, code), name)
        page = self.read("README.md")
        self.assertNotIn("{{", page)
        self.assertIn("| frame | `rows.comp` | 64, 3, 1 | 0 sea, 1 twiddles,", page)

    def test_the_block_has_its_documented_layout(self):
        self.export("--language", "glsl", "--seed", 2**40 + 5, "--tiles", "200,30", "--from", 90)
        block = (self.folder / "out/sea.bin").read_bytes()
        self.assertEqual(len(block), 4544)
        self.assertEqual(struct.unpack_from("<QdIIIf", block), (2**40 + 5, 0, 2, 1, 0, 1))
        self.assertEqual(struct.unpack_from("<f", block, 64 + 48 + 32), (30,))
        self.assertEqual(struct.unpack_from("<2f", block, 448 + 8 * 64), (-(2**17), 0))

    def test_every_size_is_within_the_default_limits_of_webgpu(self):
        for n in (64, 128, 256, 512, 1024):
            shape = self.export("--language", "glsl", "--n", n, "--cascades", 8)["constants"]
            self.assertLessEqual(n // shape["RADIX"] * shape["GROUP_LINES"], 256)
            self.assertLessEqual(8 * n * shape["GROUP_LINES"], 16384)
            sizes = re.findall(r"storage buffer \| (\d+) bytes", self.read("README.md"))
            self.assertLessEqual(max(map(int, sizes)), 128 << 20)

    @needs_vulkan
    def test_metal_is_marked_as_untested(self):
        description = self.export("--language", "msl", "--n", 1024)
        self.assertIn("untested", self.read("README.md"))
        rows = self.read(description["shaders"]["rows"])
        self.assertRegex(rows, r"south_planes \[\[buffer\(3\)\]\].*displacement \[\[texture\(5\)")

    def test_what_the_shaders_cannot_do_is_refused(self):
        export = ["export", "--language", "glsl", "-o", "out"]
        self.assert_refused([*export, "--n", 2048], "64 to 1024")
        self.assert_refused([*export, "--waves", "sines"], "--waves fft")
        self.assert_refused(["export", "-o", "out"], "--language")
        self.assertEqual(self.files(), [])


if __name__ == "__main__":
    unittest.main()
