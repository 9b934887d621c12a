"""Waves to make sounds of."""

import numpy as np

from alienwars3d.rules.geometry import Floats

RATE = 22050


def times(seconds: float) -> Floats:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def noise(seconds: float, pitch: float, octaves: float) -> Floats:
    """Shaped as a spectrum, so that it loops with no click."""
    count = len(times(seconds))
    spectrum = np.fft.rfft(np.random.default_rng(int(pitch)).normal(size=count))
    distance = np.log2((np.fft.rfftfreq(count, 1 / RATE) + 1) / pitch) / octaves
    wave = np.fft.irfft(spectrum * np.exp(-(distance**2)), count)
    return np.asarray(wave / abs(wave).max())


def sweep(seconds: float, start: float, end: float) -> Floats:
    return np.sin(np.cumsum(np.geomspace(start, end, len(times(seconds)))) * 2 * np.pi / RATE)


def struck(wave: Floats, attack: float = 0.002, decay: float = 3) -> Floats:
    time = np.arange(len(wave)) / RATE
    return np.asarray(wave * np.minimum(1, time / attack) * (1 - time / time[-1]) ** decay)


def hertz(note: float) -> float:
    """60 is middle C."""
    return float(440 * 2 ** ((note - 69) / 12))


def chime(note: float, seconds: float) -> Floats:
    """A tine: one sine wave bends another, less and less as it rings."""
    time = times(seconds)
    phase = 2 * np.pi * hertz(note) * time
    return struck(np.sin(phase + 1.4 * np.exp(-5 * time) * np.sin(2 * phase)), 0.004)


def reedy(note: float, seconds: float, brightness: int) -> Floats:
    """Two voices, a little out of tune with each other."""
    phase = 2 * np.pi * hertz(note) * times(seconds)
    parts = (
        np.sin(n * phase * off) / n**1.4 for n in range(1, brightness + 1) for off in (0.998, 1.002)
    )
    return np.asarray(sum(parts))


def mixed(seconds: float, *sounds: tuple[float, Floats]) -> Floats:
    """Each from its own moment. What runs past the end comes round to the start."""
    whole = np.zeros(len(times(seconds)))
    for start, wave in sounds:
        np.add.at(whole, (round(start * RATE) + np.arange(len(wave))) % len(whole), wave)
    return whole


def echoing(wave: Floats, seconds: float, share: float, seed: int = 0) -> Floats:
    """As in a room. The echo wraps round too, so leave silence at the end unless it is a loop."""
    time = times(seconds)
    room = np.random.default_rng(seed).normal(size=len(time)) * np.exp(-6 * time / seconds)
    dull = 1 / (1 + (np.fft.rfftfreq(len(wave), 1 / RATE) / 2500) ** 2)
    echo = np.fft.irfft(np.fft.rfft(wave) * np.fft.rfft(room, len(wave)) * dull, len(wave))
    return np.asarray(wave + share * echo * wave.std() / echo.std())
