"""Trick shots, with stars for few tries."""

from typing import Annotated, Any

from msgspec import defstruct

from alienwars3d.lab.drills import CHALLENGES, TIERS, Drill, is_drop, stars_for
from alienwars3d.lab.solutions import grip_for, solution_for
from alienwars3d.physics.outcome import Outcome
from alienwars3d.scene.preferences import Saved
from alienwars3d.scene.screens.common import ROW, back_button, banner, bottom_bar, dialog
from alienwars3d.scene.screens.practice import Practice
from alienwars3d.scene.shell import Screen, Shell
from alienwars3d.scene.ui import theme
from alienwars3d.scene.ui.actions import Action
from alienwars3d.scene.ui.canvas import Canvas
from alienwars3d.scene.ui.theme import Rect
from alienwars3d.support.config import between
from alienwars3d.support.language import _

Tries = Annotated[int, between(0, 10**6)]


# The fewest tries that solved each one, or 0.
Bests: Any = defstruct(
    "Bests",
    [(drill.key, Tries, 0) for drill in CHALLENGES],
    frozen=True,
    namespace={"FORMAT_VERSION": 2},
)


def draw_stars(canvas: Canvas, area: Rect, tries: int, side: float = 32) -> None:
    for index, place in enumerate(area.middle(3 * side + 8, side).columns(1, 1, 1, gap=4)):
        canvas.picture("star", place, theme.GOLD if index < stars_for(tries) else theme.BUTTON)


class Challenges(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._bests = Saved("trick-shots.toml", Bests(), shell.toast.warn)

    def update(self, dt: float) -> None:
        room = dialog(self, _("Trick shots"), 1000, 500)
        for (tier, drills), column in zip(
            TIERS.items(), room.columns(1, 1, 1, gap=22), strict=True
        ):
            self.canvas.text(_(tier), column.top(30), 20, theme.BLUE, title=True)
            for drill, row in zip(drills, column.below(36).rows(len(drills), 42), strict=True):
                name, stars = row.columns(2.6, 1)
                draw_stars(self.canvas, stars, getattr(self._bests.value, drill.key), 20)
                if self.ui.button(_(drill.name), name):
                    self._open(drill)
                    return
        back_button(self, room.foot(ROW).columns(1, 3)[0])

    def _open(self, drill: Drill) -> None:
        self.shell.switch(lambda shell: Challenge(shell, drill, self._bests))


class Challenge(Practice):
    def __init__(self, shell: Shell, drill: Drill, bests: Saved[Any]) -> None:
        super().__init__(shell, drill)
        self._bests, self._tries, self._is_demonstration = bests, 0, False

    def update(self, dt: float) -> None:
        drill, is_won = self.drill, self.is_solved and self.is_ready
        number = _("Try {number}").format(number=self._tries + (not is_won))
        banner(
            self.canvas, f"{_(drill.name)} · {number}", _("Solved!") if is_won else _(drill.brief)
        )
        gauges, left, back, onward = bottom_bar(self, 940).columns(470, 130, 160, 130)
        if is_won:
            stars, best = gauges.columns(1, 1)
            draw_stars(self.canvas, stars, self._tries)
            fewest = getattr(self._bests.value, drill.key)
            self.canvas.text(_("Best: try {number}").format(number=fewest), best, 15, theme.DIM)
            if self.ui.button(_("Again"), left):
                self._tries = 0
                self.begin(drill)
        elif self.ui.button(_("Show me"), left, enabled=self.is_ready):
            self._is_demonstration = True
            self.grips.hand.set_grip(grip_for(drill))
            self.grips.shows_sliders = True
            self.throw(solution_for(drill))
        following = CHALLENGES[CHALLENGES.index(drill) + 1 :]
        if self.ui.button(
            _("Next"), onward, is_won, Action.CONFIRM if is_won else None, enabled=bool(following)
        ):
            self.shell.switch(lambda shell: Challenge(shell, following[0], self._bests))
        elif self.ui.button(_("Trick shots"), back):
            self.shell.go("menu")
            self.shell.push(Challenges(self.shell))
        else:
            self.play(dt, None if is_won else gauges)

    def finished(self, outcome: Outcome) -> None:
        if self._is_demonstration:
            self._is_demonstration = self.is_solved = False
            return
        self._tries += 1
        if self.is_solved:
            self.shell.sound.play("victory")
            best = getattr(self._bests.value, self.drill.key)
            self._bests.change({self.drill.key: min(self._tries, best or self._tries)})
            self._bests.write()
        elif self.drill.targets and self.drill.hits(outcome) and not is_drop(outcome):
            self.shell.toast.say(_("On target, but without the trick."))
