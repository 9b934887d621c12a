"""The messages for one viewer. They are made from that viewer's frames, and from nothing else."""

import collections
from typing import Any

import msgspec

from alienwars3d.match import commentary
from alienwars3d.match.armies import FACTIONS
from alienwars3d.match.match import Frame
from alienwars3d.match.pace import move_seconds, seconds_for
from alienwars3d.match.setup import Player
from alienwars3d.rules import events as ev
from alienwars3d.rules.cards import CardId, Face
from alienwars3d.rules.release import Release
from alienwars3d.rules.sightings import remember

FEED_LINES = 30


class Channel:
    def __init__(
        self, players: tuple[Player, ...], radius: float, history: list[ev.Event], frame: Frame
    ) -> None:
        self.players, self.radius, self.frame = players, radius, frame
        self.names = [player.name for player in players]
        self.sequence = 0
        self.seen: dict[CardId, Face] = {}
        self.feed: collections.deque[str] = collections.deque(maxlen=FEED_LINES)
        self.last_throw: Release | None = None
        self.look: ev.Looked | None = None
        for event in history:
            self._note(event)

    def state(self) -> str:
        """Everything that a late viewer needs."""
        players = [{"name": p.name, "army": FACTIONS[p.army]._asdict()} for p in self.players]
        return self._message(
            "state", players=players, radius=self.radius, feed=list(self.feed),
            last_throw=self.last_throw, look=self.look,
        )  # fmt: skip

    def step(self, frame: Frame) -> str:
        self.frame = frame
        self.sequence += 1
        events = [
            {
                "event": event,
                "seconds": seconds_for(event, frame.motion),
                "text": self._note(event),
                "call_out": commentary.call_out(event),
                "shares": [move_seconds(move.reason) for move in getattr(event, "moves", ())],
            }
            for event in frame.events
        ]
        thrown = any(isinstance(event, ev.Thrown) for event in frame.events)
        return self._message("step", events=events, motion=frame.motion if thrown else None)

    def _note(self, event: ev.Event) -> str:
        remember(self.seen, event)
        if isinstance(event, ev.Thrown):
            self.last_throw = event.release
        if isinstance(event, ev.Looked) and event.seat == self.frame.view.viewer:
            self.look = event
        elif isinstance(event, ev.Revealed | ev.Thrown) and event.seat == self.frame.view.viewer:
            self.look = None
        if text := commentary.describe(event, self.names):
            self.feed.append(text)
        return text

    def _message(self, kind: str, **content: Any) -> str:
        view = self.frame.view
        seen = {card: face for card, face in sorted(self.seen.items()) if card in view.cards}
        common = {
            "view": view,
            "awaited": commentary.awaited(view.prompt, self.names),
            "seen": seen,
        }
        message = {"type": kind, "sequence": self.sequence, **common, **content}
        return msgspec.json.encode(message).decode()
