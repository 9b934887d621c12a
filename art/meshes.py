"""The meshes, as Panda3D .egg text. They are z up, and their shading is in the vertex colours."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from alienwars3d.rules.geometry import Floats

Colour = Sequence[float]
Vertex = tuple[Sequence[float], Sequence[float], Colour]  # position, uv, rgba
WHITE, INK = (1, 1, 1, 1), (0.08, 0.07, 0.17, 1)
LAMP = np.array([-0.35, -0.4, 0.85])


class Mesh:
    def __init__(self) -> None:
        self.vertices: dict[str, int] = {}
        self.groups: dict[str, list[list[int]]] = {}

    def polygon(self, group: str, corners: Sequence[Vertex]) -> None:
        def text(values: Sequence[float]) -> str:
            return " ".join(f"{round(value, 4) + 0:g}" for value in values)

        lines = (
            f"{text(at)} <UV> {{ {text(uv)} }} <RGBA> {{ {text(c)} }}" for at, uv, c in corners
        )
        indices = [self.vertices.setdefault(line, len(self.vertices)) for line in lines]
        self.groups.setdefault(group, []).append(indices)

    def band(self, group: str, upper: Sequence[Vertex], lower: Sequence[Vertex]) -> None:
        for (a, b), (c, d) in zip(pairwise(upper), pairwise(lower), strict=True):
            self.polygon(group, [a, c, d, b])

    def lathe(
        self,
        group: str,
        profile: Sequence[tuple[float, float]],
        colour: Colour,
        place: Callable[[Floats], Floats] = np.asarray,
        sides: int = 20,
    ) -> None:
        """Turn a profile of radius and height, from the top down, about z."""
        rings = []
        for (radius, z), (dr, dz) in zip(profile, np.gradient(profile, axis=0), strict=True):
            ring: list[Vertex] = []
            for angle in np.linspace(0, math.tau, sides + 1):
                cos, sin = math.cos(angle), math.sin(angle)
                at = np.array([radius * cos, radius * sin, z])
                normal = place(at + np.array([-dz * cos, -dz * sin, dr])) - place(at)
                ring.append((place(at).tolist(), (0, 0), _lit(colour, normal)))
            rings.append(ring)
        for upper, lower in pairwise(rings):
            self.band(group, upper, lower)

    def capsule(
        self,
        group: str,
        start: Sequence[float],
        end: Sequence[float],
        radius: float,
        colour: Colour,
        sides: int = 12,
    ) -> None:
        along = np.subtract(end, start) + np.array([0, 1e-6, 1e-6])
        length = float(np.linalg.norm(along))
        side = np.cross(along, [1, 0.01, 0])
        axes = np.array([v / np.linalg.norm(v) for v in (side, np.cross(along, side), along)])
        cap = [
            (radius * math.sin(t), radius * math.cos(t))
            for t in np.linspace(0, math.pi / 2, sides // 3 + 1)
        ]
        profile = [(r, z + length) for r, z in cap] + [(r, -z) for r, z in reversed(cap)]
        self.lathe(group, profile, colour, lambda at: start + at @ axes, sides)

    def egg(self) -> str:
        # Declared in ursina's own axes, so that the loader leaves the numbers as they are.
        lines = ["<CoordinateSystem> { Y-up-left }", "<VertexPool> v {"]
        lines += [f"<Vertex> {index} {{ {line} }}" for line, index in self.vertices.items()]
        lines.append("}")
        for name, polygons in self.groups.items():
            lines.append(f"<Group> {name} {{ <Model> {{ 1 }}")
            for polygon in polygons:
                refs = " ".join(map(str, polygon))
                lines.append(f"<Polygon> {{ <VertexRef> {{ {refs} <Ref> {{ v }} }} }}")
            lines.append("}")
        return "\n".join(lines) + "\n"


def _lit(colour: Colour, normal: Floats) -> Colour:
    facing = max(0.0, float(normal @ LAMP / (np.linalg.norm(normal) + 1e-12)))
    light = np.array([0.36, 0.36, 0.5]) + facing * np.array([0.66, 0.6, 0.42]) + 0.2 * facing**20
    return [*np.minimum(1, light * colour[:3]), 1]


def _rounded(half: float, corner: float, steps: int = 4) -> list[tuple[float, float]]:
    points = []
    for quarter, (x, y) in enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1))):
        for angle in np.linspace(quarter, quarter + 1, steps + 1) * math.pi / 2:
            inner = half - corner
            points.append(
                (x * inner + corner * math.cos(angle), y * inner + corner * math.sin(angle))
            )
    return points


def _loop(outline: Sequence[tuple[float, float]], z: float, colour: Colour) -> list[Vertex]:
    return [((x, y, z), (x + 0.5, y + 0.5), colour) for x, y in (*outline, outline[0])]


def _slab(outline: Sequence[tuple[float, float]]) -> Mesh:
    """One unit wide and one thick."""
    mesh = Mesh()
    mesh.polygon("top", _loop(outline, 0.5, WHITE)[:-1])
    mesh.band("top", _loop(outline, 0.5, WHITE), _loop(outline, -0.5, WHITE))
    mesh.polygon(
        "bottom", [((x, y, -0.5), (0.5 - x, y + 0.5), WHITE) for x, y in reversed(outline)]
    )
    return mesh


def card() -> Mesh:
    mesh = _slab(_rounded(0.5, 0.08))
    shade = [(x + 0.012, y - 0.02) for x, y in _rounded(0.55, 0.13)]
    inner = _loop(_rounded(0.49, 0.08), -0.4, (*INK[:3], 0.75))
    mesh.band("shadow", inner, _loop(shade, -0.4, (*INK[:3], 0)))
    return mesh


def round_card() -> Mesh:
    mesh = _slab(_circle(0.5))
    shade = [(x + 0.012, y - 0.02) for x, y in _circle(0.55)]
    inner = _loop(_circle(0.49), -0.4, (*INK[:3], 0.75))
    mesh.band("shadow", inner, _loop(shade, -0.4, (*INK[:3], 0)))
    return mesh


def _circle(radius: float) -> list[tuple[float, float]]:
    return [(radius * math.cos(a), radius * math.sin(a)) for a in np.arange(48) * math.tau / 48]


def disc() -> Mesh:
    return _slab(_circle(0.5))


def table() -> Mesh:
    """One unit square. The wooden border is level with the cloth, as the physics has it."""
    mesh, corners = Mesh(), [(1, 1), (-1, 1), (-1, -1), (1, -1)]
    mesh.polygon("cloth", _loop([(0.465 * x, 0.465 * y) for x, y in corners], 0, WHITE)[:-1])
    profile = [
        (0.465, 0, 0.3),
        (0.468, 0, 0.95),
        (0.496, 0, 0.8),
        (0.5, -0.004, 1),
        (0.5, -0.035, 0.4),
        (0.46, -0.035, 0.2),
        (0.46, -0.09, 0.3),
    ]
    loops: list[list[Vertex]] = [
        [
            ((half * x, half * y, z), (i, row * 0.4), (lit, lit, lit, 1))
            for i, (x, y) in enumerate([*corners, corners[0]])
        ]
        for row, (half, z, lit) in enumerate(profile)
    ]
    for upper, lower in pairwise(loops):
        mesh.band("wood", upper, lower)
    leg = [
        (0.034, -0.04),
        (0.034, -0.13),
        (0.022, -0.15),
        (0.032, -0.19),
        (0.016, -0.6),
        (0, -0.61),
    ]
    for x, y in corners:
        mesh.lathe("legs", leg, (0.4, 0.25, 0.16), np.array([0.42 * x, 0.42 * y, 0]).__add__, 10)
    return mesh


def saucer() -> Mesh:
    """Its radius is 1. The game tints the dome with the colour of the army whose turn it is."""
    mesh = Mesh()
    hull = [
        (0.42, 0.2),
        (0.5, 0.19),
        (0.78, 0.1),
        (0.98, 0.02),
        (1, -0.03),
        (0.7, -0.15),
        (0.3, -0.24),
        (0, -0.25),
    ]
    mesh.lathe("hull", hull, (0.86, 0.88, 0.98), sides=28)
    mesh.lathe("hull", [(0.44, 0.25), (0.52, 0.23), (0.54, 0.17)], (0.3, 0.3, 0.45), sides=28)
    dome = [(0.45 * math.sin(t), 0.2 + 0.42 * math.cos(t)) for t in np.linspace(0, math.pi / 2, 7)]
    mesh.lathe("dome", dome, (1.15, 1.15, 1.15))
    for angle in np.arange(8) * math.tau / 8:
        at = 0.76 * math.cos(angle), 0.76 * math.sin(angle), 0.1
        mesh.capsule("dome", at, at, 0.075, (1.6, 1.6, 1.6), 6)
    return mesh


def hand() -> Mesh:
    """A glove in metres, with the tip of its little finger at the origin."""
    mesh, glove = Mesh(), (1, 0.98, 0.96)
    mesh.capsule("glove", (0, 0, 0.005), (0.008, -0.012, 0.02), 0.005, glove)
    mesh.capsule("glove", (0.008, -0.012, 0.02), (0.018, -0.028, 0.027), 0.0056, glove)
    mesh.capsule("glove", (0.026, -0.037, 0.027), (0.037, -0.036, 0.03), 0.0145, glove)
    for finger in range(3):
        x, y = 0.025 + 0.0095 * finger, -0.026 + 0.002 * finger
        mesh.capsule("glove", (x, y, 0.035), (x - 0.003, y + 0.011, 0.029), 0.0054, glove)
    mesh.capsule("glove", (0.047, -0.039, 0.028), (0.055, -0.027, 0.025), 0.0056, glove)
    mesh.capsule("cuff", (0.036, -0.052, 0.031), (0.04, -0.06, 0.033), 0.0125, (1.1, 1.1, 1.1))
    return mesh


def dome() -> Mesh:
    """The sky: a sphere of radius 1, seen from inside."""
    mesh = Mesh()
    loops: list[list[Vertex]] = [
        [
            (
                (
                    math.sin(tilt) * math.cos(u * math.tau),
                    math.sin(tilt) * math.sin(u * math.tau),
                    -math.cos(tilt),
                ),
                (2 * u, 2 * tilt / math.pi),
                WHITE,
            )
            for u in np.linspace(0, 1, 17)
        ]
        for tilt in np.linspace(0, math.pi, 11)
    ]
    for upper, lower in pairwise(loops):
        mesh.band("sky", upper, lower)
    return mesh


MESHES = (card, round_card, disc, table, saucer, hand, dome)
