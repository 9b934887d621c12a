"""What a window offers while the table waits for someone else, or for a vote."""

from alienwars3d.protocol import requests as ask
from alienwars3d.protocol.requests import Request
from alienwars3d.rules.actions import Decline, Unplace
from alienwars3d.rules.prompts import Deploying, MaySwap
from alienwars3d.scene.screens.common import bottom_bar
from alienwars3d.scene.screens.match.decision import Decision
from alienwars3d.support.language import _


class Waiting(Decision):
    """For `seat`, which plays elsewhere."""

    def update(self) -> Request | None:
        name, status = self.hud.names[self.seat], self.session.status
        theirs, prompt = status.seats[self.seat], self.latest.public.view.prompt
        if status.vote:
            self.hint = _("Waiting for {name} to agree.")
        elif theirs.is_looking:
            self.hint = _("{name} is looking at cards in private.")
        elif theirs.holder == "device" and not theirs.is_connected:
            self.hint = _("Waiting for {name} to connect.")
        elif isinstance(prompt, Deploying):
            self.hint = _("Waiting for {name} to place cards.")
        elif theirs.holder == "shared" and self.session.is_host:
            self.hint = _("{name} chooses on their private page.")
        else:
            self.hint = _("Waiting for {name}.")
        self.hint = self.hint.format(name=name)
        if status.vote or theirs.is_looking:  # the rules' prompt is not yet anyone's to answer
            self.headline = _("Waiting for {name}.").format(name=name)
        else:
            self.headline = ""
        if not (offers := self._offers(name)):
            return None
        places = bottom_bar(self.screen, 20 + 270 * len(offers)).columns(*[1] * len(offers))
        pairs = zip(offers.items(), places, strict=True)
        chosen = [request for (label, request), place in pairs if self.ui.button(label, place)]
        return chosen[0] if chosen else None

    def _offers(self, name: str) -> dict[str, Request]:
        session, prompt = self.session, self.latest.public.view.prompt
        theirs, offers = session.status.seats[self.seat], dict[str, Request]()
        if (last := self.last_to_place()) is not None:
            offers[_("Undo")] = Unplace(last)
        if session.is_host and isinstance(prompt, Deploying):
            offers[_("Deploy for {name}").format(name=name)] = ask.Deploy(self.seat)
        if session.is_host and theirs.holder == "shared" and isinstance(prompt, MaySwap):
            offers[_("Pass")] = Decline(self.seat)
        if theirs.is_overdue and (session.is_host or session.seats_here):
            caller = self.seat if session.is_host else session.seats_here[0]
            offers[_("Let a bot play for {name}").format(name=name)] = ask.CallBot(
                caller, self.seat
            )
        return offers


class Voting(Decision):
    def update(self) -> Request | None:
        vote, names = self.session.status.vote, self.hud.names
        assert vote
        self.headline = _("{name}: do you agree?").format(name=names[self.seat])
        self.hint = _("{name} asks to take their last move back.").format(name=names[vote.asker])
        yes, no = bottom_bar(self.screen, 440).columns(1, 1)
        agrees, refuses = self.ui.button(_("Agree"), yes, True), self.ui.button(_("Refuse"), no)
        return ask.Agree(self.seat, agrees) if agrees or refuses else None
