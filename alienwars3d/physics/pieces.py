"""The kinds of piece, and from a piece's sizes to what the kernels and Bullet need of it."""

import dataclasses
import functools
import math
from typing import Literal, NamedTuple

from msgspec.structs import replace

from alienwars3d.physics.kernels.outline import NOWHERE, TABLE_THICKNESS
from alienwars3d.physics.kernels.records import Model, Solid
from alienwars3d.physics.kernels.vectors import Vector
from alienwars3d.physics.model import model_of
from alienwars3d.physics.settings import Disc, Physics

Kind = Literal["card", "disc", "table"]
CARD_WIDTH = 0.06
THIN = 0.3  # of its width


class Build(NamedTuple):
    """What a piece is, wherever it is. A round one is as high as it is wide."""

    kind: Kind
    is_round: bool
    width: float
    height: float
    thickness: float
    mass: float
    is_fixed: bool = False

    @property
    def half_sizes(self) -> Vector:
        return self.width / 2, self.height / 2, self.thickness / 2


def usual_build(kind: Kind, physics: Physics) -> Build:
    if kind == "card":
        return Build(kind, True, CARD_WIDTH, CARD_WIDTH, physics.card.thickness, physics.card.mass)
    width = 2 * physics.disc.radius
    return Build(kind, True, width, width, physics.disc.thickness, physics.disc.mass)


def table_build(size: float | None) -> Build:
    return Build("table", False, size or NOWHERE, size or NOWHERE, TABLE_THICKNESS, 0.0, True)


@functools.lru_cache(maxsize=256)
def inertia_of(build: Build, physics: Physics) -> Vector:
    """For a unit of mass. A preset says how its round disc's is spread; the rest are uniform."""
    if build.kind == "disc" and build.is_round:
        disc, square = physics.disc, (build.width / 2) ** 2
        return disc.tilt_inertia * square, disc.tilt_inertia * square, disc.spin_inertia * square
    wide, high = (side**2 / (16 if build.is_round else 12) for side in (build.width, build.height))
    thick = build.thickness**2 / 12
    return high + thick, wide + thick, wide + high


def solid_of(build: Build, physics: Physics) -> Solid:
    card = physics.card
    is_plain = (build.kind, build.thickness, build.mass) == ("card", card.thickness, card.mass)
    is_thin = build.thickness <= THIN * min(build.width, build.height)
    return Solid(
        build.is_round, *build.half_sizes, math.hypot(_reach(build), build.thickness / 2),
        build.mass, *inertia_of(build, physics), build.is_fixed, is_thin, is_plain and is_thin,
    )  # fmt: skip


def model_for(build: Build, physics: Physics) -> Model:
    """Every piece meets the air and the table as a disc of its own area, weight and inertia."""
    return dataclasses.replace(model_of(_as_a_disc(build, physics)), reach=_reach(build))


def table_friction(build: Build, physics: Physics) -> float:
    return physics.card.table_friction if build.kind == "card" else physics.table.friction


@functools.lru_cache(maxsize=256)
def _as_a_disc(build: Build, physics: Physics) -> Physics:
    if build.kind == "table":
        return physics
    radius = build.width / 2 if build.is_round else math.sqrt(build.width * build.height / math.pi)
    disc = physics.disc if build.kind == "disc" else Disc()
    disc = replace(disc, radius=radius, mass=build.mass, thickness=build.thickness)
    if build.kind == "card" or not build.is_round:
        x, y, z = (moment / radius**2 for moment in inertia_of(build, physics))
        disc = replace(disc, shape="plate", aero=(), tilt_inertia=(x + y) / 2, spin_inertia=z)
    table = replace(physics.table, friction=table_friction(build, physics))
    return replace(physics, disc=disc, table=table)


def _reach(build: Build) -> float:
    return build.width / 2 if build.is_round else math.hypot(build.width, build.height) / 2
