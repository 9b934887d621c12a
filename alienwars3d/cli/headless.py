"""Matches and replays with no window. People play from their pages."""

import contextlib
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from alienwars3d.broadcast.links import OnAir
from alienwars3d.cli.output import warn
from alienwars3d.hosting.lobby import Lobby
from alienwars3d.hosting.messages import Aired, Open, ShowReplay, Warned
from alienwars3d.match.match import Match

LAST_LOOK = 5.0  # seconds for the viewers to see the end


def play_series(order: Open) -> Iterator[tuple[Match, Path | None]]:
    """Each match as it ends, and its file. Bots play at full speed, unless they are broadcast."""
    with contextlib.closing(Lobby(_Reporter().hear, has_window=False)) as lobby:
        lobby.handle(order)
        while live := lobby.live:
            if order.on_air and live.file.saved_as:  # after a crash, this is what --resume needs
                print(f"playing {live.file.path}", file=sys.stderr, flush=True)
            while order.on_air and not live.match.is_over:
                lobby.serve_once()
            if not order.on_air:
                lobby.publisher.stop()
                live.bots.play_to_the_end()
            yield live.match, live.file.saved_as
            is_last = live.match.series is None or live.match.series.is_over
            while order.on_air and lobby.live is live:  # people say when they are ready
                if live.clock.still_for > LAST_LOOK and (is_last or not lobby.seats.people):
                    break
                lobby.serve_once()
            if is_last:
                return
            if lobby.live is live:
                lobby.next_match()


def run_channel(order: Open) -> None:
    """Until it is interrupted."""
    with contextlib.closing(Lobby(_Reporter().hear, has_window=False)) as lobby:
        lobby.handle(order)
        while True:
            lobby.serve_once()


def broadcast_replay(file: Path, on_air: OnAir) -> None:
    with contextlib.closing(Lobby(_Reporter().hear, has_window=False)) as lobby:
        lobby.handle(ShowReplay(file, on_air))
        assert lobby.replaying
        for pause in lobby.replaying.pauses():
            time.sleep(pause)
        time.sleep(LAST_LOOK)


class _Reporter:
    def __init__(self) -> None:
        self._aired: Aired | None = None

    def hear(self, message: object) -> None:
        if isinstance(message, Warned):
            warn(message.text)
        elif isinstance(message, Aired) and message != self._aired:
            self._aired = message
            message.links.announce()
