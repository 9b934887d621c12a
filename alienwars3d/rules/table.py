"""The whole truth of a match, and the small changes that the rules make to it."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import Literal

from alienwars3d.rules import events, gravity
from alienwars3d.rules.cards import Card, CardId, Face, Layout, Pose, Seat
from alienwars3d.rules.kinds import Kind
from alienwars3d.rules.ruleset import MINEFIELDS, Ruleset
from alienwars3d.rules.throws import Nudge
from alienwars3d.support.errors import InputError


def drawn_order(count: int, seed: int, purpose: str) -> list[int]:
    """A shuffle that is the same in every Python, and does not give the seed away."""
    return sorted(
        range(count), key=lambda n: hashlib.sha256(f"{seed}/{purpose}/{n}".encode()).digest()
    )


class Table:
    def __init__(self, ruleset: Ruleset, players: int, seed: int) -> None:
        self.ruleset = ruleset
        self.seats = range(players)
        self.army_size = len(ruleset.army.kinds())
        self.hands = [ruleset.army.kinds() for _ in self.seats]
        self.destroyed: list[list[Kind]] = [[] for _ in self.seats]
        self.cards: dict[CardId, Card] = {}
        self.saucer: Seat | None = None
        self.turn = 0
        self.first_to_place = drawn_order(players, seed, "seats")[0]
        self.events: list[events.Event] = []
        self.recorded_moves: Sequence[gravity.Move] | None = None
        self._unused_ids = drawn_order(players * self.army_size + MINEFIELDS, seed, "ids")
        self._disturbed = True

    def layout(self) -> Layout:
        lying = {i: card.pose for i, card in sorted(self.cards.items()) if not card.on_floor}
        return self.ruleset.layout(lying)

    def cards_of(self, seat: Seat) -> list[Card]:
        return [card for _, card in sorted(self.cards.items()) if card.face.owner == seat]

    def cards_lost(self, seat: Seat) -> int:
        return len(self.destroyed[seat])

    def survivors(self) -> list[Seat]:
        return [seat for seat in self.seats if self.cards_lost(seat) < self.army_size]

    def leftwards_from(self, seat: Seat) -> list[Seat]:
        """Every seat in playing order, starting on the left of this one."""
        return [(seat + step + 1) % len(self.seats) for step in self.seats]

    def announce(self, event: events.Event) -> None:
        self.events.append(event)

    def lay(self, face: Face, pose: Pose) -> Card:
        card = Card(self._unused_ids.pop(), face, pose)
        self.cards[card.id] = card
        return card

    def pick_up(self, seat: Seat) -> None:
        """The history forgets that its last card was placed, so nobody need learn a new event."""
        placed = [e for e in self.events if isinstance(e, events.Placed) and e.seat == seat][-1]
        self.events.remove(placed)
        self.hands[seat].append(self.cards.pop(placed.card).face.kind)
        self._unused_ids.append(placed.card)

    def conceal(self, card: Card) -> None:
        if card.in_play and card.face_up:
            card.face_up = False
            self.announce(events.Concealed(card.id))

    def look(
        self, seat: Seat, reason: Literal["layout", "scanner", "sixth_sense"], ids: Iterable[CardId]
    ) -> None:
        cards = tuple(ids)
        self.announce(events.Looked(seat, reason, cards, tuple(self.cards[i].face for i in cards)))

    def remove(self, card: Card) -> None:
        card.in_play = False
        del self.cards[card.id]
        self.destroyed[card.owner].append(card.face.kind)
        self._disturbed = True

    def nudge(self, nudge: Nudge) -> None:
        card = self.cards[nudge.card]
        if nudge.overturned or nudge.off_table:
            card.knocked_from = card.knocked_from or card.pose
        card.pose, card.on_floor = nudge.pose, nudge.off_table
        self._disturbed = True

    def tidy(self) -> None:
        """R10. A replay supplies the moves, so that it never depends on today's geometry."""
        if not self._disturbed:
            return
        moves = self.recorded_moves
        if moves is None:
            knocked = {i: card.knocked_from for i, card in self.cards.items() if card.knocked_from}
            moves = gravity.tidy(self.layout(), knocked, self.ruleset.gravity_gap)
        for move in moves:
            for card, pose in move.cards.items():
                if card not in self.cards:
                    raise InputError(f"a recorded move names card {card}, which is not in play")
                self.cards[card].pose = pose
        for card_on_table in self.cards.values():
            card_on_table.knocked_from, card_on_table.on_floor = None, False
        self._disturbed = False
        if moves:
            self.announce(events.Tidied(tuple(moves)))
