"""What lies under a tumbling piece, for its air film, and what weighs on it, for the solver."""

import math

from alienwars3d.physics.kernels import kernel
from alienwars3d.physics.kernels.body import velocity_of
from alienwars3d.physics.kernels.grouping import is_far
from alienwars3d.physics.kernels.records import Piece, Pieces
from alienwars3d.physics.kernels.surroundings import NO_FLOOR
from alienwars3d.physics.kernels.vectors import hypot, length

LYING, LYING_SPEED = 0.99, 0.1  # the upward part of its axis, and m/s
# A solver lets a piece sink through one that is far lighter. So what lies under one is given the
# inertia, but not the weight, to be no more than this many times lighter.
LIGHTEST = 100.0


@kernel
def look_up_and_down(pieces: Pieces, piece: Piece) -> tuple[int, int]:
    """Set its floor and ballast. Returns how many of its group are under it, and lie under it."""
    body, side, volume, heaviest, under, lying = piece.body, _side(piece), 0.0, 0.0, 0, 0
    for other in pieces[1:]:
        if other.is_gone or is_far(piece, other, 0.0):
            continue
        narrower = min(side, _side(other))
        apart = hypot(other.body.x - body.x, other.body.y - body.y)
        shared = min(narrower, (side + _side(other)) / 2 - apart) * narrower
        is_member = other.group == piece.group and not other.solid.is_fixed
        if shared > 0 and other.body.z > body.z and is_member:
            heaviest = max(heaviest, other.solid.mass)
        elif shared > 0 and other.body.z < body.z:
            under += is_member
            if _is_lying(other):
                volume, lying = volume + 2 * other.solid.half_thickness * shared, lying + is_member
    is_over_the_table = max(abs(body.x), abs(body.y)) <= pieces[0].solid.half_width and body.z > 0
    piece.floor = volume / (side * side) if is_over_the_table else NO_FLOOR
    piece.ballast = max(0.0, heaviest / LIGHTEST - piece.solid.mass) * _is_lying(piece)
    return under, lying


@kernel
def _is_lying(piece: Piece) -> bool:
    return abs(piece.body.nz) > LYING and length(velocity_of(piece.body)) < LYING_SPEED


@kernel
def _side(piece: Piece) -> float:
    """Of the square with its area."""
    solid = piece.solid
    return math.sqrt((math.pi if solid.is_round else 4.0) * solid.half_width * solid.half_height)
