"""The named grips with their sliders, the power gauge, and words for what the hand did."""

from msgspec.structs import replace

from alienwars3d.rules.grips import NAMED_GRIPS, Grip
from alienwars3d.scene.flick.hands import Hand
from alienwars3d.scene.shell import Shell
from alienwars3d.scene.ui import theme
from alienwars3d.scene.ui.actions import Action
from alienwars3d.scene.ui.canvas import Canvas
from alienwars3d.scene.ui.theme import Rect
from alienwars3d.support.language import _


class GripBar:
    def __init__(self, shell: Shell, hand: Hand, heights: tuple[float, float]) -> None:
        self.shell, self.hand, self.heights = shell, hand, heights
        self.shows_sliders = False

    @property
    def grip(self) -> Grip:
        return self._allowed(self.hand.grip)

    def update(self, area: Rect | None, wheel: int) -> None:
        """The keys always work. The wheel sets the loft, or with Shift the height."""
        grip, ui, sliders = self.grip, self.shell.ui, None
        if area:
            *places, adjust = area.columns(*[1] * len(NAMED_GRIPS), 1.25, gap=6)
            for (name, named), place in zip(NAMED_GRIPS.items(), places, strict=True):
                if ui.button(_(name), place, grip == self._allowed(named)):
                    grip = self._allowed(named)
            if ui.button(_("Adjust"), adjust, self.shows_sliders):
                self.shows_sliders = not self.shows_sliders
        if area and self.shows_sliders:
            ui.panel(panel := Rect(area.x - 10, area.y - 76, 790, 60))
            sliders, steady = panel.inset(10).columns(570, 190)
            if ui.switch(_("Steady aim"), steady, self.hand.is_steady) != self.hand.is_steady:
                self.hand.set_steady(not self.hand.is_steady)
        adjusted = self._adjusted(grip, sliders, wheel)
        self.shows_sliders |= adjusted != grip
        if adjusted != self.grip:
            self.hand.set_grip(adjusted)

    def _allowed(self, grip: Grip) -> Grip:
        return replace(grip, height=min(self.heights[1], max(self.heights[0], grip.height)))

    def _adjusted(self, grip: Grip, area: Rect | None, wheel: int) -> Grip:
        shell = self.shell
        gauges = (
            ("loft", _("Loft"), -15, 70, 5),
            ("pitch", _("Nose"), -35, 35, 5),
            ("roll", _("Bank"), -35, 35, 5),
            ("height", _("Height"), *self.heights, 0.01),
        )
        wheeled = "height" if shell.inputs.holds(Action.MODIFY) else "loft"
        for index, (name, label, low, high, step) in enumerate(gauges):
            down, up = Action[f"{name.upper()}_DOWN"], Action[f"{name.upper()}_UP"]
            steps = shell.inputs.steps(down, up) + wheel * (name == wheeled)
            value = min(high, max(low, round(getattr(grip, name) + step * steps, 4)))
            if area:
                shown = f"{100 * value:.0f} cm" if name == "height" else f"{value:.0f}°"
                label += f"  {shell.inputs.shown(down)}·{shell.inputs.shown(up)}"
                place = area.columns(1, 1, 1, 1)[index]
                value = shell.ui.slider(label, shown, place, value, low, high, step)
            grip = replace(grip, **{name: value})
        return grip


def power_gauge(canvas: Canvas, aimed: float, now: float, most: float) -> None:
    """The mark is the speed that was asked for, and the bar sways about it."""
    panel = Rect(canvas.area.centre[0] - 150, 84, 300, 32)
    label, bar, number = panel.inset(6).columns(76, 130, 66)
    track = bar.middle(bar.width, 8)
    canvas.panel(panel, corner=9)
    canvas.text(_("Power"), label, 14, theme.DIM)
    canvas.panel(track, theme.NIGHT, 4)
    canvas.panel(track._replace(width=max(8, track.width * min(1, now / most))), theme.GOLD, 4)
    canvas.panel(
        Rect(track.x + track.width * aimed / most - 1, bar.y, 2, bar.height), theme.WHITE, 0
    )
    canvas.text(f"{aimed:.2f} m/s", number, 14)
