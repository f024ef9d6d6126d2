"""Every format as other programs write it, and as it is when damaged."""

import io
import itertools
import os
import struct
import unittest

import exr_files
import h5py
import numpy as np
from textures import HAS_EXR, TextureTest, noise


def as_channels(array):
    if array.dtype.kind != "c":
        return array
    return np.stack([array.real, array.imag], -1).reshape(len(array), len(array), -1)


def sample(dtype, *shape):
    values = noise(*shape)
    return (values + 1j * values[::-1] if "c" in dtype else values).astype(dtype)


def npy(array, version=(1, 0)):
    stream = io.BytesIO()
    np.lib.format.write_array(stream, array, version)
    return stream.getvalue()


def npy_header(text):
    return b"\x93NUMPY\1\0" + struct.pack("<H", len(text)) + text.encode()


class Npy(TextureTest):
    def test_every_type_and_order(self):
        versions = itertools.cycle([(1, 0), (2, 0), (3, 0)])
        types = {"f2": "fp16", "f4": "fp32", "f8": "fp64", "c8": "fp32", "c16": "fp64"}
        for code, end, order, shape in itertools.product(types, "<>", "CF", [(), (3,)]):
            array = np.asarray(sample(end + code, 17, 17, *shape), order=order)
            expected = np.atleast_3d(as_channels(array))
            self.write("a.npy", npy(array, next(versions)))
            self.assert_reads("a.npy", expected, [types[code] + ":"] * expected.shape[2])

    def test_every_half(self):
        array = np.arange(65536, dtype=np.uint16).view(np.float16).reshape(256, 256)
        self.assert_reads(self.write("a.npy", npy(array)), array)

    def test_truncation(self):
        whole = npy(noise(16, 16))
        for size in [6, 9, 40, 128, len(whole) - 1]:
            self.assert_unread(self.write("a.npy", whole[:size]), "a.npy", "truncated")
        self.assert_unread(self.write("a.npy", whole + whole), "appended")
        self.assert_unread(self.write("a.npy", b""), "empty")

    def test_absurd_headers(self):
        for shape in ["8192, 8192, 16", "4294967296, 4294967296", f"{10**30}, 2"]:
            text = f"{{'descr': '<f8', 'fortran_order': False, 'shape': ({shape})}}"
            self.assert_unread(self.write("a.npy", npy_header(text)), "header is wrong")
        self.assert_unread(self.write("a.npy", b"\x93NUMPY\2\0\xff\xff\xff\xff"), "claims")

    def test_what_is_no_texture(self):
        for array, cause in [
            (noise(16, 8), "16 rows of 8"),
            (noise(4, 16, 16), "4 layers"),
            (noise(16, 17, 17), "16 layers"),
            (noise(15, 16, 8), "15 rows of 16"),
            (noise(256), "reshape"),
            (noise(2, 2, 16, 16, 4), "dimensions"),
            (noise(17, 16, 17), "17 channels"),
            (np.zeros((16, 16), bool), "dtype is b1"),
            (np.zeros((16, 16), "f4,f4"), "plain type"),
        ]:
            self.assert_unread(self.write("a.npy", npy(array)), cause)


class Raw(TextureTest):
    def test_padded_rows(self):
        for bits in [16, 32]:
            array = sample(f"<f{bits // 8}", 20, 20, 4)
            rows = [row.tobytes().ljust(512, b"\xff") for row in array]
            for data in [b"".join(rows), b"".join(rows[:-1]) + array[-1].tobytes()]:
                self.assert_reads(self.write("a.bin", data), array, raw=(bits, 20, 512, 0))

    def test_joined_files_share_the_channels(self):
        array = sample("<f4", 16, 16, 2)
        self.write("a", array.tobytes())
        self.assert_reads("a+a", np.dstack([array, array]), raw=(32, 16, 0, 4))
        self.assert_unread("a+a", "evenly", raw=(32, 16, 0, 3))

    def test_wrong_descriptions(self):
        self.write("a.bin", bytes(20 * 512))
        self.assert_unread("a.bin", "--raw")
        self.assert_unread("a.bin", "10240 bytes", "--row-pitch 512", raw=(32, 20, 0, 4))
        self.assert_unread("a.bin", "less than the 320", raw=(32, 20, 128, 4))
        self.assert_unread("a.bin", "truncated", raw=(32, 8192, 0, 4))
        self.assert_unread("a.bin", "give --n", raw=(32, 0, 0, 4))


