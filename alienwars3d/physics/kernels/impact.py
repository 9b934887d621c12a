"""A contact's impulse, given in parts, with friction acting on each: Routh's method.

The solver's disc is smooth and dead. Friction changes how much impulse it takes to stop the rim,
and a bounce gives back a share of the energy that stopping it took (Stronge's rule), which unlike
a share of the impulse can never be more than went in.
"""

import math

from alienwars3d.physics.kernels import kernel
from alienwars3d.physics.kernels.body import turning_of
from alienwars3d.physics.kernels.patch import rub
from alienwars3d.physics.kernels.records import Body, Model, Piece, Squeeze
from alienwars3d.physics.kernels.vectors import Vector, dot, length, plus

HARDEST_RUB = 0.015  # m/s: a harder blow is rubbed in parts, as its slip turns meanwhile
SOFTEST_BLOW = 0.05  # m/s: anything slower is resting, and does not bounce
MOST_DUG_IN = 3.0  # times the smooth disc's impulse
MOST_PARTS = 400
ROUNDING = 1e-9  # m/s


@kernel
def bear(
    model: Model, piece: Piece, lift: float, twist: Vector, friction: float, ground: Vector
) -> float:
    """Give the disc the solver's impulse, and any bounce. Returns the upward impulse in all."""
    disc, squeeze = piece.body, piece.squeeze
    given = sinking = 0.0
    if lift > ROUNDING:
        is_blow = -_parting(disc, lift, twist) > SOFTEST_BLOW * lift
        share, work = _stop(model, piece, lift, twist, friction, ground)
        given, sinking = share * lift, -_parting(disc, lift, twist) / lift
        if is_blow and model.bounce and work < 0:
            squeeze.lift, squeeze.energy = squeeze.lift + given, squeeze.energy - work
            so_far = squeeze.twist_x, squeeze.twist_y, squeeze.twist_z
            squeeze.twist_x, squeeze.twist_y, squeeze.twist_z = plus(so_far, share, twist)
    else:
        disc.vz += lift
        disc.wx, disc.wy, disc.wz = plus(turning_of(disc), piece.step.tilt_ease, twist)
    if squeeze.energy and sinking < SOFTEST_BLOW:  # a solver may spread a blow over two steps
        given += _rebound(model, piece, friction, ground)
    return given


@kernel
def _stop(
    model: Model, piece: Piece, lift: float, twist: Vector, friction: float, ground: Vector
) -> tuple[float, float]:
    """Push until the contact parts as the solver's did. Returns the share used, and its work."""
    size = lift * lift + dot(twist, twist) * piece.step.tilt_ease
    parts = min(MOST_PARTS, math.ceil(lift / HARDEST_RUB / model.step_scale))
    parting = _parting(piece.body, lift, twist)
    wanted, share, work, gain = parting + size, 0.0, 0.0, size
    while share < MOST_DUG_IN:
        needed = (wanted - parting) / gain
        part = min(1 / parts, needed)
        before, parting = parting, _push(model, piece, part, lift, twist, friction, ground)
        share, work = share + part, work + part * (before + parting) / 2
        if parts == 1 or needed <= 1.01 / parts or parting >= wanted:
            break
        gain = max((parting - before) / part, size / MOST_DUG_IN)
    return share, work


@kernel
def _rebound(model: Model, piece: Piece, friction: float, ground: Vector) -> float:
    squeeze = piece.squeeze
    lift, twist = squeeze.lift, (squeeze.twist_x, squeeze.twist_y, squeeze.twist_z)
    size = lift * lift + dot(twist, twist) * piece.step.tilt_ease
    owed, share = model.bounce * model.bounce * squeeze.energy, 0.0
    largest = min(1.0, max(HARDEST_RUB * model.step_scale / lift, 1 / MOST_PARTS))
    parting = _parting(piece.body, lift, twist)
    while owed > 0 and share < MOST_DUG_IN:
        needed = (math.sqrt(parting * parting + 2 * size * owed) - parting) / size
        part = min(largest, needed)
        before, parting = parting, _push(model, piece, part, lift, twist, friction, ground)
        share, owed = share + part, owed - part * (before + parting) / 2
        if needed <= largest:
            break
    forget_blow(squeeze)
    return share * lift


@kernel
def forget_blow(squeeze: Squeeze) -> None:
    squeeze.lift = squeeze.twist_x = squeeze.twist_y = squeeze.twist_z = squeeze.energy = 0.0


@kernel
def _push(
    model: Model, piece: Piece, share: float, lift: float, twist: Vector, friction: float,
    ground: Vector,
) -> float:  # fmt: skip
    """A share of an impulse, rubbed at its middle. Returns the parting afterwards."""
    disc, half = piece.body, share * piece.step.tilt_ease / 2
    disc.wx, disc.wy, disc.wz = plus(turning_of(disc), half, twist)
    rub(model, disc, share * lift * piece.step.heaviness, length(twist) / lift, friction, ground)
    disc.wx, disc.wy, disc.wz = plus(turning_of(disc), half, twist)
    disc.vz += share * lift
    return _parting(disc, lift, twist)


@kernel
def _parting(disc: Body, lift: float, twist: Vector) -> float:
    """The upward speed of the point where an impulse acts, times that impulse."""
    return lift * disc.vz + dot(twist, turning_of(disc))
