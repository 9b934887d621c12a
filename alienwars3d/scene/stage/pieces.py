"""The cards, the disc, the saucer and the glove."""

import cmath
import math
from collections.abc import Sequence

from panda3d.core import Quat

from alienwars3d.match.armies import shaped
from alienwars3d.physics.settings import Disc
from alienwars3d.rules.cards import Pose, Shape
from alienwars3d.scene import assets
from alienwars3d.scene.assets import Node
from alienwars3d.scene.retained import Colour

OVER_MARKS = 10_000


def about_z(angle: float) -> tuple[float, float, float, float]:
    return math.cos(angle / 2), 0, 0, math.sin(angle / 2)


def _follow(node: Node, key: Sequence[float]) -> None:
    x, y, z, qx, qy, qz, qw = key
    turn = Quat(qw, qx, qy, qz)
    turn.normalize()
    node.setPosQuat((x, y, z), turn)


class CardPiece:
    """Its underside has no picture until the card is turned over, so no angle can show one."""

    def __init__(
        self, parent: Node, pose: Pose, size: tuple[float, float, float], shape: Shape, shadow: bool
    ) -> None:
        self.node, self.size = assets.model(shaped("card", shape), parent), size
        self._is_round, self._back = shape == "round", shaped("back", shape)
        self._top, self._bottom = self.node.find("**/top"), self.node.find("**/bottom")
        self._shadow = self.node.find("**/shadow")
        self._shadow.setTransparency(True)
        self._shadow.setDepthWrite(False)
        self._shadow.setZ(0.5)  # clear of the cloth at any zoom
        if not shadow:
            self._shadow.stash()
        self.face: str | None = None
        self._shown_on_top = ""
        self.show_on_top(None)
        self.set_face(None)
        self.place(pose)

    @property
    def centre(self) -> complex:
        return complex(self.pose.x, self.pose.y)

    @property
    def visible_face(self) -> str | None:
        return self.face or (None if self._shown_on_top == self._back else self._shown_on_top)

    def set_face(self, face: str | None) -> None:
        self.face = face
        assets.paint(self._bottom, face or self._back)
        self._bottom.show() if face else self._bottom.hide()

    def show_on_top(self, face: str | None) -> None:
        """For a private look: the face is shown without the card turning."""
        if (face or self._back) != self._shown_on_top:
            self._shown_on_top = face or self._back
            assets.paint(self._top, self._shown_on_top)

    def place(self, pose: Pose, flip: float = 0, lift: float = 0, scale: float = 1) -> None:
        """`flip` runs from 0, face down, to 1, face up."""
        self.pose, self.flip = pose, flip
        width, height, thickness = self.size
        z = thickness / 2 + lift + 0.6 * width * math.sin(math.pi * flip)
        over = Quat(math.cos(math.pi * flip / 2), 0, math.sin(math.pi * flip / 2), 0)
        turn = over * Quat(*about_z(pose.angle))
        self.node.setPosQuatScale(
            (pose.x, pose.y, z), turn, (width * scale, height * scale, thickness)
        )

    def follow(self, key: Sequence[float]) -> None:
        """Be pushed about, the same side up as it lies now."""
        self._bottom.show()
        _follow(self.node, key)
        if self.flip:
            self.node.setQuat(Quat(0, 0, 1, 0) * self.node.getQuat())

    def holds(self, point: complex) -> bool:
        local = (point - self.centre) * cmath.rect(1, -self.pose.angle)
        if self._is_round:
            return abs(local) <= self.size[0] / 2
        return abs(local.real) <= self.size[0] / 2 and abs(local.imag) <= self.size[1] / 2


class DiscPiece:
    def __init__(self, parent: Node) -> None:
        self.node = assets.model("disc", parent)
        self.node.setBin("fixed", OVER_MARKS)
        self.node.setTransparency(True)
        self.key: Sequence[float] | None = None
        self.radius = 0.0
        self.put_away()

    def cut(self, disc: Disc) -> None:
        self.radius = disc.radius
        self.node.setScale(2 * disc.radius, 2 * disc.radius, disc.thickness)

    def paint(self, army: str) -> None:
        self.node.setTexture(assets.texture(f"disc-{army}"))

    def follow(self, key: Sequence[float]) -> None:
        self.key = key
        self.node.show()
        self.node.setAlphaScale(1)
        _follow(self.node, key)

    def put_away(self) -> None:
        self.key = None
        self.node.hide()


class Saucer:
    RADIUS, HOVER = 0.034, 0.035

    def __init__(self, parent: Node) -> None:
        self.node = assets.model("saucer", parent)
        self.node.setScale(self.RADIUS)
        self.at, self.goal, self.time = 0j, 0j, 0.0

    def send(self, goal: complex, colour: Colour) -> None:
        if self.node.isHidden():
            self.at = 2 * goal
        self.goal = goal
        self.node.find("**/dome").setColorScale(colour)
        self.node.show()

    def update(self, dt: float, calm: bool) -> None:
        self.time += 0 if calm else dt
        # Round the galaxy, not across it.
        radius, bearing = cmath.polar(self.at)
        share = 1 - math.exp(-4 * dt)
        bearing += share * math.remainder(cmath.phase(self.goal) - bearing, math.tau)
        self.at = cmath.rect(radius + share * (abs(self.goal) - radius), bearing)
        z = self.HOVER + 0.004 * math.sin(2 * self.time)
        self.node.setPosQuat((self.at.real, self.at.imag, z), about_z(self.time))


class Glove:
    """Its little finger rests on the firing card's edge, where it hides the least."""

    def __init__(self, parent: Node) -> None:
        self.node = parent.attachNewNode("glove")
        self.node.hide()

    def load(self) -> None:
        """Its mesh is slow to read, and the menu does without it."""
        if not self.node.getNumChildren():
            assets.model("hand", self.node)

    def rest_on(
        self, card: CardPiece, yaw: float, left: bool, colour: Colour, lifted: bool
    ) -> None:
        side = -1 if left else 1
        tip = card.centre + complex(0.3 * side, -0.3) * cmath.rect(min(card.size[:2]), yaw)
        self.node.setPosQuatScale(
            (tip.real, tip.imag, 0.02 * lifted), about_z(yaw), (0.8 * side, 0.8, 0.8)
        )
        self.node.setTwoSided(left)  # a mirrored mesh is inside out
        self.node.find("**/cuff").setColorScale(colour)
        self.node.show()
