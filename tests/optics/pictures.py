"""Reads the PNG files that the program writes: 8-bit RGB, not interlaced."""

import struct
import zlib


def predicted(kind, left, above, corner):
    if kind == 4:
        return min((left, above, corner), key=lambda value: abs(left + above - corner - value))
    return (0, left, above, (left + above) // 2)[kind]


def read_png(path):
    """Rows of (red, green, blue)."""
    data, at, packed = path.read_bytes(), 8, b""
    width, height = struct.unpack(">II", data[16:24])
    while at < len(data):
        length, kind = struct.unpack(">I4s", data[at : at + 8])
        packed += data[at + 8 : at + 8 + length] if kind == b"IDAT" else b""
        at += length + 12
    stream, rows, above = iter(zlib.decompress(packed)), [], [0] * (3 * width + 3)
    for _ in range(height):
        kind, row = next(stream), [0, 0, 0]
        for i in range(3 * width):
            row.append((next(stream) + predicted(kind, row[i], above[i + 3], above[i])) % 256)
        rows.append(list(zip(row[3::3], row[4::3], row[5::3], strict=True)))
        above = row
    return rows


def pixels(rows):
    return [pixel for row in rows for pixel in row]
