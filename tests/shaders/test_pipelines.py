"""`verify --pipeline` and `sweep --pipeline`, on our exports and on the ping-pong example."""

import json
import shutil
import subprocess
import unittest
from pathlib import Path

from runner import ProgramTest

EXAMPLE = Path(__file__).resolve().parents[2] / "examples/ping-pong"
VERIFY = ["verify", "--pipeline", "port/pipeline.json"]
SMALL = ["--n", 16, "--tiles", "120,30", "--band-edge", 2]
VALIDATION = {
    "VK_INSTANCE_LAYERS": "VK_LAYER_KHRONOS_validation",
    "VK_LAYER_ENABLES": "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT",
    "VK_LOADER_DEBUG": "layer",
}


class PipelineTest(ProgramTest):
    def edit(self, name, old, new):
        """Returns the text that was there."""
        text = (self.folder / "port" / name).read_text()
        self.assertIn(old, text)
        self.write(f"port/{name}", text.replace(old, new))
        return text

    def compile(self, name):
        port = self.folder / "port"
        subprocess.run(["glslc", name, "-o", name.replace(".comp", ".spv")], cwd=port, check=True)

    def use_spirv(self):
        """Spares each run the compiler."""
        for source in (self.folder / "port").glob("*.comp"):
            self.compile(source.name)
        self.edit("pipeline.json", ".comp", ".spv")

    def run_validated(self, *words):
        result = self.run_program(*words, "--json", "result.json", env=VALIDATION)
        self.assertRegex(result.stderr, "Insert instance layer.*VK_LAYER_KHRONOS_validation")
        self.assertNotRegex(result.stdout + result.stderr, "Validation (Error|Warning)|VUID|SYNC-")
        return json.loads((self.folder / "result.json").read_text())


class OurShaders(PipelineTest):
    def export(self, *words):
        self.run_program("export", "--n", 64, "--cascades", 1, "--depth", 20, *words, "-o", "port")

    def test_hlsl_holds_the_kernels_tolerances_for_a_month(self):
        # Much of so calm a sea is below the least normal number of half precision.
        self.export("--language", "hlsl", "--up", "y", "--hs", 0.001)
        last = self.run_validated(*VERIFY)["cases"][-1]
        self.assertEqual((last["plan"], last["n"], last["storage"]), ("pipeline", 64, "fp16"))
        self.assertGreater(last["time"], 29.9 * 86400)
        limits = {(row["stage"], row["rel_l2_limit"]) for row in last["fields"]}
        self.assertLessEqual({("h0", 2e-6), ("fields", 1e-6), ("end-to-end", 3e-4)}, limits)
        self.assertEqual(len(last["judged"]), 8)
        self.assert_refused([*VERIFY, "--n", 128], "for N = 64, not 128")

    def test_chosen_fields_through_halves(self):
        fields = ["--fields", "slope_y,disp_xx", "--intermediate", "fp16"]
        self.export("--language", "glsl", "--time", 1.5, *fields)
        case = self.run_validated(*VERIFY)["cases"][0]
        self.assertEqual(case["judged"], ["slope_y", "disp_xx"])
        errors = [row["rel_l2"] for row in case["fields"] if row["stage"] == "end-to-end"]
        self.assertGreater(min(errors), 2.5e-4, "one rounding would give less")
        page = self.text_of("port/README.md")
        self.assertIn("`displacement` | rgba16f texture | 1 x 1,", page)
        self.assertIn(f"`south_planes` | storage buffer | {2 * 64 * 64} bytes", page)
        self.assertIn("There is no foam", page)

    def test_planted_faults_fail(self):
        self.export("--language", "glsl", "--seed", 2**40, "--time", 1.5)
        self.use_spirv()
        self.edit("pipeline.json", '"fill": "sea"', '"bytes": 4544, "file": "sea.bin"')
        self.run_validated(*VERIFY)
        for name, old, new, stage in [
            ("h0.comp", "sea.seed)", "uvec2(sea.seed.x, 0u))", "h0"),
            ("columns.comp", "ticks.x & 255u", "0u", "late-time"),
            ("rates.comp", "wide_scaled(hertz, 52));", "wide_scaled(hertz, 52)) & ~1048575u;", ""),
            ("twiddles.comp", "1.0 / 120.0 + xx", "1.0 / 121.0 + xx", "fields"),
            ("gains.comp", "&& field != DISP_Y", "", "fields"),
            ("rows.comp", "binade + 0x06c00000u", "binade + 0x07400000u", "fields"),
        ]:
            with self.subTest(name):
                text = self.edit(name, old, new)
                self.compile(name)
                case = self.run_json(*VERIFY, code=1)["cases"][0]
                self.assertIn(stage, case["failure"])
                self.write(f"port/{name}", text)
                self.compile(name)

        # A port may bring its own spectrum, and take only the noise.
        self.edit("pipeline.json", '"h0": {', '"xi": {"format": "rg32f", "fill": "noise"}, "h0": {')
        self.edit("pipeline.json", '"2": "h0"}', '"2": "h0", "3": "xi"}')
        self.edit(
            "h0.comp", "void main", "layout(binding = 3) buffer Xi { vec2 xi[]; };\nvoid main"
        )
        self.edit("h0.comp", "phasor(words.y & 0xffffff00u) * (radius * ", "xi[slot] * (")
        self.compile("h0.comp")
        self.run_program(*VERIFY)


