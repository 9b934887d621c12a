"""What a window and the host of its match say to each other."""

import itertools
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import Struct, field

from alienwars3d.broadcast import DEFAULT_PORT
from alienwars3d.broadcast.links import Links
from alienwars3d.match.setup import Player, Setup
from alienwars3d.physics.settings import Physics
from alienwars3d.rules.cards import CardId, Face, Seat
from alienwars3d.rules.ruleset import Ruleset

if TYPE_CHECKING:  # these load numpy and Bullet, and the menu should not wait for them
    from alienwars3d.match.match import Frame
    from alienwars3d.match.tally import Tally

new_ticket = itertools.count().__next__  # ties an answer to its question


class OnAir(Struct, frozen=True):
    port: int = DEFAULT_PORT
    lan: bool = False
    address: str | None = None  # for the links, in place of the likeliest


class Open(Struct, frozen=True):
    """Start a match, or with no setup, resume the one in `file`."""

    setup: Setup | None
    file: Path | None = None
    custom_bots: dict[Seat, str] = {}
    auto_deploy: bool = False
    on_air: OnAir | None = None
    streamer: bool = False
    ticket: int = field(default_factory=new_ticket)


class Screen(Struct, frozen=True):
    """Broadcast a replay."""

    file: Path
    on_air: OnAir


class Seek(Struct, frozen=True):
    """The replay's viewer has reached this step."""

    step: int


class Shown(Struct, frozen=True):
    """The window has finished showing this many updates, and the match may go on."""

    updates: int


class TakeBack(Struct, frozen=True):
    seat: Seat


class UseAddress(Struct, frozen=True):
    """Phones could not reach the links' address, so the host tries another."""

    address: str


class Close(Struct, frozen=True):
    pass


class Call(Struct, frozen=True):
    """Slow work for the window, such as a throw in the lab. Without a ticket, it gets no answer."""

    ticket: int | None
    function: Callable[..., Any]
    arguments: tuple[Any, ...]


class Answer(Struct, frozen=True):
    ticket: int
    value: Any = None
    problem: str | None = None


class Opened(Struct, frozen=True):
    """It carries no seed, which is a secret."""

    ticket: int
    players: tuple[Player, ...]
    ruleset: Ruleset
    physics: Physics
    file: Path


class Update(Struct, frozen=True):
    """One step. `private` has a frame for each seat that plays at the window's mouse."""

    public: "Frame"
    private: dict[Seat, "Frame"]
    on_pages: tuple[Seat, ...]
    placing: Seat | None  # who places next at the mouse, or else a page that is still placing
    seen: dict[CardId, Face]  # for the memory aid: what everyone at this screen was shown
    tallies: list["Tally"]  # once the match is over


class Refused(Struct, frozen=True):
    reason: str


class Notice(Struct, frozen=True):
    text: str


class Failed(Struct, frozen=True):
    """The match cannot start or go on."""

    reason: str


FromHost = Opened | Update | Links | Refused | Notice | Failed | Answer
