"""Each captain's wordless voice: a buzz, shaped into vowels by a throat of its own size."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from alienwars3d.rules.geometry import Floats
from art.synth import RATE, echoing, mixed, noise, times

VOWELS = {"a": (750, 1200), "e": (480, 1900), "i": (300, 2300), "o": (470, 850), "u": (320, 750)}
# For each syllable: its vowels, its seconds, and its pitch at the start and the end, in semitones.
PHRASES = {
    "ready": (("ue", 0.12, 0, 2), ("aa", 0.16, 4, 6)),
    "gloat": (("ea", 0.11, 7, 5), ("ea", 0.11, 5, 3), ("ea", 0.11, 3, 1), ("ao", 0.2, 2, -2)),
    "wince": (("ia", 0.13, 8, 10), ("au", 0.36, 9, -4)),
    "sigh": (("ao", 0.45, 2, -5),),
    "cheer": (("ia", 0.15, 2, 7), ("uu", 0.14, 5, 9), ("ui", 0.5, 10, 14)),
}


class Throat(NamedTuple):
    pitch: float
    size: float  # a smaller one has higher vowels
    wobble: tuple[float, float]  # its rate, and its depth in semitones
    rasp: float = 0
    ring: float = 0  # the pitch of a tone that chops the voice


THROATS = {
    "glorp": Throat(125, 1.15, (17, 2.2)),
    "vexx": Throat(290, 0.75, (6, 0.3), 0.25, 62),
    "ooloo": Throat(430, 0.8, (7.5, 1.2)),
    "mycel": Throat(215, 0.95, (4.5, 0.5), 0.3),
    "tronk": Throat(98, 1.0, (0, 0), 0, 170),
    "nyx": Throat(340, 0.68, (26, 0.8), 0.12),
}


def _syllable(throat: Throat, vowels: str, seconds: float, start: float, end: float) -> Floats:
    time = times(seconds)
    share = time / seconds
    steps = (
        start
        + (end - start) * share
        + throat.wobble[1] * np.sin(2 * np.pi * throat.wobble[0] * time)
    )
    pitch = throat.pitch * 2 ** ((steps if throat.wobble[0] else np.round(steps / 3) * 3) / 12)
    phase, wave = 2 * np.pi * np.cumsum(pitch) / RATE, np.zeros(len(time))
    formants = [
        (a + (b - a) * share) / throat.size
        for a, b in zip(*map(VOWELS.__getitem__, vowels), strict=True)
    ]
    for n in range(1, int(4500 / pitch.max())):
        loudness = sum(1 / (1 + ((n * pitch - f) / (70 + 0.07 * f)) ** 2) for f in formants)
        wave += np.sin(n * phase) * (loudness + 0.05) / n**0.5
    wave = wave / abs(wave).max() + throat.rasp * noise(seconds, 2200 / throat.size, 0.8)
    chop = 0.5 + 0.5 * np.cos(2 * np.pi * throat.ring * time)
    return np.asarray(
        wave * chop * np.minimum(1, time / 0.02) * np.minimum(1, (seconds - time) / 0.06)
    )


def voices() -> Iterator[tuple[str, Floats]]:
    for army, throat in THROATS.items():
        for name, syllables in PHRASES.items():
            starts = np.cumsum([0, *(syllable[1] + 0.025 for syllable in syllables)])
            sounds = ((at, _syllable(throat, *s)) for at, s in zip(starts, syllables, strict=False))
            yield f"voice-{army}-{name}", echoing(mixed(starts[-1] + 0.3, *sounds), 0.3, 0.2)
