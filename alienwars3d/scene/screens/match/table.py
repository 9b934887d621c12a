"""The match on screen: it draws the table, and sends the host what the people decide."""

from collections.abc import Callable
from typing import Any

from alienwars3d.broadcast.links import Links
from alienwars3d.hosting import messages as msg
from alienwars3d.match.archive import GUIDED
from alienwars3d.rules import prompts
from alienwars3d.rules.actions import Shoot
from alienwars3d.rules.events import Thrown
from alienwars3d.rules.views import View
from alienwars3d.scene.flick.gauges import hand_hint
from alienwars3d.scene.screens.common import camera_controls, corner_buttons
from alienwars3d.scene.screens.links import LinksScreen
from alienwars3d.scene.screens.match.agenda import Agenda
from alienwars3d.scene.screens.match.coach import Coach
from alienwars3d.scene.screens.match.decisions import Shooting
from alienwars3d.scene.screens.match.finger import Finger
from alienwars3d.scene.screens.match.hud import Hud
from alienwars3d.scene.screens.match.pause import Pause
from alienwars3d.scene.screens.match.result import Result
from alienwars3d.scene.screens.match.seat import Decision, Request
from alienwars3d.scene.shell import Screen, Shell


class MatchTable(Screen):
    is_menu = False

    def __init__(
        self, shell: Shell, order: msg.Open, opened: msg.Opened, rematch: Callable[[], None]
    ) -> None:
        super().__init__(shell)
        self.order, self.file, self.rematch = order, opened.file, rematch
        self.people = [seat for seat, p in enumerate(opened.players) if p.control == "person"]
        self.stage.set_up(opened.ruleset.layout({}), opened.physics)
        self.hud = Hud(shell, opened.players, self.people)
        self._coach = (
            Coach(self.people[0])
            if opened.file.stem.endswith(GUIDED) and len(self.people) == 1
            else None
        )
        self.hud.performer.is_directed = bool(order.on_air) or not self.people
        self.links: Links | None = None
        self._agenda = Agenda(self, self.hud, self.people)
        self._finger = Finger(shell, self.hud)
        self._on_pages: tuple[int, ...] = ()

    @property
    def view(self) -> View | None:
        return self._agenda.settled.public.view if self._agenda.settled else None

    def receive(self, message: msg.FromHost) -> None:
        match message:
            case msg.Update():
                self._agenda.add(message)
                if self._coach:
                    self._coach.hear(message)
                self._on_pages = message.on_pages
                if any(isinstance(event, Thrown) for event in message.public.events):
                    self._finger.watch_throw()
            case msg.Refused():
                self.shell.toast.warn(message.reason)
                self._agenda.awaits_host = False
            case Links():
                is_first, self.links = self.links is None, message
                message.announce()
                needs_pages = self.order.streamer or (self.order.on_air and self.order.on_air.lan)
                if is_first and needs_pages and self.people:
                    self.show_links()

    def update(self, dt: float) -> None:
        self._agenda.advance(dt)
        if (settled := self._agenda.settled) is None:
            return
        view, decision = settled.public.view, self._agenda.decision
        if corner_buttons(self):
            self.shell.push(Pause(self.shell, self))
        if self is not self.shell.screens[-1]:
            self._finger.excuse()
        elif decision and (request := decision.update()):
            self.send(request)
        is_strict = view.ruleset.strict_finger and view.prompt.seat in self.people
        if lift := self._finger.update(view, is_strict):
            self.shell.backstage.send(lift)
        self._draw(settled, decision, dt)
        camera_controls(self, right_button=not is_strict)
        if isinstance(view.prompt, prompts.Over):
            self.shell.push(Result(self.shell, self, view.prompt.winner, settled.tallies))

    def send(self, request: Request) -> None:
        self._agenda.awaits_host = True
        self.shell.backstage.send(request)
        if isinstance(request, Shoot):
            self.shell.toast.say(hand_hint(request.release))

    def show_links(self) -> None:
        if self.links:
            screen = LinksScreen(
                self.shell, self.links, lambda: self._on_pages, self.order.streamer
            )
            self.shell.push(screen)

    def describe(self) -> dict[str, Any]:
        decision, prompt = self._agenda.decision, self.view.prompt if self.view else None
        return {
            "prompt": type(prompt).__name__ if prompt else None,
            "decision": type(decision).__name__ if decision else None,
            "seat": decision.seat if decision else None,
            "covered": getattr(prompt, "covered", ()),
        }

    def _draw(self, settled: msg.Update, decision: Decision | None, dt: float) -> None:
        hud, view = self.hud, settled.public.view
        if decision:
            hud.draw(view, dt, decision.hint, decision.headline, decision.seat)
        else:
            hud.draw(view, dt)
        if decision and self._coach:
            self._coach.draw(decision)
        aiming = decision.seat if isinstance(decision, Shooting) else None
        hud.performer.review.draw(self.canvas, dt, aiming)
        hud.name_minefields(view, settled.seen)
        hud.mark_cards(settled.seen if self.shell.preferences.memory_aid else {})
        if hud.performer.is_directed or not isinstance(view.prompt, prompts.InFlight):
            hud.aim_camera(view, decision.in_view if decision else ())
