"""The film of air that a landing disc must squeeze out from under itself.

Each motion meets a viscous term (Reynolds' lubrication equation for a disc) and an inertial one
(the kinetic energy that leaves with the air at the rim). docs/physics.md gives all four.
"""

from alienwars3d.physics.kernels import kernel
from alienwars3d.physics.kernels.records import Model


@kernel
def film_keeps(
    model: Model, gap: float, climb: float, tilt_rate: float, dt: float
) -> tuple[float, float]:
    """The shares of vertical speed and of tilting that are left after a step.

    The step is implicit, so that the film's push matches the distance really sunk.
    """
    film = max(gap + climb * dt / 2, 0.0) + model.film_gap
    widest = model.film_reach + model.film_gap
    if film >= widest:
        return 1.0, 1.0
    thinness = (1 / (film * film) - 1 / (widest * widest)) * dt
    viscous = model.sink_viscous / film * thinness
    inertial = model.sink_inertial * max(-climb, 0.0) * thinness  # air that flows in loses nothing
    guess = 1 / (1 + viscous + inertial)
    tilting = (model.tilt_viscous / film + model.tilt_inertial * tilt_rate) * thinness
    return 1 / (1 + viscous + inertial * (1 + guess) / 2), 1 / (1 + tilting)
