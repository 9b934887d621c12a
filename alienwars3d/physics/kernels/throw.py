"""One throw from release to rest. Each moment goes to the cheapest method that is exact for it."""

import math

from alienwars3d.physics.kernels import kernel
from alienwars3d.physics.kernels.body import Hand, depth_of, leave_hand, turning_of, velocity_of
from alienwars3d.physics.kernels.ending import is_over, watch_stillness
from alienwars3d.physics.kernels.flight import flight_step, fly
from alienwars3d.physics.kernels.landing import begin_step, end_step
from alienwars3d.physics.kernels.outline import NOWHERE, way_to
from alienwars3d.physics.kernels.records import Model, Surface, Surfaces, Throw
from alienwars3d.physics.kernels.slide import slide
from alienwars3d.physics.kernels.surroundings import find_near_cards
from alienwars3d.physics.kernels.vectors import Vector, hypot
from alienwars3d.rules.geometry import Floats

OVER, MOVED, TOUCHING = 0, 1, 2
Sizes = tuple[float, float, bool, float]  # a card's width and height, if it is round, the table's


@kernel
def lay_table(model: Model, surfaces: Surfaces, poses: Floats, sizes: Sizes, pinned: int) -> None:
    """`poses` has a row of x, y, cos and sin for each card. `pinned` is a row, or −1."""
    width, height, is_round, side = sizes
    for index in range(len(surfaces)):
        surface, row = surfaces[index], index - 1
        if index:
            surface.x, surface.y = float(poses[row, 0]), float(poses[row, 1])
            surface.cos, surface.sin = float(poses[row, 2]), float(poses[row, 3])
            _cut(surface, width, height, is_round)
        else:
            surface.x, surface.y, surface.cos, surface.sin = 0.0, 0.0, 1.0, 0.0
            _cut(surface, side, side, False)
        surface.top = model.card_top if index else 0.0
        surface.friction = model.card_friction if index else model.table_friction
        surface.lightness = model.card_lightness if index and row != pinned else 0.0
        surface.vx = surface.vy = surface.spin = surface.load = surface.blow = 0.0
        surface.is_moving = surface.is_gone = surface.is_beside = False
        surface.is_near = surface.is_beneath = index == 0
        surface.is_awake, surface.touched_at = False, -NOWHERE


@kernel
def _cut(surface: Surface, width: float, height: float, is_round: bool) -> None:
    surface.half_width, surface.half_height, surface.is_round = width / 2, height / 2, is_round
    surface.reach = width / 2 if is_round else hypot(width, height) / 2
    surface.gyration = width * width / 8 if is_round else (width * width + height * height) / 12


@kernel
def start(model: Model, throw: Throw, surfaces: Surfaces, hand: Hand) -> None:
    """A disc that would start inside the table or a card starts on top of it."""
    disc = throw.disc
    leave_hand(disc, hand, model.half_thickness)
    throw.time = throw.still_since = throw.energy_trimmed = 0.0
    throw.first_time, throw.first_x, throw.first_y = -1.0, math.nan, math.nan
    throw.looked_x = throw.still_height = NOWHERE
    throw.cards_move = throw.step.cards_are_awake = False
    squeeze = throw.squeeze
    squeeze.lift = squeeze.twist_x = squeeze.twist_y = squeeze.twist_z = squeeze.energy = 0.0
    find_near_cards(model, throw, surfaces)
    for surface in surfaces:
        is_under = surface.is_near and way_to(surface, disc.x, disc.y)[0] < model.radius - 1e-6
        if is_under or not surface.top:
            disc.z = max(disc.z, surface.top + depth_of(model, disc))


@kernel
def advance(model: Model, throw: Throw, surfaces: Surfaces) -> int:
    """Take a step. After TOUCHING it is half done: solve its contacts, and then call `finish`."""
    if is_over(model, throw):
        return OVER
    dt = flight_step(model, throw, surfaces)
    if dt:
        fly(model, throw, dt)
        throw.time = throw.still_since = throw.time + dt
        return MOVED
    find_near_cards(model, throw, surfaces)
    if slide(model, throw, surfaces):
        return MOVED
    if begin_step(model, throw, surfaces):
        return TOUCHING
    finish(model, throw, surfaces, velocity_of(throw.disc), turning_of(throw.disc))
    return MOVED


@kernel
def finish(
    model: Model, throw: Throw, surfaces: Surfaces, velocity: Vector, tipping: Vector
) -> None:
    end_step(model, throw, surfaces, velocity, tipping)
    watch_stillness(model, throw)
