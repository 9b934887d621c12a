"""The table and everything on it."""

import cmath
import math
from collections.abc import Iterable, Mapping
from typing import Any

from alienwars3d.physics.settings import Physics
from alienwars3d.rules.cards import CardId, Layout, Pose, Shape
from alienwars3d.scene import assets
from alienwars3d.scene.stage.axes import table_space
from alienwars3d.scene.stage.camera import Rig
from alienwars3d.scene.stage.marks import Marks
from alienwars3d.scene.stage.pieces import CardPiece, DiscPiece, Glove, Saucer
from alienwars3d.scene.stage.room import Room
from alienwars3d.scene.ui.theme import NIGHT


class Stage:
    def __init__(self, app: Any) -> None:
        app.setBackgroundColor(NIGHT)
        self._app, self.root = app, table_space()
        self.rig, self.room, self.marks = Rig(app), Room(self.root), Marks(self.root)
        self.disc, self.saucer = DiscPiece(self.root), Saucer(self.root)
        self.glove = Glove(self.root)
        self.cards: dict[CardId, CardPiece] = {}
        self.quality, self.calm = "medium", False
        self.card_size = 0.0, 0.0, 0.0
        self.shape: Shape = "round"

    def set_up(self, layout: Layout, physics: Physics) -> None:
        """Clear the table and lay these cards face down."""
        self.arrange({})
        self.card_size = (*layout.card_size, physics.card.thickness)
        self.shape = self.marks.shape = layout.card_shape
        self.marks.level = physics.card.thickness + 0.0005
        self.room.resize(layout.table_size)
        self.disc.cut(physics.disc)
        self.disc.put_away()
        self.saucer.node.hide()
        self.arrange(layout.cards)

    def preload(self, pictures: Iterable[str]) -> None:
        """A picture that loaded when it was first shown would stall a frame, and so name a card."""
        self.glove.load()
        for name in pictures:
            assets.texture(name).prepare(self._app.win.getGsg().getPreparedObjects())

    def arrange(self, poses: Mapping[CardId, Pose]) -> None:
        for card in self.cards.keys() - poses.keys():
            self.remove(card)
        for card, pose in poses.items():
            piece = self.piece(card, pose)
            if piece.pose != pose:
                piece.place(pose, piece.flip)

    def put_cards_back(self) -> None:
        """From wherever a throw has shown them pushed to."""
        for piece in self.cards.values():
            piece.place(piece.pose, piece.flip)

    def piece(self, card: CardId, pose: Pose) -> CardPiece:
        """The card's piece, which is laid at this pose if it is not on the table."""
        if card not in self.cards:
            self.cards[card] = CardPiece(
                self.root, pose, self.card_size, self.shape, self.quality != "low"
            )
        return self.cards[card]

    def remove(self, card: CardId) -> None:
        if piece := self.cards.pop(card, None):
            piece.node.removeNode()

    def card_at(self, pixel: tuple[float, float]) -> CardId | None:
        point = self.rig.point_at(pixel)
        return next((card for card, piece in self.cards.items() if piece.holds(point)), None)

    def centres(self) -> list[complex]:
        return [piece.centre for piece in self.cards.values()]

    def seat_place(self, seat: int, seats: int) -> complex:
        """Just outside the galaxy. Play passes to the left, which is clockwise from above."""
        way = cmath.rect(1, math.radians(-150) - math.tau * seat / seats)
        edge = max(((centre / way).real for centre in self.centres()), default=0.1)
        return way * (max(edge, 0.05) + self.card_size[0] + Saucer.RADIUS)

    def set_quality(self, quality: str) -> None:
        self.quality = quality
        self.room.set_quality(quality)

    def begin_frame(self) -> None:
        self.glove.node.hide()
        self.marks.outlines = 0

    def end_frame(self, dt: float) -> None:
        self.rig.update(3 * dt if self.calm else dt)
        if not self.saucer.node.isHidden():
            self.saucer.update(dt, self.calm)
            self.marks.shadow(self.saucer.at, Saucer.RADIUS, Saucer.HOVER)
        if self.disc.key and self.disc.key[2] > 0:
            x, y, z = self.disc.key[:3]
            self.marks.shadow(complex(x, y), self.disc.radius, z)
        self.marks.nodes.end_frame()
