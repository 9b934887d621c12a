"""The decisions that everyone may watch, and which decision a prompt calls for."""

import cmath

from alienwars3d.broadcast.requests import DeployFor
from alienwars3d.hosting.messages import Update
from alienwars3d.match.armies import FACTIONS
from alienwars3d.rules import prompts
from alienwars3d.rules.actions import Choose, Look, Reveal, Shoot
from alienwars3d.rules.cards import CardId, Seat
from alienwars3d.scene.flick.gauges import GripBar
from alienwars3d.scene.flick.thrower import Thrower
from alienwars3d.scene.screens.common import bottom_bar
from alienwars3d.scene.screens.match.hud import Hud
from alienwars3d.scene.screens.match.private import Placing, Swapping
from alienwars3d.scene.screens.match.seat import Decision, Request
from alienwars3d.scene.shell import Screen
from alienwars3d.scene.ui import theme
from alienwars3d.support.language import _


class Revealing(Decision):
    def update(self) -> Request | None:
        self.hint = _("Its owner gets to use it, so try to find one of yours.")
        card = self.pick(self.latest.public.view.face_down())
        return None if card is None else Reveal(self.seat, card)


class Choosing(Decision):
    def update(self) -> Request | None:
        prompt = self.latest.public.view.prompt
        assert isinstance(prompt, prompts.MustChoose)
        self.hint = _("Click the one to destroy. It may be your own!")
        self.stage.disc.node.setAlphaScale(0.4)
        for card in prompt.covered:
            self.outline(card, theme.GOLD)
        chosen = prompt.covered[0] if len(prompt.covered) == 1 else self.pick(prompt.covered)
        return None if chosen is None else Choose(self.seat, chosen)


class Sensing(Decision):
    def update(self) -> Request | None:
        self.hint = _("Click the card that you want to see.")
        passed = self.passes(bottom_bar(self.screen, 180))
        card = self.pick(self.latest.public.view.face_down())
        return passed if card is None else Look(self.seat, (card,))


class Shooting(Decision):
    def __init__(self, screen: Screen, hud: Hud, update: Update, seat: Seat) -> None:
        super().__init__(screen, hud, update, seat)
        view, rules = update.public.view, update.public.view.ruleset
        assert isinstance(view.prompt, prompts.MayShoot)
        self._scans, self._strict = view.prompt.scans, rules.strict_finger
        self._scanned: set[CardId] | None = None
        pose, centres = view.cards[view.prompt.card].pose, self.stage.centres()
        gun = complex(pose.x, pose.y)
        inwards = cmath.phase(sum(centres) / max(1, len(centres)) - gun)
        grips = GripBar(screen.shell, hud.hands[seat], (rules.min_height, rules.max_height))
        self._thrower = Thrower(screen.shell, grips, gun, rules.reach, inwards, rules.min_flight)
        self.in_view = [gun + way * rules.reach for way in (1, -1, 1j, -1j)]
        self.stage.disc.paint(FACTIONS[hud.players[seat].army].key)

    def update(self) -> Request | None:
        bar = bottom_bar(self.screen, 780 if self._scans else 620)
        gauges, scan, decline = bar.columns(470, 170 if self._scans else 0.01, 100)
        if self._scans and self.ui.button(
            _("Scan instead") if self._scanned is None else _("Shoot instead"), scan
        ):
            self._scanned = set() if self._scanned is None else None
        if passed := self.passes(decline):
            self.stage.disc.put_away()
            return passed
        if self._scanned is not None:
            return self._scan(self._scanned)
        self.hint = self._thrower.advice()
        if self._strict:
            self.hint = _("Hold Ctrl or the right button from the flick until the disc stops.")
        release = self._thrower.update(gauges)
        return Shoot(self.seat, release) if release else None

    def _scan(self, scanned: set[CardId]) -> Look | None:
        self.hint = _("Click two cards to see them in secret.")
        self.stage.disc.put_away()
        for card in scanned:
            self.outline(card, theme.BLUE)
        if (picked := self.pick(self.latest.public.view.face_down())) is not None:
            scanned ^= {picked}
        return Look(self.seat, tuple(sorted(scanned))) if len(scanned) == self._scans else None


class OnPage(Decision):
    """The secret part is on the seat's own page. The window offers only the way round it."""

    def update(self) -> Request | None:
        bar = bottom_bar(self.screen, 360)
        if not isinstance(self.latest.public.view.prompt, prompts.Deploying):
            self.hint = _("Choose on your private page.")
            return self.passes(bar)
        self.hint = _(
            "Place your cards on your private pages. The first to finish takes the saucer."
        )
        label = _("Deploy for {name}").format(name=self.hud.names[self.seat])
        return DeployFor(self.seat) if self.ui.button(label, bar, key="enter") else None


def decision_for(update: Update, people: list[Seat]) -> tuple[type[Decision], Seat] | None:
    prompt = update.public.view.prompt
    if isinstance(prompt, prompts.Deploying):
        if update.placing is None:
            return None
        return Placing if update.placing in update.private else OnPage, update.placing
    kinds: dict[type, type[Decision]] = {
        prompts.MustReveal: Revealing,
        prompts.MayShoot: Shooting,
        prompts.MustChoose: Choosing,
        prompts.MaySense: Sensing,
        prompts.MaySwap: Swapping if prompt.seat in update.private else OnPage,
    }
    if prompt.seat is None or prompt.seat not in people or type(prompt) not in kinds:
        return None
    return kinds[type(prompt)], prompt.seat
