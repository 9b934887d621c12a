"""The pages' fixed text, in the host's language."""

from alienwars3d.broadcast.links import CASTER_WARNING
from alienwars3d.rules.kinds import ARMY_KINDS, KINDS
from alienwars3d.support.language import _


def page_words() -> dict[str, str | list[str]]:
    return {
        **{kind.value: _(traits.name) for kind, traits in KINDS.items()},
        "kinds": list(ARMY_KINDS),
        "marks": _("Mark cards already shown"),
        "waiting": _("Waiting for a match…"),
        "offline": _("Reconnecting…"),
        "revoked": _("This link no longer works. Ask the host for a new one."),
        "caster": _(CASTER_WARNING),
        "last_throw": _("Last throw"),
        "turns_a_second": _("turns/s"),
        "place_hint": _("Pick a card, touch the table beside another card, then place it."),
        "place": _("Place"),
        "rotate": _("Rotate"),
        "deploy": _("Deploy for me"),
        "look_hint": _("Touch the cards that you want to see."),
        "swap_hint": _("Choose the card that comes back."),
        "decline": _("Pass"),
        "looked": _("Only you can see these cards."),
        "done": _("Got it"),
        "private": _("Your private screen"),
    }
