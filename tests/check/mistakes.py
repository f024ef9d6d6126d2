"""Plants each fault in a port, in one of the forms that it takes."""

import numpy as np
from ports import checker


def pick(rng, choices):
    return choices[rng.integers(len(choices))]


def gain(port, rng, _):
    n = len(port.h0)
    port.gain = pick(rng, [2**0.5, 2, 8**0.5, 0.5**0.5, 0.5, n, 1 / n, rng.uniform(1.05, 1.3)])


def chop_sign(port, *_):
    port.choppiness *= -1


def time_reversed(port, *_):
    port.time_sign *= -1


def mirror_index(port, *_):
    port.mirror_slip = 1


def dispersion(port, rng, _):
    ratio, depth = rng.uniform(0.7, 0.97) ** pick(rng, [1, -1]), port.tile / rng.uniform(30, 80)
    port.law = pick(
        rng,
        [
            lambda omega, k: omega * ratio,
            lambda omega, k: omega * np.sqrt(10 / 9.81),
            lambda omega, k: omega * omega,
            lambda omega, k: np.sqrt(9.81 * k * np.tanh(k * depth)),
        ],
    )


def phase_precision(port, *_):
    port.phase_type = np.float32


def inconsistent_fields(port, rng, names):
    stale = pick(rng, [name for name in names if name != "height"])
    port.lags = {stale: pick(rng, [1 / 60, 0.25, 1])}


def channels_swapped(port, rng, names):
    order = np.arange(len(names))
    pair = rng.choice(len(names), 2, replace=False)
    order[pair] = pair[::-1]
    port.edits.append(lambda texture: texture[..., order])


def dc_offset(port, rng, names):
    share = rng.uniform(0.05, 2) * pick(rng, [1, -1])
    height = np.array(names) == "height"
    size = share * port.gain * np.sqrt(2 * np.sum(np.abs(port.h0) ** 2))
    port.edits.append(lambda texture: texture + size * height)


def transposed(port, *_):
    port.edits.append(lambda texture: texture.swapaxes(0, 1))


def flip_x(port, *_):
    port.edits.append(lambda texture: texture[:, ::-1])


def flip_y(port, *_):
    port.edits.append(lambda texture: texture[::-1])


def shifted(port, rng, _):
    n = len(port.h0)
    shift = pick(rng, [(n // 2, n // 2), (0, -1), tuple(rng.integers(2, n - 1, 2))])
    port.edits.append(lambda texture: np.roll(texture, shift, (0, 1)))


def checkerboard(port, *_):
    port.edits.append(lambda texture: texture * checker(len(texture)))


def non_finite(port, rng, names):
    holes = np.zeros((*port.h0.shape, len(names)))
    holes.flat[rng.choice(holes.size, rng.integers(1, 5))] = pick(rng, [np.nan, np.inf])
    port.edits.append(lambda texture: texture + holes)


def not_hermitian(port, rng, _):
    slip = lambda h0: np.roll(h0[::-1, ::-1], 1, (0, 1))  # noqa: E731
    port.packs, port.mirror = True, pick(rng, [slip, lambda h0: 0 * h0])


def point_symmetric(port, *_):
    port.mirror = np.conj


def half_bin(port, rng, _):
    port.packs, port.bin_offset = True, pick(rng, [0.5, -0.5])


def jacobian_sign(port, *_):
    port.cross_sign = 1


def storage_precision(port, *_):
    port.passes_type = np.float16


def clipped(port, rng, names):
    at, side = (
        pick(rng, [i for i, name in enumerate(names) if name != "jacobian"]),
        pick(rng, [1, -1]),
    )

    def clip(texture):
        limit = port.limit = getattr(port, "limit", np.quantile(side * texture[..., at], 0.98))
        texture[..., at] = side * np.minimum(side * texture[..., at], limit)
        return texture

    port.edits.append(clip)


def repeated_edge(port, *_):
    port.edits.append(lambda texture: np.pad(texture, ((0, 1), (0, 1), (0, 0)), "wrap"))


def by_id(*planters):
    return {planter.__name__.replace("_", "-"): planter for planter in planters}


# In the pipeline's order. nyquist-leak needs a sea of its own.
PLANTERS = by_id(
    *(gain, chop_sign, time_reversed, mirror_index, dispersion, phase_precision),
    *(inconsistent_fields, dc_offset, channels_swapped, transposed, flip_x, flip_y),
    *(shifted, checkerboard, non_finite),
)
ENGINE_PLANTERS = by_id(
    *(not_hermitian, point_symmetric, half_bin, jacobian_sign, storage_precision, clipped),
    repeated_edge,
)
# The variance's factors that ports leave out, as functions of k, d omega/dk and the tile's size.
MISSING = {
    "the factor (d omega/dk)/k is missing": lambda k, speed, tile: k / speed,
    "the factor 1/k is missing": lambda k, speed, tile: k,
    "the factor d omega/dk is missing": lambda k, speed, tile: 1 / speed,
}


def plant(port, faults, rng, names):
    for fault, planter in (PLANTERS | ENGINE_PLANTERS).items():
        if fault in faults:
            planter(port, rng, names)
    return port
