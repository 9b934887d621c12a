"""The lab's sliders and presets."""

from typing import NamedTuple

from alienwars3d.lab.experiment import limits
from alienwars3d.match.setup import NAME_LIMIT
from alienwars3d.physics.settings import load_physics, presets, save_preset
from alienwars3d.scene.screens.lab.workbench import Workbench
from alienwars3d.scene.shell import Screen
from alienwars3d.scene.ui import theme
from alienwars3d.scene.ui.theme import Rect
from alienwars3d.support.errors import InputError
from alienwars3d.support.language import N_, _


class Dial(NamedTuple):
    key: str
    label: str
    unit: str
    low: float
    high: float
    step: float
    logarithmic: bool = False


HAND = (
    Dial("speed", N_("Speed"), " m/s", 0.1, 20, 0.02, True),
    Dial("spin", N_("Spin"), " rad/s", -150, 150, 2),
    Dial("heading", N_("Heading"), "°", -180, 180, 1),
    Dial("elevation", N_("Elevation"), "°", -90, 90, 1),
    Dial("pitch", N_("Pitch"), "°", -180, 180, 1),
    Dial("roll", N_("Roll"), "°", -90, 90, 1),
    Dial("height", N_("Height"), " m", 0.005, 2, 0.05, True),
    Dial("x", "x", " m", -0.6, 0.6, 0.005),
    Dial("y", "y", " m", -0.6, 0.6, 0.005),
)
WORLD = (
    Dial("disc.radius", N_("Disc radius"), " m", *limits("disc.radius"), 0.05, True),
    Dial("disc.mass", N_("Disc mass"), " kg", *limits("disc.mass"), 0.1, True),
    Dial("table.friction", N_("Table friction"), "", 0.02, 1.2, 0.01),
    Dial("card.friction", N_("Card friction"), "", 0.02, 1.2, 0.01),
    Dial("table.bounce", N_("Bounce"), "", *limits("table.bounce"), 0.01),
    Dial("air.density", N_("Air density"), " kg/m³", 0, 5, 0.05),
    Dial("air.wind_x", N_("Wind along x"), " m/s", -5, 5, 0.1),
    Dial("air.wind_y", N_("Wind along y"), " m/s", -5, 5, 0.1),
    Dial("gravity", N_("Gravity"), " m/s²", *limits("gravity"), 0.1),
)


class Controls:
    def __init__(self, screen: Screen, bench: Workbench) -> None:
        self.screen, self.ui, self.bench = screen, screen.ui, bench
        self._tab, self._name = "hand", ""
        self._presets = list(presets())

    def update(self, area: Rect) -> None:
        self.ui.panel(area)
        inside = area.inset(10)
        tabs = {"hand": _("Hand"), "world": _("World"), "presets": _("Presets")}
        for (tab, label), place in zip(
            tabs.items(), inside.top(34).columns(1, 1, 1.15, gap=4), strict=True
        ):
            if self.ui.button(label, place, tab == self._tab):
                self._tab = tab
        if self._tab == "presets":
            self._preset_list(inside.below(44))
            return
        dials = HAND if self._tab == "hand" else WORLD
        for dial, row in zip(dials, inside.below(44).rows(len(dials), 36, 5), strict=True):
            value = self.bench.value(dial.key)
            shown = f"{round(value, 4) + 0:.3g}{dial.unit}"
            floor = max(value, dial.low) if dial.logarithmic else value
            moved = self.ui.slider(_(dial.label), shown, row, floor, *dial[3:6], dial.logarithmic)
            if moved != floor:
                self.bench.set(dial.key, moved)

    def _preset_list(self, area: Rect) -> None:
        places = [cell for row in area.rows(7, 32, 4) for cell in row.columns(1, 1, gap=4)]
        name, save, note = area.below(258).rows(3, 36, 4)
        try:
            for preset, place in zip(self._presets[-len(places) :], places, strict=False):
                if self.ui.button(preset, place):
                    self.bench.physics = load_physics(preset)
            self._name = self.ui.field(_("Name for a new preset"), name, self._name, NAME_LIMIT)
            if self.ui.button(_("Save"), save, enabled=bool(self._name)):
                path = save_preset(self._name, self.bench.physics)
                self._presets, self._name = list(presets()), ""
                self.screen.shell.toast.say(_("Saved as {name}.").format(name=path.stem))
        except InputError as error:
            self.screen.shell.toast.warn(str(error))
        self.screen.canvas.text(_("New match offers every preset."), note, 13, theme.DIM)
