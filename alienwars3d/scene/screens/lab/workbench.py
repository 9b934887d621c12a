"""The lab's state: the settings, the cards, and the throws so far."""

import collections

from msgspec.structs import replace

from alienwars3d.lab.experiment import RELEASE_KEYS, Experiment, in_degrees
from alienwars3d.match.motion import Motion, motion_of
from alienwars3d.physics.outcome import Outcome
from alienwars3d.physics.settings import Physics
from alienwars3d.rules.cards import CardId, Layout
from alienwars3d.rules.release import Release
from alienwars3d.support import config

TRAILS = 6


class Workbench:
    def __init__(
        self, physics: Physics, layout: Layout, release: Release, pinned: CardId | None
    ) -> None:
        self.physics, self.pinned = physics, pinned
        self.layout = replace(layout, cards=dict(layout.cards))
        self.hand = in_degrees(release)
        self.throws: collections.deque[tuple[Outcome, Motion]] = collections.deque(maxlen=TRAILS)
        self.count = 0
        self.time, self.speed, self.is_playing = 0.0, 1.0, False
        self.shake = 0.0

    @property
    def release(self) -> Release:
        return Experiment(self.physics, self.layout).arranged(self.hand)[0]

    def snapshot(self) -> Layout:
        """The cards as they lie now, safe from later edits."""
        return replace(self.layout, cards=dict(self.layout.cards))

    def value(self, key: str) -> float:
        return self.hand[key] if key in RELEASE_KEYS else float(config.value_of(self.physics, key))

    def set(self, key: str, value: float) -> None:
        if key in RELEASE_KEYS:
            self.hand[key] = value
        else:
            self.physics = config.changed(self.physics, {key: value})

    def record(self, outcome: Outcome) -> None:
        self.throws.append((outcome, motion_of(outcome)))
        self.count += 1
        self.time, self.is_playing = 0.0, True
