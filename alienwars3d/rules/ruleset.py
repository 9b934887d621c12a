"""House rules: the army, the sizes and the switches. The defaults are this project's (R3)."""

import math
from pathlib import Path
from typing import Annotated, ClassVar

from msgspec import Struct

from alienwars3d.rules.cards import CardId, Kind, Layout, Pose, Shape, checked_shape
from alienwars3d.support import config
from alienwars3d.support.config import between
from alienwars3d.support.errors import InputError, unknown
from alienwars3d.support.folders import saved_files, user_folder

MIN_PLAYERS, MAX_PLAYERS = 2, 6
MINEFIELDS = 3
Count = Annotated[int, between(0, 20)]
Size = Annotated[float, between(0.02, 0.3)]


class Army(Struct, frozen=True):
    blaster: Count = 3
    double_blaster: Count = 2
    scanner: Count = 2
    planet: Count = 1
    avenger: Count = 1

    def kinds(self) -> list[Kind]:
        return [Kind(name) for name in self.__struct_fields__ for _ in range(getattr(self, name))]


class Ruleset(Struct, frozen=True):
    FORMAT_VERSION: ClassVar[int] = 2

    army: Army = Army()
    card_width: Size = 0.06
    card_height: Size = 0.06
    disc_diameter: Size = 0.06
    table_size: Annotated[float, between(0.4, 4)] = 1.2
    minefield_spacing: Annotated[float, between(0.03, 2)] = 0.25
    gravity_gap: Annotated[float, between(0.004, 0.2)] = 0.02
    reach: Annotated[float, between(0.01, 0.5)] = 0.08
    min_height: Annotated[float, between(0.02, 0.5)] = 0.03
    max_height: Annotated[float, between(0.02, 0.5)] = 0.10
    min_speed: Annotated[float, between(0, 3)] = 0.5
    strict_finger: bool = False
    second_shot_after_miss: bool = False
    turn_limit: Annotated[int, between(1, 10_000)] = 1000
    card_shape: Shape = "square"

    def __post_init__(self) -> None:
        cards = self.army.kinds()
        if not 1 <= len(cards) <= 30:
            raise InputError(f"army must have 1 to 30 cards, not {len(cards)}")
        if set(cards) == {Kind.PLANET}:
            raise InputError("army needs a card that can shoot, and planets cannot")
        checked_shape(self.card_shape, (self.card_width, self.card_height))
        if self.min_height > self.max_height:
            raise InputError("min_height must not be above max_height")
        if self.minefield_spacing <= self.card_diagonal:
            raise InputError(f"minefield_spacing must be over {self.card_diagonal:.3f}, a diagonal")
        if 2 * self.minefield_spacing / math.sqrt(3) + self.card_diagonal > self.table_size:
            raise InputError("minefield_spacing puts the minefields off a table of this table_size")

    @property
    def card_diagonal(self) -> float:
        is_round = self.card_shape == "round"
        return self.card_width if is_round else math.hypot(self.card_width, self.card_height)

    def layout(self, cards: dict[CardId, Pose]) -> Layout:
        return Layout(cards, (self.card_width, self.card_height), self.table_size, self.card_shape)

    def check_players(self, players: int) -> None:
        if not MIN_PLAYERS <= players <= MAX_PLAYERS:
            raise InputError(f"a match needs {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}")
        # Room for every card at any angle, so that careless placing cannot fill the table.
        cards = players * len(self.army.kinds()) + MINEFIELDS
        needed = math.sqrt(1.5 * cards) * (self.card_diagonal + self.gravity_gap)
        if needed > self.table_size:
            raise InputError(
                f"{cards} cards need a table_size of at least {needed + 0.005:.2f}, "
                f"not {self.table_size:g}"
            )


def saved_rulesets() -> dict[str, Path]:
    return saved_files(user_folder("rules"), ".toml")


def load_ruleset(name_or_file: str | Path = "standard") -> Ruleset:
    """The standard rules, a saved ruleset by name, or a TOML file."""
    name, saved = str(name_or_file).lower(), saved_rulesets()
    path = Path(name_or_file)
    if name == "standard":
        return Ruleset()
    if name not in saved and not path.suffix and not path.exists():
        raise unknown("ruleset", name, ["standard", *saved])
    return config.load(saved.get(name, path), Ruleset())
