"""Events, acted out in order. Each is a generator that yields once a frame."""

import cmath
import collections
import math
from collections.abc import Callable, Collection, Iterator, Sequence

from alienwars3d.match.armies import FACTIONS, face_texture, shaped
from alienwars3d.match.match import Frame
from alienwars3d.match.motion import Motion
from alienwars3d.match.pace import SLOW_MOTION, move_seconds, replay_seconds, seconds_for
from alienwars3d.rules import events as ev
from alienwars3d.rules.cards import CardId, Face, Pose, Seat
from alienwars3d.rules.gravity import Move
from alienwars3d.rules.kinds import ARMY_KINDS, KINDS
from alienwars3d.rules.prompts import InFlight, MustChoose
from alienwars3d.rules.views import View
from alienwars3d.scene.retained import Colour
from alienwars3d.scene.sound import Sound
from alienwars3d.scene.stage.review import Review
from alienwars3d.scene.stage.stage import Stage
from alienwars3d.scene.stage.throws import show_throw, show_wake, sound_throw
from alienwars3d.scene.ui import theme

Act = Iterator[None]
FLAME = theme.rgb("#ff7a3c")


def eased(share: float) -> float:
    share = min(1, max(0, share))
    return share * share * (3 - 2 * share)


def _is_at_the_landing(event: ev.Event) -> bool:
    is_kill = isinstance(event, ev.Destroyed) and event.cause == "disc"
    return is_kill or isinstance(event, ev.Landed | ev.Struck)


