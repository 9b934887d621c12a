"""Two throws, or two worlds, kept side by side."""

import math
from typing import NamedTuple

from alienwars3d.lab.experiment import Throw, numeric_keys
from alienwars3d.lab.heatmap import HeatMap, heat_map
from alienwars3d.match.motion import Motion, motion_of
from alienwars3d.physics.runner import compiled
from alienwars3d.physics.world import simulate
from alienwars3d.scene.screens.lab.dials import DIALS, length
from alienwars3d.scene.screens.lab.workbench import USUAL_SHAKE, Workbench
from alienwars3d.scene.shell import Screen
from alienwars3d.scene.ui import theme
from alienwars3d.scene.ui.theme import Rect
from alienwars3d.support.language import _

COLOURS = theme.rgb("#59e6ff"), theme.rgb("#ff8ad8")
MOST_DIFFERENCES, THROWS, LINE = 4, 600, 19


class Pin(NamedTuple):
    throw: Throw
    motion: Motion
    shake: float
    heat: HeatMap


def pinned(throw: Throw, shake: float) -> Pin:
    compiled()
    return Pin(throw, motion_of(simulate(*throw)), shake, heat_map(throw, shake, THROWS))


class Pins:
    def __init__(self, screen: Screen, bench: Workbench) -> None:
        self.screen, self.bench = screen, bench
        self.pins: list[Pin] = []

    def add(self) -> None:
        """A third takes the second's place, so that the first stays the one to beat."""
        shake = self.bench.shake or USUAL_SHAKE
        self.screen.shell.call(self.screen, self._arrived, pinned, self.bench.throw, shake)

    def draw_trails(self) -> None:
        marks = self.screen.stage.marks
        for pin, colour in zip(self.pins, COLOURS, strict=False):
            marks.line(("pin", id(pin.motion)), (key[1:4] for key in pin.motion.disc), colour)
            marks.spot("dots", pin.heat.centre, 2.05 * pin.heat.spread, colour)

    def draw(self, room: Rect) -> None:
        if not self.pins:
            return
        canvas, lines = self.screen.canvas, self._lines()
        area = room.foot(LINE * len(lines) + 52)
        self.screen.ui.panel(area)
        head, rows = area.inset(10).top(30), area.inset(10).below(32).rows(len(lines), LINE, 0)
        clear, *titles = head.columns(1.5, 1, 1)
        for title, letter, colour in zip(titles, "AB", COLOURS, strict=True):
            canvas.text(letter, title, 20, colour, title=True)
        for (name, *values), row in zip(lines, rows, strict=True):
            first, *cells = row.columns(1.5, 1, 1)
            canvas.text(name, first, 14, theme.DIM, "left")
            for value, cell in zip(values, cells, strict=False):
                canvas.text(value, cell, 14)
        if len(self.pins) == 1:
            advice = _("Change the hand or the world, and pin again.")
            canvas.text(advice, area.inset(10).below(32).columns(1.5, 1, 1)[2], 13, theme.DIM)
        if self.screen.ui.button(_("Unpin"), clear._replace(width=110)):
            self.pins = []

    def _lines(self) -> list[list[str]]:
        pins = self.pins
        keys = [key for key in numeric_keys() if len({p.throw.value(key) for p in pins}) > 1]
        lines = [
            [_(DIALS[key].label), *(DIALS[key].shown(pin.throw.value(key)) for pin in pins)]
            if key in DIALS
            else [key, *(f"{pin.throw.value(key):.3g}" for pin in pins)]
            for key in keys[:MOST_DIFFERENCES]
        ]
        if more := len(keys) - len(lines):
            lines.append([_("and {count} more").format(count=more)])
        ends = [(p.throw.release, p.motion.rest) for p in pins]
        return [
            *lines,
            [_("Distance"), *(length(math.hypot(b.x - a.x, b.y - a.y)) for a, b in ends)],
            [_("Time"), *(f"{pin.motion.seconds:.2f} s" for pin in pins)],
            [_("Spread"), *(f"{length(pin.heat.spread)} ({pin.shake:.0%})" for pin in pins)],
            [_("Covers a card"), *(f"{pin.heat.hit_rate:.0%}" for pin in pins)],
        ]

    def _arrived(self, pin: Pin) -> None:
        self.pins = [*self.pins[:1], pin]
