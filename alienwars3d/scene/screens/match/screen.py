"""Opening a match, and closing it. It lies under the table's screen for as long as that lasts."""

from collections.abc import Callable

from msgspec.structs import replace

from alienwars3d.hosting import messages as msg
from alienwars3d.match.setup import Setup
from alienwars3d.scene.screens.common import banner
from alienwars3d.scene.screens.match.table import MatchTable
from alienwars3d.scene.shell import Screen, Shell
from alienwars3d.support.language import _


class MatchScreen(Screen):
    is_menu = False

    def __init__(
        self, shell: Shell, order: msg.Open, on_failure: Callable[[str], None] | None = None
    ) -> None:
        super().__init__(shell)
        self._order, self._on_failure = order, on_failure
        shell.backstage.send(order)

    def receive(self, message: msg.FromHost) -> None:
        if isinstance(message, msg.Failed):
            (self._on_failure or self.shell.toast.warn)(message.reason)
            self.shell.go("menu")
        elif isinstance(message, msg.Opened) and message.ticket == self._order.ticket:
            self._on_failure = None
            self.shell.push(
                MatchTable(self.shell, self._order, message, lambda: self._rematch(message))
            )

    def update(self, dt: float) -> None:
        banner(self.canvas, _("Setting the table…"), "")

    def close(self) -> None:
        self.shell.backstage.send(msg.Close())

    def _rematch(self, opened: msg.Opened) -> None:
        setup = Setup(opened.players, opened.ruleset, opened.physics)
        self.shell.go(
            "match",
            replace(self._order, setup=setup, file=None, ticket=msg.new_ticket()),
        )