class Hdf5(TextureTest):
    def test_datasets(self):
        arrays = {code: sample(code, 18, 18, 3) for code in ["<f2", ">f4", "<f8", "<c8"]}
        with h5py.File(self.folder / "a.h5", "w") as file:
            for code, array in arrays.items():
                file.create_dataset(f"group/{code}", data=array, compression="gzip")
            file["flat"] = noise(18, 18)
        for code, array in arrays.items():
            self.assert_reads(f"a.h5:group/{code}", as_channels(array))
        self.assert_reads("a.h5:/flat", noise(18, 18), ["fp64:"])
        self.assert_unread("a.h5", "a.h5:DATASET", "flat, group")
        self.assert_unread("a.h5:other", "no dataset other")

    def test_damage(self):
        with h5py.File(self.folder / "a.h5", "w") as file:
            file.create_dataset("vast", (2**30, 2**30), "f4", chunks=(16, 16))[0, 0] = 1
            file.create_dataset("hollow", (8192, 8192, 16), "f8")
            file["bytes"] = np.zeros((16, 16), np.uint8)
        self.assert_unread("a.h5:vast", "1073741824 rows")
        self.assert_unread("a.h5:hollow", "no data")
        self.assert_unread("a.h5:bytes", "no floats")
        self.write("a.h5", (self.folder / "a.h5").read_bytes()[:-100])
        self.assert_unread("a.h5:vast", "truncated")

    def test_a_dump(self):
        words = [
            "--source",
            "reference",
            "--n",
            16,
            "--time",
            "0,0.1",
            "--fields",
            "jacobian,height",
        ]
        self.run_program("dump", *words, "-o", "a.h5")
        with h5py.File(self.folder / "a.h5") as file:
            fields = np.dstack([file["height"][1, 2], file["jacobian"][1, 2]])
            h0 = file["h0_re"][1]
        self.assert_reads("a.h5", fields, ["fp64:height", "fp64:jacobian"], cascade=2, time=0.1)
        self.assert_reads("a.h5:h0_re", h0, cascade=1, time=7)
        self.assert_unread("a.h5", "at 7 s", time=7)
        self.assert_unread("a.h5:height", "cascades 0 to 2", cascade=3)


class Paths(TextureTest):
    def test_plus_and_colon(self):
        array = noise(16, 16, 3)
        self.write("c++/t=0:1+.npy", npy(array[..., 0]))
        self.write("c++/t=0", npy(array[..., 2]))
        with h5py.File(self.folder / "c++/12:00.h5", "w") as file:
            file["a:b"] = array[..., 1]
        self.assert_reads("c++/t=0:1+.npy+c++/12:00.h5:a:b+c++/t=0", array)

    def test_what_cannot_be_joined_or_opened(self):
        self.write("a.npy", npy(noise(16, 16)))
        self.write("b.npy", npy(noise(32, 32)))
        os.mkfifo(self.folder / "pipe")
        self.assert_unread("a.npy+b.npy", "b.npy", "one size")
        self.assert_unread("a.npy+c.npy", "c.npy: No such file")
        self.assert_unread("a.npy+", "between")
        self.assert_unread(".", "directory")
        self.assert_unread("pipe", "save it to a file")


@unittest.skipUnless(HAS_EXR, "built without OpenEXR")
class Exr(TextureTest):
    def test_every_layout(self):
        for code, names, compression, tile in itertools.product(
            ["f2", "f4"], ["R", "RGB", "RGBA"], [exr_files.NONE, exr_files.ZIP], [None, (16, 8)]
        ):
            array = noise(37, 37, len(names)).round(1).astype(code)
            channels = dict(zip(names, array.transpose(2, 0, 1), strict=True))
            self.write("a.exr", exr_files.exr(channels, compression, (-5, 3), tile))
            self.assert_reads("a.exr", array)

    def test_order_and_formats_of_channels(self):
        array = noise(16, 16, 4).astype("f2")
        names = ["sea.R", "sea.B", "sea.A", "sea.Depth"]
        channels = dict(zip(names, array.transpose(2, 0, 1), strict=True))
        channels["sea.B"] = channels["sea.B"].astype("f4")
        self.write("a.exr", exr_files.exr(channels, exr_files.ZIPS))
        expected = ["fp16:sea.R", "fp32:sea.B", "fp16:sea.A", "fp16:sea.Depth"]
        self.assert_reads("a.exr", array, expected)

    def test_damage(self):
        channels = {"R": noise(32, 32).round().astype("f4")}
        for compression, tile in [(exr_files.NONE, None), (exr_files.ZIP, (16, 16))]:
            whole = exr_files.exr(channels, compression, tile=tile)
            for size in [4, 100, len(whole) // 2, len(whole) - 1]:
                self.assert_unread(self.write("a.exr", whole[:size]), "a.exr", "truncated")
        for side in [8191, 10**9]:
            self.write("a.exr", exr_files.header(channels, (0, 0, side, side), exr_files.NONE))
            self.assert_unread("a.exr", "truncated, damaged or too large")

    def test_what_is_not_exact(self):
        lossy = [exr_files.B44, exr_files.B44A, exr_files.DWAA, exr_files.DWAB]
        for compression, kind in [(exr_files.PXR24, "f4"), *itertools.product(lossy, ["f2", "f4"])]:
            self.write("a.exr", exr_files.exr({"R": np.ones((16, 16), kind)}, compression))
            self.assert_unread("a.exr", "lossy")
        self.write("a.exr", exr_files.exr({"R": np.ones((16, 16), "u4")}))
        self.assert_unread("a.exr", "integers")


@unittest.skipIf(HAS_EXR, "built with OpenEXR")
class WithoutExr(TextureTest):
    def test_the_message_names_the_option(self):
        self.write("a.exr", exr_files.exr({"R": np.ones((16, 16), "f4")}))
        self.assert_unread("a.exr", "-Dexr=enabled")


if __name__ == "__main__":
    unittest.main()
