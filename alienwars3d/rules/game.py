"""The rules' front door: take an action or a physics event, and return what happened."""

from collections.abc import Sequence

from alienwars3d.rules.actions import Action, Decline
from alienwars3d.rules.cards import Seat
from alienwars3d.rules.events import Declined, Event
from alienwars3d.rules.flow import whole_match
from alienwars3d.rules.gravity import Move
from alienwars3d.rules.legality import IllegalAction, Refusal, refusal
from alienwars3d.rules.prompts import InFlight, Prompt
from alienwars3d.rules.ruleset import Ruleset
from alienwars3d.rules.table import Table
from alienwars3d.rules.throws import Contact, Rest
from alienwars3d.rules.views import View, Viewer, view_for


class Game:
    """Applying the same inputs to a new Game with the same seed restores any moment."""

    def __init__(
        self,
        ruleset: Ruleset,
        players: int,
        seed: int,
        turn_limit: int | None = None,
        first: Seat | None = None,
    ) -> None:
        ruleset.check_players(players)
        self.table = Table(ruleset, players, seed)
        self._play = whole_match(self.table, seed, turn_limit, first)
        self.prompt: Prompt = next(self._play)

    def view(self, viewer: Viewer) -> View:
        return view_for(viewer, self.table, self.prompt)

    def apply(
        self, given: Action | Contact | Rest, recorded_moves: Sequence[Move] | None = None
    ) -> list[Event]:
        """Raises IllegalAction, and changes nothing, unless the prompt allows this."""
        if reason := self._refusal(given):
            raise IllegalAction(reason)
        already = len(self.table.events)
        if isinstance(given, Decline):
            self.table.announce(Declined(given.seat))
        self.table.recorded_moves = recorded_moves
        self.prompt = self._play.send(given)
        return self.table.events[already:]

    def _refusal(self, given: Action | Contact | Rest) -> Refusal | None:
        if isinstance(given, Contact | Rest):
            if not isinstance(self.prompt, InFlight):
                return Refusal.NOT_NOW
            nudged = {nudge.card for nudge in given.nudges} if isinstance(given, Rest) else set()
            return None if nudged <= self.table.cards.keys() else Refusal.NO_SUCH_CARD
        if given.seat not in self.table.seats:
            return Refusal.NOT_YOUR_MOVE
        return refusal(self.view(given.seat), given)
