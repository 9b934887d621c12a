"""What a player can do."""

from msgspec import Struct

from alienwars3d.rules.cards import CardId, Pose, Seat
from alienwars3d.rules.kinds import Kind
from alienwars3d.rules.release import Release


class _Action(Struct, frozen=True, tag=str.lower):
    seat: Seat


class Place(_Action, frozen=True):
    kind: Kind
    pose: Pose


class Unplace(_Action, frozen=True):
    """Pick up the card that this seat placed last."""


class Reveal(_Action, frozen=True):
    card: CardId


class Shoot(_Action, frozen=True):
    release: Release


class Lift(_Action, frozen=True):
    """The finger leaves the firing card while the disc still moves."""


class Choose(_Action, frozen=True):
    """Remove this one of the covered cards."""

    card: CardId


class Look(_Action, frozen=True):
    """Look in secret: at two cards with a scanner, at one with the sixth sense."""

    cards: tuple[CardId, ...]


class Swap(_Action, frozen=True):
    """Give up the planet for a destroyed card of this kind."""

    kind: Kind


class Decline(_Action, frozen=True):
    pass


class Concede(_Action, frozen=True):
    pass


Action = Place | Unplace | Reveal | Shoot | Lift | Choose | Look | Swap | Decline | Concede
