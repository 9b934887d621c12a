"""What is drawn over a match, live, replayed or filmed: who must do what, and the score."""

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
from alienwars3d.scene.screens.common import banner
from alienwars3d.scene.screens.match.news import News
from alienwars3d.scene.shell import Shell
from alienwars3d.scene.stage.camera import ROOM
from alienwars3d.scene.stage.performer import Performer
from alienwars3d.scene.ui import theme
from alienwars3d.scene.ui.theme import Rect, faded
from alienwars3d.support.language import _


class Hud:
    def __init__(self, shell: Shell, players: Sequence[Player]) -> None:
        self.hands: dict[Seat, Hand] = {}  # of those who throw at this screen
        self.score = ""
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
        is_slow = self.performer.is_slow_motion  # a call-out waits for its end
        news = self._news.bulletin(view.prompt, 0 if is_slow else dt, hint, headline, seat)
        has_portrait = news.seat is not None and not isinstance(view.prompt, Deploying)
        portrait = f"portrait-{self._army(news.seat or 0)}" if has_portrait else None
        if is_slow:
            banner(self.canvas, _("Slow motion"), self._news.latest, portrait)
        else:
            banner(self.canvas, news.headline, news.detail, portrait, news.is_loud)
        for index, row in enumerate(Rect(10, 10, 196, 0).rows(len(self.players), 48, 5)):
            self._army_row(index, row, view, is_up=index == news.seat)
        if self.score:
            area = Rect(10, 10 + 53 * len(self.players), 196, 40)
            self.canvas.panel(area)
            self.canvas.text(self.score, area.inset(5), 14, theme.GOLD)
        if self._spotlight and not is_slow:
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
        side = self.stage.card_size[0]
        if self.performer.close_up:
            self.stage.rig.frame(self.performer.close_up, 1.3 * side)
        else:
            margin = 2 if isinstance(view.prompt, Deploying) else 0.9
            saucer = [] if view.saucer is None else [0.75 * self.stage.saucer.goal]
            self.stage.rig.frame([*self.stage.centres(), *saucer, *also], margin * side, room)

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
            canvas.panel(row.inset(-2), colour, 14)
        canvas.panel(row, theme.NIGHT if is_up else theme.PANEL)
        emblem, name, count = row.inset(7).columns(34, 104, 32, gap=6)
        canvas.picture(f"emblem-{self._army(seat)}", emblem, faded(theme.WHITE, alpha))
        if label := self._labels.get(seat):
            canvas.text(label, name.foot(14), 12, theme.GOLD, "left")
            name = name.top(20)
        canvas.text(self.names[seat], name, 16, faded(theme.TEXT, alpha), "left")
        canvas.text(str(left), count, 26, faded(colour, alpha), title=True)

    def _draw_spotlight(self, face: Face) -> None:
        area = Rect(self.canvas.area.right - 192, 56, 182, 300)
        inside, name = area.inset(11), commentary.card_name(face, self.names)
        if face.owner is None:  # a player's name keeps its own case
            name = name.capitalize()
        self.canvas.panel(area)
        self.canvas.picture(self.performer.picture(face), inside.top(160))
        self.canvas.text(name, inside.below(164).top(42), 16, theme.GOLD)
        self.canvas.text(_(KINDS[face.kind].effect), inside.below(206), 14, theme.DIM)
