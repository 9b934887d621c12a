"""The yardstick for speed: a plain PyBullet loop at 4 kHz, with simple drag and every card laid."""

import functools
import math

import numpy as np

from alienwars3d.physics.bullet import GRAMS, MARGIN, SCALE, facing, pb, scaled
from alienwars3d.physics.kernels.body import turning_of, velocity_of
from alienwars3d.physics.kernels.vectors import Quaternion, Vector
from alienwars3d.physics.model import released
from alienwars3d.physics.settings import Physics
from alienwars3d.rules.cards import Layout
from alienwars3d.rules.release import Release

RATE, TIME_LIMIT, STILL_TIME = 4000, 5, 0.05
FACE_ON_DRAG, SKIN_DRAG = 1.3, 0.05


def plain_throw(release: Release, physics: Physics, layout: Layout) -> float:
    """Returns the simulated seconds."""
    client, pressure_area = _client(), physics.air.density * math.pi * physics.disc.radius**2 / 2
    disc = _set_the_table(client, release, physics, layout)
    steps = still = 0
    while steps < TIME_LIMIT * RATE and still < STILL_TIME * RATE:
        place, turn = pb.getBasePositionAndOrientation(disc, client)
        in_engine, rotation = pb.getBaseVelocity(disc, client)
        velocity = np.array(in_engine) / SCALE
        axis = np.array(pb.getMatrixFromQuaternion(turn)[2::3])
        speed = math.sqrt(velocity @ velocity)
        flow = FACE_ON_DRAG * (velocity @ axis) * axis + SKIN_DRAG * velocity
        drag = -GRAMS * SCALE * pressure_area * speed * flow
        pb.applyExternalForce(disc, -1, drag, place, pb.WORLD_FRAME, client)
        pb.stepSimulation(client)
        steps += 1
        still = still + 1 if speed < 0.002 and math.hypot(*rotation) < 0.2 else 0
    return steps / RATE


@functools.cache
def _client() -> int:
    return int(pb.connect(pb.DIRECT))


def _set_the_table(client: int, release: Release, physics: Physics, layout: Layout) -> int:
    """Returns the disc. Every pair of bodies has the table's friction."""

    def shape(kind: int, **sizes: object) -> int:
        return int(pb.createCollisionShape(kind, **sizes, physicsClientId=client))

    def body(shape: int, mass: float, inertia: Vector, place: Vector, turn: Quaternion) -> int:
        number = pb.createMultiBody(
            GRAMS * mass, shape, basePosition=scaled(place), baseOrientation=turn,
            useMaximalCoordinates=True, physicsClientId=client,
        )  # fmt: skip
        pb.changeDynamics(
            number, -1, GRAMS * mass, math.sqrt(physics.table.friction),
            localInertiaDiagonal=[GRAMS * SCALE**2 * moment for moment in inertia],
            linearDamping=0, angularDamping=0, collisionMargin=SCALE * MARGIN,
            physicsClientId=client,
        )  # fmt: skip
        return int(number)

    pb.resetSimulation(physicsClientId=client)
    pb.setGravity(0, 0, -physics.gravity * SCALE, client)
    pb.setPhysicsEngineParameter(
        1 / RATE, numSolverIterations=20, solverResidualThreshold=1e-9, contactSlop=0,
        contactERP=0.2, enableConeFriction=1, deterministicOverlappingPairs=1,
        physicsClientId=client,
    )  # fmt: skip
    body(shape(pb.GEOM_PLANE), 0, (0, 0, 0), (0, 0, 0), facing(0))
    (width, height), card, disc = layout.card_size, physics.card, physics.disc
    box = shape(pb.GEOM_BOX, halfExtents=scaled((width / 2, height / 2, card.thickness / 2)))
    a, b = card.mass * height**2 / 12, card.mass * width**2 / 12
    for pose in layout.cards.values():
        place = pose.x, pose.y, card.thickness / 2
        laid = body(box, card.mass, (a, b, a + b), place, facing(pose.angle))
        for state in (pb.ACTIVATION_STATE_ENABLE_SLEEPING, pb.ACTIVATION_STATE_SLEEP):
            pb.changeDynamics(laid, -1, activationState=state, physicsClientId=client)
    start, (tilt, spin) = released(release, disc), disc.inertias
    cylinder = shape(pb.GEOM_CYLINDER, radius=SCALE * disc.radius, height=SCALE * disc.thickness)
    place, turn = (start.x, start.y, start.z), (start.qx, start.qy, start.qz, start.qw)
    thrown = body(cylinder, disc.mass, (tilt, tilt, spin), place, turn)
    pb.resetBaseVelocity(thrown, scaled(velocity_of(start)), turning_of(start), client)
    return thrown
