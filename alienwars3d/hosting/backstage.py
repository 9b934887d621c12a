"""The host in a process of its own, so that neither Bullet nor a bot can stall the window."""

import contextlib
import multiprocessing
import os
import queue
import signal
import threading
from collections.abc import Iterator
from multiprocessing.connection import Connection
from typing import Any

from alienwars3d.hosting.messages import Failed, FromHost
from alienwars3d.support.errors import InputError
from alienwars3d.support.language import _


class Backstage:
    """The window's end. Threads do the waiting, in both directions."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs,), daemon=True)
        self.process.start()
        theirs.close()
        self._inbox: queue.SimpleQueue[FromHost] = queue.SimpleQueue()
        self._outbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        for work in (self._receive, self._transmit):
            threading.Thread(target=work, daemon=True).start()

    def send(self, message: Any) -> None:
        self._outbox.put(message)

    def received(self) -> Iterator[FromHost]:
        while not self._inbox.empty():
            yield self._inbox.get()

    def close(self) -> None:
        """Every step is already in the match file, so there is nothing to wait for."""
        self.process.kill()
        self.process.join()

    def _receive(self) -> None:
        with contextlib.suppress(EOFError, OSError):
            while True:
                self._inbox.put(self._pipe.recv())
        self._inbox.put(Failed(_("The match stopped unexpectedly. Continue picks it up again.")))

    def _transmit(self) -> None:
        with contextlib.suppress(OSError):
            while True:
                self._pipe.send(self._outbox.get())


def _serve(pipe: Connection) -> None:
    from alienwars3d.hosting.host import Host  # Bullet and the server load here, not in the window
    from alienwars3d.physics.runner import warm_up
    from alienwars3d.support.processes import step_back

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    step_back()
    warm_up()

    def send(message: FromHost) -> None:
        with contextlib.suppress(OSError):
            pipe.send(message)

    def receive() -> None:
        with contextlib.suppress(EOFError, OSError):
            while True:
                host.inbox.put(pipe.recv())
        os._exit(0)  # the window is gone

    host = Host(send, window=True)
    threading.Thread(target=receive, daemon=True).start()
    while True:
        try:
            host.serve_once()
        except InputError as error:
            host.end_match()
            send(Failed(str(error)))
