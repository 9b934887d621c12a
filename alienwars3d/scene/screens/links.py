"""A broadcast's addresses, and the QR codes for phones. In streamer mode it draws neither."""

import functools
import webbrowser
from collections.abc import Callable

import segno
from panda3d.core import SamplerState, Texture

from alienwars3d.broadcast.links import Links
from alienwars3d.hosting.messages import FromHost, TakeBack, UseAddress
from alienwars3d.rules.cards import Seat
from alienwars3d.scene.assets import Node
from alienwars3d.scene.screens.common import ROW, back_button, dialog
from alienwars3d.scene.shell import Screen, Shell
from alienwars3d.scene.ui import theme
from alienwars3d.scene.ui.theme import Rect
from alienwars3d.support.language import _


class LinksScreen(Screen):
    def __init__(
        self, shell: Shell, links: Links, on_pages: Callable[[], tuple[Seat, ...]], streamer: bool
    ) -> None:
        super().__init__(shell)
        self._links, self._on_pages, self._streamer = links, on_pages, streamer
        self._shown: Seat | None = None

    def receive(self, message: FromHost) -> None:
        if isinstance(message, Links):
            self._links = message

    def update(self, dt: float) -> None:
        room = dialog(self, _("Phones and links"), 900, 520)
        seats, code = room.columns(1.6, 1, gap=24)
        if self._shown in self._on_pages():
            self._shown = None  # scanned, so the code can go
        for seat, row in zip(self._links.seats, seats.rows(6, 44), strict=False):
            self._seat(seat, row)
        if self._streamer:
            words = _(
                "Streamer mode keeps every link out of this window. They are in the "
                "terminal, and on the links page."
            )
            self.canvas.text(words, code.top(300), 17, theme.DIM)
        else:
            is_public = self._shown is None
            url = self._links.spectator if self._shown is None else self._links.seats[self._shown]
            self.canvas.picture(_code(url), code.top(300).middle(290, 290))
            whose = _("Spectators") if self._shown is None else self._links.names[self._shown]
            self.canvas.text(f"{whose}\n{url}" if is_public else whose, code.below(300).top(50), 16)
        self._network(seats.below(312).top(72))
        back, _gap, page = room.foot(ROW).columns(1, 1.2, 1.4)
        if self.ui.button(_("Open the links page"), page):
            webbrowser.open(self._links.host)
        back_button(self, back)

    def _network(self, area: Rect) -> None:
        links = self._links
        if links.lan_address is None:
            return
        advice = _("Phones must be on the same network, and the firewall must let the game in.")
        colour = theme.RED if links.lan_warning else theme.DIM
        self.canvas.text(links.lan_warning or advice, area.below(38), 14, colour, "left")
        options = {
            ip: adapter if self._streamer else f"{ip} ({adapter})"
            for ip, adapter in links.own_addresses
        }
        options.setdefault(links.lan_address, "…" if self._streamer else links.lan_address)
        if len(options) > 1:
            chosen = self.ui.choice(_("Network"), area.top(36), links.lan_address, options)
            if chosen != links.lan_address:
                self.shell.backstage.send(UseAddress(chosen))

    def _seat(self, seat: Seat, row: Rect) -> None:
        name, button = row.columns(1.2, 1)
        on_page = seat in self._on_pages()
        self.canvas.text(
            self._links.names[seat], name, 18, theme.GREEN if on_page else theme.TEXT, "left"
        )
        if on_page:
            if self.ui.button(
                _("New link") if self._streamer else _("Take back to the mouse"), button
            ):
                self.shell.backstage.send(TakeBack(seat))
        elif self.ui.button(_("Show the code"), button, seat == self._shown):
            self._shown = None if seat == self._shown else seat


@functools.lru_cache(maxsize=8)
def _code(url: str) -> Node:
    rows = [
        bytes(0 if dark else 255 for dark in row) for row in segno.make(url).matrix_iter(border=4)
    ]
    picture = Texture("code")
    picture.setup2dTexture(len(rows), len(rows), Texture.T_unsigned_byte, Texture.F_luminance)
    picture.setRamImage(b"".join(reversed(rows)))
    picture.setMagfilter(SamplerState.FT_nearest)
    return picture
