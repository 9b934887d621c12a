"""The host: one loop over one inbox, for a window's messages and the seat pages' requests."""

import queue
from collections.abc import Callable
from typing import Any, NamedTuple

from alienwars3d.broadcast.requests import FromPage
from alienwars3d.broadcast.server import Broadcast
from alienwars3d.hosting import messages as msg
from alienwars3d.hosting.live import LiveMatch
from alienwars3d.hosting.screening import Screening
from alienwars3d.support.errors import InputError


class _Paged(NamedTuple):
    request: FromPage


class Host:
    def __init__(self, send: Callable[[msg.FromHost], None], window: bool) -> None:
        self.send, self.window = send, window
        self.inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self.live: LiveMatch | None = None
        self.screening: Screening | None = None
        self._broadcast: Broadcast | None = None
        self._on_air: msg.OnAir | None = None

    def serve_once(self) -> None:
        """Wait for a message, or for the match's next move. Raises InputError if it must stop."""
        wait = self.live.next_move_in() if self.live else None
        try:
            message = self.inbox.get(timeout=wait)
        except queue.Empty:
            assert self.live
            self.live.move()
        else:
            self.handle(message)

    def handle(self, message: Any) -> None:
        match message:
            case msg.Call(ticket=int(ticket)):
                self.send(_answer(ticket, message))
            case msg.Call():
                message.function(*message.arguments)
            case msg.Close():
                self.end_match()
            case msg.Open():
                self.end_match()
                self.live = LiveMatch(message, self.send, self._tune(message.on_air), self.window)
            case msg.Screen():
                self.end_match()
                broadcast = self._tune(message.on_air)
                assert broadcast
                self.screening = Screening(message.file, broadcast)
                self.send(broadcast.links)
            case msg.Seek():
                if self.screening:
                    self.screening.seek(message.step)
            case msg.UseAddress():
                if self._broadcast:
                    self._broadcast.use_address(message.address)
                    self.send(self._broadcast.links)
            case _ if self.live is None:
                pass  # it was on its way when the match closed
            case msg.Shown():
                self.live.shown(message.updates)
            case msg.TakeBack():
                self.live.take_back(message.seat)
            case _Paged():
                self.live.from_page(message.request)
            case _:
                self.live.from_window(message)

    def end_match(self) -> None:
        if self.live:
            self.live.close()
        self.live = self.screening = None

    def close(self) -> None:
        self.end_match()
        self._tune(None)

    def _tune(self, on_air: msg.OnAir | None) -> Broadcast | None:
        """A broadcast outlives its match, so that OBS and the phones stay connected."""
        if on_air != self._on_air:
            if self._broadcast:
                self._broadcast.close()
            self._broadcast = self._on_air = None
            if on_air:
                self._broadcast = Broadcast(on_air.port, on_air.lan, self._from_page)
                self._broadcast.address = on_air.address
            self._on_air = on_air
        return self._broadcast

    def _from_page(self, request: FromPage) -> None:
        self.inbox.put(_Paged(request))


def _answer(ticket: int, call: msg.Call) -> msg.Answer:
    try:
        return msg.Answer(ticket, call.function(*call.arguments))
    except InputError as error:
        return msg.Answer(ticket, problem=str(error))
