"""A port of the pipeline in NumPy, on deep water with choppiness 1."""

import numpy as np

GRAVITY = 9.81


def wavenumbers(n, tile, centred=True):
    modes = np.arange(n) - n // 2 if centred else np.fft.fftfreq(n, 1 / n)
    return np.meshgrid(*[modes * 2 * np.pi / tile] * 2)


def mirrored(modes):
    return np.roll(modes[::-1, ::-1], 1, (0, 1))


def evolve(h0, partner, kx, ky, time):
    turn = np.exp(-1j * np.sqrt(GRAVITY * np.hypot(kx, ky)) * time)
    return h0 * turn + partner * turn.conj()


def fields(spectrum, kx, ky, centred=True):
    """Each is the real part of its own transform."""
    k = np.maximum(np.hypot(kx, ky), 1e-30)
    factors = {
        "height": 1,
        "disp_x": 1j * kx / k,
        "disp_y": 1j * ky / k,
        "slope_x": 1j * kx,
        "slope_y": 1j * ky,
        "disp_xx": -kx * kx / k,
        "disp_yy": -ky * ky / k,
        "disp_xy": -kx * ky / k,
    }
    signs = (-1) ** np.indices(k.shape).sum(0) if centred else 1
    found = {
        name: signs * np.fft.ifft2(factor * spectrum, norm="forward").real
        for name, factor in factors.items()
    }
    found["jacobian"] = (1 + found["disp_xx"]) * (1 + found["disp_yy"]) - found["disp_xy"] ** 2
    return found


def assert_close(actual, expected, tolerance, what=""):
    limit = tolerance * np.abs(expected).max()
    np.testing.assert_allclose(actual, expected, rtol=0, atol=limit, err_msg=str(what))
