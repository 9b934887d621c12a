"""A match as a viewer follows it: who is ahead, how good each shot was, and what is worth saying.

It takes the public side of whatever it hears, so nothing in it can depend on a hidden card.
"""

from msgspec import Struct
from msgspec.structs import replace

from alienwars3d.match.chances import Form, chances, is_checked
from alienwars3d.match.debrief import meant_for
from alienwars3d.match.remarks import Commentator, Remark
from alienwars3d.match.setup import Setup
from alienwars3d.match.shots import Result, Shot, rated
from alienwars3d.rules import events as ev
from alienwars3d.rules.cards import CardId, Pose, Seat
from alienwars3d.rules.views import event_for


class Standing(Struct, frozen=True):
    """By seat."""

    cards: tuple[int, ...]
    kills: tuple[int, ...]
    streaks: tuple[int, ...]  # shots in a row that struck an opponent
    chances: tuple[float, ...]  # to win; none before the battle, or where they were not checked


class Story:
    def __init__(self, setup: Setup) -> None:
        self._setup, seats = setup, len(setup.players)
        self.forms = [Form(len(setup.ruleset.army.kinds()))] * seats
        self._kills, self._streaks = [0] * seats, [0] * seats
        self._chances: tuple[float, ...] = ()
        self._places: dict[CardId, complex] = {}
        self._aimed_from: dict[CardId, complex] = {}  # the places at the last throw
        self._thrown: ev.Thrown | None = None
        self._commentator = Commentator()
        self.shot: Shot | None = None  # the latest to land

    @property
    def standing(self) -> Standing:
        cards = tuple(form.cards for form in self.forms)
        return Standing(cards, tuple(self._kills), tuple(self._streaks), self._chances)

    def hear(self, event: ev.Event) -> Remark | None:
        event = event_for("public", event)
        self._follow_the_cards(event)
        match event:
            case ev.TurnBegan():
                self._weigh(to_move=event.seat)
            case ev.Revealed(seat=seat):
                self._add(seat, reveals=1, own_reveals=event.face.owner == seat)
            case ev.Thrown():
                self._thrown, self._aimed_from = event, dict(self._places)
            case ev.Landed():
                self._land(event)
            case ev.Struck():
                self._strike(event)
            case ev.Destroyed(face=face) if face.owner is not None:
                self._add(face.owner, cards=-1)
                self._weigh()
            case ev.Conceded():
                self._add(event.seat, cards=-len(event.cards))
                self._weigh()
        return self._commentator.hear(event, [form.cards for form in self.forms], self._streaks)

    def _land(self, landed: ev.Landed) -> None:
        assert self._thrown
        start = complex(self._thrown.release.x, self._thrown.release.y)
        target = meant_for(self._thrown, landed, self._aimed_from)
        self._rate(abs(complex(landed.x, landed.y) - start), landed.verdict, target)
        if landed.verdict not in ("hit", "dropped"):
            self._add(landed.seat, shots=1)
            self._streaks[landed.seat] = 0

    def _strike(self, struck: ev.Struck) -> None:
        assert self.shot
        seat, owner = struck.seat, struck.face.owner
        result: Result = "mine" if owner is None else "own" if owner == seat else "kill"
        self.shot = replace(self.shot, result=result)
        self._add(seat, shots=1, gains=1 if result == "kill" else -1)
        self._kills[seat] += result == "kill"
        self._streaks[seat] = self._streaks[seat] + 1 if result == "kill" else 0

    def _rate(self, metres: float, result: Result, target: CardId | None) -> None:
        assert self._thrown
        setup, hand = self._setup, complex(self._thrown.release.x, self._thrown.release.y)
        aimed_at = hand if target is None else self._aimed_from.get(target, hand)
        self.shot = rated(
            self._thrown.seat, metres, result, hand, aimed_at, setup.ruleset, setup.physics
        )

    def _add(self, seat: Seat, **counts: int) -> None:
        form = self.forms[seat]
        self.forms[seat] = form._replace(**{k: getattr(form, k) + n for k, n in counts.items()})

    def _weigh(self, to_move: Seat | None = None) -> None:
        self.forms = [f._replace(is_to_move=seat == to_move) for seat, f in enumerate(self.forms)]
        if is_checked(self._setup.ruleset, self._setup.physics):
            self._chances = tuple(round(chance, 3) for chance in chances(self.forms))

    def _follow_the_cards(self, event: ev.Event) -> None:
        poses: dict[CardId, Pose] = {}
        match event:
            case ev.MinefieldLaid() | ev.Placed():
                poses = {event.card: event.pose}
            case ev.Dealt():
                poses = event.cards
            case ev.Landed():
                poses = {nudge.card: nudge.pose for nudge in event.nudges}
            case ev.Tidied():
                poses = {card: pose for move in event.moves for card, pose in move.cards.items()}
            case ev.Destroyed():
                self._places.pop(event.card, None)
            case ev.Conceded():
                self._places = {i: at for i, at in self._places.items() if i not in event.cards}
        self._places.update((card, complex(pose.x, pose.y)) for card, pose in poses.items())
