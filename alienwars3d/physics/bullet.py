"""The only module that steps Bullet for a throw, and the only one that knows its scaled units."""

import functools
import math
import os
from collections.abc import Iterator
from typing import Any

from alienwars3d.physics.kernels.bridge import Problem
from alienwars3d.physics.kernels.support import RECOVERY
from alienwars3d.physics.kernels.vectors import Point, Quaternion, Vector
from alienwars3d.physics.settings import Physics
from alienwars3d.rules.cards import Layout, Pose
from alienwars3d.support.quiet import silenced

with silenced():
    import pybullet as pb

__all__ = ["GRAMS", "MARGIN", "SCALE", "Engine", "facing", "pb", "scaled"]

SCALE = 10.0  # engine units in a metre: Bullet's tolerances are too coarse for thin cards in SI
GRAMS = 1000.0
MARGIN = 0.00005  # rounds a card's edges
BEADS = 0, 60, 120, 180, 240, 300  # degrees from the low point
SLAB = 0.04  # the table's thickness
DISC_GROUP, EDGE_GROUP, FLOOR_GROUP = 1, 2, 4
UNTIPPABLE = 1e9  # times a card's inertia
SAME_INERTIA = 0.01


@functools.cache
def _client(process: int) -> int:
    return int(pb.connect(pb.DIRECT))


