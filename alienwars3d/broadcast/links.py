"""The addresses of a broadcast, and the host's page of QR codes."""

import html
import sys

from msgspec import Struct

from alienwars3d.broadcast.addresses import LOOPBACK, Address, listed
from alienwars3d.rules.cards import Seat
from alienwars3d.support.language import N_, _

CASTER_WARNING = N_(
    "This view shows every card. Cards keep their identity all match, so no delay makes it safe "
    "to stream while the players can watch."
)


class Links(Struct, frozen=True):
    spectator: str
    overlay: str
    caster: str
    host: str
    seats: dict[Seat, str]
    names: tuple[str, ...]
    lan_address: str | None = None  # the one in the links, when phones are served
    own_addresses: tuple[Address, ...] = ()

    @property
    def lan_warning(self) -> str:
        if self.lan_address == LOOPBACK:
            return _("This computer is on no network, so no phone can reach it.")
        if self.lan_address and self.lan_address not in (ip for ip, _name in self.own_addresses):
            return _("The links' address is not this computer's, so it must forward to this one.")
        return ""

    def labelled(self) -> list[tuple[str, str]]:
        seats = [
            (_("Seat: {name}").format(name=self.names[i]), url) for i, url in self.seats.items()
        ]
        public = [(_("Spectators"), self.spectator), (_("OBS overlay"), self.overlay)]
        return [*public, *seats, (_("Caster (shows every card)"), self.caster)]

    def announce(self) -> None:
        """In the terminal, which a capture of the game's window does not show."""
        for label, url in [*self.labelled(), (_("All links and QR codes"), self.host)]:
            print(f"{label}: {url}", file=sys.stderr, flush=True)
        if self.lan_warning:
            print(self.lan_warning, file=sys.stderr, flush=True)
        if others := [own for own in self.own_addresses if own.ip != self.lan_address]:
            advice = _("If a phone cannot connect, try --lan-address with one of: {addresses}")
            print(advice.format(addresses=listed(others)), file=sys.stderr, flush=True)


def links_html(links: Links) -> str:
    """Each code is folded away until it is opened, so that a player sees only their own."""
    import segno  # the window imports this module, and should not wait for it

    sections = (
        f"<details><summary>{html.escape(label)}</summary>"
        f"{segno.make(url).svg_inline(scale=6, light='#fff')}"
        f'<a href="{html.escape(url)}" target="_blank">{html.escape(url)}</a></details>'
        for label, url in links.labelled()
    )
    keep = _("Keep this page off the stream. Show each player their own code only.")
    return f"<p>{html.escape(keep)}</p>{''.join(sections)}<p>{html.escape(_(CASTER_WARNING))}</p>"
