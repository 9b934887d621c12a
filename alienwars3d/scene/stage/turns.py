"""Rotations, as the quaternions that Panda3D takes, in the table's own axes. And easing."""

import math

Turn = tuple[float, float, float, float]


def about_z(angle: float) -> Turn:
    return math.cos(angle / 2), 0, 0, math.sin(angle / 2)


def turn(x: float, y: float = 0, z: float = 0) -> Turn:
    """About x, then y, then z."""
    cx, cy, cz = math.cos(x / 2), math.cos(y / 2), math.cos(z / 2)
    sx, sy, sz = math.sin(x / 2), math.sin(y / 2), math.sin(z / 2)
    return (
        cx * cy * cz + sx * sy * sz, sx * cy * cz - cx * sy * sz,
        cx * sy * cz + sx * cy * sz, cx * cy * sz - sx * sy * cz,
    )  # fmt: skip


def eased(share: float) -> float:
    share = min(1, max(0, share))
    return share * share * (3 - 2 * share)
