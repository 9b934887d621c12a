"""The whole public Python surface. docs/api.md describes it; every other module is private."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from alienwars3d.bots.player import ThinkingBot
from alienwars3d.bots.protocol import Bot, Briefing
from alienwars3d.physics import predictor
from alienwars3d.physics.outcome import Outcome
from alienwars3d.physics.predictor import Prediction
from alienwars3d.physics.settings import Physics, load_physics
from alienwars3d.physics.world import simulate
from alienwars3d.rules import events, prompts
from alienwars3d.rules.actions import Action, Choose, Decline, Look, Place, Reveal, Shoot, Swap
from alienwars3d.rules.cards import Face, Layout, Pose, checked_shape
from alienwars3d.rules.deploy import random_galaxy
from alienwars3d.rules.kinds import Kind
from alienwars3d.rules.release import Release
from alienwars3d.rules.ruleset import load_ruleset
from alienwars3d.rules.throws import Contact, Rest
from alienwars3d.rules.views import View
from alienwars3d.support import config
from alienwars3d.support.errors import InputError

__all__ = [
    "Action", "Bot", "Briefing", "Choose", "Contact", "Decline", "Face", "InputError", "Kind",
    "Layout", "Look", "Outcome", "Physics", "Place", "Pose", "Prediction", "Release", "Rest",
    "Reveal", "Shoot", "Swap", "ThinkingBot", "View", "events", "galaxy", "load_physics",
    "predict", "prompts", "throw",
]  # fmt: skip


def throw(
    release: Release, physics: Physics | str | Path = "felt", layout: Layout | None = None
) -> Outcome:
    """Simulate one throw in full, over an empty table unless a layout is given."""
    return simulate(config.checked(release), _physics(physics), _layout(layout))


def predict(
    releases: Sequence[Release],
    physics: Physics | str | Path | Sequence[Physics | str | Path] = "felt",
    layout: Layout | None = None,
) -> Prediction:
    """Estimate many throws at once with the batch predictor. Each may have its own physics."""
    if not len(releases):
        raise InputError("predict needs at least one release")
    checked = [config.checked(release) for release in releases]
    each = [physics] * len(checked) if isinstance(physics, Physics | str | Path) else physics
    if len(each) != len(checked):
        raise InputError(f"predict has {len(checked)} releases, but {len(each)} physics")
    loaded = {id(given): given for given in each}
    worlds = {key: _physics(given) for key, given in loaded.items()}
    return predictor.predict(checked, [worlds[id(given)] for given in each], _layout(layout))


def galaxy(players: int = 6, seed: int = 0, rules: str | Path = "standard") -> Layout:
    """The table at the start of a battle."""
    return random_galaxy(load_ruleset(rules), players, seed)


def _physics(physics: Physics | str | Path) -> Physics:
    return config.checked(physics) if isinstance(physics, Physics) else load_physics(physics)


def _layout(layout: Layout | None) -> Layout:
    layout = layout or Layout()
    for pose in layout.cards.values():
        config.checked(pose)
    for side in layout.card_size:
        config.number("card_size", side, 0.02, 0.3)
    if layout.table_size is not None:
        config.number("table_size", layout.table_size, 0.1, 200)
    return replace(layout, card_shape=checked_shape(layout.card_shape, layout.card_size))
