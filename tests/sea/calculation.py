"""The open sea in NumPy, from the equations of docs/models. It shares no code with either side,
and states afresh every constant that the two sides share."""

import math
from dataclasses import dataclass

import numpy as np

G = 9.81
RHO = 1025
TICK = 2.0**-20
WORD = np.uint64(0xFFFFFFFF)


def philox(counter, seed):
    """Philox4x32-10. NumPy's own Philox has 64-bit words."""
    c = [np.asarray(word).astype(np.int64).astype(np.uint64) & WORD for word in counter]
    c = np.broadcast_arrays(*c)
    keys = np.array([seed % 2**32, seed // 2**32], np.uint64)
    for _ in range(10):
        high0, low0 = np.divmod(c[0] * np.uint64(0xD2511F53), np.uint64(2**32))
        high1, low1 = np.divmod(c[2] * np.uint64(0xCD9E8D57), np.uint64(2**32))
        c = [high1 ^ c[1] ^ keys[0], low1, high0 ^ c[3] ^ keys[1], low0]
        keys = (keys + np.array([0x9E3779B9, 0xBB67AE85], np.uint64)) & WORD
    return [word.astype(np.int64) for word in c]


@dataclass
class Sea:
    """The members are the scenario's keys, at their documented defaults."""

    n: int = 256
    tiles: tuple = (512, 96, 18)
    bands: str = "split"
    depth: float = math.inf
    choppiness: float = 1
    surface_tension: float = 0
    seed: int = 1
    amplitudes: str = "gaussian"
    spectrum: str = "jonswap"
    wind: float = 9
    normalise: str = "hs"
    bearing: float = 270
    spreading: str = "cos2"

    def dk(self, cascade):
        return 2 * np.pi / self.tiles[cascade]

    def omega(self, k):
        return np.sqrt(
            (G * k + self.surface_tension / RHO * k**3) * np.tanh(k * min(self.depth, 1e9))
        )

    def group_speed(self, k):
        return self.omega(k + 1e-20j).imag * 1e20

    def wavenumber(self, omega):
        table = np.geomspace(1e-5, 1e4, 200)
        k = np.interp(omega, self.omega(table), table)
        for _ in range(8):
            k = k - (self.omega(k) - omega) / self.group_speed(k)
        return k

    @property
    def peak(self):
        return 0.877 * G / self.wind

    def unscaled(self, k):
        """S(omega(k)) cg for alpha = 1."""
        omega, kd = self.omega(k), np.minimum(k * self.depth, 20)
        width = np.where(omega < self.peak, 0.07, 0.09)
        gamma = {"pm": 1, "jonswap": 3.3, "tma": 3.3}[self.spectrum]
        value = G**2 * omega**-5 * np.exp(-1.25 * (self.peak / omega) ** 4)
        value *= gamma ** np.exp(-((omega / self.peak - 1) ** 2) / (2 * width**2))
        if self.spectrum == "tma":
            value *= np.tanh(kd) ** 2 / (1 + 2 * kd / np.sinh(2 * kd))
        return value * self.group_speed(k)

    def alpha(self):
        if self.normalise == "none":
            return 0.0081
        log_k = np.linspace(-6, 14, 40001)
        k = self.wavenumber(self.peak) * np.exp(log_k)
        integral = np.sum(self.unscaled(k) * k) * (log_k[-1] - log_k[0]) / (log_k.size - 1)
        return (0.21 * self.wind**2 / G / 4) ** 2 / integral

    def spread(self, theta, x):
        age = self.wind * self.peak / G
        if self.spreading == "cos2":
            return 2 / np.pi * np.maximum(np.cos(theta), 0) ** 2
        if self.spreading in ("isotropic", "none"):
            return 1 / (2 * np.pi)
        if self.spreading == "donelan":
            laws = [2.61 * np.maximum(x, 0.56) ** 1.3, 2.28 * x**-1.3]
            beta = np.select([x < 0.95, x < 1.6], laws, 10 ** (0.8393 * x.clip(1) ** -1.134 - 0.4))
            return beta / np.cosh(beta * theta) ** 2 / (2 * np.tanh(beta * np.pi))
        s = {
            "cos2s": 10,
            "mitsuyasu": 11.5 * age**-2.5 * np.minimum(x**5, x**-2.5),
            "hasselmann": np.where(
                x < 1.05, 6.97 * x**4.06, 9.77 * x ** (-2.33 - 1.45 * (age - 1.17))
            ),
        }[self.spreading]
        log_gamma = np.vectorize(math.lgamma)
        norm = np.exp(log_gamma(s + 1) - log_gamma(s + 0.5)) / (2 * np.sqrt(np.pi))
        return norm * np.maximum(np.cos(theta / 2), 1e-6) ** (2 * s)

    @property
    def travel(self):
        """Directions and wave vectors are complex numbers, east + i north."""
        return -1j * np.exp(-1j * np.radians(self.bearing))

    def psi(self, k, direction):
        theta = np.angle(direction / self.travel)
        if self.spectrum == "phillips":
            return 1.755e-3 * np.exp(-((G / (k * self.wind**2)) ** 2)) * np.cos(theta) ** 2 / k**4
        return self.alpha() * self.unscaled(k) * self.spread(theta, self.omega(k) / self.peak) / k

    def edges(self):
        dk = 2 * np.pi / np.array(self.tiles)
        return np.r_[0, np.minimum(np.r_[6 * dk[1:], np.inf], (self.n - 1) / 2 * dk)]

    def modes(self):
        return np.meshgrid(*2 * [np.arange(self.n) - self.n // 2])

    def variance(self, cascade):
        """For N up to 64, where every cell takes 8 x 8 midpoints."""
        axis = np.arange(-8 * self.n - 7, 8 * self.n - 8, 2)
        points = axis + 1j * axis[:, None]
        psi = self.psi(abs(points) * self.dk(cascade) / 16, points)
        if self.bands == "split":
            low, high = np.ceil((16 * self.edges()[cascade:][:2] / self.dk(cascade)) ** 2)
            squared = axis**2 + axis[:, None] ** 2
            psi *= (squared >= low) & (squared < high)
        cells = psi.reshape(self.n, 8, self.n, 8).mean((1, 3)) * self.dk(cascade) ** 2
        cells[0] = cells[:, 0] = cells[self.n // 2, self.n // 2] = 0
        return cells

    def xi(self, words):
        gaussian = np.sqrt(-2 * np.log((words[0] // 256 + 1) / 2**24))
        modulus = {"gaussian": gaussian, "fixed": np.sqrt(2)}[self.amplitudes]
        return modulus * np.exp(2j * np.pi * (words[1] // 256) / 2**24)

    def h0(self, cascade):
        words = philox([*self.modes(), cascade, 0], self.seed)
        return self.xi(words) * np.sqrt(self.variance(cascade)) / 2

    def draws(self, count, stream):
        """xi and the uniform number of each wave in a list."""
        words = philox([np.arange(count), 0, 0, stream], self.seed)
        return self.xi(words), (words[2] + 0.5) / 2**32

    def pick(self, radii, widths, uniforms):
        """Each wave's variance and direction, from rings shaped [wave][ring]."""
        middles = np.exp(1j * np.radians(np.arange(360) + 0.5))
        psi = self.psi(radii[..., None], middles) * np.ones(360)
        cells = np.einsum("wrc,wr->wc", psi, radii * widths) * np.radians(1)
        sums = np.pad(cells.cumsum(1), [(0, 0), (1, 0)])
        degrees = [np.interp(u * s[-1], s, range(361)) for u, s in zip(uniforms, sums, strict=True)]
        directions = self.travel if self.spreading == "none" else np.exp(1j * np.radians(degrees))
        return sums[:, -1], directions

    def snap(self, vectors, amplitude_at):
        """h0 of all cascades. `amplitude_at` gives the complex amplitudes from the snapped k."""
        cascades = np.searchsorted(self.edges()[1:], abs(vectors) * (1 + 2.0**-30), "right")
        dk = 2 * np.pi / np.array(self.tiles).take(cascades, mode="clip")
        modes = np.round(vectors / dk)
        held = (cascades < len(self.tiles)) & (modes != 0)
        amplitudes = amplitude_at(np.where(held, abs(modes) * dk, 1))
        places = np.array([cascades, modes.imag + self.n // 2, modes.real + self.n // 2], int)
        h0 = np.zeros((len(self.tiles), self.n, self.n), complex)
        np.add.at(h0, tuple(places[:, held]), amplitudes[held] / 2)
        return h0

    def gerstner(self, count=8):
        xi, uniforms = self.draws(count, 1)
        wavelengths = 60 * 0.7 ** np.linspace(0, min(count, 8) - 1, count)
        directions = self.travel * np.exp(1j * np.radians(80 * uniforms - 40))
        slopes = 0.06 * min(1, np.sqrt(8 / count)) * xi / abs(xi)
        return self.snap(2 * np.pi / wavelengths * directions, lambda k: slopes / k)

    def sines(self, count=48):
        xi, uniforms = self.draws(count, 2)
        span, rings = (self.dk(0), self.n / 4 * self.dk(-1)), math.ceil(2048 / count)
        radii = np.geomspace(*span, 2 * count * rings + 1)[1::2].reshape(count, rings)
        widths = radii * np.log(span[1] / span[0]) / radii.size
        variances, directions = self.pick(radii, widths, uniforms)
        centres = np.geomspace(*span, 2 * count + 1)[1::2]
        return self.snap(centres * directions, lambda _: np.sqrt(2 * variances) * xi / abs(xi))

    def record(self, duration):
        """Wave vectors and complex amplitudes."""
        step = 2 * np.pi / duration
        count = int(self.omega(36 * self.wavenumber(self.peak)) / step + 2.0**-10)
        k = self.wavenumber(step * np.arange(1, count + 1))
        xi, uniforms = self.draws(count, 3)
        radii, widths = k * (1 + 2.0**-30), step / self.group_speed(k)
        variances, directions = self.pick(radii[:, None], widths[:, None], uniforms)
        return k * directions, xi * np.sqrt(variances)

    def waves(self, cascade):
        """The modes of a cascade, as a record gives its waves."""
        n, m = self.modes()
        h0 = self.h0(cascade)
        return ((n + 1j * m) * self.dk(cascade))[h0 != 0], 2 * h0[h0 != 0]

    def fields(self, waves, places, seconds, level=0):
        """Every named field at rest positions east + i north, summed wave by wave."""
        vectors, amplitudes = waves
        k, kx, ky, omega = abs(vectors), vectors.real, vectors.imag, self.omega(abs(vectors))
        time = np.round(np.asarray(seconds) / TICK)[..., None] * TICK
        phases = (np.asarray(places)[..., None].conj() * vectors).real - omega * time
        terms = amplitudes * np.exp(1j * phases)
        kd = np.minimum(k * self.depth, 200)
        shift = 1j * self.choppiness / np.tanh(kd) / k
        factors = {
            "height": 1,
            "disp_x": shift * kx,
            "disp_y": shift * ky,
            "slope_x": 1j * kx,
            "slope_y": 1j * ky,
            "disp_xx": shift * kx * 1j * kx,
            "disp_yy": shift * ky * 1j * ky,
            "disp_xy": shift * kx * 1j * ky,
            "velocity_x": omega * kx / k * np.cosh(k * level + kd) / np.sinh(kd),
            "velocity_y": omega * ky / k * np.cosh(k * level + kd) / np.sinh(kd),
            "velocity_z": -1j * omega * np.sinh(k * level + kd) / np.sinh(kd),
            "pressure": RHO * G * np.cosh(k * level + kd) / np.cosh(kd),
        }
        for axis in "xyz":
            factors[f"acceleration_{axis}"] = -1j * omega * factors[f"velocity_{axis}"]
        f = {name: (terms * factor).sum(-1).real for name, factor in factors.items()}
        east = np.stack([1 + f["disp_xx"], f["disp_xy"], f["slope_x"]], -1)
        north = np.stack([f["disp_xy"], 1 + f["disp_yy"], f["slope_y"]], -1)
        stretch, normal = np.stack([east, north], -1)[..., :2, :], np.cross(east, north)
        normal /= np.linalg.norm(normal, axis=-1, keepdims=True)
        f |= {f"normal_{axis}": normal[..., i] for i, axis in enumerate("xyz")}
        f["jacobian"] = np.linalg.det(stretch)
        f["min_stretch"] = np.linalg.eigvalsh(stretch)[..., 0]
        f["wet"] = 1.0 * (level <= f["height"])
        f["folded"] = 1.0 * (f["min_stretch"] < 0)
        return f
