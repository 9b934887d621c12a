"""What a bot remembers of the face-down cards, and the odds for those that it does not."""

from collections import Counter
from random import Random

from alienwars3d.bots.levels import Level
from alienwars3d.rules import events as ev
from alienwars3d.rules.cards import CardId, Face, Seat
from alienwars3d.rules.kinds import Kind
from alienwars3d.rules.ruleset import MINEFIELDS
from alienwars3d.rules.sightings import Sighting, sightings
from alienwars3d.rules.views import View

Odds = dict[Face, float]


class Beliefs:
    def __init__(self, seat: Seat, level: Level, rng: Random) -> None:
        self.seat, self.level, self.rng = seat, level, rng
        self.known: dict[CardId, Sighting] = {}
        self.destroyed: Counter[Face] = Counter()
        self._revealed = Face(None, Kind.MINEFIELD)  # the card that was last turned over

    def observe(self, event: ev.Event) -> None:
        unnoticed = isinstance(event, ev.Placed) and self.rng.random() >= self.level.attention
        if not unnoticed:
            self.known.update((seen.card, seen) for seen in sightings(event))
        match event:
            case ev.TurnBegan():
                self._forget(list(self.known), self.level.forgetting)
            case ev.Tidied():
                moved = [card for move in event.moves for card in move.cards]
                self._forget(moved, self.level.distraction)
            case ev.Revealed():
                self._revealed = event.face
            case ev.Destroyed():
                self.destroyed[event.face] += 1
            case ev.Swapped():
                self.destroyed[self._revealed] += 1
                if event.kind:
                    self.destroyed[Face(event.seat, event.kind)] -= 1

    def odds(self, view: View) -> dict[CardId, Odds]:
        known = {card: seen for card, seen in self.known.items() if card in view.cards}
        for card, shown in view.cards.items():
            if shown.face:
                known[card] = Sighting(card, shown.face.owner, shown.face.kind)
        placed = Counter(seen.owner for seen in known.values())
        kinds = {seat: self._kinds(view, seat, known) for seat in range(len(view.armies))}
        stranger = {Face(None, Kind.MINEFIELD): float(MINEFIELDS - placed[None])}
        for seat, army in enumerate(view.armies):
            unplaced = max(0, army.in_play - placed[seat])
            stranger |= {face: chance * unplaced for face, chance in kinds[seat].items()}
        odds = dict.fromkeys(view.cards, _normalised(stranger))
        for card, owner, kind in known.values():
            odds[card] = {Face(owner, kind): 1.0} if kind else kinds[owner or 0]
        return odds

    def _kinds(self, view: View, seat: Seat, known: dict[CardId, Sighting]) -> Odds:
        """The odds for a card of this seat whose kind is not known."""
        army = Counter(Face(seat, kind) for kind in view.ruleset.army.kinds())
        seen = Counter(Face(owner, kind) for _, owner, kind in known.values() if kind)
        return _normalised(dict((army - seen - self.destroyed) or army))

    def _forget(self, cards: list[CardId], chance: float) -> None:
        for card in cards:
            if self.rng.random() < chance:
                self.known.pop(card, None)


def _normalised(weights: dict[Face, float]) -> Odds:
    total = sum(weights.values())
    return {face: weight / total for face, weight in weights.items() if weight > 0}
