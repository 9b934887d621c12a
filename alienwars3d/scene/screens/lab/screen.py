"""A free table to throw on, with every number at hand."""

import math
from typing import Any

from alienwars3d.lab.experiment import in_degrees
from alienwars3d.physics.settings import Physics
from alienwars3d.physics.world import simulate
from alienwars3d.rules.cards import Layout, Pose, Shape
from alienwars3d.rules.events import Thrown
from alienwars3d.rules.release import Release
from alienwars3d.scene.flick.gauges import GripBar
from alienwars3d.scene.flick.hands import Hand
from alienwars3d.scene.flick.thrower import Thrower
from alienwars3d.scene.screens.common import camera_controls, corner_buttons
from alienwars3d.scene.screens.lab import instruments
from alienwars3d.scene.screens.lab.controls import Controls
from alienwars3d.scene.screens.lab.editing import Editor
from alienwars3d.scene.screens.lab.heat import HeatLayer
from alienwars3d.scene.screens.lab.workbench import Workbench
from alienwars3d.scene.shell import Screen, Shell
from alienwars3d.scene.stage.throws import show_throw, sound_throw
from alienwars3d.scene.ui import theme
from alienwars3d.scene.ui.theme import Rect
from alienwars3d.support.language import _

CARDS = {i: Pose(0.075 * (i // 3), 0.075 * (i % 3 - 1)) for i in range(9)}
FIRST_THROW = Release(1.3, -30, 0, math.radians(20), math.radians(10), x=-0.25)
SPEEDS = {1.0: "× 1", 0.3: "× 0.3", 0.1: "× 0.1", 0.03: "× 0.03"}
REACH, A_CLICK = 0.08, 0.2


class Lab(Screen):
    is_menu = False

    def __init__(
        self, shell: Shell, physics: Physics | None = None, layout: Layout | None = None,
        thrown: Thrown | None = None,
    ) -> None:  # fmt: skip
        super().__init__(shell)
        release, pinned = (thrown.release, thrown.card) if thrown else (FIRST_THROW, None)
        self.bench = bench = Workbench(
            physics or Physics(), layout or Layout(CARDS, card_shape="round"), release, pinned
        )
        self._controls, self._editor = Controls(self, bench), Editor(self, bench)
        grips = GripBar(shell, Hand(shell.saved, "lab_grip"), (0.02, 0.5))
        self._thrower = Thrower(shell, grips, complex(release.x, release.y), REACH, 0)
        self._heat = HeatLayer(self, bench)
        self._origin = release.x, release.y
        self._is_editing = self._is_waiting = False
        self._staged: tuple[Physics, str] | None = None
        self.stage.rig.orbit(0, -0.35)  # low enough to see the arc
        if thrown:
            self._throw()

    def update(self, dt: float) -> None:
        bench, area = self.bench, self.canvas.area
        self._controls.update(Rect(10, 10, 268, 436))
        self._tools(Rect(10, 454, 268, 136))
        self._transport(Rect(288, area.bottom - 70, area.width - 298, 60))
        if (bench.physics, bench.layout.card_shape) != self._staged:
            self._staged = bench.physics, bench.layout.card_shape
            self.stage.set_up(bench.layout, bench.physics)
            self.stage.disc.paint("ooloo")
        self._heat.update()
        instruments.draw_trails(self.stage.marks, bench)
        self._table(dt)
        self._readings(Rect(area.right - 212, 56, 202, 440))
        rests = [complex(o.rest.x, o.rest.y) for o, _motion in bench.throws if not o.rest.off_table]
        self.stage.rig.frame(
            [*self.stage.centres(), *rests, self._thrower.centre], 0.07, (0.55, 0.75)
        )
        camera_controls(self)
        if corner_buttons(self):
            self.shell.go("menu")

    def describe(self) -> dict[str, Any]:
        return {
            "throws": self.bench.count,
            "hand": self.bench.hand,
            "ready": not self.bench.is_playing,
        }

    def _table(self, dt: float) -> None:
        """The latest throw while it plays or is scrubbed, and otherwise the next one's table."""
        bench, stage = self.bench, self.stage
        if bench.throws and not self._is_editing and bench.time < bench.throws[-1][1].seconds + 1:
            outcome, motion = bench.throws[-1]
            stage.arrange(outcome.layout.cards)
            if bench.is_playing:
                before = bench.time
                bench.time += dt * (bench.speed if before < motion.seconds else 1)
                sound_throw(self.shell.sound, motion, before, bench.time)
            show_throw(stage, motion, bench.time)
            instruments.draw_arrows(stage.marks, outcome, bench.time)
            return
        bench.is_playing = False
        stage.arrange(bench.layout.cards)
        stage.put_cards_back()
        if self._is_editing:
            stage.disc.put_away()
            self._editor.update()
        elif not self._is_waiting:
            self._flick()

    def _flick(self) -> None:
        hand = self.bench.hand
        if (hand["x"], hand["y"]) != self._origin:  # a slider has moved the hand
            self._origin = hand["x"], hand["y"]
            self._thrower.centre = self._thrower.at = complex(*self._origin)
        release = self._thrower.update(None)
        if release and release.speed > A_CLICK:
            self.bench.hand, self._origin = in_degrees(release), (release.x, release.y)
            self._throw()

    def _throw(self) -> None:
        def arrived(outcome: Any) -> None:
            self._is_waiting = False
            self.bench.record(outcome)

        self._stop_editing()
        self._is_waiting, bench = True, self.bench
        self.shell.call(
            self, arrived, simulate, bench.release, bench.physics, bench.snapshot(), bench.pinned
        )

    def _stop_editing(self) -> None:
        self._editor.drop()
        self._is_editing = False

    def _tools(self, area: Rect) -> None:
        ui, bench = self.ui, self.bench
        ui.panel(area)
        shake, tools, throw = area.inset(10).rows(3, 36, 4)
        shown = f"{bench.shake:.0%}" if bench.shake else _("Off")
        bench.shake = ui.slider(_("Heat map: hand shake"), shown, shake, bench.shake, 0, 0.4, 0.01)
        edit, clear = tools.columns(1, 1, gap=4)
        if ui.button(_("Edit cards"), edit, self._is_editing):
            if self._is_editing:
                self._stop_editing()
            else:
                self._is_editing, bench.time = True, math.inf
                self.shell.toast.say(
                    _(
                        "Click to add a card, drag to move it. Over a card, the wheel "
                        "turns it and Delete removes it."
                    )
                )
        if self._is_editing:
            shapes: dict[Shape, str] = {"round": _("Round"), "square": _("Square")}
            self._editor.reshape(ui.choice("", clear, bench.layout.card_shape, shapes))
        elif ui.button(_("Clear trails"), clear):
            bench.throws.clear()
        if ui.button(_("Throw"), throw, True, "enter", enabled=not self._is_waiting):
            self._throw()

    def _transport(self, area: Rect) -> None:
        ui, bench = self.ui, self.bench
        ui.panel(area)
        if not bench.throws:
            advice = _("Flick the disc, or set the numbers and press Throw.")
            self.canvas.text(advice, area.inset(8), 17, theme.DIM)
            return
        play, speed, scrubber = area.inset(10).columns(100, 96, area.width - 232)
        length = bench.throws[-1][1].seconds
        if ui.button(_("Pause") if bench.is_playing else _("Play"), play):
            self._stop_editing()
            bench.is_playing = not bench.is_playing
            bench.time = 0 if bench.time >= length and bench.is_playing else bench.time
        bench.speed = ui.choice("", speed, bench.speed, SPEEDS)
        now = min(bench.time, length)
        if (moved := ui.slider(_("Time"), f"{now:.3f} s", scrubber, now, 0, length, 0.002)) != now:
            self._stop_editing()
            bench.time, bench.is_playing = moved, False

    def _readings(self, area: Rect) -> None:
        if not self.bench.throws:
            return
        outcome, inside = self.bench.throws[-1][0], area.inset(10)
        self.ui.panel(area)
        rest, release = outcome.rest, outcome.release
        time = min(self.bench.time, rest.time)
        instruments.draw_plots(self.canvas, inside.top(290), outcome, time)
        distance = 100 * math.hypot(rest.x - release.x, rest.y - release.y)
        summary = _("Full simulation: {distance:.1f} cm, cards covered: {count}")
        summary = summary.format(distance=distance, count=len(outcome.covered))
        self.canvas.text(summary, inside.below(296).top(60), 15)
        legend = (
            (_("Velocity"), theme.GREEN),
            (_("Air force"), theme.BLUE),
            (_("Spin"), theme.RED),
            (_("Weight"), theme.WHITE),
        )
        cells = [cell for row in inside.foot(52).rows(2, 24, 2) for cell in row.columns(1, 1)]
        for (name, colour), cell in zip(legend, cells, strict=True):
            self.canvas.text(name, cell, 14, colour)
