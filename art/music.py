"""One lounge tune in three layers of the same length. The game adds them as a match grows tense."""

import numpy as np

from alienwars3d.rules.geometry import Floats
from art.synth import chime, echoing, hertz, mixed, noise, reedy, struck, sweep

BEAT = 0.625
BAR = 4 * BEAT
# A bass note and a chord for each bar, in D minor.
BARS = (
    (38, (57, 60, 64, 65)), (38, (57, 60, 64, 67)), (34, (57, 58, 62, 65)), (34, (55, 58, 62, 65)),
    (43, (57, 58, 62, 65)), (36, (55, 58, 62, 64)), (41, (57, 60, 64, 67)), (33, (55, 61, 64, 67)),
    (38, (57, 60, 64, 65)), (41, (57, 60, 62, 65)), (40, (55, 58, 62, 67)), (33, (55, 58, 61, 64)),
)  # fmt: skip
# The beat that each note falls on, and the note.
TUNE = (
    (0.5, 69), (1.5, 72), (2, 76), (5, 74), (6.5, 69), (8.5, 70), (9.5, 74), (10, 77), (13, 74),
    (16.5, 74), (17.5, 77), (18, 81), (21, 79), (22.5, 76), (24, 77), (25.5, 76), (26, 72),
    (29, 73), (30, 76), (32.5, 81), (33.5, 77), (34, 76), (37, 74), (38.5, 72), (40, 70),
    (41.5, 74), (42, 79), (44, 76), (46, 73),
)  # fmt: skip
LENGTH = BAR * len(BARS)


def _calm() -> Floats:
    sounds = [(beat * BEAT, 0.5 * chime(note, 2.2)) for beat, note in TUNE]
    for bar, (bass, chord) in enumerate(BARS):
        sounds += [(bar * BAR, 0.1 * struck(reedy(note, 1.4 * BAR, 4), 0.9, 1)) for note in chord]
        sounds.append((bar * BAR, 0.3 * struck(reedy(bass, BAR, 3), 0.03, 1.5)))
    wave = mixed(LENGTH, *sounds)
    return np.stack([echoing(wave, 2.4, 0.6, ear) for ear in (1, 2)], 1)


def _pulse() -> Floats:
    sounds = []
    for bar, (bass, chord) in enumerate(BARS):
        for beat, step in ((0, 0), (1.5, 7), (2, 12), (3.5, 7)):
            sounds.append(
                (bar * BAR + beat * BEAT, 0.6 * struck(reedy(bass + step, 0.55, 5), 0.008))
            )
        for half in range(8):
            at = bar * BAR + half * BEAT / 2
            sounds.append((at, (0.07 + 0.07 * (half % 2)) * struck(noise(0.09, 6500, 0.6), 0.01)))
            if half in (1, 4, 6):
                sounds += [(at, 0.12 * chime(note, 0.35)) for note in chord]
    return echoing(mixed(LENGTH, *sounds), 0.9, 0.2)


def _tense() -> Floats:
    sounds = []
    for bar, (bass, chord) in enumerate(BARS):
        for quarter in range(16):
            at, note = bar * BAR + quarter * BEAT / 4, chord[(0, 2, 1, 3, 2, 3)[quarter % 6]] + 12
            sounds.append((at, (0.2 if quarter % 3 == 0 else 0.11) * struck(reedy(note, 0.2, 6))))
            if quarter in (0, 3, 8, 11, 14):
                sounds.append((at, 0.9 * struck(sweep(0.3, 2 * hertz(bass), 42))))
            if quarter in (4, 12):
                sounds.append((at, 0.45 * struck(noise(0.2, 1900, 1.5))))
    return echoing(mixed(LENGTH, *sounds), 1.2, 0.25)


def music() -> dict[str, Floats]:
    return {"music-calm": _calm(), "music-pulse": _pulse(), "music-tense": _tense()}
