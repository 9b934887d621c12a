"""What world.py calls, to run a throw with Bullet as its solver.

Each takes its model and its throw in a sequence of one, which crosses into compiled code fastest.
"""

import math
from collections.abc import Sequence

from alienwars3d.physics.kernels import kernel
from alienwars3d.physics.kernels.body import Hand, axis_of, dip, tipped, turning_of, velocity_of
from alienwars3d.physics.kernels.landing import press
from alienwars3d.physics.kernels.records import Body, Model, Surfaces, Throw
from alienwars3d.physics.kernels.surroundings import role_of
from alienwars3d.physics.kernels.throw import MOVED, OVER, Sizes, advance, finish, lay_table, start
from alienwars3d.physics.kernels.vectors import Point, Quaternion, Vector, scaled
from alienwars3d.rules.geometry import Floats

SAMPLE_TIME = 0.002
Models = Sequence[Model]
Throws = Sequence[Throw]
# The step, the tilt's ease, whether the table's edge is near, and then the disc's position,
# orientation, velocity and tipping.
Problem = tuple[float, float, bool, Vector, Quaternion, Vector, Vector]


@kernel
def begin(
    models: Models, throws: Throws, surfaces: Surfaces, poses: Floats, sizes: Sizes, pinned: int,
    hand: Hand, rows: Floats,
) -> None:  # fmt: skip
    lay_table(models[0], surfaces, poses, sizes, pinned)
    start(models[0], throws[0], surfaces, hand)
    throws[0].is_watched = True
    _sample(throws[0], rows)


@kernel
def run(
    models: Models, throws: Throws, surfaces: Surfaces, rows: Floats
) -> tuple[int, bool, float]:
    """Go on until Bullet is needed, there is news, or `rows` is nearly full.

    Returns the phase, whether there is news or the rows need emptying, and the time.
    """
    throw, phase = throws[0], MOVED
    while True:
        # Halfway through a bounce, its energy is in the bent rim, where no row would show it.
        if throw.time - throw.sampled_at >= SAMPLE_TIME and not throw.squeeze.energy:
            _sample(throw, rows)
        if throw.has_news or throw.samples >= len(rows) - 1:
            return MOVED, True, throw.time
        phase = advance(models[0], throw, surfaces)
        if phase != MOVED:
            break
    if phase == OVER and throw.sampled_at < throw.time:
        _sample(throw, rows)
    return phase, throw.has_news, throw.time


@kernel
def next_news(throws: Throws, surfaces: Surfaces) -> tuple[int, int, bool, Quaternion]:
    """A surface with news, or −1; its role; if it is touched; time, x, y and speed."""
    for index in range(len(surfaces)):
        surface = surfaces[index]
        role = role_of(surface) if index else 0
        if surface.is_new_touch or role != surface.known_role:
            is_touched, surface.is_new_touch = surface.is_new_touch, False
            surface.known_role = role
            touch = surface.touched_at, surface.touch_x, surface.touch_y, surface.touch_speed
            return index, role, is_touched, touch
    throws[0].has_news = False
    return -1, 0, False, (0.0, 0.0, 0.0, 0.0)


@kernel
def problem(models: Models, throws: Throws) -> Problem:
    """A rim rides over the edges of the cards that it is above, which no rigid body does.

    So Bullet is given the disc's level speed only when there is something to strike.
    """
    disc, step = throws[0].disc, throws[0].step
    level = 1.0 if step.can_strike else 0.0
    climb = disc.vz - dip(models[0], disc, step.dt)
    velocity = level * disc.vx, level * disc.vy, climb
    place, tilt = (disc.x, disc.y, disc.z), _downhill(disc)
    return step.dt, step.tilt_ease, step.is_near_edge, place, tilt, velocity, turning_of(disc)


@kernel
def pressed(surfaces: Surfaces, index: int, point: Point, normal: Vector, impulse: float) -> None:
    press(surfaces[index], point, normal, impulse)


@kernel
def solved(
    models: Models, throws: Throws, surfaces: Surfaces, velocity: Vector, tipping: Vector
) -> None:
    model, throw, disc = models[0], throws[0], throws[0].disc
    vx, vy, _ = velocity if throw.step.can_strike else velocity_of(disc)
    finish(model, throw, surfaces, (vx, vy, velocity[2] + dip(model, disc, throw.step.dt)), tipping)


@kernel
def card_motion(surfaces: Surfaces, index: int) -> Vector:
    return surfaces[index].vx, surfaces[index].vy, surfaces[index].spin


@kernel
def card_moved(surfaces: Surfaces, index: int, pose: Vector, motion: Vector) -> None:
    card = surfaces[index]
    card.x, card.y, card.cos, card.sin = pose[0], pose[1], math.cos(pose[2]), math.sin(pose[2])
    card.vx, card.vy, card.spin = motion


@kernel
def _downhill(disc: Body) -> Quaternion:
    """The disc's tilt with its own x axis downhill, so that it lands alike at any heading."""
    axis = scaled(math.copysign(1.0, disc.nz), axis_of(disc))
    half = math.atan2(axis[1], axis[0]) / 2
    return tipped((0.0, 0.0, math.sin(half), math.cos(half)), (0.0, 0.0, 1.0), axis)


@kernel
def _sample(throw: Throw, rows: Floats) -> None:
    disc = throw.disc
    row = (
        throw.time, disc.x, disc.y, disc.z, disc.vx, disc.vy, disc.vz, disc.wx, disc.wy, disc.wz,
        disc.qx, disc.qy, disc.qz, disc.qw,
    )  # fmt: skip
    for column in range(len(row)):
        rows[throw.samples, column] = row[column]
    throw.samples, throw.sampled_at = throw.samples + 1, throw.time
