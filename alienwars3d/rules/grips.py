"""Ways to hold the disc, for people and bots alike."""

import math
from typing import Annotated

from msgspec import Struct

from alienwars3d.rules.release import Release
from alienwars3d.support.config import between
from alienwars3d.support.language import N_


class Grip(Struct, frozen=True):
    """How the hand holds the disc, in degrees and metres."""

    loft: Annotated[float, between(-15, 70, "degrees")] = 35
    pitch: Annotated[float, between(-35, 35, "degrees")] = 15
    roll: Annotated[float, between(-35, 35, "degrees")] = 0
    height: Annotated[float, between(0.02, 0.5, "m")] = 0.08

    def release(self, speed: float, spin: float, heading: float, at: complex = 0j) -> Release:
        loft, pitch, roll = map(math.radians, (self.loft, self.pitch, self.roll))
        heading = math.remainder(heading, math.tau)
        return Release(speed, spin, heading, loft, pitch, roll, self.height, at.real, at.imag)


# A lob lands on top and stays. A skim arrives low and slides. A curve banks round a card.
LOB, SKIM, CURVE = Grip(), Grip(10, 5, 0, 0.05), Grip(30, -15, 35, 0.08)
NAMED_GRIPS = {N_("Lob"): LOB, N_("Skim"): SKIM, N_("Curve"): CURVE}


def natural_spin(speed: float) -> float:
    """A right-handed backhand turns clockwise, and faster when it is harder."""
    return -(12 + 14 * speed)
