"""A measured throw: where the disc's centre was, and when."""

import itertools
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from alienwars3d.rules.geometry import Floats
from alienwars3d.support import config
from alienwars3d.support.errors import InputError
from alienwars3d.support.spreadsheets import Column, Sheet, read_sheet
from alienwars3d.support.units import SCALES, scale_of

COLUMNS = (
    Column("t", -1e10, 1e10, "s", ("time", "temps", "zeit"), is_optional=True, may_be_empty=True),
    Column("frame", -1e10, 1e10, is_optional=True, may_be_empty=True),
    Column("x", -1e6, 1e6, "m", ("pos x", "position x", "x position"), may_be_empty=True),
    Column("y", -1e6, 1e6, "m", ("pos y", "position y", "y position"), True, True),
    Column("z", -1e6, 1e6, "m", ("pos z", "position z", "z position", "height"), True, True),
)
FEWEST_POINTS, LONGEST, FASTEST = 4, 60.0, 45.0  # seconds, and m/s


@dataclass(frozen=True, eq=False)
class Track:
    """`time` counts from the release. `position` has NaN for an axis that was not filmed."""

    time: Floats
    position: Floats
    notes: tuple[str, ...] = ()  # what had to be assumed

    @property
    def axes(self) -> list[int]:
        return [axis for axis in range(3) if not np.isnan(self.position[0, axis])]


def read_track(
    path: Path, units: str | None = None, axes: str | None = None, fps: float | None = None,
    start: float | None = None,
) -> Track:  # fmt: skip
    """`units` is for columns that name none, as in `cm` or `mm,ms`. `axes` is as in `x,-y,-z`."""
    sheet = read_sheet(path, COLUMNS)
    with config.naming(path):
        names = [name for name in "xyz" if any(name in row for row in sheet.rows.values())]
        if len(names) < 2:
            raise InputError("a track needs the columns t, x and y, and may have z")
        clock, scales = _clock(sheet, fps), _scales(sheet, units)
        scales["frame"] = 1 / config.number("--fps", fps or 1, 1, 100_000)
        table = _points(sheet, [clock, *names]) * [scales[name] for name in (clock, *names)]
        time = table[:, 0] - (table[0, 0] if start is None else start)
        if (time >= 0).sum() < FEWEST_POINTS:
            raise InputError(f"a track needs at least {FEWEST_POINTS} points from its release on")
        position = _turned(table[:, 1:], names, axes)
        notes = _notes(sheet, names, units, axes)
        if left_out := len(sheet.rows) - len(table):
            notes += (f"Rows left out, as incomplete or repeated: {left_out}.",)
        track = Track(time[time >= 0], position[time >= 0], notes)
        _check_sense(track, axes)
    return track


def _clock(sheet: Sheet, fps: float | None) -> str:
    if fps is not None and "frame" not in sheet.units:
        raise InputError("--fps needs a column named frame")
    if fps is None and "t" not in sheet.units:
        has_frames = "frame" in sheet.units
        raise InputError("it counts frames: give --fps" if has_frames else "there is no column t")
    return "t" if fps is None else "frame"


def _scales(sheet: Sheet, units: str | None) -> dict[str, float]:
    scales = dict.fromkeys("txyz", 1.0)
    for word in filter(None, re.split(r"[,\s]+", units or "")):
        length, time = scale_of(word, "m"), scale_of(word, "s")
        if not (length or time):
            known = ", ".join([*SCALES["m"], *SCALES["s"]])
            raise InputError(f"--units takes {known}, not {word!r:.20}")
        for name in "xyz" if length else "t":
            scales[name] = 1 if sheet.units.get(name) else length or time or 1
    return scales


def _points(sheet: Sheet, names: list[str]) -> Floats:
    """In order of time. A row in which the disc was not marked is left out."""
    whole = {line: row for line, row in sheet.rows.items() if row.keys() >= set(names)}
    lines = {tuple(row[name] for name in names): line for line, row in whole.items()}
    points = sorted(lines)
    for before, after in itertools.pairwise(points):
        if before[0] == after[0]:
            first, second = sorted((lines[before], lines[after]))
            raise InputError(f"lines {first} and {second} have the same time: save more digits")
    if len(points) < FEWEST_POINTS:
        raise InputError(f"a track needs at least {FEWEST_POINTS} points, not {len(points)}")
    return np.array(points)


def _turned(columns: Floats, names: list[str], axes: str | None) -> Floats:
    meanings = re.split(r"[,\s]+", axes.strip().lower()) if axes else names
    plain = [meaning.removeprefix("-") for meaning in meanings]
    if len(set(plain) & set("xyz")) != len(meanings) or len(meanings) != len(names):
        example = "x,-y,-z" if len(names) == 3 else "x,z"
        raise InputError(f"--axes must say what each of {', '.join(names)} is, as in {example}")
    position = np.full((len(columns), 3), np.nan)
    for column, meaning in zip(columns.T, meanings, strict=True):
        position[:, "xyz".index(meaning[-1])] = -column if meaning[0] == "-" else column
    return position


def _notes(sheet: Sheet, names: list[str], units: str | None, axes: str | None) -> tuple[str, ...]:
    if "qw" in sheet.headings:  # it is a trajectory of our own
        return ()
    notes = []
    if units is None and not all(sheet.units[name] for name in names):
        notes.append("The track names no unit, so it is read in metres. If not, give --units cm.")
    if axes is None and names == ["x", "y"]:
        notes.append("The track is taken as seen from above. If its y is height, give --axes x,z.")
    return tuple(notes)


def _check_sense(track: Track, axes: str | None) -> None:
    seen = track.position[:, track.axes]
    if track.time[-1] > LONGEST:
        raise InputError(f"it lasts {track.time[-1]:g} s: is its time in ms? Then give --units ms")
    speed = np.linalg.norm(np.ptp(seen, axis=0)) / track.time[-1]
    if speed > FASTEST or abs(seen).max() > 150:
        raise InputError(
            f"in metres, it goes {np.ptp(seen, axis=0).max():.4g} m in {track.time[-1]:.3g} s: "
            "give its real unit, as in --units cm"
        )
    if axes is None and 2 in track.axes and np.median(track.position[:, 2]) < -0.3:
        raise InputError("its z is under the ground. If z points down, give --axes x,-y,-z")
