"""The victory screen."""

import math
from typing import TYPE_CHECKING

from alienwars3d.match.armies import FACTIONS
from alienwars3d.match.commentary import describe
from alienwars3d.match.tally import Tally
from alienwars3d.rules.cards import Seat
from alienwars3d.rules.events import Ended
from alienwars3d.scene.screens.common import ROW, dialog
from alienwars3d.scene.shell import Screen, Shell
from alienwars3d.scene.stage.camera import Viewpoint
from alienwars3d.scene.ui import theme
from alienwars3d.scene.ui.theme import Rect
from alienwars3d.support.language import _

if TYPE_CHECKING:
    from alienwars3d.scene.screens.match.table import MatchTable

SHARES = (2, 1, 1, 1.2, 1, 1.2)
STARS = 18


class Result(Screen):
    def __init__(
        self, shell: Shell, table: "MatchTable", winner: Seat | None, tallies: list[Tally]
    ) -> None:
        super().__init__(shell)
        self.table, self.winner, self.tallies = table, winner, tallies
        self._time = 0.0
        if not self.stage.calm:  # back from the table, to where the stars show
            self.stage.rig.goal = Viewpoint(0j, 1.7, self.stage.rig.goal.yaw, 0.38)

    def update(self, dt: float) -> None:
        hud = self.table.hud
        room = dialog(
            self, describe(Ended(self.winner), hud.names), 800, 330 + 36 * len(self.tallies)
        )
        if self.winner is not None:
            self._time += 0 if self.stage.calm else dt
            self._champion(self.winner, room.top(130))
        header, *rows = room.below(140).rows(len(self.tallies) + 1, 32, 4)
        titles = "", _("Shots"), _("Accuracy"), _("Friendly fire"), _("Mines hit"), _("Best shot")
        for title, cell in zip(titles, header.columns(*SHARES), strict=True):
            self.canvas.text(title, cell, 15, theme.DIM)
        for seat, row in enumerate(rows):
            self._row(seat, row)
        again, watch, leave = room.foot(ROW + 4).columns(1, 1, 1)
        if self.ui.button(_("Rematch"), again, True, "enter"):
            self.table.rematch()
        elif self.ui.button(_("Watch the replay"), watch):
            self.shell.go("replay", self.table.file, self.table.order.on_air)
        elif self.ui.button(_("Main menu"), leave, key="escape"):
            self.shell.go("menu")

    def _champion(self, seat: Seat, area: Rect) -> None:
        hud, (x, y) = self.table.hud, area.centre
        colour = hud.performer.colour(seat)
        self.canvas.picture("blob", area.middle(420, 150), theme.faded(colour, 0.3))
        for star in range(STARS):
            life = (0.35 * self._time + star * 0.618) % 1
            side, size = (-1) ** star, 26 * math.sin(math.pi * life)
            place = Rect(x + side * (70 + 260 * life), y + 55 * life * math.sin(star * star), 0, 0)
            tint = theme.GOLD if star % 3 else colour
            self.canvas.picture("star", place.middle(size + 1, size + 1), tint)
        army = FACTIONS[hud.players[seat].army]
        self.canvas.picture(f"portrait-{army.key}", area.middle(130, 130))

    def _row(self, seat: Seat, row: Rect) -> None:
        tally, hud = self.tallies[seat], self.table.hud
        name, *cells = row.columns(*SHARES)
        emblem, words = name.columns(30, name.width - 38)
        self.canvas.picture(f"emblem-{FACTIONS[hud.players[seat].army].key}", emblem.middle(30, 30))
        self.canvas.text(hud.names[seat], words, 18, hud.performer.colour(seat), "left")
        best = f"{100 * tally.best_shot:.0f} cm" if tally.kills else "–"
        figures = tally.shots, f"{tally.accuracy:.0%}", tally.friendly_fire, tally.mines, best
        for figure, cell in zip(figures, cells, strict=True):
            self.canvas.text(str(figure), cell, 18)
