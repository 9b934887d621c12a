"""What each decision at the mouse is given: the screen, and ways to pick cards and to peek."""

import cmath
import math
from collections.abc import Collection

from alienwars3d.hosting.messages import Update
from alienwars3d.protocol.requests import Request
from alienwars3d.rules.actions import Decline
from alienwars3d.rules.cards import CardId, Seat
from alienwars3d.rules.prompts import Deploying
from alienwars3d.scene.retained import Colour
from alienwars3d.scene.screens.match.hud import Hud
from alienwars3d.scene.screens.match.session import Session
from alienwars3d.scene.shell import Screen
from alienwars3d.scene.ui import theme
from alienwars3d.scene.ui.actions import ARROWS, Action
from alienwars3d.scene.ui.inputs import LEFT
from alienwars3d.scene.ui.theme import Rect
from alienwars3d.support.language import _


class Decision:
    """One thing that a person must settle. It lives until the rules ask for something else."""

    def __init__(
        self, screen: Screen, hud: Hud, session: Session, update: Update, seat: Seat
    ) -> None:
        self.screen, self.hud, self.session, self.seat = screen, hud, session, seat
        self.stage, self.ui, self.inputs = screen.stage, screen.ui, screen.inputs
        self.latest = update
        self.hint = self.headline = ""
        self.in_view: list[complex] = []
        self.is_alone = update.is_alone
        self._cursor: CardId | None = None

    def update(self) -> Request | None:
        raise NotImplementedError

    def pick(self, cards: Collection[CardId]) -> CardId | None:
        """The card that was clicked, or reached with the arrows and chosen with Enter."""
        pieces = {card: self.stage.cards[card] for card in cards if card in self.stage.cards}
        pointed = None if self.ui.over_interface else self.stage.card_at(self.inputs.pixel)
        if self.inputs.moved != (0, 0) or LEFT in self.inputs.pressed:
            self._cursor = pointed
        for arrow, way in ARROWS.items():
            if self.inputs.count(arrow) and pieces:
                self._cursor = self._next_card(
                    list(pieces), way * cmath.rect(1, self.stage.rig.now.yaw)
                )
        if self._cursor is None or self._cursor not in pieces:
            return None
        self.outline(self._cursor, theme.WHITE)
        by_key = self.ui.focus is None and self.inputs.take(Action.CHOOSE)
        return self._cursor if by_key or self.inputs.take(LEFT) else None

    def outline(self, card: CardId, colour: Colour) -> None:
        if piece := self.stage.cards.get(card):
            self.stage.marks.outline(piece.pose, piece.size, colour)

    def passes(self, area: Rect) -> Decline | None:
        return (
            Decline(self.seat) if self.ui.button(_("Pass"), area, action=Action.DECLINE) else None
        )

    def peeks(self, area: Rect) -> bool:
        """At a shared screen, a secret shows only while a button is held."""
        key = self.inputs.shown(Action.PEEK)
        return self.ui.held_button(f"{_('Hold to look')} ({key})", area, Action.PEEK)

    def last_to_place(self) -> Seat | None:
        """Of the seats at this window, the one whose card Undo picks up."""
        view, seats = self.latest.public.view, self.session.status.seats
        backwards = [(self.seat - step - 1) % len(seats) for step in range(len(seats))]
        ours = [
            seat for seat in backwards if seat in self.latest.private and view.armies[seat].in_play
        ]
        by_hand = [seat for seat in ours if not seats[seat].is_automatic]
        return by_hand[0] if by_hand and isinstance(view.prompt, Deploying) else None

    def look_away(self) -> str:
        return _("Everyone but {name}, look away!").format(name=self.hud.names[self.seat])

    def _next_card(self, cards: list[CardId], way: complex) -> CardId:
        if self._cursor is None or self._cursor not in cards:
            return min(cards, key=lambda card: abs(self.stage.cards[card].centre))
        here = self.stage.cards[self._cursor].centre

        def effort(card: CardId) -> float:
            step = (self.stage.cards[card].centre - here) / way
            return step.real + 2.5 * abs(step.imag) if step.real > 0.001 else math.inf

        best = min(cards, key=effort)
        return best if effort(best) < math.inf else self._cursor
