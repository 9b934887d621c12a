"""How each seat shot, from public events."""

import math
from collections.abc import Iterable

from msgspec import Struct

from alienwars3d.rules import events as ev


class Tally(Struct):
    shots: int = 0
    hits: int = 0  # shots that covered a card
    kills: int = 0
    friendly_fire: int = 0
    mines: int = 0
    best_shot: float = 0.0  # metres: the longest that struck an opponent

    @property
    def accuracy(self) -> float:
        """The share of shots that struck an opponent."""
        return self.kills / self.shots if self.shots else 0.0


def tallies(events: Iterable[ev.Event], players: int) -> list[Tally]:
    result = [Tally() for _ in range(players)]
    start, length = (0.0, 0.0), 0.0
    for event in events:
        match event:
            case ev.Thrown(seat=seat, release=release):
                result[seat].shots += 1
                start = release.x, release.y
            case ev.Landed(seat=seat):
                result[seat].shots -= event.verdict == "dropped"
                result[seat].hits += event.verdict == "hit"
                length = math.dist(start, (event.x, event.y))
            case ev.Struck(seat=seat, face=face) if face.owner is None:
                result[seat].mines += 1
            case ev.Struck(seat=seat, face=face) if face.owner == seat:
                result[seat].friendly_fire += 1
            case ev.Struck(seat=seat):
                result[seat].kills += 1
                result[seat].best_shot = max(result[seat].best_shot, length)
    return result
