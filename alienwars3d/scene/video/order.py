"""What to film, and how."""

import itertools
from pathlib import Path
from typing import Literal

from msgspec import Struct

from alienwars3d.support.folders import file_stem, user_folder

Shape = Literal["wide", "tall"]
FASTEST_GIF = 25  # it counts time in hundredths of a second


class Order(Struct, frozen=True):
    match: Path
    video: Path
    highlights: bool = False
    shot: int | Literal["best"] | None = None
    shape: Shape = "wide"
    lines: int = 720  # on its shorter side
    fps: int = 30
    is_clean: bool = False
    quality: str | None = None  # else as in the settings

    @property
    def is_clip(self) -> bool:
        return self.highlights or self.shot is not None

    @property
    def size(self) -> tuple[int, int]:
        longer = 2 * round(self.lines * 8 / 9)
        return (longer, self.lines) if self.shape == "wide" else (self.lines, longer)

    @property
    def rate(self) -> int:
        return min(self.fps, FASTEST_GIF) if self.video.suffix.lower() == ".gif" else self.fps


def new_video_path(match: Path, part: str) -> Path:
    stem = f"{file_stem(match.stem)}-{part}"
    names = (f"{stem}-{copy}.mp4" if copy > 1 else f"{stem}.mp4" for copy in itertools.count(1))
    return next(path for name in names if not (path := user_folder("videos", name)).exists())
