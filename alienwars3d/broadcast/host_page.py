"""The host's page of links and QR codes."""

import html

import segno

from alienwars3d.broadcast.links import CASTER_WARNING, Links
from alienwars3d.protocol.frames import Status
from alienwars3d.support.language import _


def code_svg(url: str) -> str:
    inline = segno.make(url).svg_inline(scale=6, light="#fff")
    return inline.replace("<svg ", '<svg xmlns="http://www.w3.org/2000/svg" ', 1)


def links_html(links: Links, status: Status) -> str:
    """Each code is folded away until it is opened, so that a player sees only their own."""
    if status.phase in ("idle", "closed"):
        return _paragraph(_("No match is being played, so there are no links to give."))
    latecomers = [
        (_("Take over from the bot {name}").format(name=links.names[seat]), url)
        for seat, url in links.bots.items()
    ]
    sections = (
        f"<details><summary>{html.escape(label)}</summary>"
        f"{_paragraph(_(CASTER_WARNING)) if url == links.caster else ''}"
        f"{code_svg(url) if links.reaches_devices else ''}"
        f'<a href="{html.escape(url)}" target="_blank">{html.escape(url)}</a></details>'
        for label, url in (*links.labelled(), *latecomers)
    )
    keep = _("Keep this page off the stream. Show each player their own code only.")
    before = _paragraph(keep) + _paragraph(links.warning)
    return before + "".join(sections)


def _paragraph(text: str) -> str:
    return f"<p>{html.escape(text)}</p>" if text else ""