class Example(PipelineTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(EXAMPLE, self.folder / "port")

    def test_it_is_timed_beside_our_plan(self):
        result = self.run_validated("sweep", *VERIFY[1:], *SMALL, "--seconds", 0.05)
        fused, port = result["cases"]
        self.assertEqual((fused["plan"], port["plan"]), ("fused", "pipeline"))
        self.assertEqual(port["dispatches"], 2 + 2 * 4 + 1)
        self.assertAlmostEqual(port["fields_floor_us"] / port["floor_us"], (8 + 4 * 2 + 2 * 4) / 44)
        passes = {entry["name"]: entry["dispatches"] for entry in port["kernels"]}
        self.assertEqual(passes, {"evolve": 2, "stage": 8, "assemble": 1})
        self.assertAlmostEqual(sum(entry["share"] for entry in port["kernels"]), 1)
        self.assertEqual(result["pipeline"]["claimed_rel_l2"], 2e-3)

    def faults(self):
        case = self.run_json(*VERIFY, *SMALL, "--n", 32, code=1)["cases"][0]
        return [fault["id"] for fault in case["faults"]]

    def test_a_fault_is_named_and_a_convention_can_be_declared(self):
        self.edit("evolve.comp", "* time;", "* -time;")
        self.assertEqual(self.faults(), ["time-reversed"])
        self.edit("pipeline.json", '"dc"', '"time-sign": "+", "dc"')
        self.edit("assemble.comp", "imageStore(slopes", "if (at.x > 0) imageStore(slopes")
        self.assertEqual(self.faults(), ["non-finite"])

    def test_scale_and_flipped_rows_can_be_declared(self):
        self.edit("pipeline.json", '"dc"', '"scale": 4, "flip-y": true, "dc"')
        self.assert_refused([*VERIFY, *SMALL], "jacobian does not scale")
        self.edit("pipeline.json", '"jacobian"', '"-"')
        self.edit("evolve.comp", "(h0, texel, 0)", "(h0, ivec2(texel.x, n - 1 - texel.y), 0) * 4.0")
        self.edit("assemble.comp", ", at, ", ", ivec3(at.x, 15 - at.y, at.z), ")
        self.run_program(*VERIFY, *SMALL)

    def test_it_fails_the_accuracy_that_it_does_not_claim(self):
        self.assert_refused([*VERIFY, "--time", 500], "until 120 s")
        self.edit("pipeline.json", '"accuracy": {"rel_l2": 2e-3, "until": 120},', "")
        self.assertIn("Diagnosis", self.run_program(*VERIFY, *SMALL, code=1).stdout)

    def test_a_device_may_round_half_precision_towards_zero(self):
        self.edit("pipeline.json", '"rel_l2": 2e-3, "until": 120', '"until": 0.01')
        self.edit("pipeline.json", '"slope_x", "slope_z"', '"-", "-"')
        cut = "uintBitsToFloat(floatBitsToUint(vec4(offsets.xyz, jacobian)) & 0xffffe000u)"
        self.edit("assemble.comp", "vec4(offsets.xyz, jacobian)", cut)
        self.run_program(*VERIFY, *SMALL, "--time", 0)
        self.edit("pipeline.json", '"format": 1,', '"format": 1, "fp16_rounding": "nearest",')
        self.run_program(*VERIFY, *SMALL, "--time", 0, code=1)

    def test_a_bad_description_is_refused_with_its_place(self):
        self.use_spirv()
        for old, new, *fragments in [
            ('"format": 1,', '"format": 1', "pipeline.json:3:"),
            ('"format": 1', '"format": 2', '"format": 1'),
            ('"textures"', '"texturs"', "texturs", "textures"),
            ('"N/16"', '"N/32"', "frame[1].passes[0]: groups[0]: it is 0.5"),
            ('"log2(N)"', '"log2(M)"', "frame[1]: repeat.stage", "M is not known"),
            ('"axis": 2', '"axis": 4000', "limit is 4096 passes"),
            ('"1": "pong"', '"1": "pang"', "binding 1", "pang"),
            ("h0[cascade]", "h0[cascade + 1]", "binding 1.0: the layer of h0: it is 2"),
            ("h0[cascade]", "h0", "binding 1.0 (h0)", "one layer"),
            (', "2": "slopes"', "", "assemble.spv: frame[2]: binding 2 (slopes)", "nothing"),
            ('"0.0": "tile"', '"0.0": "ping"', "binding 0 (tile)", "needs a buffer"),
            (', "f32 choppiness"', "", "16 bytes, and tile has only 12"),
            ('"f32 time"', '"float time"', "push: value 0", "f32"),
            (', "i32 2^stage"', "", "8 bytes of push constants"),
            ('"rgba16f"', '"rgba32f"', "binding 1 (displacement)", "another format"),
            ('"fill": "h0-pairs"', '"fill": "h0"', "textures.h0", "rg32f"),
            ('"fill": "h0-pairs"', '"file": "stage.spv"', "the file of h0", "must have 8192"),
            ('"slope_z"', '"slope_y"', "fields.slopes", "slope_z"),
            ('"slope_z"', '"height"', "height is named twice"),
            ("stage.spv", "absent.comp", "absent.comp: cannot open"),
            ("stage.spv", "stage.wgsl", "WGSL"),
        ]:
            with self.subTest(new or old):
                text = self.edit("pipeline.json", old, new)
                self.assert_refused([*VERIFY, *SMALL], "port/pipeline.json", *fragments)
                self.write("port/pipeline.json", text)
        self.write("port/evolve.spv", b"not a shader, though long enough to be one")
        self.assert_refused([*VERIFY, *SMALL], "evolve.spv", "cannot read it")

    def test_a_bad_shader_is_refused_with_its_line(self):
        self.write("port/common.glsl", "\nfloat broken = unknown;\n")
        self.edit("evolve.comp", "vec2 times(", '#include "common.glsl"\nvec2 times(')
        self.assert_refused([*VERIFY, *SMALL], "port/common.glsl:2: error", "unknown")
        self.write("port/common.glsl", "\n")
        self.assert_refused([*VERIFY, *SMALL, "--json", "port/common.glsl"], "common.glsl")
        self.assertEqual((self.folder / "port/common.glsl").read_text(), "\n")

    def test_what_cannot_run_exits_with_3(self):
        words = [*VERIFY, *SMALL]
        nothing = {"VK_DRIVER_FILES": "/nonexistent", "VK_ICD_FILENAMES": "/nonexistent"}
        self.assert_refused(words, "no Vulkan device", code=3, env=nothing)
        self.assert_refused([*words, "--vulkan-device", "abacus"], "'abacus' is none of", code=3)

    def test_a_hang_exits_with_3(self):
        if self.run_json(*VERIFY, *SMALL)["pipeline"]["device"]["type"] == "gpu":
            self.skipTest("it would stall a real GPU")
        self.edit("evolve.comp", "    vec2 chop", "    while (h.x < 9) h = sin(h);\n    vec2 chop")
        self.edit("pipeline.json", '["N/8", "N/8"]', "[65535, 65535]")
        words = [*VERIFY, *SMALL, "--pipeline-timeout", 1]
        self.assert_refused(words, "had not finished after 1 s", code=3, timeout=120)


if __name__ == "__main__":
    unittest.main()
