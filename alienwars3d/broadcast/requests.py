"""What a seat page may ask for. No request names a seat: the token does."""

from typing import Annotated, assert_never

import msgspec
from msgspec import Meta, Struct

from alienwars3d.rules import actions
from alienwars3d.rules.cards import CardId, Pose, Seat
from alienwars3d.rules.kinds import Kind
from alienwars3d.support.errors import InputError


class _Request(Struct, frozen=True, tag=str.lower, forbid_unknown_fields=True):
    pass


class Place(_Request, frozen=True):
    kind: Kind
    pose: Pose


class Deploy(_Request, frozen=True):
    pass


class Look(_Request, frozen=True):
    cards: Annotated[tuple[CardId, ...], Meta(max_length=2)]


class Swap(_Request, frozen=True):
    kind: Kind


class Decline(_Request, frozen=True):
    pass


class DeployFor(Struct, frozen=True):
    """Place the rest of this seat's cards automatically."""

    seat: Seat


class Joined(Struct, frozen=True):
    """This seat's page has opened."""

    seat: Seat


FromPage = actions.Action | DeployFor | Joined
_decoder = msgspec.json.Decoder(Place | Deploy | Look | Swap | Decline)


def read_request(seat: Seat, text: str | bytes) -> FromPage:
    try:
        request: Place | Deploy | Look | Swap | Decline = _decoder.decode(text)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise InputError(f"not a request: {error}") from error
    match request:
        case Place():
            return actions.Place(seat, request.kind, request.pose)
        case Deploy():
            return DeployFor(seat)
        case Look():
            return actions.Look(seat, request.cards)
        case Swap():
            return actions.Swap(seat, request.kind)
        case Decline():
            return actions.Decline(seat)
        case _:
            assert_never(request)
