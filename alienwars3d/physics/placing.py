"""Checking a piece that a program wants to add: its sizes, its motion, and its room."""

import math
from collections.abc import Iterable, Mapping, Set
from numbers import Integral
from typing import Any, cast

import numpy as np

from alienwars3d.physics.kernels.body import axes_of
from alienwars3d.physics.kernels.gaps import half_shadow
from alienwars3d.physics.kernels.records import Body, Solid
from alienwars3d.physics.kernels.vectors import Quaternion
from alienwars3d.physics.pieces import Build, Kind, table_build, usual_build
from alienwars3d.physics.settings import Physics
from alienwars3d.physics.stepper import Stepper
from alienwars3d.support import config
from alienwars3d.support.errors import InputError, unknown

KINDS = "card", "disc"
SHAPES = "round", "square"
FURTHEST, FASTEST, FASTEST_TURN = 200, 50, 1000
DEEPEST_START = 0.0001


def checked_build(
    physics: Physics, kind: object, shape: object, width: object, thickness: object, mass: object,
    fixed: object,
) -> Build:  # fmt: skip
    build = usual_build(cast(Kind, _one_of("kind", kind, KINDS)), physics)
    if not isinstance(fixed, Integral | np.bool_):
        raise InputError(f"fixed must be True or False, not {fixed!r}")
    width = build.width if width is None else config.number("width", width, 0.01, 1, "m")
    if thickness is not None:
        build = build._replace(thickness=config.number("thickness", thickness, 0.0003, 0.1, "m"))
    if mass is not None:
        build = build._replace(mass=config.number("mass", mass, 0.0001, 10, "kg"))
    is_round = shape is None or _one_of("shape", shape, SHAPES) == "round"
    return build._replace(is_round=is_round, width=width, height=width, is_fixed=bool(fixed))


def checked_body(
    build: Build, position: object, orientation: object, velocity: object, turning: object
) -> Body:
    parts = numbers("orientation", orientation, "xyzw", 1e6, "")
    if (size := math.hypot(*parts)) < 1e-6:
        raise InputError("orientation must be a quaternion, x, y, z and w, that is not all zero")
    turn = cast(Quaternion, tuple(part / size for part in parts))
    if position is None:
        u, v, axis = axes_of(turn)
        position = (
            0,
            0,
            half_shadow(Solid(build.is_round, *build.half_sizes), (axis, u, v), (0, 0, 1)),
        )
    place = numbers("position", position, "xyz", FURTHEST, "m")
    motion = numbers("velocity", velocity, "xyz", FASTEST, "m/s")
    motion += numbers("angular_velocity", turning, "xyz", FASTEST_TURN, "rad/s")
    if build.is_fixed and any(motion):
        raise InputError("a fixed piece cannot have a velocity")
    return Body(*(*place, *motion, *axes_of(turn)[2], *turn))


def refuse_overlap(stepper: Stepper, build: Build, body: Body) -> None:
    place = f"the {build.kind} at ({body.x:g}, {body.y:g}, {body.z:g})"
    if body.z < 0 and stepper.builds[0] == table_build(None):
        raise InputError(f"{place} would start under the plane, which is at z = 0")
    for other, depth in stepper.overlaps(build, body, DEEPEST_START):
        inside = f"piece {other}" if other else "the table, whose top is at z = 0"
        raise InputError(
            f"{place} would start {1000 * depth:.2g} mm inside {inside}: a position is the centre"
        )


def _one_of(key: str, given: object, known: tuple[str, ...]) -> str:
    if (name := str(given).strip().lower()) not in known:
        raise unknown(key, str(given), known)
    return name


def numbers(key: str, given: Any, names: str, limit: float, unit: str) -> list[float]:
    is_list = isinstance(given, Iterable) and not isinstance(given, str | Set | Mapping)
    parts = list(given) if is_list else []
    if len(parts) != len(names):
        raise InputError(f"{key} must be {len(names)} numbers: {', '.join(names)}")
    return [
        config.number(f"{key}'s {name}", part, -limit, limit, unit)
        for name, part in zip(names, parts, strict=True)
    ]
