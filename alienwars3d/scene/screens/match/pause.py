"""The menu over a match."""

from typing import TYPE_CHECKING

from alienwars3d.rules.actions import Concede
from alienwars3d.rules.prompts import MustReveal
from alienwars3d.scene.screens.common import ROW, dialog
from alienwars3d.scene.shell import Screen, Shell
from alienwars3d.scene.ui import theme
from alienwars3d.support.language import _

if TYPE_CHECKING:
    from alienwars3d.scene.screens.match.table import MatchTable


class Pause(Screen):
    def __init__(self, shell: Shell, table: "MatchTable") -> None:
        super().__init__(shell)
        self.table = table
        table.hud.mark_cards({})

    def update(self, dt: float) -> None:
        ui, shell, table, view = self.ui, self.shell, self.table, self.table.view
        rows = dialog(self, _("Paused"), 380, 466).rows(8, ROW)
        self.canvas.text(_("The match is saved as you play."), rows[7], 14, theme.DIM)
        between_turns = bool(view and table.people and isinstance(view.prompt, MustReveal))
        if ui.button(_("Resume"), rows[0], True, "escape"):
            shell.pop()
        elif ui.button(_("Settings"), rows[1]):
            shell.go("settings")
        elif ui.button(_("Phones and links"), rows[2], enabled=bool(table.links)):
            table.show_links()
        elif ui.button(_("Concede"), rows[3], enabled=between_turns):
            shell.pop()
            shell.push(Conceding(shell, table))
        elif ui.button(_("Rematch"), rows[4]):
            table.rematch()
        elif ui.button(_("Main menu"), rows[5]):
            shell.go("menu")
        elif ui.button(_("Quit"), rows[6]):
            shell.quit()


class Conceding(Screen):
    def __init__(self, shell: Shell, table: "MatchTable") -> None:
        super().__init__(shell)
        self.table = table
        self._seats = [
            seat for seat in table.people if table.view and table.view.armies[seat].in_play
        ]

    def update(self, dt: float) -> None:
        count = len(self._seats) + 1
        *rows, back = dialog(self, _("Who concedes?"), 380, 88 + 48 * count).rows(count, ROW)
        for seat, row in zip(self._seats, rows, strict=True):
            if self.ui.button(self.table.hud.names[seat], row):
                self.table.send(Concede(seat))
                self.shell.pop()
                return
        if self.ui.button(_("Back"), back, True, "escape"):
            self.shell.pop()
