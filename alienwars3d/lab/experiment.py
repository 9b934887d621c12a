"""A throw as people describe it: named numbers, with angles in degrees."""

import functools
import math
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct, inspect

from alienwars3d import __version__
from alienwars3d.physics.outcome import Outcome
from alienwars3d.physics.settings import Physics
from alienwars3d.rules.cards import Layout
from alienwars3d.rules.release import Release
from alienwars3d.support import config
from alienwars3d.support.errors import unknown

ANGLES = ("heading", "elevation", "pitch", "roll")
WOBBLE = ("pitch_rate", "roll_rate")  # a sweep has columns for these only when they are given
RELEASE_KEYS: tuple[str, ...] = Release.__struct_fields__


@functools.cache
def limits(key: str) -> tuple[float, float]:
    """The range of a number of the release or the physics."""
    kind = (config.keys_of(Release) | config.keys_of(Physics))[key]
    assert isinstance(kind, inspect.FloatType) and kind.ge is not None and kind.le is not None
    return (math.degrees(kind.ge), math.degrees(kind.le)) if key in ANGLES else (kind.ge, kind.le)


def unit_of(key: str) -> str:
    return (
        "degrees" if key in ANGLES else (config.units_of(Release) | config.units_of(Physics))[key]
    )


def number_for(key: str, value: object) -> float:
    return config.number(key, value, *limits(key), unit_of(key))


def with_unit(key: str) -> str:
    return f"{key} ({unit_of(key)})" if unit_of(key) else key


def keys_named(flag: str, names: Iterable[str]) -> list[str]:
    """Flags' names or preset keys, in any letter case."""
    keys = [name.strip().lower().lstrip("-").replace("-", "_") for name in names if name.strip()]
    for key in keys:
        if key not in numeric_keys():
            raise unknown(f"key for {flag}", key, numeric_keys())
    return list(dict.fromkeys(keys))


def numeric_keys() -> list[str]:
    kinds = config.keys_of(Release) | config.keys_of(Physics)
    return [key for key, kind in kinds.items() if isinstance(kind, inspect.FloatType)]


def in_degrees(release: Release) -> dict[str, float]:
    values = msgspec.structs.asdict(release)
    return values | {key: round(math.degrees(values[key]), 9) for key in ANGLES}


def _laid_over(
    release: Release, physics: Physics, numbers: Mapping[str, float]
) -> tuple[Release, Physics]:
    hand = {key: numbers[key] for key in RELEASE_KEYS if key in numbers}
    hand |= {key: math.radians(hand[key]) for key in ANGLES if key in hand}
    others = {key: number for key, number in numbers.items() if key not in hand}
    physics = config.changed(physics, others) if others else physics
    return msgspec.structs.replace(release, **hand), physics


class Experiment(Struct, frozen=True):
    """The fixed part: what the numbers of each throw are laid over."""

    physics: Physics
    layout: Layout
    seed: int = 0

    def arranged(self, values: Mapping[str, float | str]) -> tuple[Release, Physics]:
        numbers = {key: number_for(key, value) for key, value in values.items()}
        return _laid_over(Release(), self.physics, numbers)


class Throw(NamedTuple):
    """All that one throw depends on. Its numbers are read and changed in the flags' units."""

    release: Release
    physics: Physics
    layout: Layout

    def value(self, key: str) -> float:
        owner = self.release if key in RELEASE_KEYS else self.physics
        value: float = config.value_of(owner, key)
        return math.degrees(value) if key in ANGLES else value

    def changed(self, values: Mapping[str, float]) -> "Throw":
        """A value beyond its range stops at the end of it."""
        within = {k: min(limits(k)[1], max(limits(k)[0], float(v))) for k, v in values.items()}
        return Throw(*_laid_over(self.release, self.physics, within), self.layout)

    def size_of(self, key: str) -> float:
        """A change in it that would matter about as much as one in any other."""
        reach = 3 * self.physics.disc.radius
        least = {"spin": 40, "x": reach, "y": reach, "height": reach / 3, "speed": 0.2}
        low, high = limits(key)
        usual = 20 if key in ANGLES else least.get(key, 0 if low > 0 else (high - low) / 40)
        return usual if key in (*ANGLES, "x", "y") else max(usual, abs(self.value(key)))


def report(outcome: Outcome, seed: int) -> dict[str, Any]:
    contact, rest = outcome.first_contact, outcome.rest
    return {
        "rest": {"x": rest.x, "y": rest.y},
        "first_contact": {"x": contact[0], "y": contact[1]} if contact else None,
        "flight_time": outcome.flight_time,
        "rest_time": rest.time,
        "covered": list(outcome.covered),
        "under": list(rest.under),
        "off_table": rest.off_table,
        "timed_out": outcome.timed_out,
        "engine": outcome.engine,
        "settings": {
            "release": in_degrees(outcome.release),
            "physics": msgspec.to_builtins(outcome.physics),
            "table_size": outcome.layout.table_size,
            "card_shape": outcome.layout.card_shape,
            "cards": len(outcome.layout.cards),
        },
        "seed": seed,
        "version": __version__,
    }
