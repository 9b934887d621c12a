"""Each seat's chance to win, from what everyone has seen. tests/chances.py fits and checks it."""

import functools
import math
from collections.abc import Sequence
from typing import NamedTuple

from alienwars3d.match.setup import with_rules_disc
from alienwars3d.physics.settings import Physics
from alienwars3d.rules.ruleset import Ruleset, built_in_rulesets

WEIGHTS = 2.0, 1.0, 0.3, 0.3, 1.0, 1.0, 0.5
SETTLING = 4  # so many tries count as much as knowing nothing of a player


class Form(NamedTuple):
    """How a seat stands."""

    cards: int
    shots: int = 0
    gains: int = 0  # opponents' cards struck, less its own and minefields
    reveals: int = 0
    own_reveals: int = 0
    is_to_move: bool = False


def features(form: Form, everyone: Sequence[Form]) -> tuple[float, ...]:
    """Skill tells more, the more there is still to play for."""
    to_play = sum(other.cards for other in everyone)
    aim = (form.gains - 0.5 * form.shots) / (form.shots + SETTLING)
    memory = (form.own_reveals - 0.8 * form.reveals) / (form.reveals + SETTLING)
    size, length = math.log(form.cards), math.log(to_play)
    return (
        size, size / length, form.is_to_move / to_play, form.cards / 9, aim * length,
        memory * length, aim,
    )  # fmt: skip


def chances(forms: Sequence[Form], weights: Sequence[float] = WEIGHTS) -> list[float]:
    def strength(form: Form) -> float:
        pairs = zip(weights, features(form, forms), strict=True)
        return math.exp(sum(weight * feature for weight, feature in pairs))

    if sum(form.cards > 0 for form in forms) < 2:
        return [float(form.cards > 0) for form in forms]
    strengths = [strength(form) if form.cards else 0 for form in forms]
    return [one / sum(strengths) for one in strengths]


@functools.lru_cache(maxsize=8)
def is_checked(ruleset: Ruleset, physics: Physics) -> bool:
    """For the built-in rules, on the usual cloth."""
    return ruleset in built_in_rulesets() and physics == with_rules_disc(Physics(), ruleset)
