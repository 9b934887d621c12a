"""Aiming: where a shaky hand's throws land, from the batch predictor. Points are complex."""

import cmath
import functools
import math
from random import Random
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from alienwars3d.bots.levels import Hand
from alienwars3d.physics.predictor import predict
from alienwars3d.physics.settings import Physics
from alienwars3d.rules.cards import Layout
from alienwars3d.rules.ruleset import Ruleset
from alienwars3d.rules.throws import Release

SPEEDS, SAMPLES, TRIES = 24, 24, 12
WIND_SECTORS = 12
# A disc that lands short shoves its target away. A lob with its nose up lands on top, and stays.
LOB = Release(spin=25, elevation=math.radians(35), pitch=math.radians(20))
OVERSHOOT = 0.012
Points = NDArray[np.complexfloating[Any, Any]]


class Aim(NamedTuple):
    release: Release
    landings: Points  # a sample of where it may come to rest


def shaken(release: Release, hand: Hand, rng: Random, slowest: float = 0) -> Release:
    """A hand that lets go too slowly throws again (R15), so no speed is under `slowest`."""
    return replace(
        release,
        speed=min(12, max(slowest, release.speed * math.exp(rng.gauss(0, hand.speed)))),
        spin=min(500, max(-500, release.spin * rng.gauss(1, hand.spin))),
        heading=math.remainder(release.heading + rng.gauss(0, hand.heading), math.tau),
        pitch=release.pitch + rng.gauss(0, hand.tilt),
        roll=release.roll + rng.gauss(0, hand.tilt),
    )


def aim_at(target: complex, gun: complex, hand: Hand, ruleset: Ruleset, physics: Physics) -> Aim:
    """The gentlest throw that reaches the target from somewhere within reach of the gun."""
    distance, bearing = cmath.polar(target - gun)
    distance += OVERSHOOT
    windy = physics.air.wind_x or physics.air.wind_y
    sector = round(bearing / math.tau * WIND_SECTORS) % WIND_SECTORS if windy else 0
    releases, middles, clouds = _practice(hand, ruleset, physics, sector)
    reach = 0.98 * ruleset.reach
    best = int(np.argmin(np.maximum(abs(distance - abs(middles)) - reach, 0)))
    start = gun + cmath.rect(min(reach, max(-reach, distance - abs(middles[best]))), bearing)
    turn = bearing - cmath.phase(middles[best])
    heading = math.remainder(releases[best].heading + turn, math.tau)
    release = replace(releases[best], x=start.real, y=start.imag, heading=heading)
    return Aim(release, start + clouds[best] * cmath.rect(1, turn))


@functools.lru_cache(maxsize=64)
def _practice(
    hand: Hand, ruleset: Ruleset, physics: Physics, sector: int
) -> tuple[list[Release], Points, Points]:
    """Throws from the origin at each speed: the middle of their landings, and all of them."""
    gentlest = max(0.3, 1.2 * ruleset.min_speed)
    height = (ruleset.min_height + 2 * ruleset.max_height) / 3
    heading = sector * math.tau / WIND_SECTORS
    speeds = np.geomspace(gentlest, gentlest + 2.4, SPEEDS)
    tried = np.geomspace(gentlest / 1.5, 1.5 * speeds[-1], TRIES)
    lob = replace(LOB, heading=heading, height=height)
    tries = [replace(lob, speed=speed) for speed in tried.tolist()]
    rests = predict(tries, physics, Layout(table_size=None)).rest @ np.array([1, 1j])
    # So few throws that the first shot need not wait for the compiler; the rest is interpolated.
    shake = np.random.default_rng(0).normal(size=(2, SAMPLES))
    shaken_speeds = np.maximum(speeds[:, None] * np.exp(hand.speed * shake[0]), ruleset.min_speed)
    clouds = np.interp(shaken_speeds, tried, rests) * np.exp(1j * hand.heading * shake[1])
    releases = [replace(lob, speed=speed) for speed in speeds.tolist()]
    return releases, np.interp(speeds, tried, rests), clouds
