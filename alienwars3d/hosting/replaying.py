"""A recorded match on the air."""

from collections.abc import Iterator
from pathlib import Path

from alienwars3d.hosting.publisher import Publisher
from alienwars3d.match.reading import read_match


class Replaying:
    def __init__(self, file: Path, publisher: Publisher) -> None:
        self.whole, self._publisher = read_match(file).restored(), publisher
        self.rate = 1.0
        self._jump(0)

    def seek(self, step: int) -> float:
        """Returns how long it takes to watch."""
        shown = len(self._match.steps)
        if step == shown + 1 <= len(self.whole.steps):
            self._match.repeat(self.whole.steps[shown])
            return self._publisher.step()
        if step != shown:
            self._jump(step)
        return 0

    def pauses(self) -> Iterator[float]:
        """Show each step, and yield how long it takes to watch."""
        return map(self.seek, range(1, len(self.whole.steps) + 1))

    def _jump(self, step: int) -> None:
        self._match = self.whole.at(step)
        self._publisher.show(self._match)
