"""The full simulation: the kernels' throw, with Bullet solving contacts and moving the cards."""

import math
import threading

import numpy as np

from alienwars3d.physics.bullet import Engine
from alienwars3d.physics.kernels import bridge
from alienwars3d.physics.kernels.ending import has_fallen, is_out_of_time
from alienwars3d.physics.kernels.records import Surface, Throw
from alienwars3d.physics.kernels.throw import OVER, TOUCHING
from alienwars3d.physics.model import hand_of, model_of, poses_of, sizes_of
from alienwars3d.physics.nudges import Nudges
from alienwars3d.physics.outcome import COLUMNS, Outcome
from alienwars3d.physics.runner import Runner, runner_for
from alienwars3d.physics.settings import Physics
from alienwars3d.rules.cards import CardId, Layout
from alienwars3d.rules.geometry import Floats
from alienwars3d.rules.release import Release
from alienwars3d.rules.throws import Contact, Rest

ROWS_AT_ONCE = 1000
_one_at_a_time = threading.Lock()  # a process has one Bullet world, and Dask workers have threads


def simulate(
    release: Release, physics: Physics, layout: Layout, pinned: CardId | None = None,
    until: float = math.inf,
) -> Outcome:  # fmt: skip
    """A finger holds the `pinned` card down. After `until`, it may stop before the disc does."""
    with _one_at_a_time:
        return World(release, physics, layout, pinned, runner_for(1)).run(until)


class World:
    def __init__(
        self, release: Release, physics: Physics, layout: Layout, pinned: CardId | None,
        runner: Runner,
    ) -> None:  # fmt: skip
        self.release, self.physics, self.layout, self.runner = release, physics, layout, runner
        self.model, self.engine = model_of(physics), Engine(physics, layout)
        self._models, self._throws = runner.packed([self.model]), runner.records(Throw, 1)
        self._surfaces = runner.records(Surface, len(layout.cards) + 1)
        self.throw = runner.readable(self._throws)[0]
        self.nudges = Nudges(self.engine, runner, self._surfaces, pinned)
        self.contacts: list[Contact] = []
        self._rows = np.empty((ROWS_AT_ONCE, len(COLUMNS)))
        self._filled: list[Floats] = []
        held = sorted(layout.cards).index(pinned) if pinned in layout.cards else -1
        runner.entry(bridge.begin)(
            self._models, self._throws, self._surfaces, poses_of(layout), sizes_of(layout), held,
            hand_of(release), self._rows,
        )  # fmt: skip

    def run(self, until: float = math.inf) -> Outcome:
        entry, engine, nudges = self.runner.entry, self.engine, self.nudges
        run, problem = entry(bridge.run), entry(bridge.problem)
        pressed, solved = entry(bridge.pressed), entry(bridge.solved)
        models, throws, surfaces = self._models, self._throws, self._surfaces
        while True:
            phase, has_news, time = run(models, throws, surfaces, self._rows)
            if has_news:
                self._hear_news()
            if phase == OVER or time > until:
                return self._outcome()
            if phase == TOUCHING:
                nudges.before_step()
                velocity, tipping = engine.step(asked := problem(models, throws))
                for touch in engine.touches():
                    pressed(surfaces, *touch)
                nudges.after_step(time + asked[0])
                solved(models, throws, surfaces, velocity, tipping)

    def _hear_news(self) -> None:
        next_news = self.runner.entry(bridge.next_news)
        while (news := next_news(self._throws, self._surfaces))[0] >= 0:
            surface, role, is_touched, (time, x, y, speed) = news
            if is_touched:
                centre = float(self.throw.disc.x), float(self.throw.disc.y)
                self.contacts.append(
                    Contact(time, self.nudges.ids.get(surface), x, y, speed, centre)
                )
            if surface:
                self.nudges.cast(surface, role)
        if self.throw.samples >= ROWS_AT_ONCE - 1:
            self._filled.append(self._rows[: self.throw.samples].copy())
            self.throw.samples = 0

    def _outcome(self) -> Outcome:
        throw, disc = self.throw, self.throw.disc
        axis = float(disc.nx), float(disc.ny), float(disc.nz)
        nudges, tracks = self.nudges.report()
        rest = Rest(
            float(throw.time), float(disc.x), float(disc.y), self.physics.disc.radius, axis,
            bool(has_fallen(self.model, throw)), nudges,
        )  # fmt: skip
        trajectory = np.concatenate([*self._filled, self._rows[: throw.samples]])
        return Outcome(
            self.release, self.physics, self.layout, trajectory, tracks,
            tuple(self.contacts), rest, bool(is_out_of_time(self.model, throw)),
        )  # fmt: skip
