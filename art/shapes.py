"""Solid shapes as signed distances, which blend into each other like clay. z is up."""

import functools
import itertools
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from alienwars3d.rules.geometry import Floats

Point = Sequence[float]


class Shape(NamedTuple):
    distance: Callable[[Floats], Floats]  # from rows of points; negative inside
    low: Floats
    high: Floats

    def normals(self, points: Floats, step: float = 0.002) -> Floats:
        ways = step * np.eye(3)
        slope = np.stack([self.distance(points + w) - self.distance(points - w) for w in ways], -1)
        return np.asarray(slope / (_length(slope)[:, None] + 1e-12))


def _length(vectors: Floats) -> Floats:
    return np.asarray(np.sqrt(np.einsum("...i,...i", vectors, vectors)))


def ball(centre: Point, radii: float | Point) -> Shape:
    at, sizes = np.array(centre, float), np.broadcast_to(np.array(radii, float), 3)

    def distance(points: Floats) -> Floats:
        far = _length((points - at) / sizes) + 1e-9
        return np.asarray(far * (far - 1) / (_length((points - at) / sizes**2) + 1e-9))

    return Shape(distance, at - sizes, at + sizes)


def box(centre: Point, half: Point, corner: float) -> Shape:
    at, sizes = np.array(centre, float), np.array(half, float)

    def distance(points: Floats) -> Floats:
        out = abs(points - at) - sizes + corner
        return np.asarray(_length(np.maximum(out, 0)) + np.minimum(out.max(-1), 0) - corner)

    return Shape(distance, at - sizes, at + sizes)


def hoop(centre: Point, radius: float, thickness: float, flatness: float = 1) -> Shape:
    at = np.array(centre, float)

    def distance(points: Floats) -> Floats:
        x, y, z = (points - at).T
        return np.asarray((np.hypot(np.hypot(x, y) - radius, z * flatness) - thickness) / flatness)

    reach = np.array([radius + thickness, radius + thickness, thickness / flatness])
    return Shape(distance, at - reach, at + reach)


def limb(*joints: Point) -> Shape:
    """Each joint is x, y, z and a radius."""

    def bone(start: Floats, end: Floats) -> Shape:
        along = end - start

        def distance(points: Floats) -> Floats:
            offset = points - start[:3]
            share = (offset @ along[:3] / (along[:3] @ along[:3])).clip(0, 1)
            return np.asarray(
                _length(offset - share[:, None] * along[:3]) - start[3] - share * along[3]
            )

        ends = np.array([start, end])
        return Shape(
            distance, (ends[:, :3] - ends[:, 3:]).min(0), (ends[:, :3] + ends[:, 3:]).max(0)
        )

    return blend(0, *itertools.starmap(bone, itertools.pairwise(np.array(joints, float))))


def blend(softness: float, *shapes: Shape) -> Shape:
    def join(a: Floats, b: Floats) -> Floats:
        near = np.maximum(softness - abs(a - b), 0)
        return np.asarray(np.minimum(a, b) - near**2 / (4 * softness + 1e-12))

    low, high = np.min([s.low for s in shapes], 0), np.max([s.high for s in shapes], 0)
    return Shape(
        lambda points: functools.reduce(join, (shape.distance(points) for shape in shapes)),
        low - softness / 2, high + softness / 2,
    )  # fmt: skip


def carved(shape: Shape, cutter: Shape, softness: float = 0.02) -> Shape:
    outside = shape._replace(distance=lambda points: -shape.distance(points))
    both = blend(softness, outside, cutter)
    return shape._replace(distance=lambda points: -both.distance(points))


def turned(shape: Shape, axes: str, degrees: float | Point, about: Point | None = None) -> Shape:
    pivot = (shape.low + shape.high) / 2 if about is None else np.array(about, float)
    turn = Rotation.from_euler(axes, degrees, degrees=True).as_matrix()
    corners = np.array(list(itertools.product(*zip(shape.low, shape.high, strict=True))))
    corners = (corners - pivot) @ turn.T + pivot
    return Shape(
        lambda p: shape.distance((p - pivot) @ turn + pivot), corners.min(0), corners.max(0)
    )


def mirrored(shape: Shape) -> Shape:
    """Left for right."""
    flip = np.array([-1.0, 1, 1])
    ends = np.array([shape.low, shape.high]) * flip
    return Shape(lambda points: shape.distance(points * flip), ends.min(0), ends.max(0))


def pair(shape: Shape) -> tuple[Shape, Shape]:
    return shape, mirrored(shape)