class Performer:
    def __init__(
        self, stage: Stage, sound: Sound, armies: Sequence[int], learners: Collection[Seat] = ()
    ) -> None:
        self.review = Review(stage, learners)
        self.stage, self.sound, self.armies = stage, sound, list(armies)
        self.on_event: Callable[[ev.Event], None] = lambda event: None
        self.on_settled: Callable[[], None] = lambda: None
        self.is_directed = False  # the camera follows throws, and kills are shown again slowly
        self.close_up: list[complex] = []
        self.is_slow_motion = False
        self._acts: collections.deque[Act] = collections.deque()
        self._motion: Motion | None = None
        self._dt = 0.0
        stage.preload(self._pictures())

    @property
    def is_idle(self) -> bool:
        return not self._acts

    def picture(self, face: Face) -> str:
        return face_texture(face, self.armies, self.stage.shape)

    def colour(self, seat: Seat | None) -> Colour:
        return theme.TEXT if seat is None else theme.rgb(FACTIONS[self.armies[seat]].colour)

    def perform(self, frame: Frame) -> None:
        self.queue(frame.events, frame.motion)
        self._acts.append(self._settling(frame.view))

    def queue(self, events: Sequence[ev.Event], motion: Motion | None = None) -> None:
        self._acts.extend(self._act(event, motion) for event in events)

    def advance(self, dt: float) -> None:
        self._dt = dt
        while self._acts and next(self._acts[0], "over") == "over":
            self._acts.popleft()

    def cut_to(self, view: View, motion: Motion | None = None) -> None:
        """With the motion of a throw whose disc is still on the table."""
        self._acts.clear()
        self.review.forget()
        self._motion, self.close_up, self.is_slow_motion = motion, [], False
        self.stage.arrange({})
        self.stage.disc.put_away()
        self._settle(view)
        if motion and view.prompt.seat is not None:
            self.stage.disc.paint(FACTIONS[self.armies[view.prompt.seat]].key)
            self.stage.disc.follow(motion.disc[-1][1:])

    def _pictures(self) -> Iterator[str]:
        yield from ("star", "ring", "blob", "chevron", "dots")
        yield from (shaped(name, self.stage.shape) for name in ("minefield", "glow"))
        for seat, army in enumerate(self.armies):
            yield from (f"{part}-{FACTIONS[army].key}" for part in ("disc", "portrait"))
            yield from (self.picture(Face(seat, kind)) for kind in ARMY_KINDS)

    def _settling(self, view: View) -> Act:
        self._settle(view)
        self.on_settled()
        yield from ()

    def _settle(self, view: View) -> None:
        if not isinstance(view.prompt, InFlight | MustChoose):
            self.close_up = []
        self.stage.arrange(view.layout().cards)
        for card, piece in self.stage.cards.items():
            shown = view.cards[card]
            if shown.face_up != bool(piece.face):
                piece.set_face(self.picture(shown.face) if shown.face and shown.face_up else None)
                piece.place(shown.pose, shown.face_up)
        if view.saucer is not None:
            self._send_saucer(view.saucer)

    def _over(self, seconds: float) -> Iterator[float]:
        time = self._dt
        while time < seconds:
            yield time / seconds
            time += self._dt
        yield 1.0

    def _act(self, event: ev.Event, motion: Motion | None) -> Act:
        self.on_event(event)
        self.review.hear(event, motion)
        if not _is_at_the_landing(event):
            self.close_up = []
        stage, seconds = self.stage, seconds_for(event, motion)
        match event:
            case ev.Placed():
                yield from self._lay(event.card, event.pose, event.seat, seconds)
            case ev.TurnBegan():
                stage.disc.put_away()
                self._send_saucer(event.seat)
                yield from self._wait(seconds)
            case ev.Revealed():
                yield from self._turn(event.card, event.face, seconds)
            case ev.Concealed() | ev.Swapped():
                yield from self._turn(event.card, None, seconds)
            case ev.Thrown() if motion:
                stage.disc.paint(FACTIONS[self.armies[event.seat]].key)
                self._motion = motion
                yield from self._throw(motion, event.seat, seconds, 1)
            case ev.Landed(verdict="dropped"):
                yield from self._wait(seconds)
                stage.put_cards_back()
            case ev.Landed():
                for nudge in event.nudges:
                    if piece := stage.cards.get(nudge.card):
                        piece.pose = nudge.pose
                yield from self._light(event.covered, theme.GOLD, seconds)
            case ev.Looked() if seconds:
                yield from self._light(event.cards, theme.BLUE, seconds)
            case ev.Struck():
                yield from self._strike(event, seconds)
            case ev.Destroyed():
                self.sound.play("kill", 0.8)
                yield from self._vanish([event.card], self.colour(event.face.owner), seconds)
            case ev.Conceded():
                yield from self._vanish(event.cards, self.colour(event.seat), seconds)
            case ev.Tidied():
                stage.disc.put_away()
                for move in event.moves:
                    yield from self._glide(move)
            case ev.Ended() if event.winner is not None:
                yield from self._celebrate(event.winner, seconds)
            case _ if seconds:
                yield from self._wait(seconds)

    def _wait(self, seconds: float) -> Act:
        for _ in self._over(seconds):
            yield

    def _send_saucer(self, seat: Seat) -> None:
        self.stage.saucer.send(self.stage.seat_place(seat, len(self.armies)), self.colour(seat))

    def _lay(self, card: CardId, pose: Pose, seat: Seat, seconds: float) -> Act:
        piece = self.stage.piece(card, pose)
        self.sound.play("tap-card", 0.3)
        for t in self._over(seconds):
            piece.place(pose, lift=0.04 * (1 - t) ** 2)
            self.stage.marks.outline(pose, piece.size, self.colour(seat))
            yield

    def _turn(self, card: CardId, face: Face | None, seconds: float) -> Act:
        if not (piece := self.stage.cards.get(card)):
            return  # it was knocked off the table
        start, end = piece.flip, float(face is not None)
        if face:
            piece.set_face(self.picture(face))
        self.sound.play("flip", 0.5)
        for t in self._over(seconds):
            piece.place(piece.pose, start + (end - start) * eased(t * seconds / 0.4))
            yield
        if not face:
            piece.set_face(None)

    def _throw(self, motion: Motion, seat: Seat, seconds: float, speed: float) -> Act:
        if self.is_directed and not self.stage.calm and not motion.rest.off_table:
            self.close_up = [complex(*key[1:3]) for key in (motion.disc[0], motion.disc[-1])]
        before = 0.0
        for t in self._over(seconds):
            time = motion.seconds - (1 - t) * seconds * speed
            show_throw(self.stage, motion, time)
            if not self.stage.calm:
                show_wake(self.stage, motion, time, self.colour(seat))
            sound_throw(self.sound, motion, before, time)
            before = time
            yield

    def _light(self, cards: Sequence[CardId], colour: Colour, seconds: float) -> Act:
        for t in self._over(seconds):
            for piece in filter(None, map(self.stage.cards.get, cards)):
                self.stage.marks.outline(piece.pose, piece.size, theme.faded(colour, eased(4 * t)))
            yield

    def _strike(self, event: ev.Struck, seconds: float) -> Act:
        if self.is_directed and self._motion and (length := replay_seconds(event, self._motion)):
            self.is_slow_motion = True
            yield from self._throw(self._motion, event.seat, length, SLOW_MOTION)
            self.is_slow_motion = False
        self.stage.disc.put_away()
        yield from self._turn(event.card, event.face, seconds / 2)
        alarm = {"explodes": "mine", "shoots_back": "avenger"}.get(KINDS[event.face.kind].when_hit)
        if alarm:
            self.sound.play(alarm)
        for t in self._over(seconds / 2):
            if alarm and (piece := self.stage.cards.get(event.card)):
                self._burst(piece.centre, 2.6 if alarm == "mine" else 1.2, t, FLAME)
            yield

    def _vanish(self, cards: Sequence[CardId], colour: Colour, seconds: float) -> Act:
        pieces = list(filter(None, map(self.stage.cards.get, cards)))
        for t in self._over(seconds):
            for piece in pieces:
                twirl = Pose(piece.pose.x, piece.pose.y, piece.pose.angle + 9 * t * self._dt)
                piece.place(twirl, piece.flip, 0.09 * t * t, max(0.01, 1 - t**2))
                self._burst(piece.centre, 1.5, t, colour)
            yield
        for card in cards:
            self.stage.remove(card)

    def _glide(self, move: Move) -> Act:
        pieces = [(self.stage.piece(card, end), end) for card, end in move.cards.items()]
        paths = [(piece, piece.pose, end) for piece, end in pieces]
        is_pull = move.reason == "gravity"
        if is_pull:
            self.sound.play("gravity", 0.6)
        for t in self._over(move_seconds(move.reason)):
            share, arc = eased(t), math.sin(math.pi * t)
            for piece, start, end in paths:
                pose = end.shifted((start.x - end.x) * (1 - share), (start.y - end.y) * (1 - share))
                piece.place(pose, piece.flip, 0.005 * arc)
                if is_pull:
                    self.stage.marks.outline(pose, piece.size, theme.faded(theme.BLUE, arc))
            yield

    def _celebrate(self, winner: Seat, seconds: float) -> Act:
        self.sound.play("victory")
        self.stage.disc.put_away()
        for t in self._over(seconds):
            for rocket in range(4):
                if 0 < (flare := 2 * t - rocket / 3) < 1:
                    at = self.stage.rig.now.target + cmath.rect(0.12, 2.2 * rocket)
                    self._burst(at, 2, flare, self.colour(winner))
            yield

    def _burst(self, at: complex, cards_wide: float, progress: float, colour: Colour) -> None:
        reach = cards_wide * self.stage.card_size[0]
        self.stage.marks.burst(at, reach, progress, colour, 0 if self.stage.calm else 14)
