"""What must be true of every match after every step."""

from collections import Counter

from alienwars3d.rules import geometry, gravity
from alienwars3d.rules.kinds import Kind
from alienwars3d.rules.prompts import Deploying, MustReveal


def check_invariants(game):
    table = game.table
    for seat in table.seats:
        in_play = [card.face.kind for card in table.cards_of(seat)]
        cards = in_play + table.hands[seat] + table.destroyed[seat]
        assert Counter(cards) == Counter(table.ruleset.army.kinds())
    assert sum(card.face.kind == Kind.MINEFIELD for card in table.cards.values()) == 3
    if isinstance(game.prompt, MustReveal):
        layout = table.layout()
        assert len(layout.cards) == len(table.cards)
        assert not gravity.overlaps(layout)
        assert len(gravity.groups(layout, table.ruleset.gravity_gap)) == 1
        assert all(geometry.on_table(pose, layout) for pose in layout.cards.values())
        assert not any(card.face_up for card in table.cards.values())
    for viewer in ("public", *(() if isinstance(game.prompt, Deploying) else table.seats)):
        assert all(card.face_up or not card.face for card in game.view(viewer).cards.values())
