"""The broadcast as the game sees it. The server has a thread of its own."""

import asyncio
import errno
import logging
import secrets
import threading
from collections.abc import Callable, Coroutine
from typing import Any

from aiohttp import web

from alienwars3d.broadcast import guards
from alienwars3d.broadcast.addresses import LOOPBACK, lan_addresses
from alienwars3d.broadcast.channel import Channel
from alienwars3d.broadcast.links import Links
from alienwars3d.broadcast.requests import FromPage
from alienwars3d.broadcast.routes import Site, notice
from alienwars3d.match.match import Frame, Match
from alienwars3d.rules.cards import Seat
from alienwars3d.rules.views import Viewer
from alienwars3d.support.errors import InputError

_unheard = logging.getLogger("alienwars3d.broadcast")  # a logged request could hold a token
_unheard.disabled = True


def _token() -> str:
    return secrets.token_urlsafe(16)


def _unless_disconnected(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """On Windows, asyncio prints a traceback when a viewer vanishes."""
    if not isinstance(context.get("exception"), ConnectionError):
        loop.default_exception_handler(context)


class Broadcast:
    def __init__(self, port: int, lan: bool, on_request: Callable[[FromPage], None]) -> None:
        self.lan = lan
        self.address: str | None = None  # for the links, if the host has chosen one
        guards.allow_enough_sockets()
        self._site = Site(lan, on_request)
        self._runner = web.AppRunner(
            self._site.app, access_log=None, logger=_unheard, shutdown_timeout=0.5
        )
        self._loop = asyncio.new_event_loop()
        self._loop.set_exception_handler(_unless_disconnected)
        self._host_token = _token()
        self._tokens: dict[Viewer, str] = {"all": _token()}
        self._names: tuple[str, ...] = ()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        try:
            self._wait_for(self._listen(port))
        except OSError as error:
            self.close()
            busy = error.errno == errno.EADDRINUSE
            cause = "is busy" if busy else f"cannot be used ({error.strerror})"
            raise InputError(
                f"port {port} {cause}: choose another with --broadcast PORT"
            ) from error
        self.port: int = self._runner.addresses[0][1]

    @property
    def links(self) -> Links:
        own = lan_addresses() if self.lan else []
        address = self.address or (own[0].ip if own else LOOPBACK)
        base, tokens = f"http://{address}:{self.port}", self._tokens
        seats = {
            seat: f"{base}/seat/{key}" for seat, key in tokens.items() if isinstance(seat, int)
        }
        host = f"http://{LOOPBACK}:{self.port}/host/{self._host_token}"
        caster = f"{base}/caster/{tokens['all']}"
        return Links(
            f"{base}/", f"{base}/overlay", caster, host, seats, self._names,
            address if self.lan else None, tuple(own),
        )  # fmt: skip

    def use_address(self, address: str) -> None:
        """The server listens on all of them, so pages that are open carry on."""
        self.address = address
        self._share_tokens()

    def show(self, match: Match, seats: list[Seat]) -> None:
        """Start again from this moment of this match. A rematch keeps its seats' links."""
        names = tuple(player.name for player in match.setup.players)
        kept = self._tokens if names == self._names else {}
        self._names = names
        self._tokens = {"all": self._tokens["all"]}
        self._tokens.update((seat, kept.get(seat) or _token()) for seat in seats)
        players, radius = match.setup.players, match.setup.physics.disc.radius
        channels = {
            viewer: Channel(players, radius, match.history(viewer), match.frame(viewer))
            for viewer in self._viewers()
        }
        self._share_tokens()
        self._loop.call_soon_threadsafe(self._replace_channels, channels)

    def publish(self, match: Match) -> None:
        """Send each viewer the match's latest step."""
        frames = {viewer: match.frame(viewer) for viewer in self._viewers()}
        self._loop.call_soon_threadsafe(self._send_frames, frames)

    def tell(self, seat: Seat, text: str) -> None:
        self._loop.call_soon_threadsafe(self._site.audience.send, seat, notice(text))

    def revoke(self, seat: Seat) -> None:
        self._tokens = self._tokens | {seat: _token()}
        self._share_tokens()

    def close(self) -> None:
        self._wait_for(self._shut_down())
        self._loop.call_soon_threadsafe(self._loop.stop)

    def _viewers(self) -> list[Viewer]:
        return ["public", *self._tokens]

    def _wait_for(self, work: Coroutine[Any, Any, None]) -> None:
        asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def _share_tokens(self) -> None:
        self._wait_for(self._replace_tokens(self._tokens, self.links))

    async def _listen(self, port: int) -> None:
        await self._runner.setup()
        await web.TCPSite(self._runner, "0.0.0.0" if self.lan else LOOPBACK, port).start()

    async def _shut_down(self) -> None:
        await asyncio.sleep(0.1)  # for the last messages to leave
        for viewer in list(self._site.audience.of):
            self._site.audience.drop(viewer)
        await self._runner.cleanup()

    async def _replace_tokens(self, tokens: dict[Viewer, str], links: Links) -> None:
        for viewer, old in self._site.tokens.items():
            if tokens.get(viewer) != old:
                self._site.audience.drop(viewer)
        self._site.tokens, self._site.links = tokens, links

    def _replace_channels(self, channels: dict[Viewer, Channel]) -> None:
        self._site.channels = channels
        for viewer, channel in channels.items():
            self._site.audience.send(viewer, channel.state())

    def _send_frames(self, frames: dict[Viewer, Frame]) -> None:
        for viewer, frame in frames.items():
            self._site.audience.send(viewer, self._site.channels[viewer].step(frame))
