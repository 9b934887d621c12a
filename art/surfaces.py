"""Cloth, wood and soft spots. The lamp's warm light is painted in, so it costs nothing."""

import numpy as np
from PIL import Image
from scipy.ndimage import gaussian_filter

from alienwars3d.rules.geometry import Floats
from art.chart import star_chart


def _noise(shape: tuple[int, int], blur: float | tuple[float, float], seed: int) -> Floats:
    field = gaussian_filter(np.random.default_rng(seed).normal(size=shape), blur, mode="wrap")
    return np.asarray(field / field.std())


def _radius(size: int) -> Floats:
    across = np.linspace(-1, 1, size)
    return np.asarray(np.hypot(across, across[:, None]))


def _picture(channels: Floats) -> Image.Image:
    return Image.fromarray(channels.clip(0, 255).astype(np.uint8))


def cloth() -> Image.Image:
    size = 1280
    light = np.exp(-((_radius(size) / 0.8) ** 2))[..., None]
    lamp = np.exp(-((_radius(size) / 0.42) ** 2))[..., None]
    weave = _noise((size, size), (0.4, 1.6), 1) + _noise((size, size), (1.6, 0.4), 2)
    nap = 1 + 0.012 * weave + 0.012 * _noise((size, size), 26, 3)
    colour = np.array([5, 24, 42]) * (1 - light) + np.array([28, 120, 112]) * light
    colour = colour + lamp * np.array([48, 34, 2])
    ink = np.asarray(star_chart(size))[..., 3:] / 255 * (0.07 + 0.13 * light)
    return _picture((colour * (1 - ink) + np.array([255, 214, 130]) * ink) * nap[..., None])


def wood() -> Image.Image:
    shape = 128, 1024
    rings = np.sin(np.linspace(0, 16 * np.pi, shape[0])[:, None] + 2.5 * _noise(shape, (12, 90), 4))
    grain = 1 + 0.09 * rings + 0.07 * _noise(shape, (0.6, 18), 5)
    return _picture(np.array([158, 90, 50]) * grain[..., None])


def weave() -> Image.Image:
    """A tile of threads, which the shader lays over the cloth."""
    across = np.linspace(0, 32 * np.pi, 128, endpoint=False)
    threads = np.sin(across) * np.sin(across[:, None]) + 0.7 * _noise((128, 128), 0.7, 11)
    return _picture(np.dstack([128 + 34 * threads] * 3))


def _white(alpha: Floats) -> Image.Image:
    return _picture(np.dstack([np.full((*alpha.shape, 3), 255), 255 * alpha.clip(0, 1)]))


def spots() -> dict[str, Image.Image]:
    """White shapes that the game tints."""
    radius, across = _radius(256), abs(np.linspace(-1, 1, 256))
    outside = np.maximum(across - 0.62, 0)
    frame = np.hypot(outside, outside[:, None]) - 0.15
    line = np.linspace(-1, 1, 256)
    along = (np.arctan2(line, line[:, None]) % (np.pi / 20) - np.pi / 40) * radius

    def glow(edge: Floats) -> Image.Image:
        halo = 0.7 * np.exp(-abs(edge) * 16) * (edge > 0) - 0.02
        return _white(np.maximum(2.5 - abs(edge) * 70, halo))

    return {
        "circle": _white((1 - _radius(64)) * 32),
        "blob": _white((1 - _radius(128).clip(0, 1) ** 3) ** 2),
        "ring": _white(
            np.maximum(2.2 - abs(radius - 0.975) * 110, 0.2 * (radius < 0.975) * radius**4)
        ),
        "dots": _white(1.6 - np.hypot(radius - 0.975, along) * 95),
        "flare": _white(
            np.exp(-4.5 * radius) * 1.5 * (1 - radius)
            + (1 - radius) * np.exp(-60 * across * across[:, None] - 2 * radius)
        ),
        "smoke": _white(
            (1.5 - 1.9 * radius + 0.22 * _noise((256, 256), 11, 12))
            * (1 - radius).clip(0, 0.3)
            / 0.3
        ),
        "swirl": _white(
            (np.sin(3 * np.arctan2(line, line[:, None]) + 13 * radius) - 0.2)
            * np.sin(np.pi * radius.clip(0, 1)) ** 2
        ),
        "glow": glow(frame),
        "round-glow": glow(radius - 0.77),
    }
