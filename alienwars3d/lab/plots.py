"""The pictures of a sweep, and of a filmed flight."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

from alienwars3d.lab.sweep import Row, Sweep
from alienwars3d.lab.validation import filmed
from alienwars3d.rules import geometry
from alienwars3d.support.errors import InputError, cannot

FORMATS = (".png", ".svg", ".pdf", ".jpg")


def check_format(path: Path) -> None:
    if path.suffix.lower() not in FORMATS:
        raise InputError(f"{path}: a plot's name must end in {', '.join(FORMATS)}")


def plot_sweep(sweep: Sweep, rows: Sequence[Row], path: Path) -> None:
    """Where each disc rests, and its distance against the first value that varies."""
    varied = [key for key, values in sweep.grid.items() if len(values) > 1 or key in sweep.scatter]
    key = varied[0] if varied else "speed"
    value, x, y, start_x, start_y = (
        np.array([row[column] for row in rows]) for column in (key, "rest_x", "rest_y", "x", "y")
    )
    figure = Figure((11, 5), layout="constrained")
    figure.suptitle(f"{len(rows):,} throws, {sweep.engine} engine, seed {sweep.experiment.seed}")
    table, distances = figure.subplots(1, 2)
    layout = sweep.experiment.layout
    cards = list(geometry.corners(layout.cards.values(), layout))
    table.add_collection(PolyCollection(cards, facecolors="#e4e2f2", edgecolors="#b5b1d6"))
    table.plot(start_x, start_y, "k+", label="release")
    figure.colorbar(table.scatter(x, y, 14, value), label=key)
    table.set(xlabel="x (m)", ylabel="y (m)", title="Where the disc rests")
    table.set_aspect("equal", adjustable="datalim")
    table.legend()
    distances.scatter(value, np.hypot(x - start_x, y - start_y), 14, value)
    distances.set(xlabel=key, ylabel="distance (m)", title="How far it goes")
    distances.grid(alpha=0.3)
    _save(figure, path)


def plot_filmed_flight(path: Path) -> None:
    outcome, figure = filmed.our_f2302(), Figure((8, 4.4), layout="constrained")
    ours = outcome.position[outcome.time < (outcome.flight_time or 0)]
    then = filmed.places_at(outcome, filmed.F2302[:, 0])
    figure.suptitle("Frisbee flight f2302 (Hummel, 2003)")
    views = figure.subplots(2, sharex=True)
    for view, column, name in zip(views, (2, 1), ("height (m)", "to the left (m)"), strict=True):
        view.plot(ours[:, 0], ours[:, column], color="#4a45a8", label="simulated")
        view.plot(then[:, 0], then[:, column], "|", color="#4a45a8", markersize=9)
        view.plot(
            filmed.F2302[:, 1], filmed.F2302[:, column + 1], "o", color="#e07b1a", label="filmed"
        )
        view.set(ylabel=name, ylim=(0, 2))
        view.grid(alpha=0.3)
    views[0].legend(title="ticks mark the filmed moments", ncols=2)
    views[1].set_xlabel("forward (m)")
    _save(figure, path)


def _save(figure: Figure, path: Path) -> None:
    try:
        figure.savefig(path, dpi=130)
    except OSError as error:
        raise cannot("write", path, error) from error
