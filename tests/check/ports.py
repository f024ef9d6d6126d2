"""A port of the pipeline in NumPy, with the mistakes that ports make. It shares nothing with
`dump --fault`."""

from dataclasses import dataclass, field

import numpy as np

FIELDS = ["height", "disp_x", "disp_y", "slope_x", "slope_y", "disp_xx", "disp_yy", "disp_xy"]
ALL_FIELDS = [*FIELDS, "jacobian"]
NORMAL = ["normal_x", "normal_y", "normal_z"]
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
    tile: object  # one length, or those along x and y
    depth: float = np.inf
    choppiness: float = 1
    gravity: float = 9.81
    gain: float = 1
    time_sign: int = 1
    mirror_slip: int = 0
    mirror: object = None  # makes the second term's amplitudes from h0
    bin_offset: float = 0
    cross_sign: int = -1
    omits_coth: bool = False
    passes_type: type = np.float64
    packs: bool = False
    formula: str = "plain"  # of the stored slopes and normals
    differences: bool = False  # central ones stand for the derivatives
    phase_type: type = np.float64
    law: object = None
    lags: dict = field(default_factory=dict)
    edits: list = field(default_factory=list)

    def wavenumbers(self):
        sides = zip(self.h0.shape[::-1], np.broadcast_to(self.tile, 2), strict=True)
        kx, ky = np.meshgrid(
            *[(np.arange(n) - n // 2 + self.bin_offset) * 2 * np.pi / tile for n, tile in sides]
        )
        return kx, ky, np.maximum(np.hypot(kx, ky), 1e-30)

    def partner(self):
        if self.mirror:
            return self.mirror(self.h0)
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
        chop = self.choppiness / (k if self.omits_coth else k * np.tanh(k * self.depth))
        along = {"x": 1j * kx, "y": 1j * ky}
        kind, _, axes = name.partition("_")
        return np.prod([along[axis] for axis in axes], 0) * (chop if kind == "disp" else 1)

    def field(self, name, time):
        time -= self.lags.get(name, 0)
        if name == "jacobian":
            xx, yy, xy = (self.field(part, time) for part in FIELDS[5:])
            yx = self.field("disp_yx", time) if self.differences else xy
            return (1 + xx) * (1 + yy) + self.cross_sign * xy * yx
        if self.differences and name in [*FIELDS[3:], "disp_yx"]:
            source = self.field("height" if "slope" in name else name[:-1], time)
            axis = int(name[-1] == "x")
            spacing = np.broadcast_to(self.tile, 2)[1 - axis] / source.shape[axis]
            return (np.roll(source, -1, axis) - np.roll(source, 1, axis)) / (2 * spacing)
        factor = self.factor(name)
        if self.packs:
            first, second = next(pair for pair in PAIRS if name in pair)
            factor = (self.factor(first) + 1j * self.factor(second)) * (1 if name == first else -1j)
        values = np.fft.ifftshift(factor * self.evolved(time))
        for axis in 1, 0:
            # A power of two keeps small waves from underflowing.
            unit = 2.0 ** np.round(np.log2(np.abs(values).max() + 1e-300))
            real, imaginary = (
                (p / unit).astype(self.passes_type) for p in (values.real, values.imag)
            )
            values = np.fft.ifft(
                unit * (real + 1j * imaginary.astype(float)), axis=axis, norm="forward"
            )
        return values.real

    def slopes(self, formula, time):
        """The two slopes and the vertical part, in proportion, as engines combine them."""
        hx, hy, xx, yy, xy = (self.field(name, time) for name in FIELDS[3:])
        a, b, yx = 1 + xx, 1 + yy, self.field("disp_yx", time) if self.differences else xy
        return {
            "plain": [hx, hy, 1 + 0 * a],
            "stretch": [hx / a, hy / b, 1 + 0 * a],
            "abs": [hx / (1 + abs(xx)), hy / (1 + abs(yy)), 1 + 0 * a],
            "displaced": [b * hx - yx * hy, a * hy - xy * hx, a * b - xy * yx],
        }[formula]

    def normal(self, formula, time):
        vector = np.stack(self.slopes(formula, time), -1) * [-1, -1, 1]
        return vector / np.linalg.norm(vector, axis=-1, keepdims=True)

    def stored(self, name, time):
        kind, _, axis = name.partition("_")
        if kind == "normal":
            return self.normal(self.formula, time)[..., "xyz".index(axis)]
        if kind == "slope" and self.formula != "plain":
            parts = self.slopes(self.formula, time)
            return parts["xy".index(axis)] / parts[2]
        return self.field(name, time)

    def texture(self, names, time):
        return self.edited(np.stack([self.stored(name, time) for name in names], -1))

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


def toward_zero(values):
    """As some drivers round to fp16."""
    half = values.astype(np.float16)
    return np.where(abs(half) > abs(values), np.nextafter(half, np.float16(0)), half)


@dataclass
class Sea:
    """Cascades as engines make them: JONSWAP with a fetch and cos^2s spreading, sampled at the
    cells' centres, each cascade in a band. `factor` of k and d omega/dk spoils the variance."""

    n: int = 32
    tiles: tuple = (200, 41, 9)
    wind: float = 7
    fetch: float = 40e3
    comes_from: float = 250
    spread: float = 4
    depth: float = np.inf
    edge: float = 2.5
    lows: dict = field(default_factory=dict)
    shares_noise: bool = False
    keeps_nyquist: bool = False
    factor: object = None

    def keys(self):
        words = ["--wind", self.wind, "--fetch", self.fetch, "--from", self.comes_from]
        words += ["--spreading", "cos2s", "--spread", self.spread]
        return [*words, "--depth", min(self.depth, 1e5)]

    def variance(self, tile):
        kx, ky, k = Port(np.zeros((self.n, self.n)), tile).wavenumbers()
        k = np.maximum(k, 1e-4)
        kd = np.minimum(k * self.depth, 20)
        omega = np.sqrt(9.81 * k * np.tanh(kd))
        speed = omega / k * (0.5 + kd / np.sinh(2 * kd))
        age = 9.81 * self.fetch / self.wind**2
        x = omega / (22 * 9.81 / self.wind / age ** (1 / 3))
        peaked = 3.3 ** np.exp(-((x - 1) ** 2) / 2 / np.where(x < 1, 0.07, 0.09) ** 2)
        density = 0.076 * age**-0.22 * 9.81**2 / omega**5 * np.exp(-1.25 / x**4) * peaked
        theta = np.arctan2(-kx, -ky) - np.radians(self.comes_from)
        circle = np.linspace(-np.pi, np.pi, 720, endpoint=False)
        spreading = abs(np.cos(theta / 2)) ** (2 * self.spread)
        spreading /= 2 * np.pi * np.mean(np.cos(circle / 2) ** (2 * self.spread))
        variance = density * spreading * speed / k * np.prod(2 * np.pi / np.broadcast_to(tile, 2))
        if not self.keeps_nyquist:
            variance[0] = variance[:, 0] = 0
        return k, variance * (self.factor(k, speed, tile) if self.factor else 1)

    def ports(self, rng):
        edges = [0, *(self.edge * 2 * np.pi / np.max(tile) for tile in self.tiles[1:]), np.inf]
        noises = rng.standard_normal((len(self.tiles), self.n, self.n, 2)) @ [1, 1j]
        ports = []
        for i, tile in enumerate(self.tiles):
            k, variance = self.variance(tile)
            variance *= (k >= edges[i] * self.lows.get(i, 1)) & (k < edges[i + 1])
            noise = noises[0 if self.shares_noise else i]
            ports.append(Port(noise * np.sqrt(variance) / 2, tile, self.depth))
        return ports
