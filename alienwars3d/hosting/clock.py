"""The lobby's one clock: when everyone will have been shown all that has happened."""

import time


class Clock:
    def __init__(self) -> None:
        self._shown_at = time.monotonic()
        self._paused_at: float | None = None

    @property
    def is_paused(self) -> bool:
        return self._paused_at is not None

    @property
    def still_for(self) -> float:
        """Seconds since the show ended. It is negative until then."""
        return (self._paused_at or time.monotonic()) - self._shown_at

    def show(self, seconds: float) -> None:
        self._shown_at += max(0, self.still_for) + seconds

    def skip(self) -> None:
        self._shown_at += min(0, self.still_for)

    def pause(self, is_paused: bool) -> None:
        self._shown_at = time.monotonic() - self.still_for
        self._paused_at = time.monotonic() if is_paused else None
