"""Views to cut away to. Each keeps the table roughly the way round that the players know it."""

import cmath
import math

from alienwars3d.match.motion import Motion
from alienwars3d.scene.stage.camera import Viewpoint
from alienwars3d.scene.stage.captains import HEAD_HEIGHT, Captain

LENS = math.radians(21)


def low_angle(motion: Motion, yaw: float, aspect: float, swing: float = 0.3) -> Viewpoint:
    """On the landing, with the last of the flight."""
    start, rest = complex(*motion.disc[0][1:3]), complex(motion.rest.x, motion.rest.y)
    coming = (start - rest) / max(1, abs(start - rest) / 0.22)
    side = math.copysign(1, (coming / cmath.rect(1, yaw)).real)
    distance = (0.27 + 0.6 * abs(coming)) / min(1, aspect) ** 0.7
    return Viewpoint(rest + 0.3 * coming, distance, yaw - swing * side, 0.36, LENS, 0.03)


def portrait(captain: Captain, aspect: float, aside: float = 0) -> Viewpoint:
    """With `aside`, the captain sits that far to the left of the middle."""
    yaw = cmath.phase(captain.outwards / 1j) - 0.25 * (captain.place / captain.outwards).imag
    target = captain.place + cmath.rect(aside, yaw)
    return Viewpoint(target, 0.66 / min(1, aspect) ** 0.6, yaw, 0.14, LENS, HEAD_HEIGHT - 0.01)
