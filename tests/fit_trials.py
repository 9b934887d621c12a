"""Fits of noisy tracks whose truth is known: python tests/fit_trials.py"""

import numpy as np

from alienwars3d import api
from alienwars3d.lab.fitting import places_at

NOISE, PICTURES_A_SECOND, KEYS = 0.0005, 120, ("speed", "table.friction")


def trial(seed, is_flight=False):
    """For each key: how far off it is as a share, and whether its 95% interval holds the truth."""
    rng = np.random.default_rng(seed)
    speed, friction = rng.uniform(1, 1.6), rng.uniform(0.2, 0.45)
    start = api.Release(height=0.03, spin=40) if is_flight else api.Release(height=0, spin=0)
    release = api.Release(speed, start.spin, rng.uniform(-3, 3), height=start.height)
    physics = api.load_physics("felt", {"table.friction": friction})
    outcome = api.throw(release, physics, api.Layout(table_size=None))
    time = np.arange(0, outcome.rest.time + 0.03, 1 / PICTURES_A_SECOND)
    seen = places_at(outcome, time) + rng.normal(0, NOISE, (len(time), 3))
    seen[:, 2] = seen[:, 2] if is_flight else np.nan
    found = api.fit(api.Track(time, seen), start, free=["table.friction"])
    gaps = [found.values[key] - truth for key, truth in zip(KEYS, (speed, friction), strict=True)]
    held = [abs(gap) <= 1.96 * found.errors[key] for key, gap in zip(KEYS, gaps, strict=True)]
    return np.abs(gaps) / (speed, friction), held


def trials(count, is_flight=False):
    shares, held = np.array([trial(seed, is_flight) for seed in range(count)]).transpose(1, 0, 2)
    return shares.max(axis=0), (shares <= 0.02).sum(axis=0), held.sum(axis=0)


if __name__ == "__main__":
    for name, is_flight in (("slide", False), ("flight and slide", True)):
        for key, *row in zip(KEYS, *trials(100, is_flight), strict=True):
            print(name, key, "worst {:.2%}, {} within 2%, {:.0f} intervals hold".format(*row))
