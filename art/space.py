"""What the lounge's windows look out on: stars, a nebula, and the limb of a giant planet."""

import numpy as np
from PIL import Image
from scipy.ndimage import gaussian_filter, map_coordinates, zoom

from alienwars3d.rules.geometry import Floats

HEIGHT, WIDTH = 896, 2560


def _clouds(seed: int, size: float, stretch: float = 1) -> Floats:
    """They join up from side to side."""
    rng, shape = np.random.default_rng(seed), (HEIGHT // 4, WIDTH // 4)
    layers = [
        gaussian_filter(rng.normal(size=shape), (s, s * stretch), mode="wrap")
        for s in size / 2.0 ** np.arange(5)
    ]
    field = sum(layer / layer.std() * 0.6**octave for octave, layer in enumerate(layers))
    return np.asarray(zoom(field, 4, order=1))


def _globe(
    picture: Floats, centre: tuple[int, int], radius: int, bands: Floats, air: Floats, seed: int
) -> Floats:
    y, x = (np.mgrid[:HEIGHT, :WIDTH] - np.array(centre)[::-1, None, None]) / radius
    out = np.hypot(x, y)
    z = np.sqrt(np.maximum(1 - out**2, 0))
    sun = (-0.62 * x - 0.62 * y + 0.35 * z).clip(0, 1)[..., None]
    swirl = map_coordinates(
        _clouds(seed, 9, 4),
        [HEIGHT * (0.5 + y / (2.2 + 2 * z)), WIDTH * (0.5 + x / (4 + 3 * z))],
        order=1,
        mode="wrap",
    )
    band = 0.5 + 0.5 * np.sin(17 * (y - 0.3 * x + 0.25 * z) + 1.1 * swirl)
    ground = np.stack(
        [np.interp(band, np.linspace(0, 1, len(bands)), part) for part in bands.T], -1
    )
    lit = ground * (0.07 + 1.05 * sun) + air * ((1 - z) ** 4)[..., None] * (0.12 + 0.9 * sun)
    inside = ((1 - out) * radius).clip(0, 1)[..., None]
    halo = np.exp(-np.maximum(out - 1, 0) * 32) * (
        0.15 + (-0.62 * (x + y) / (out + 1e-9)).clip(0, 1)
    )
    return np.asarray((picture + 0.8 * air * halo[..., None]) * (1 - inside) + lit * inside)


def sky() -> Image.Image:
    rng, picture = np.random.default_rng(2), np.zeros((HEIGHT, WIDTH, 3)) + np.array([7, 8, 26])
    for seed, tint in ((6, [46, 12, 58]), (9, [4, 28, 58])):
        picture += np.logaddexp(0, 1.8 * _clouds(seed, 26))[..., None] / 3 * np.array(tint)
    for count, blur, light in ((5000, 0.55, 330), (260, 0.9, 1700)):
        stars = np.zeros((HEIGHT, WIDTH))
        stars[rng.integers(HEIGHT, size=count), rng.integers(WIDTH, size=count)] = (
            rng.random(count) ** 3
        )
        picture += gaussian_filter(stars, blur)[..., None] * light * np.array([0.9, 0.95, 1])
    giant = np.array([[28, 60, 150], [50, 130, 200], [120, 205, 225], [235, 225, 215]])
    picture = _globe(picture, (1640, 900), 470, giant, np.array([90, 190, 255]), 3)
    moon = np.array([[170, 80, 60], [235, 150, 95], [255, 205, 150]])
    picture = _globe(picture, (930, 545), 52, moon, np.array([255, 140, 90]), 4)
    return Image.fromarray(picture.clip(0, 255).astype(np.uint8))
