"""What is drawn over a match, live, replayed or filmed: who must do what, and the score."""

import cmath
from collections import Counter
from collections.abc import Mapping, Sequence

from alienwars3d.match import commentary
from alienwars3d.match.armies import FACTIONS
from alienwars3d.match.setup import Player
from alienwars3d.protocol.frames import SeatStatus, Status
from alienwars3d.rules import events as ev
from alienwars3d.rules.cards import CardId, Face, Seat
from alienwars3d.rules.kinds import KINDS
from alienwars3d.rules.prompts import Deploying
from alienwars3d.rules.views import View
from alienwars3d.scene.flick.hands import Hand, hands_for
from alienwars3d.scene.screens.common import banner, call_out
from alienwars3d.scene.screens.match.news import News
from alienwars3d.scene.shell import Shell
from alienwars3d.scene.stage.camera import ROOM
from alienwars3d.scene.stage.captains import FROM_THE_EDGE
from alienwars3d.scene.stage.performer import Performer
from alienwars3d.scene.ui import theme
from alienwars3d.scene.ui.theme import Rect, faded
from alienwars3d.support.language import _

ROW = 40
LARGEST_SEATED = 1.6  # across a wider table, the cards would be too small


class Hud:
    def __init__(self, shell: Shell, players: Sequence[Player]) -> None:
        self.hands: dict[Seat, Hand] = {}  # of those who throw at this screen
        self.score = ""
        self.floor = 76.0  # the height that the buttons take up
        self._framed: tuple[View, float, float] | None = None
        self._is_placing, self._extent = False, (0.0, 0.0)
        self._saved, self._labels = shell.saved, dict[Seat, str]()
        self.canvas, self.stage, self.players = shell.canvas, shell.stage, players
        self.names = [player.name for player in players]
        self.performer = Performer(shell.stage, shell.sound, [player.army for player in players])
        self.performer.on_event, self.performer.on_settled = self._hear, self._catch_up
        self.faces_on_top: dict[CardId, Face] = {}  # for this frame only
        self.forget()

    def follow(self, status: Status, here: Sequence[Seat]) -> None:
        """Seats change hands."""
        seats = dict(zip(range(len(self.players)), status.seats, strict=False))
        self.hands = hands_for(
            self._saved, {seat: self.names[seat] for seat in here if seat in seats}
        )
        self.performer.seats_here = here
        self.performer.review.seats = [seat for seat in seats if seats[seat].holder != "bot"]
        self._labels = {seat: self._label(seat, theirs) for seat, theirs in seats.items()}

    def forget(self) -> None:
        self._news = News(self.names)
        self._spotlight: Face | None = None
        self._catch_up()

    def _catch_up(self) -> None:
        """While a step's events play, the words and the score run ahead of the settled view."""
        self._news.catch_up()
        self._lost: Counter[Seat | None] = Counter()

    def draw(
        self, view: View, dt: float, hint: str = "", headline: str = "", seat: Seat | None = None
    ) -> None:
        """`view` is the table as it was last settled."""
        is_replay = self.performer.is_replaying  # a call-out waits for its end
        news = self._news.bulletin(view.prompt, 0 if is_replay else dt, hint, headline, seat)
        has_portrait = news.seat is not None and not isinstance(view.prompt, Deploying)
        portrait = f"portrait-{self._army(news.seat or 0)}" if has_portrait else None
        if is_replay:
            banner(self.canvas, _("Slow motion"), "", portrait)
        elif news.is_loud:
            banner(self.canvas, news.detail, "", portrait)
            call_out(self.canvas, news.headline, 1 if self.stage.calm else self._news.loud_for)
        else:
            banner(self.canvas, news.headline, news.detail, portrait)
        top = self.canvas.area.bottom - self.floor - (ROW + 4) * len(self.players)
        for index, row in enumerate(Rect(10, top, 190, 0).rows(len(self.players), ROW, 4)):
            self._army_row(index, row, view, is_up=index == news.seat)
        if self.score:
            self.canvas.panel(area := Rect(10, top - 42, 190, 38))
            self.canvas.text(self.score, area.inset(4), 14, theme.GOLD)
        if self._spotlight and not is_replay:
            self._draw_spotlight(self._spotlight)

    def name_minefields(self, view: View, seen: Mapping[CardId, Face]) -> None:
        """Everyone watched them being laid, and needs to know where not to place."""
        for card, face in seen.items():
            if (
                face.owner is None
                and isinstance(view.prompt, Deploying)
                and card in self.stage.cards
            ):
                x, y = self.stage.rig.pixel_of(self.stage.cards[card].centre)
                label = Rect(x / self.canvas.scale, y / self.canvas.scale, 0, 0).middle(104, 22)
                self.canvas.panel(label, faded(theme.NIGHT, 0.85), 8)
                self.canvas.text(_(KINDS[face.kind].name).capitalize(), label, 14, theme.RED)

    def mark_cards(self, remembered: Mapping[CardId, Face]) -> None:
        """Show this frame's private faces, and the memory aid's small ones."""
        for card, piece in self.stage.cards.items():
            face = self.faces_on_top.get(card)
            piece.show_on_top(self.performer.picture(face) if face else None)
            if not face and not piece.flip and card in remembered:
                picture, side = self.performer.picture(remembered[card]), min(piece.size[:2])
                self.stage.marks.spot(picture, piece.centre, 0.6 * side, angle=piece.pose.angle)
        self.faces_on_top.clear()

    def aim_camera(
        self, view: View, also: Sequence[complex] = (), room: tuple[float, float] = ROOM
    ) -> None:
        stage, rig, is_placing = self.stage, self.stage.rig, isinstance(view.prompt, Deploying)
        rig.take_seat(self._saved.value.view == "room" and stage.room.side <= LARGEST_SEATED)
        margin = stage.card_size[0] * (1.7 if is_placing else 0.65)
        if (
            rig.is_seated
            and self._framed
            and self._framed[0] is view
            and self._framed[1:] == (rig.aspect, rig.goal.yaw)
        ):
            return
        centres = [
            complex(card.pose.x, card.pose.y) for card in view.cards.values() if not card.on_floor
        ]
        if not rig.is_seated:
            self._framed = None
            rig.frame([*centres, *also], margin, room)
            return
        # It never closes in again during the battle, so the view stays the one that was learned.
        seen = [centre / cmath.rect(1, rig.goal.yaw) for centre in centres]
        near = min(point.imag for point in seen) - margin - (ROOM[1] - room[1]) / 2
        wide = max(abs(point.real) for point in seen) + margin
        if self._framed and is_placing == self._is_placing and self._framed[2] == rig.goal.yaw:
            near, wide = min(near, self._extent[0]), max(wide, self._extent[1])
        self._framed, self._is_placing, self._extent = (
            (view, rig.aspect, rig.goal.yaw),
            is_placing,
            (near, wide),
        )
        rig.look_across(near, (stage.room.side / 2 + FROM_THE_EDGE, 0.215), wide)

    def _label(self, seat: Seat, status: SeatStatus) -> str:
        if status.is_conceding:
            return _("conceding")
        if seat in self.hands and self.hands[seat].is_steady:
            return _("steady aim")
        if status.holder == "device" and not status.is_connected:
            return _("not connected")
        return _("a bot plays") if status.is_stood_in else ""

    def _army(self, seat: int) -> str:
        return FACTIONS[self.players[seat].army].key

    def _hear(self, event: ev.Event) -> None:
        self._news.hear(event)
        if isinstance(event, ev.Destroyed):
            self._lost[event.face.owner] += 1
        if isinstance(event, ev.Revealed | ev.Struck):
            self._spotlight = event.face
        elif isinstance(event, ev.TurnBegan | ev.Ended | ev.Destroyed | ev.Swapped | ev.Concealed):
            self._spotlight = None

    def _army_row(self, seat: int, row: Rect, view: View, is_up: bool) -> None:
        canvas, army, colour = self.canvas, view.armies[seat], self.performer.colour(seat)
        left = army.in_play + army.in_hand - self._lost[seat]
        alpha = 1 if left else 0.4
        if is_up:
            canvas.panel(row.inset(-2), colour, 11)
        canvas.panel(row, theme.NIGHT if is_up else faded(theme.PANEL, 0.88), 10)
        emblem, name, count = row.inset(4).columns(32, 108, 30, gap=6)
        canvas.picture(f"emblem-{self._army(seat)}", emblem, faded(theme.WHITE, alpha))
        if label := self._labels.get(seat):
            canvas.text(label, name.foot(13), 11, theme.GOLD, "left")
            name = name.top(19)
        canvas.text(self.names[seat], name, 16, faded(theme.TEXT, alpha), "left")
        canvas.text(str(left), count, 26, faded(colour, alpha), title=True)

    def _draw_spotlight(self, face: Face) -> None:
        area = Rect(
            self.canvas.area.right - 180, self.canvas.area.bottom - self.floor - 234, 170, 230
        )
        inside, name = area.inset(9), commentary.card_name(face, self.names)
        if face.owner is None:  # a player's name keeps its own case
            name = name.capitalize()
        self.canvas.console(area)
        self.canvas.picture(self.performer.picture(face), inside.top(108).middle(108, 108))
        self.canvas.text(name, inside.below(110).top(40), 15, theme.GOLD)
        self.canvas.text(_(KINDS[face.kind].effect), inside.below(150), 13, theme.DIM)
