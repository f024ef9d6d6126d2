"""A port of the pipeline in NumPy, with the mistakes that ports make. It shares nothing with
`dump --fault`."""

from dataclasses import dataclass, field

import numpy as np

FIELDS = ["height", "disp_x", "disp_y", "slope_x", "slope_y", "disp_xx", "disp_yy", "disp_xy"]
ALL_FIELDS = [*FIELDS, "jacobian"]
RGBA = ["disp_x", "disp_y", "height", "jacobian"]
PAIRS = [
    ("disp_x", "disp_y"),
    ("slope_x", "slope_y"),
    ("disp_xx", "disp_yy"),
    ("height", "disp_xy"),
]


@dataclass
class Port:
    """h0 is centred. `edits` act in turn on the finished (y, x, channel) texture."""

    h0: np.ndarray
    tile: float
    depth: float = np.inf
    choppiness: float = 1
    gravity: float = 9.81
    gain: float = 1
    time_sign: int = 1
    mirror_slip: int = 0
    packs: bool = False
    phase_type: type = np.float64
    law: object = None
    lags: dict = field(default_factory=dict)
    edits: list = field(default_factory=list)

    def wavenumbers(self):
        n = len(self.h0)
        kx, ky = np.meshgrid(*[(np.arange(n) - n // 2) * 2 * np.pi / self.tile] * 2)
        return kx, ky, np.maximum(np.hypot(kx, ky), 1e-30)

    def partner(self):
        step = 1 - len(self.h0) % 2 - self.mirror_slip
        return np.roll(self.h0[::-1, ::-1], step, (0, 1)).conj()

    def evolved(self, time):
        k = self.wavenumbers()[2]
        omega = np.sqrt(self.gravity * k * np.tanh(k * self.depth))
        omega = self.law(omega, k) if self.law else omega
        phase = omega.astype(self.phase_type) * self.phase_type(self.time_sign * time)
        turn = np.exp(-1j * phase.astype(float))
        return self.gain * (self.h0 * turn + self.partner() * turn.conj())

    def factor(self, name):
        kx, ky, k = self.wavenumbers()
        chop = self.choppiness / (k * np.tanh(k * self.depth))
        along = {"x": 1j * kx, "y": 1j * ky}
        kind, _, axes = name.partition("_")
        return np.prod([along[axis] for axis in axes], 0) * (chop if kind == "disp" else 1)

    def field(self, name, time):
        time -= self.lags.get(name, 0)
        if name == "jacobian":
            xx, yy, xy = (self.field(part, time) for part in FIELDS[5:])
            return (1 + xx) * (1 + yy) - xy * xy
        factor = self.factor(name)
        if self.packs:
            first, second = next(pair for pair in PAIRS if name in pair)
            factor = (self.factor(first) + 1j * self.factor(second)) * (1 if name == first else -1j)
        return np.fft.ifft2(np.fft.ifftshift(factor * self.evolved(time)), norm="forward").real

    def texture(self, names, time):
        return self.edited(np.stack([self.field(name, time) for name in names], -1))

    def stage(self, name, time, centred=True):
        """The (y, x, channel) texture of a stage before the fields."""
        planes = [self.h0, self.partner()] if name == "h0" else [self.evolved(time)]
        planes = planes if centred else [np.fft.ifftshift(plane) for plane in planes]
        for axis in {"rows": [1], "columns": [1, 0]}.get(name, []):
            planes = [np.fft.ifft(planes[0], axis=axis, norm="forward")]
        return self.edited(np.stack([part for z in planes for part in (z.real, z.imag)], -1))

    def edited(self, texture):
        for edit in self.edits:
            texture = edit(texture)
        return texture


def checker(n):
    return (-1.0) ** np.indices((n, n, 1)).sum(0)


def own_h0(rng, n, tile, hs=1.5, comes_from=270, peaks=6, two_sided=False):
    """A Pierson-Moskowitz sea with `peaks` peak wavelengths to a tile, and its own noise."""
    kx, ky, k = Port(np.zeros((n, n)), tile).wavenumbers()
    angle = np.radians(comes_from)
    downwind = -(kx * np.sin(angle) + ky * np.cos(angle)) / k
    spread = downwind**2 * (two_sided | (downwind > 0))
    variance = np.exp(-1.25 * (2 * np.pi * peaks / tile / k) ** 2) / k**4 * spread
    if n % 2 == 0:
        variance[0] = variance[:, 0] = 0
    noise = rng.standard_normal((n, n)) + 1j * rng.standard_normal((n, n))
    return noise * np.sqrt(variance / variance.sum()) * hs / 8
