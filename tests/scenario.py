"""Matches on a table laid by hand, with rest events supplied and no physics."""

from alienwars3d.rules.actions import Choose, Decline, Place, Reveal, Shoot
from alienwars3d.rules.cards import Pose
from alienwars3d.rules.game import Game
from alienwars3d.rules.kinds import Kind
from alienwars3d.rules.prompts import MaySense
from alienwars3d.rules.release import Release
from alienwars3d.rules.ruleset import Army, Ruleset
from alienwars3d.rules.throws import Rest

PITCH = 0.072


def army(**counts):
    return Army(**dict.fromkeys(Army.__struct_fields__, 0) | counts)


class Scenario:
    """A battle in which seat 0 has the saucer. The armies lie in a block over the top minefield."""

    def __init__(self, players=2, **rules):
        self.game = Game(Ruleset(**rules), players, seed=1)
        self.table = self.game.table
        top = max(card.pose.y for card in self.table.cards.values())
        columns = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5]
        spots = (Pose(PITCH * c, top + PITCH * row) for row in range(1, 6) for c in columns)
        for seat in range(players):
            for kind in list(self.table.hands[seat]):
                self.game.apply(Place(seat, kind, next(spots)))

    @property
    def prompt(self):
        return self.game.prompt

    def card(self, owner, kind, nth=0):
        face = (owner, Kind(kind))
        return [i for i, c in self.table.cards.items() if (c.face.owner, c.face.kind) == face][nth]

    def do(self, action, *arguments):
        return self.game.apply(action(self.prompt.seat, *arguments))

    def reveal(self, owner, kind, nth=0):
        card = self.card(owner, kind, nth)
        self.do(Reveal, card)
        return card

    def release(self, **changes):
        gun = self.table.cards[self.prompt.card].pose
        return Release(**{"x": gun.x, "y": gun.y} | changes)

    def land(self, x, y, **details):
        self.do(Shoot, self.release())
        return self.game.apply(Rest(1, x, y, 0.03, **details))

    def cover(self, card, **details):
        pose = self.table.cards[card].pose
        return self.land(pose.x, pose.y, **details)

    def miss(self, **details):
        return self.land(0.55, -0.55, **details)

    def hit(self, card):
        self.cover(card)
        return self.do(Choose, card)

    def kill(self, gun, victim):
        """A whole turn, with any sixth sense declined."""
        self.reveal(*gun)
        self.hit(self.card(*victim))
        if isinstance(self.prompt, MaySense):
            self.do(Decline)


def kinds_of(events):
    return [type(event).__name__ for event in events]