class Engine:
    """A fresh Bullet world for one throw, so that no throw can depend on an earlier one.

    Bodies go by their numbers among the kernels' surfaces: the table is 0. The table and the disc
    are smooth in here, since the kernels rub them. The disc has no spin, and nothing has weight.

    A card has two bodies: a fixed top that bears the disc, and a tall outline that slides, and
    meets the rim and other cards. One thin body would be squeezed out from under a heavy disc, and
    its edge would kick the rim by an amount that hangs on microns.
    """

    def __init__(self, physics: Physics, layout: Layout) -> None:
        self.physics, self.layout = physics, layout
        self.client = _client(os.getpid())
        self._tops: dict[int, int] = {}
        self._outlines: dict[int, int] = {}
        self._surface_of: dict[int, int] = {}
        self._dt = self._tilt_ease = 0.0
        self._call(pb.resetSimulation)
        self._call(
            pb.setPhysicsEngineParameter,
            numSolverIterations=20,
            solverResidualThreshold=1e-9,
            contactSlop=0,
            enableConeFriction=1,
            deterministicOverlappingPairs=1,
            collisionFilterMode=0,  # two bodies collide only if each accepts the other
        )
        # Nothing is drawn, but a body with no look of its own is given a costly mesh.
        self._look = self._call(pb.createVisualShape, pb.GEOM_BOX, halfExtents=(1, 1, 1))
        self._floor = self._body(self._call(pb.createCollisionShape, pb.GEOM_PLANE), 0, (0, 0, 0))
        self._set_up(self._floor, FLOOR_GROUP, DISC_GROUP, friction=0)
        self._disc = self._body(self._disc_shape(), physics.disc.mass, (0, 0, 1))
        self._set_up(self._disc, DISC_GROUP, EDGE_GROUP | FLOOR_GROUP, friction=0)
        self._has_edge = False
        self._weigh_disc(physics.disc.mass / physics.disc.inertias[0])
        self._call(pb.stepSimulation)  # Bullet takes up a new inertia only at the end of a step

    def place_top(self, card: int, pose: Pose, bears: bool) -> None:
        place = pose.x, pose.y, self.physics.card.thickness - SLAB / 2
        if card in self._tops:
            body = self._tops[card]
            pb.resetBasePositionAndOrientation(body, scaled(place), facing(pose.angle), self.client)
        else:
            body = self._tops[card] = self._body(self._top_shape, 0, place, facing(pose.angle))
            self._surface_of[body] = card
            self._set_up(body, FLOOR_GROUP, DISC_GROUP, friction=0)
        pb.setCollisionFilterGroupMask(body, -1, FLOOR_GROUP, DISC_GROUP * bears, self.client)

    def wake(self, card: int, pose: Pose, is_pinned: bool) -> None:
        if card in self._outlines:
            return
        (width, height), cardboard = self.layout.card_size, self.physics.card
        mass = 0 if is_pinned else cardboard.mass
        body = self._body(self._outline_shape, mass, (pose.x, pose.y, 0), facing(pose.angle))
        self._outlines[card], self._surface_of[body] = body, card
        # Bullet multiplies two bodies' friction.
        self._set_up(body, EDGE_GROUP, EDGE_GROUP, friction=math.sqrt(cardboard.friction))
        gyration = (width**2 + height**2) / (16 if self.layout.card_shape == "round" else 12)
        inertia = GRAMS * mass * SCALE**2 * gyration
        moments = UNTIPPABLE * inertia, UNTIPPABLE * inertia, inertia
        self._call(pb.changeDynamics, body, -1, GRAMS * mass, localInertiaDiagonal=moments)

    def set_outline(self, card: int, meets_cards: bool, meets_disc: bool) -> None:
        meets = EDGE_GROUP * meets_cards | DISC_GROUP * meets_disc
        pb.setCollisionFilterGroupMask(self._outlines[card], -1, EDGE_GROUP, meets, self.client)

    def step(self, problem: Problem) -> tuple[Vector, Vector]:
        """Returns the disc's velocity and tipping once its contacts have pushed it."""
        dt, tilt_ease, is_near_edge, position, orientation, velocity, tipping = problem
        client, body = self.client, self._disc
        if is_near_edge and not self._has_edge:
            self._give_table_an_edge()
        if dt != self._dt:
            self._dt = dt
            pb.setPhysicsEngineParameter(dt, contactERP=dt / RECOVERY, physicsClientId=client)
        if abs(self._tilt_ease / tilt_ease - 1) > SAME_INERTIA:
            self._weigh_disc(tilt_ease)
        pb.resetBasePositionAndOrientation(body, scaled(position), orientation, client)
        pb.resetBaseVelocity(body, scaled(velocity), tipping, client)
        # This drops the contacts that Bullet remembers, which go stale as the disc slides.
        pb.setCollisionFilterGroupMask(body, -1, DISC_GROUP, EDGE_GROUP | FLOOR_GROUP, client)
        pb.stepSimulation(client)
        (vx, vy, vz), tipping = pb.getBaseVelocity(body, client)
        return (vx / SCALE, vy / SCALE, vz / SCALE), tipping

    def touches(self) -> Iterator[tuple[int, Point, Vector, float]]:
        """What the disc pressed on in the last step, where, along which normal, and how hard."""
        per_force = self._dt / (SCALE * GRAMS * self.physics.disc.mass)
        for contact in pb.getContactPoints(self._disc, -1, -2, -2, self.client):
            if (force := contact[9]) > 0:
                point = contact[5][0] / SCALE, contact[5][1] / SCALE
                yield self._surface_of.get(contact[2], 0), point, contact[7], force * per_force

    def card_state(self, card: int) -> tuple[Vector, Vector]:
        """Its x, y and angle, and their rates."""
        body = self._outlines[card]
        (x, y, _), (_, _, z, w) = pb.getBasePositionAndOrientation(body, self.client)
        (vx, vy, _), (_, _, spin) = pb.getBaseVelocity(body, self.client)
        angle = math.remainder(2 * math.atan2(z, w), math.tau)
        return (x / SCALE, y / SCALE, angle), (vx / SCALE, vy / SCALE, spin)

    def set_card_motion(self, card: int, motion: Vector) -> None:
        velocity = SCALE * motion[0], SCALE * motion[1], 0
        pb.resetBaseVelocity(self._outlines[card], velocity, (0, 0, motion[2]), self.client)

    def _give_table_an_edge(self) -> None:
        """A plane gives cleaner contacts than a box, so the box waits until the edge is near."""
        self._call(pb.removeBody, self._floor)
        side, self._has_edge = self.layout.table_size or 0, True
        self._floor = self._body(self._box(side, side, SLAB), 0, (0, 0, -SLAB / 2))
        self._set_up(self._floor, FLOOR_GROUP, DISC_GROUP, friction=0)

    def _weigh_disc(self, tilt_ease: float) -> None:
        self._tilt_ease, mass = tilt_ease, GRAMS * self.physics.disc.mass
        moments = [mass * SCALE**2 / tilt_ease] * 3
        # Inertia without the mass in the same call makes the state NaN.
        pb.changeDynamics(
            self._disc, -1, mass, localInertiaDiagonal=moments, physicsClientId=self.client
        )

    def _call(self, function: Any, *arguments: Any, **options: Any) -> Any:
        return function(*arguments, **options, physicsClientId=self.client)

    def _disc_shape(self) -> Any:
        """A cylinder gets one contact a step, and would rock on it. Beads in its rim add more."""
        radius, thickness = SCALE * self.physics.disc.radius, SCALE * self.physics.disc.thickness
        bead = SCALE * MARGIN
        ring, depth = radius - bead, thickness / 2 - bead
        places = [
            (ring * math.cos(b), ring * math.sin(b), -depth) for b in map(math.radians, BEADS)
        ]
        return self._call(
            pb.createCollisionShapeArray,
            [pb.GEOM_CYLINDER, *[pb.GEOM_SPHERE] * len(BEADS)],
            radii=[radius, *[bead] * len(BEADS)],
            lengths=[thickness] * (len(BEADS) + 1),
            collisionFramePositions=[(0, 0, 0), *places],
        )

    @functools.cached_property
    def _top_shape(self) -> Any:
        return self._card_shape(SLAB)

    @functools.cached_property
    def _outline_shape(self) -> Any:
        return self._card_shape(4 * (self.physics.disc.radius + self.physics.disc.thickness))

    def _card_shape(self, depth: float) -> Any:
        width, height = self.layout.card_size
        if self.layout.card_shape != "round":
            return self._box(width, height, depth)
        sizes = {"radius": SCALE * width / 2, "height": SCALE * depth}
        return self._call(pb.createCollisionShape, pb.GEOM_CYLINDER, **sizes)

    def _box(self, *sides: float) -> Any:
        half_sides = [SCALE * side / 2 for side in sides]
        return self._call(pb.createCollisionShape, pb.GEOM_BOX, halfExtents=half_sides)

    def _body(
        self, shape: int, mass: float, position: Vector, turn: Quaternion = (0, 0, 0, 1)
    ) -> int:
        # A multibody's wobble grows without bound; a plain rigid body's does not.
        body = self._call(
            pb.createMultiBody, GRAMS * mass, shape, self._look,
            basePosition=scaled(position), baseOrientation=turn, useMaximalCoordinates=True,
        )  # fmt: skip
        return int(body)

    def _set_up(self, body: int, group: int, meets: int, friction: float) -> None:
        self._call(
            pb.changeDynamics, body, -1, lateralFriction=friction, collisionMargin=SCALE * MARGIN,
            linearDamping=0, angularDamping=0,
        )  # fmt: skip
        self._call(pb.setCollisionFilterGroupMask, body, -1, group, meets)


def scaled(vector: Vector) -> Vector:
    return SCALE * vector[0], SCALE * vector[1], SCALE * vector[2]


def facing(angle: float) -> Quaternion:
    return 0.0, 0.0, math.sin(angle / 2), math.cos(angle / 2)
