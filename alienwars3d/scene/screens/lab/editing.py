"""Adding, dragging, turning and removing the lab's cards."""

import math

from msgspec.structs import replace

from alienwars3d.rules import geometry
from alienwars3d.rules.cards import CardId, Pose, Shape
from alienwars3d.scene.screens.lab.workbench import Workbench
from alienwars3d.scene.shell import Screen
from alienwars3d.scene.ui import theme
from alienwars3d.scene.ui.actions import Action
from alienwars3d.scene.ui.inputs import LEFT

TURN_STEP = math.radians(15)


class Editor:
    def __init__(self, screen: Screen, bench: Workbench) -> None:
        self.screen, self.stage, self.bench = screen, screen.stage, bench
        self._dragged: tuple[CardId, complex] | None = None

    def update(self) -> None:
        inputs, cards = self.screen.inputs, self.bench.layout.cards
        point = self.stage.rig.point_at(inputs.pixel)
        is_free = not self.screen.ui.over_interface
        card = self.stage.card_at(inputs.pixel) if is_free else None
        if is_free and inputs.take(LEFT):
            if card is None:
                self._settle(max(cards, default=-1) + 1, Pose(point.real, point.imag))
            else:
                self._dragged = card, self.stage.cards[card].centre - point
        if self._dragged:
            card, offset = self._dragged
            cards[card] = Pose((point + offset).real, (point + offset).imag, cards[card].angle)
            if LEFT not in inputs.held:
                self._dragged = None
                self._settle(card, cards[card])
        if card is not None and card in cards:
            self.stage.marks.outline(cards[card], self.stage.card_size, theme.WHITE)
            if turn := inputs.wheel():
                angle = math.remainder(cards[card].angle + TURN_STEP * turn, math.tau)
                self._settle(card, replace(cards[card], angle=angle))
            elif not self._dragged and inputs.take(Action.DELETE):
                del cards[card]

    def reshape(self, shape: Shape) -> None:
        layout = self.bench.layout
        if shape != layout.card_shape:
            side = layout.card_size[0]
            self.bench.layout = replace(layout, cards={}, card_size=(side, side), card_shape=shape)
            self.bench.throws.clear()
            for card, pose in layout.cards.items():
                self._settle(card, pose)

    def drop(self) -> None:
        if self._dragged:
            card, self._dragged = self._dragged[0], None
            self._settle(card, self.bench.layout.cards[card])

    def _settle(self, card: CardId, pose: Pose) -> None:
        """Put a card on the nearest free spot. One that is let go off the table is gone."""
        layout = self.bench.layout
        layout.cards.pop(card, None)
        is_over_table = max(abs(pose.x), abs(pose.y)) < (layout.table_size or math.inf) / 2
        if is_over_table and (shift := geometry.shift_to_free_spot(pose, layout)):
            layout.cards[card] = pose.shifted(*shift)
