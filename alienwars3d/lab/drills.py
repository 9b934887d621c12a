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
from alienwars3d.rules.release import Release
from alienwars3d.rules.ruleset import built_in_ruleset
from alienwars3d.rules.throws import covered_cards, flight_length
from alienwars3d.support.language import N_

RULES = built_in_ruleset("classic")
GUN = 0
GUN_POSE = Pose(0, -0.2)
BEND, HOP = math.radians(15), 0.004
MOST_OF_A_CARD, LONG_SLIDE, SHOVE = 0.6 * math.pi * 0.03**2, 0.15, 0.03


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
        return RULES.layout(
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
        return self.hits(outcome) and not is_drop(outcome) and self.style(outcome)

    def throw(self, release: Release) -> Outcome:
        return simulate(release, load_physics(self.preset), self.layout, GUN)


def is_drop(outcome: Outcome) -> bool:
    return any(flight_length(outcome.release, c) < RULES.min_flight for c in outcome.contacts[:1])


def hides_most(outcome: Outcome) -> bool:
    return bool(set(covered_cards(outcome.rest, outcome.layout, MOST_OF_A_CARD)) - {GUN})


def lands_on_top(outcome: Outcome) -> bool:
    return bool(outcome.contacts) and outcome.contacts[0].card in outcome.covered


def slides(outcome: Outcome) -> bool:
    rest = outcome.rest.x, outcome.rest.y
    return math.dist(outcome.first_contact or rest, rest) >= LONG_SLIDE


def shoves(outcome: Outcome) -> bool:
    """Whether the minefield is pushed well away."""
    mine, before = max(outcome.layout.cards), outcome.layout.cards
    pushes = (
        math.hypot(n.pose.x - before[mine].x, n.pose.y - before[mine].y)
        for n in outcome.rest.nudges
        if n.card == mine
    )
    return max(pushes, default=0) >= SHOVE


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
            "Your finger stays on the firing card, so the disc leaves from inside the gold "
            "ring. It must fly past the dotted one."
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


def _ring(y: float, *hours: int) -> tuple[tuple[float, float], ...]:
    """Cards round a spot straight ahead, at these hours of a clock."""
    return tuple(
        (8 * math.sin(h * math.tau / 12), y + 8 * math.cos(h * math.tau / 12)) for h in hours
    )


TIERS = {
    N_("Cadet"): (
        Drill(
            "near",
            N_("Point blank"),
            N_("Cover the orange card. A gentle lob is enough."),
            ((0, 11),),
        ),
        Drill("aside", N_("Off to the side"), N_("Cover the card on the right."), ((17, 13),)),
        Drill(
            "over",
            N_("Over the wall"),
            N_("Lob the minefields, and cover an orange card."),
            _block(3, 1, 24),
            _block(3, 1, 10),
        ),
        Drill(
            "pair",
            N_("Two at once"),
            N_("Cover both orange cards with one disc."),
            _block(2, 1, 20),
            cards_needed=2,
        ),
        Drill(
            "far",
            N_("Long shot"),
            N_("Cover one of the far cards. More loft and nose stop the disc sliding."),
            _block(2, 2, 42),
        ),
        Drill(
            "skim",
            N_("Skimmer"),
            N_("Slide 15 cm or more, and stop on an orange card. Try the Skim grip."),
            _block(3, 5, 12),
            style=slides,
        ),
    ),
    N_("Pilot"): (
        Drill(
            "perch",
            N_("Perch"),
            N_("Land right on the card, and stay on it."),
            ((0, 18),),
            style=lands_on_top,
        ),
        Drill(
            "eclipse",
            N_("Eclipse"),
            N_("Hide most of the orange card."),
            ((0, 15),),
            style=hides_most,
        ),
        Drill(
            "triple",
            N_("Three at once"),
            N_("Cover three orange cards with one disc."),
            ((-3.4, 18), (3.4, 18), (0, 23.9)),
            cards_needed=3,
        ),
        Drill(
            "needle",
            N_("Eye of the needle"),
            N_("Cover the orange card, and no minefield."),
            ((0, 22),),
            _ring(22, 0, 3, 6, 9),
        ),
        Drill(
            "curve",
            N_("Banana"),
            N_(
                "Curve the disc by 15° or more onto an orange card. "
                "Try a full bank with the nose down."
            ),
            _block(2, 2, 28),
            ((0, 10), (0, 18)),
            style=curves,
        ),
        Drill(
            "skip",
            N_("Skipping stone"),
            N_(
                "Bounce this hard disc off the mat and onto an orange card. "
                "It skips best on a steep bank."
            ),
            _block(3, 2, 30),
            style=skips,
            preset="rubber",
        ),
    ),
    N_("Ace"): (
        Drill(
            "shove",
            N_("Minesweeper"),
            N_("Land short and slide, to shove the minefield 3 cm without covering it."),
            (),
            ((0, 26),),
            cards_needed=0,
            style=shoves,
        ),
        Drill(
            "glass",
            N_("On thin ice"),
            N_("Stop on an orange card, on a glass table."),
            _block(2, 1, 24),
            _block(2, 1, 34),
            preset="glass",
        ),
        Drill(
            "chip",
            N_("All in"),
            N_("Cover the orange card with a heavy poker chip."),
            ((0, 22),),
            _ring(22, 2, 10),
            preset="poker-chip",
        ),
        Drill(
            "moon",
            N_("Moon shot"),
            N_("No air, and a sixth of the weight. Go gently, and very high."),
            ((0, 26),),
            preset="moon",
        ),
        Drill("sniper", N_("Sniper"), N_("One card, half a metre away."), ((0, 50),)),
        Drill(
            "crown",
            N_("Crown jewel"),
            N_("Hide most of the orange card, and no minefield."),
            ((0, 24),),
            _ring(24, 0, 2, 4, 6, 8, 10),
            style=hides_most,
        ),
    ),
}
CHALLENGES = tuple(drill for tier in TIERS.values() for drill in tier)


def stars_for(tries: int) -> int:
    return 0 if not tries else 3 if tries <= 2 else 2 if tries <= 6 else 1
