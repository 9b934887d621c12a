"""The predictor: the same throw as the full simulation's, row after row, with its own solver."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from alienwars3d.physics.kernels import kernel
from alienwars3d.physics.kernels.body import Hand, depth_of, leave_hand, turning_of, velocity_of
from alienwars3d.physics.kernels.ending import has_fallen, is_out_of_time, is_over
from alienwars3d.physics.kernels.jostle import jostle, move_cards
from alienwars3d.physics.kernels.level import advance, finish, lay_surface
from alienwars3d.physics.kernels.outline import NOWHERE, hidden_area, way_to
from alienwars3d.physics.kernels.records import Model, Piece, Prop, Surfaces
from alienwars3d.physics.kernels.support import hold_up
from alienwars3d.physics.kernels.surroundings import find_near_cards
from alienwars3d.rules.geometry import Floats

RESULTS = "first_x", "first_y", "first_time", "x", "y", "time", "off_table", "timed_out"
Choices = NDArray[np.int32]
Sizes = tuple[float, float, bool, float]  # a card's width and height, if it is round, the table's


@kernel
def predict_rows(
    models: Sequence[Model], pieces: Sequence[Piece], surfaces: Surfaces, props: Sequence[Prop],
    poses: Floats, sizes: Sizes, hands: Floats, choices: Choices, results: Floats, hidden: Floats,
) -> None:  # fmt: skip
    """A row of `choices` has its model and its pinned card; of `hidden`, an area for each card."""
    piece, disc = pieces[0], pieces[0].body
    for row in range(len(hands)):
        model = models[choices[row, 0]]
        _lay_table(model, surfaces, poses, sizes, int(choices[row, 1]))
        _start(model, piece, surfaces, _hand(hands, row))
        while not is_over(model, piece):
            if advance(model, piece, surfaces):
                _solve(model, piece, surfaces, props)
        result = (
            piece.first_x, piece.first_y, piece.first_time, disc.x, disc.y, piece.time,
            1.0 * has_fallen(model, piece), 1.0 * is_out_of_time(model, piece),
        )  # fmt: skip
        for column in range(len(result)):
            results[row, column] = result[column]
        for index in range(1, len(surfaces)):
            if surfaces[index].is_beneath and not has_fallen(model, piece):
                hidden[row, index - 1] = hidden_area(surfaces[index], disc.x, disc.y, model.radius)


@kernel
def _lay_table(model: Model, surfaces: Surfaces, poses: Floats, sizes: Sizes, pinned: int) -> None:
    """`poses` has a row of x, y, cos and sin for each card. `pinned` is a row, or −1."""
    width, height, is_round, side = sizes
    lay_surface(model, surfaces[0], (0.0, 0.0, 1.0, 0.0), (side, side, False), False, True)
    for row in range(len(poses)):
        x, y, cos, sin = poses[row, 0], poses[row, 1], poses[row, 2], poses[row, 3]
        pose = float(x), float(y), float(cos), float(sin)
        lay_surface(model, surfaces[row + 1], pose, (width, height, is_round), True, row == pinned)


@kernel
def _start(model: Model, piece: Piece, surfaces: Surfaces, hand: Hand) -> None:
    """A disc that would start inside the table or a card starts on top of it."""
    disc = piece.body
    leave_hand(disc, hand, model.half_thickness)
    piece.time = piece.still_since = piece.energy_trimmed = 0.0
    piece.first_time, piece.first_x, piece.first_y = -1.0, math.nan, math.nan
    piece.until = piece.looked_x = piece.still_height = NOWHERE
    piece.cards_move = piece.step.cards_are_awake = False
    squeeze = piece.squeeze
    squeeze.lift = squeeze.twist_x = squeeze.twist_y = squeeze.twist_z = squeeze.energy = 0.0
    find_near_cards(model, piece, surfaces)
    for surface in surfaces:
        is_under = surface.is_near and way_to(surface, disc.x, disc.y)[0] < model.radius - 1e-6
        if is_under or not surface.top:
            disc.z = max(disc.z, surface.top + depth_of(model, disc))


@kernel
def _solve(model: Model, piece: Piece, surfaces: Surfaces, props: Sequence[Prop]) -> None:
    velocity, tipping = velocity_of(piece.body), turning_of(piece.body)
    if piece.step.can_strike or piece.step.cards_are_awake:
        velocity, tipping = jostle(model, piece, surfaces)
    climb, tipping = hold_up(model, piece, surfaces, props, velocity[2], tipping)
    if piece.step.cards_are_awake:
        move_cards(surfaces, piece.step.dt)
    finish(model, piece, surfaces, (velocity[0], velocity[1], climb), tipping)


@kernel
def _hand(hands: Floats, row: int) -> Hand:
    h = hands[row]
    return (
        float(h[0]), float(h[1]), float(h[2]), float(h[3]), float(h[4]), float(h[5]),
        float(h[6]), float(h[7]), float(h[8]), float(h[9]), float(h[10]),
    )  # fmt: skip
