"""The tutorial's lessons and the trick shots: set tables, and what counts as success on each."""

import cmath
import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from alienwars3d.physics.outcome import Outcome
from alienwars3d.physics.settings import load_physics
from alienwars3d.physics.world import simulate
from alienwars3d.rules.cards import Layout, Pose
from alienwars3d.rules.throws import Release
from alienwars3d.support.language import N_

GUN = 0
GUN_POSE = Pose(0, -0.2)
BEND, HOP = math.radians(15), 0.004


class Drill(NamedTuple):
    """Cards are given in centimetres from the firing card, and get ids from 1: targets first."""

    key: str
    name: str
    brief: str
    targets: tuple[tuple[float, float], ...]
    mines: tuple[tuple[float, float], ...] = ()
    cards_needed: int = 1
    style: Callable[[Outcome], bool] = bool
    preset: str = "felt"

    @property
    def layout(self) -> Layout:
        spots = ((0, 0), *self.targets, *self.mines)
        return Layout(
            {card: GUN_POSE.shifted(x / 100, y / 100) for card, (x, y) in enumerate(spots)}
        )

    def is_target(self, card: int) -> bool:
        return 1 <= card <= len(self.targets)

    def is_mine(self, card: int) -> bool:
        return card > len(self.targets)

    def hits(self, outcome: Outcome) -> bool:
        covered = outcome.covered
        return sum(map(self.is_target, covered)) >= self.cards_needed and not any(
            map(self.is_mine, covered)
        )

    def is_solved_by(self, outcome: Outcome) -> bool:
        return self.hits(outcome) and self.style(outcome)

    def throw(self, release: Release) -> Outcome:
        return simulate(release, load_physics(self.preset), self.layout, GUN)


def curves(outcome: Outcome) -> bool:
    release = outcome.release
    bearing = cmath.phase(complex(outcome.rest.x - release.x, outcome.rest.y - release.y))
    return abs(math.remainder(bearing - release.heading, math.tau)) >= BEND


def skips(outcome: Outcome) -> bool:
    """Whether the whole disc is in the air again after its first touch."""
    return bool(np.any(outcome.clearance[outcome.time > (outcome.flight_time or math.inf)] > HOP))


def goes_somewhere(outcome: Outcome) -> bool:
    return math.hypot(outcome.rest.x - outcome.release.x, outcome.rest.y - outcome.release.y) > 0.1


def _block(columns: int, rows: int, y: float) -> tuple[tuple[float, float], ...]:
    return tuple(
        (7.2 * (c - (columns - 1) / 2), y + 7.2 * r) for r in range(rows) for c in range(columns)
    )


LESSONS = (
    Drill(
        "flick",
        N_("The flick"),
        N_("Press on the disc, push away from you, and let go while moving."),
        (),
        cards_needed=0,
        style=goes_somewhere,
    ),
    Drill(
        "finger",
        N_("The finger"),
        N_(
            "Your finger stays on the firing card, so the disc leaves from inside the "
            "ring. Flick again."
        ),
        (),
        cards_needed=0,
        style=goes_somewhere,
    ),
    Drill(
        "cover",
        N_("Cover a card"),
        N_("Land the disc on any orange card to destroy it."),
        _block(5, 4, 8),
    ),
    Drill(
        "mine",
        N_("Minefields"),
        N_("Land on a minefield, and see what it does to your own card."),
        _block(3, 3, 8),
    ),
    Drill(
        "gravity",
        N_("Gravity"),
        N_("Cut this chain in the middle, and watch the strays come back."),
        _block(1, 6, 7.2),
    ),
)
CHALLENGES = (
    Drill(
        "near",
        N_("Point blank"),
        N_("Cover the orange card. A gentle flick is enough."),
        ((0, 11),),
    ),
    Drill(
        "far",
        N_("Long shot"),
        N_("Cover one of the far cards. More loft and nose stop the disc sliding."),
        _block(2, 2, 42),
    ),
    Drill(
        "pair",
        N_("Two at once"),
        N_("Cover both orange cards with one disc."),
        _block(2, 1, 20),
        cards_needed=2,
    ),
    Drill(
        "needle",
        N_("Eye of the needle"),
        N_("Cover the orange card, and no minefield."),
        ((0, 22),),
        ((-8, 22), (8, 22), (0, 30), (0, 14)),
    ),
    Drill(
        "curve",
        N_("Banana"),
        N_(
            "Curve the disc by 15° or more onto an orange card. Try a full bank with the nose down."
        ),
        _block(2, 2, 28),
        ((0, 10), (0, 18)),
        style=curves,
    ),
    Drill(
        "skip",
        N_("Skipping stone"),
        N_(
            "Bounce this hard disc off the mat and onto an orange card. It skips best "
            "on a steep bank."
        ),
        _block(3, 2, 30),
        style=skips,
        preset="rubber",
    ),
)


def stars_for(tries: int) -> int:
    return 0 if not tries else 3 if tries <= 2 else 2 if tries <= 6 else 1
