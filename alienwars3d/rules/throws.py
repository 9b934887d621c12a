"""A throw as plain data: how the disc leaves the hand, and what the physics reports of it."""

import math
from typing import Annotated

import shapely
from msgspec import Struct
from shapely import affinity

from alienwars3d.rules import geometry
from alienwars3d.rules.cards import CardId, Coordinate, Layout, Pose
from alienwars3d.support.config import between

MIN_COVER = 1e-6  # R16: one square millimetre
MAX_SPEED = 30.0
Angle = Annotated[float, between(-4 * math.pi, 4 * math.pi)]


class Release(Struct, frozen=True):
    """The disc as it leaves the hand, in SI units and radians.

    Positive spin is anticlockwise from above. Positive pitch lifts the leading edge, positive
    roll lowers the right edge, and height is the gap under a level disc. The two rates are a
    wobble, about the disc's own sideways and forward axes, in the senses of pitch and roll.
    """

    speed: Annotated[float, between(0, MAX_SPEED)] = 1.0
    spin: Annotated[float, between(-500, 500)] = 40.0
    heading: Angle = 0.0
    elevation: Angle = 0.0
    pitch: Angle = 0.0
    roll: Angle = 0.0
    height: Annotated[float, between(0, 100)] = 0.05
    x: Annotated[float, between(-100, 100)] = 0.0
    y: Annotated[float, between(-100, 100)] = 0.0
    pitch_rate: Annotated[float, between(-500, 500)] = 0.0
    roll_rate: Annotated[float, between(-500, 500)] = 0.0


class Contact(Struct, frozen=True, tag="contact"):
    """The disc touches a card, or the table when `card` is None."""

    time: Coordinate
    card: CardId | None
    x: Coordinate
    y: Coordinate
    speed: Coordinate


class Nudge(Struct, frozen=True):
    """Where a card that moved came to rest."""

    card: CardId
    pose: Pose
    overturned: bool = False
    off_table: bool = False


class Rest(Struct, frozen=True, tag="rest"):
    """Everything has stopped, or the disc has left the table."""

    time: Coordinate
    x: Coordinate
    y: Coordinate
    radius: Annotated[float, between(0.001, 1)]
    axis: tuple[Coordinate, Coordinate, Coordinate] = (0, 0, 1)
    off_table: bool = False
    nudges: tuple[Nudge, ...] = ()
    under: tuple[CardId, ...] = ()  # cards that lie on top of the disc

    def silhouette(self) -> shapely.Geometry:
        """The disc seen from above: an ellipse when it leans."""
        circle = shapely.Point(0, 0).buffer(self.radius, quad_segs=64)
        ellipse = affinity.scale(circle, max(abs(self.axis[2]), 1e-3), 1)
        lean = math.atan2(self.axis[1], self.axis[0])
        return affinity.translate(affinity.rotate(ellipse, lean, use_radians=True), self.x, self.y)


def covered_cards(rest: Rest, layout: Layout) -> tuple[CardId, ...]:
    """R16: the cards that the resting disc hides, given the layout before the throw."""
    if rest.off_table:
        return ()
    poses = layout.cards | {nudge.card: nudge.pose for nudge in rest.nudges}
    fallen = {nudge.card for nudge in rest.nudges if nudge.off_table}
    reach = rest.radius + math.hypot(*layout.card_size) / 2
    near = sorted(
        card
        for card, pose in poses.items()
        if math.hypot(pose.x - rest.x, pose.y - rest.y) < reach
        and card not in rest.under
        and card not in fallen
    )
    shapes = geometry.outlines((poses[card] for card in near), layout)
    hidden = shapely.area(shapely.intersection(shapes, rest.silhouette()))
    return tuple(card for card, area in zip(near, hidden, strict=True) if area >= MIN_COVER)
