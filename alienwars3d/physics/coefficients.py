"""The coefficients that a disc flies by, as a table, whether or not it was given one."""

import math

from msgspec.structs import replace

from alienwars3d.physics.aero import POTTS_AND_CROWTHER, AeroTable
from alienwars3d.physics.kernels.air import air_load
from alienwars3d.physics.model import model_of
from alienwars3d.physics.settings import Air, Physics

PLATE_ANGLES = -90, -75, -60, -45, -30, -20, -10, 0, 10, 20, 30, 45, 60, 75, 90


def curves_of(physics: Physics) -> AeroTable:
    if physics.disc.aero or physics.disc.shape == "frisbee":
        return physics.disc.aero or POTTS_AND_CROWTHER
    model, rows = model_of(replace(physics, air=Air())), []
    for degrees in PLATE_ANGLES:
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        (forward, _, normal), torque = air_load(model, (cos, 0, -sin), (0, 0, 1), (0, 0, 0), 1)
        lift, drag = normal * cos + forward * sin, normal * sin - forward * cos
        moment = -torque[1] / (2 * model.radius)
        cl, cd, cm = (round(part / model.pressure, 4) for part in (lift, drag, moment))
        rows.append((float(degrees), cl, cd, cm))
    return tuple(rows)
