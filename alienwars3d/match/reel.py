"""A recorded match, laid out for a viewer who wants to jump about in it."""

from pathlib import Path

from msgspec import Struct

from alienwars3d.match.match import Frame
from alienwars3d.match.pace import Style, Timing, timing_of
from alienwars3d.match.reading import read_match
from alienwars3d.match.setup import Player
from alienwars3d.physics.settings import Physics
from alienwars3d.rules.cards import CardId, Face
from alienwars3d.rules.events import Thrown
from alienwars3d.rules.ruleset import Ruleset
from alienwars3d.rules.sightings import remember
from alienwars3d.rules.views import Viewer


class Reel(Struct, frozen=True):
    players: tuple[Player, ...]
    ruleset: Ruleset
    physics: Physics
    frames: list[Frame]
    seen: list[dict[CardId, Face]]  # the faces that the viewer has been shown, at each frame
    shots: list[int]  # the frames with a throw
    first_turn: int

    def timings(self, index: int, style: Style) -> list[Timing]:
        frame, throws = self.frames[index], [shot for shot in self.shots if shot <= index]
        motion = self.frames[throws[-1]].motion if throws else None
        return [timing_of(event, motion, frame.view, style) for event in frame.events]


def load_reel(file: Path, viewer: Viewer) -> Reel:
    recording = read_match(file)
    setup, frames = recording.header.setup, recording.frames(viewer)
    known: dict[CardId, Face] = {}
    seen = []
    for frame in frames:
        for event in frame.events:
            remember(known, event)
        seen.append(dict(known))
    shots = [
        i for i, frame in enumerate(frames) if any(isinstance(e, Thrown) for e in frame.events)
    ]
    first_turn = next((i for i, frame in enumerate(frames) if frame.view.turn), 0)
    return Reel(setup.players, setup.ruleset, setup.physics, frames, seen, shots, first_turn)
