"""The window's frame loop, and what every screen is given to work with."""

from collections.abc import Callable
from typing import Any

from alienwars3d.hosting.backstage import Backstage
from alienwars3d.hosting.messages import Answer, Call, FromHost, Notice, new_ticket
from alienwars3d.scene import display
from alienwars3d.scene.preferences import Preferences, Saved
from alienwars3d.scene.routes import Route, screen_class
from alienwars3d.scene.sound import Sound
from alienwars3d.scene.stage.stage import Stage
from alienwars3d.scene.ui.canvas import Canvas
from alienwars3d.scene.ui.inputs import LEFT, Inputs
from alienwars3d.scene.ui.toast import Toast
from alienwars3d.scene.ui.widgets import Widgets
from alienwars3d.support.language import use_language

LONGEST_FRAME = 0.1  # after a stall, things carry on from where they were


class Screen:
    """Only the top screen is updated, so any screen over a match pauses it."""

    is_menu = True  # the up and down arrows move the focus

    def __init__(self, shell: "Shell") -> None:
        self.shell, self.stage, self.inputs = shell, shell.stage, shell.inputs
        self.ui, self.canvas = shell.ui, shell.canvas

    def update(self, dt: float) -> None:
        """Read the input and draw, once a frame."""

    def receive(self, message: FromHost) -> None:
        """A message from the host. Covered screens get them too."""

    def close(self) -> None:
        """The screen has left the stack."""

    def describe(self) -> dict[str, Any]:
        """What it shows beyond text and controls, for the probe."""
        return {}


class Shell:
    def __init__(self, app: Any, saved: Saved[Preferences], toast: Toast) -> None:
        self.app, self.saved, self.toast = app, saved, toast
        self.stage, self.sound = Stage(app), Sound(app)
        self.inputs = Inputs(app.win if app.buttonThrowers else None)
        self.canvas = Canvas(app.win)
        self.ui = Widgets(self.canvas, self.inputs, lambda: self.sound.play("click", 0.3))
        self.screens: list[Screen] = []
        self.screen_height = display.screen_size(app.pipe)[1]
        self._backstage: Backstage | None = None
        self._callbacks: dict[int, tuple[Screen, Callable[[Any], None]]] = {}
        self._applied = Preferences(volume=-1)
        self._apply_preferences()

    @property
    def preferences(self) -> Preferences:
        return self.saved.value

    @property
    def backstage(self) -> Backstage:
        if self._backstage is None or not self._backstage.process.is_alive():
            self._backstage = Backstage()
            self._share_language()
        return self._backstage

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)
        self.ui.focus = None
        self.inputs.change_screen()

    def pop(self) -> None:
        self.screens.pop().close()
        self.ui.focus = None
        self.inputs.change_screen()

    def go(self, route: Route, *arguments: Any) -> None:
        """A menu opens over the screen that is up. Anything else takes its place."""
        make = screen_class(route)
        if make.is_menu and route != "menu":
            self.push(make(self, *arguments))
        else:
            self.switch(lambda shell: make(shell, *arguments))

    def switch(self, make: Callable[["Shell"], Screen]) -> None:
        """Close every screen, and then make the next one."""
        self.quit()
        self.stage.rig.reset()
        self.push(make(self))

    def quit(self) -> None:
        while self.screens:
            self.pop()

    def call(
        self,
        asker: Screen,
        then: Callable[[Any], None],
        function: Callable[..., Any],
        *arguments: Any,
    ) -> None:
        """Run slow work backstage. The result goes to `then`, unless the screen has closed."""
        ticket = new_ticket()
        self._callbacks[ticket] = asker, then
        self.backstage.send(Call(ticket, function, arguments))

    def update(self, dt: float) -> None:
        dt = min(dt, LONGEST_FRAME)
        self.inputs.begin_frame()
        for message in self._backstage.received() if self._backstage else ():
            self._deliver(message)
        before = self.screens[-1:]
        self._draw_top(dt)
        if self.screens[-1:] != before:  # a screen that is left stops drawing halfway
            self.canvas.nodes.end_frame()
            self.stage.marks.nodes.end_frame()
            self._draw_top(0)
        over_menu = bool(self.screens) and self.screens[-1].is_menu
        floor = self.canvas.area.bottom if over_menu else self.ui.floor()
        self.toast.draw(self.canvas, dt, floor, over_menu)
        self._apply_preferences()
        if LEFT not in self.inputs.held:
            self.saved.write()
        self.stage.end_frame(dt)
        self.canvas.nodes.end_frame()
        self.sound.end_frame()
        self.inputs.end_frame()

    def close(self) -> None:
        self.saved.write()
        if self._backstage:
            self._backstage.close()

    def _draw_top(self, dt: float) -> None:
        self.canvas.begin_frame(self.preferences.text_size)
        self.stage.begin_frame()
        if self.screens:
            self.ui.begin_frame(self.screens[-1].is_menu)
            self.screens[-1].update(dt)

    def _deliver(self, message: FromHost) -> None:
        if isinstance(message, Notice):
            self.toast.warn(message.text)
        elif isinstance(message, Answer):
            asker, then = self._callbacks.pop(message.ticket)
            if message.problem:
                self.toast.warn(message.problem)
            elif asker in self.screens:
                then(message.value)
        else:
            for screen in list(self.screens):
                screen.receive(message)

    def _share_language(self) -> None:
        use_language(self.preferences.language)
        if self._backstage:
            self._backstage.send(Call(None, use_language, (self.preferences.language,)))

    def _apply_preferences(self) -> None:
        now, before = self.preferences, self._applied
        if now is not before:
            self._applied = now
            if now.language != before.language:
                self._share_language()
            self.sound.set_volume(now.volume)
            self.stage.calm = now.reduced_motion
            self.stage.set_quality(display.chosen_quality(now.quality))
            if now.full_screen != before.full_screen:
                display.set_full_screen(self.app, now.full_screen)
