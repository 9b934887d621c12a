"""The landing heat map on the lab's table. It follows the sliders, one request at a time."""

from typing import Any

import numpy as np
from panda3d.core import Texture

from alienwars3d.lab.heatmap import HeatMap, heat_map
from alienwars3d.scene.screens.lab.workbench import Workbench
from alienwars3d.scene.shell import Screen
from alienwars3d.scene.ui.theme import Rect
from alienwars3d.support.language import _


class HeatLayer:
    def __init__(self, screen: Screen, bench: Workbench) -> None:
        self.screen, self.bench = screen, bench
        self._shown: tuple[HeatMap, Any] | None = None
        self._asked_for: object = None
        self._is_due = False

    def update(self) -> None:
        screen, bench = self.screen, self.bench
        if not bench.shake:
            return
        wanted = bench.release, bench.physics, bench.snapshot(), bench.shake
        if wanted != self._asked_for and not self._is_due:
            self._asked_for, self._is_due = wanted, True
            screen.shell.call(screen, self._arrived, heat_map, *wanted)
        if self._shown:
            heat, picture = self._shown
            screen.stage.marks.spot(picture, heat.centre, heat.side)
            words = _("Batch predictor: {share:.0%} cover a card").format(share=heat.hit_rate)
            screen.ui.panel(place := Rect(screen.canvas.area.centre[0] - 170, 10, 380, 36))
            screen.canvas.text(words, place.inset(6), 15)

    def _arrived(self, heat: HeatMap) -> None:
        self._shown, self._is_due = (heat, _texture(heat)), False
        if heat.is_rough:
            self._asked_for = None


def _texture(heat: HeatMap) -> Any:
    density = heat.density[..., None]
    colours = np.array([255, 70, 40]) * (1 - density) + np.array([255, 245, 150]) * density
    pixels = np.dstack([colours, 220 * np.sqrt(density)]).astype(np.uint8)
    picture = Texture("heat")
    picture.setup2dTexture(*heat.density.shape, Texture.T_unsigned_byte, Texture.F_rgba)
    picture.setRamImageAs(pixels.tobytes(), "RGBA")
    return picture
