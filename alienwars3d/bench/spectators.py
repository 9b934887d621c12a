"""A six-player match, sent to 200 spectators at several times its real pace."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from alienwars3d.bench.crowd import crowd
from alienwars3d.bench.measures import record_six_bots, resident_bytes
from alienwars3d.broadcast.links import OnAir
from alienwars3d.broadcast.server import Broadcast
from alienwars3d.hosting.publisher import Publisher
from alienwars3d.hosting.replaying import Replaying
from alienwars3d.lab.validation.check import Check, at_least, at_most

SPECTATORS, STEP_SECONDS = 200, 0.1


def checks(quick: bool) -> Iterator[Check]:
    publisher = Publisher(None)
    publisher.broadcast = broadcast = Broadcast(OnAir(0))
    with tempfile.TemporaryDirectory() as folder:
        record_six_bots(file := Path(folder, "match.jsonl"), 1 if quick else 1000)
        replaying = Replaying(file, publisher)
    steps, sent, early = len(replaying.whole.steps), {}, 0
    with crowd(broadcast.port, SPECTATORS) as readers:
        for step in range(1, steps + 1):
            sent[step] = time.perf_counter()
            replaying.seek(step)
            time.sleep(STEP_SECONDS)
            early = resident_bytes() if step == steps // 10 else early
        time.sleep(1)
        late = resident_bytes()
    broadcast.close()
    whole = sum([number for number, _ in got] == list(range(steps + 1)) for got in readers)
    delays = [at - sent[number] for got in readers for number, at in got if number]
    yield at_least(f"readers who got all {steps} steps in order", SPECTATORS - 1, whole)
    yield at_most(
        "delay to a spectator: 95th percentile (ms)", 100, 1000 * float(np.percentile(delays, 95))
    )
    yield at_most("server's memory at the end / after a tenth", 1.1, late / early)
