"""What the events that a viewer saw have told them about face-down cards."""

from typing import NamedTuple

from alienwars3d.rules import events as ev
from alienwars3d.rules.cards import CardId, Face, Seat
from alienwars3d.rules.kinds import Kind


class Sighting(NamedTuple):
    """The kind is None when only the owner was seen."""

    card: CardId
    owner: Seat | None
    kind: Kind | None


def sightings(event: ev.Event) -> list[Sighting]:
    match event:
        case ev.MinefieldLaid():
            return [Sighting(event.card, None, Kind.MINEFIELD)]
        case ev.Placed() | ev.Swapped():
            return [Sighting(event.card, event.seat, event.kind)]
        case ev.Revealed() | ev.Struck():
            return [Sighting(event.card, event.face.owner, event.face.kind)]
        case ev.Looked():
            seen = zip(event.cards, event.faces, strict=False)
            return [Sighting(card, face.owner, face.kind) for card, face in seen]
    return []


def remember(seen: dict[CardId, Face], event: ev.Event) -> None:
    """Keep `seen` to the faces that were shown and are still true."""
    for card, owner, kind in sightings(event):
        if kind:
            seen[card] = Face(owner, kind)
        else:
            seen.pop(card, None)
