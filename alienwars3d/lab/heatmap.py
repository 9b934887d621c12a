"""Where a shaky hand's throws come to rest, from the batch predictor."""

from random import Random
from typing import NamedTuple

import numpy as np

from alienwars3d.bots.aim import shaken
from alienwars3d.bots.levels import Hand
from alienwars3d.physics.predictor import predict
from alienwars3d.physics.runner import is_compiled
from alienwars3d.physics.settings import Physics
from alienwars3d.rules.cards import Layout
from alienwars3d.rules.geometry import Floats
from alienwars3d.rules.release import Release

THROWS, CELLS, BLUR = 1500, 64, 1.5
ROUGH_THROWS = 14  # until the kernels are compiled


class HeatMap(NamedTuple):
    centre: complex
    side: float
    density: Floats  # rows of y, columns of x, with 1 at the likeliest cell
    hit_rate: float
    is_rough: bool


def heat_map(release: Release, physics: Physics, layout: Layout, shake: float) -> HeatMap:
    """`shake` is the deviation of speed and spin, as a share. Heading and tilt shake with it."""
    from scipy.ndimage import gaussian_filter  # the window imports this module too

    hand, rng = Hand(shake, 0.6 * shake, 0.3 * shake, shake), Random(0)
    count = THROWS if is_compiled() else ROUGH_THROWS
    guess = predict([shaken(release, hand, rng) for _ in range(count)], physics, layout)
    middle = np.median(guess.rest, axis=0)
    half = 0.01 + 1.3 * float(np.percentile(abs(guess.rest - middle).max(axis=1), 98))
    x, y = (guess.rest - middle).T
    counts = np.histogram2d(y, x, CELLS, [(-half, half)] * 2)[0]
    density = gaussian_filter(counts, BLUR, mode="constant")
    hit_rate = sum(map(bool, guess.covered)) / count
    return HeatMap(complex(*middle), 2 * half, density / density.max(), hit_rate, count < THROWS)
