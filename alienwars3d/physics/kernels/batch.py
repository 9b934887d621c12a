"""The predictor: the same throw as the full simulation's, row after row, with its own solver."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from alienwars3d.physics.kernels import kernel
from alienwars3d.physics.kernels.body import Hand, turning_of, velocity_of
from alienwars3d.physics.kernels.ending import has_fallen, is_out_of_time
from alienwars3d.physics.kernels.jostle import jostle, move_cards
from alienwars3d.physics.kernels.outline import hidden_area
from alienwars3d.physics.kernels.records import Model, Prop, Surfaces, Throw
from alienwars3d.physics.kernels.support import hold_up
from alienwars3d.physics.kernels.throw import (
    MOVED,
    OVER,
    TOUCHING,
    Sizes,
    advance,
    finish,
    lay_table,
    start,
)
from alienwars3d.rules.geometry import Floats

RESULTS = "first_x", "first_y", "first_time", "x", "y", "time", "off_table", "timed_out"
Choices = NDArray[np.int64]


@kernel
def predict_rows(
    models: Sequence[Model], throws: Sequence[Throw], surfaces: Surfaces, props: Sequence[Prop],
    poses: Floats, sizes: Sizes, hands: Floats, choices: Choices, results: Floats, hidden: Floats,
) -> None:  # fmt: skip
    """A row of `choices` has its model and its pinned card; of `hidden`, an area for each card."""
    throw, disc = throws[0], throws[0].disc
    for row in range(len(hands)):
        model = models[choices[row, 0]]
        lay_table(model, surfaces, poses, sizes, int(choices[row, 1]))
        start(model, throw, surfaces, _hand(hands, row))
        phase = MOVED
        while phase != OVER:
            phase = advance(model, throw, surfaces)
            if phase == TOUCHING:
                _solve(model, throw, surfaces, props)
        result = (
            throw.first_x, throw.first_y, throw.first_time, disc.x, disc.y, throw.time,
            1.0 * has_fallen(model, throw), 1.0 * is_out_of_time(model, throw),
        )  # fmt: skip
        for column in range(len(result)):
            results[row, column] = result[column]
        for index in range(1, len(surfaces)):
            if surfaces[index].is_beneath and not has_fallen(model, throw):
                hidden[row, index - 1] = hidden_area(surfaces[index], disc.x, disc.y, model.radius)


@kernel
def _solve(model: Model, throw: Throw, surfaces: Surfaces, props: Sequence[Prop]) -> None:
    velocity, tipping = velocity_of(throw.disc), turning_of(throw.disc)
    if throw.step.can_strike or throw.step.cards_are_awake:
        velocity, tipping = jostle(model, throw, surfaces)
    climb, tipping = hold_up(model, throw, surfaces, props, velocity[2], tipping)
    if throw.step.cards_are_awake:
        move_cards(surfaces, throw.step.dt)
    finish(model, throw, surfaces, (velocity[0], velocity[1], climb), tipping)


@kernel
def _hand(hands: Floats, row: int) -> Hand:
    h = hands[row]
    return (
        float(h[0]), float(h[1]), float(h[2]), float(h[3]), float(h[4]), float(h[5]),
        float(h[6]), float(h[7]), float(h[8]), float(h[9]), float(h[10]),
    )  # fmt: skip
