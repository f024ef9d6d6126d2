"""EXR files built from the format's description, without OpenEXR."""

import struct
import zlib

import numpy as np

NONE, ZIPS, ZIP, PXR24, B44, B44A, DWAA, DWAB = 0, 2, 3, 5, 6, 7, 8, 9
PIXEL_TYPES = {"uint32": 0, "float16": 1, "float32": 2}


def attribute(name, kind, value):
    return f"{name}\0{kind}\0".encode() + struct.pack("<i", len(value)) + value


def header(channels, window, compression, tile=None):
    listed = b"".join(
        name.encode() + struct.pack("<xi4xii", PIXEL_TYPES[plane.dtype.name], 1, 1)
        for name, plane in sorted(channels.items())
    )
    parts = [
        struct.pack("<ii", 20000630, 0x202 if tile else 2),
        attribute("channels", "chlist", listed + b"\0"),
        attribute("compression", "compression", bytes([compression])),
        attribute("dataWindow", "box2i", struct.pack("<4i", *window)),
        attribute("displayWindow", "box2i", struct.pack("<4i", 0, 0, 9, 9)),
        attribute("lineOrder", "lineOrder", b"\0"),
        attribute("pixelAspectRatio", "float", struct.pack("<f", 1)),
        attribute("screenWindowCenter", "v2f", bytes(8)),
        attribute("screenWindowWidth", "float", struct.pack("<f", 1)),
        attribute("tiles", "tiledesc", struct.pack("<IIx", *tile)) if tile else b"",
    ]
    return b"".join(parts) + b"\0"


def pack(channels, rows, columns, compression):
    planes = [plane[rows, columns] for _, plane in sorted(channels.items())]
    data = b"".join(line.tobytes() for lines in zip(*planes, strict=True) for line in lines)
    if compression in (ZIP, ZIPS):
        split = np.frombuffer(data[::2] + data[1::2], np.uint8).astype(int)
        steps = np.diff(split, prepend=128) + 128
        data = min(data, zlib.compress(steps.astype(np.uint8).tobytes()), key=len)
    return struct.pack("<i", len(data)) + data


def exr(channels, compression=NONE, origin=(0, 0), tile=None):
    """`channels` maps names to square planes; `tile` is (width, height)."""
    n = len(next(iter(channels.values())))
    width, height = tile or (n, 16 if compression == ZIP else 1)
    chunks = [
        (
            struct.pack("<4i", x // width, y // height, 0, 0)
            if tile
            else struct.pack("<i", y + origin[1])
        )
        + pack(channels, slice(y, y + height), slice(x, x + width), compression)
        for y in range(0, n, height)
        for x in range(0, n, width)
    ]
    start = header(channels, (*origin, origin[0] + n - 1, origin[1] + n - 1), compression, tile)
    offsets = np.cumsum([len(start) + 8 * len(chunks), *map(len, chunks[:-1])])
    return start + offsets.astype("<u8").tobytes() + b"".join(chunks)


def multipart(parts):
    """Uncompressed scanlines; each part maps names to square planes of one size."""
    n = len(next(iter(parts[0].values())))
    start = struct.pack("<ii", 20000630, 0x1002)
    for i, channels in enumerate(parts):
        start += header(channels, (0, 0, n - 1, n - 1), NONE)[8:-1]
        start += attribute("name", "string", b"part%d" % i)
        start += attribute("type", "string", b"scanlineimage")
        start += attribute("chunkCount", "int", struct.pack("<i", n)) + b"\0"
    chunks = [
        struct.pack("<ii", i, y) + pack(channels, slice(y, y + 1), slice(n), NONE)
        for i, channels in enumerate(parts)
        for y in range(n)
    ]
    offsets = np.cumsum([len(start) + 1 + 8 * len(chunks), *map(len, chunks[:-1])])
    return start + b"\0" + offsets.astype("<u8").tobytes() + b"".join(chunks)
