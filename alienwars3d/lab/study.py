"""One setting, swept: how a shaky hand fares at each of its values."""

import csv
import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from alienwars3d.lab.experiment import Throw, with_unit
from alienwars3d.lab.heatmap import scattered, shaky_hand, squared_misses
from alienwars3d.lab.plotting import plots
from alienwars3d.lab.solver import USUAL_FREE, solve
from alienwars3d.lab.tournament import wilson_interval
from alienwars3d.physics.runner import compiled
from alienwars3d.rules.geometry import Floats
from alienwars3d.support.errors import cannot
from alienwars3d.support.language import N_

THROWS, Z_95 = 400, 1.96
MEASURES = {"spread": N_("Spread"), "distance": N_("Distance"), "chance": N_("Covers a card")}


class Estimate(NamedTuple):
    """With its 95% interval."""

    value: float
    low: float
    high: float


class Point(NamedTuple):
    value: float
    speed: float
    heading: float
    measures: dict[str, Estimate]  # none, where no throw reaches the target


def study_point(
    throw: Throw, key: str, value: float, shake: float, target: complex | None
) -> Point:
    """With a target, speed and heading are first solved for it."""
    compiled()
    throw = throw.changed({key: value})
    if target is not None:
        solution = solve(throw, target, [free for free in USUAL_FREE if free != key])
        if not solution.is_solved:
            return Point(value, math.nan, math.nan, {})
        throw = throw._replace(release=solution.release)
    guess = scattered(throw, shaky_hand(shake), THROWS)
    distances = np.hypot(*(guess.rest - (throw.release.x, throw.release.y)).T)
    measures = {
        "spread": Estimate(*(math.sqrt(max(0, n)) for n in _mean(squared_misses(guess.rest)))),
        "distance": _mean(distances),
    }
    if throw.layout.cards:
        hits = sum(map(bool, guess.covered))
        measures["chance"] = Estimate(hits / THROWS, *wilson_interval(hits, THROWS))
    return Point(value, throw.value("speed"), throw.value("heading"), measures)


def export_study(key: str, points: Sequence[Point], title: str, path: Path) -> Path:
    """To a CSV file, and a picture beside it."""
    names = [name for name in MEASURES if any(name in p.measures for p in points)] or ["spread"]
    header = [with_unit(key)]
    header += ["thrown speed (m/s)", "thrown heading (degrees)"]
    header += [n + end + " (m)" * (n != "chance") for n in names for end in ("", " low", " high")]
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", newline="", encoding="utf-8") as file:
            rows = (
                [*p[:3], *np.ravel(list(p.measures.values())).tolist()] if p.measures else p[:1]
                for p in points
            )
            csv.writer(file, lineterminator="\n").writerows([header, *rows])
    except OSError as error:
        raise cannot("write", path, error) from error
    curves = {name: [(p.value, *p.measures[name]) for p in points if p.measures] for name in names}
    plots().plot_study(key, curves, title, path.with_suffix(".png"))
    return path


def _mean(samples: Floats) -> Estimate:
    mean, error = float(samples.mean()), Z_95 * float(samples.std(ddof=1)) / math.sqrt(len(samples))
    return Estimate(mean, mean - error, mean + error)
