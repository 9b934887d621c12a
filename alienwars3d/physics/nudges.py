"""Keeping Bullet's cards and the kernels' in step, and noting where they go."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from alienwars3d.physics.bullet import Engine, facing
from alienwars3d.physics.kernels import bridge
from alienwars3d.physics.kernels.ending import FALLEN
from alienwars3d.physics.kernels.records import Surface
from alienwars3d.physics.kernels.surroundings import AWAKE, BENEATH, STRUCK
from alienwars3d.physics.kernels.vectors import ZERO
from alienwars3d.physics.runner import Runner
from alienwars3d.rules.cards import CardId, Pose
from alienwars3d.rules.geometry import Floats
from alienwars3d.rules.throws import Nudge

NOTICEABLE = 0.00002
Row = tuple[float, ...]  # t, x, y, z, qx, qy, qz, qw


class Nudges:
    """Cards go by their numbers among the kernels' surfaces, which count from 1."""

    def __init__(
        self, engine: Engine, runner: Runner, surfaces: Sequence[Surface], pinned: CardId | None
    ) -> None:
        self.engine, self.layout, self._pinned = engine, engine.layout, pinned
        self.ids = dict(enumerate(sorted(self.layout.cards), 1))
        self._surfaces, self._readable = surfaces, runner.readable(surfaces)
        self._motion, self._moved = (
            runner.entry(bridge.card_motion),
            runner.entry(bridge.card_moved),
        )
        self._roles: dict[int, int] = {}
        self._awake: list[int] = []
        self._poses: dict[int, Pose] = {}
        self._tracks: dict[int, list[Row]] = {}

    def cast(self, card: int, role: int) -> None:
        """Cards join Bullet's world only as something reaches them, so far ones cost nothing."""
        changed, self._roles[card] = role ^ self._roles.get(card, 0), role
        pose = self._poses.get(card) or self.layout.cards[self.ids[card]]
        if changed & BENEATH:
            self.engine.place_top(card, pose, bears=bool(role & BENEATH))
        if changed & AWAKE and role & AWAKE:
            self.engine.wake(card, pose, self.ids[card] == self._pinned)
            self._awake.append(card)
        elif changed & AWAKE:
            self.engine.set_card_motion(card, ZERO)
            self._awake.remove(card)
        if changed & (AWAKE | STRUCK):
            self.engine.set_outline(card, bool(role & AWAKE), bool(role & STRUCK))

    def before_step(self) -> None:
        """Give Bullet what friction has left of each card's motion."""
        for card in self._awake:
            self.engine.set_card_motion(card, self._motion(self._surfaces, card))

    def after_step(self, time: float) -> None:
        for card in self._awake:
            place, motion = self.engine.card_state(card)
            self._moved(self._surfaces, card, place, motion)
            if motion == ZERO:
                continue
            pose = self._poses[card] = Pose(*place)
            if self._roles[card] & BENEATH:
                self.engine.place_top(card, pose, bears=True)
            track = self._tracks.setdefault(card, [])
            if len(track) > 2 and time - track[-2][0] < bridge.SAMPLE_TIME:
                track.pop()  # the last row is always the latest
            track.append(
                (time, pose.x, pose.y, self.engine.physics.card.thickness / 2, *facing(pose.angle))
            )

    def report(self) -> tuple[tuple[Nudge, ...], dict[CardId, Floats]]:
        """Where each card that moved came to rest, and its track."""
        nudges, tracks = [], {}
        for card, pose in sorted(self._poses.items()):
            was, has_fallen = self.layout.cards[self.ids[card]], bool(self._readable[card].is_gone)
            turn = abs(math.remainder(pose.angle - was.angle, math.tau)) * self.layout.card_size[0]
            if math.hypot(pose.x - was.x, pose.y - was.y) + turn / 2 > NOTICEABLE:
                rows = self._tracks[card] + (list(self._fall(card)) if has_fallen else [])
                nudges.append(
                    Nudge(
                        self.ids[card],
                        Pose(rows[-1][1], rows[-1][2], pose.angle),
                        off_table=has_fallen,
                    )
                )
                tracks[self.ids[card]] = np.array(rows)
        return tuple(nudges), tracks

    def _fall(self, card: int) -> Iterator[Row]:
        """A card whose centre passes the table's edge drops freely."""
        time, x, y, z, *orientation = self._tracks[card][-1]
        vx, vy, _ = self._motion(self._surfaces, card)
        for share in range(1, 11):
            since = share / 10 * math.sqrt(-2 * FALLEN / self.engine.physics.gravity)
            yield (
                time + since,
                x + vx * since,
                y + vy * since,
                z + FALLEN * (share / 10) ** 2,
                *orientation,
            )
