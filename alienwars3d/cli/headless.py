"""Matches and replays with no window."""

import time
from pathlib import Path

from alienwars3d.broadcast.links import Links
from alienwars3d.cli.output import warn
from alienwars3d.hosting.host import Host
from alienwars3d.hosting.messages import FromHost, Notice, OnAir, Open, Screen
from alienwars3d.match.match import Match

LAST_LOOK = 5.0  # seconds for the viewers to see the end


def play_bots(order: Open) -> tuple[Match, Path]:
    """At full speed, unless it is broadcast."""
    host = Host(_report, window=False)
    try:
        host.handle(order)
        live = host.live
        assert live
        if order.on_air:
            while not live.match.is_over:
                host.serve_once()
            time.sleep(LAST_LOOK)
        live.bots.play_to_the_end()
        return live.match, live.file.path
    finally:
        host.close()


def broadcast_replay(file: Path, on_air: OnAir) -> None:
    host = Host(_report, window=False)
    try:
        host.handle(Screen(file, on_air))
        assert host.screening
        for pause in host.screening.pauses():
            time.sleep(pause)
        time.sleep(LAST_LOOK)
    finally:
        host.close()


def _report(message: FromHost) -> None:
    if isinstance(message, Notice):
        warn(message.text)
    elif isinstance(message, Links):
        message.announce()
