"""Automatic quality, from the time that frames really take."""

import statistics

QUALITIES = "low", "medium", "high"
TOO_SLOW, QUICK = 1 / 28, 1 / 55  # seconds a frame
SAMPLE_SECONDS = 2.5


class AutoQuality:
    def __init__(self, guess: str) -> None:
        self.quality = guess
        self._best = len(QUALITIES) - 1  # one that was too slow is not tried again
        self._frames: list[float] = []
        self._seconds = 0.0

    def note(self, seconds: float) -> None:
        """A median, so that loading a match is not taken for a slow computer."""
        self._frames.append(seconds)
        self._seconds += seconds
        if self._seconds < SAMPLE_SECONDS or len(self._frames) < 8:
            return
        usual, level = statistics.median(self._frames), QUALITIES.index(self.quality)
        self._frames, self._seconds = [], 0
        if usual > TOO_SLOW:
            self._best = max(0, level - 1)
        self.quality = QUALITIES[min(self._best, level + (usual < QUICK))]
