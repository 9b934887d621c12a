"""A live match: people's actions come in, and bots and landings follow when the show is ready."""

import time
from collections.abc import Callable
from random import Random

from alienwars3d.bots.playability import why_unplayable
from alienwars3d.broadcast.requests import DeployFor, FromPage, Joined
from alienwars3d.broadcast.server import Broadcast
from alienwars3d.hosting.messages import FromHost, Notice, Open, Opened, Refused, Update
from alienwars3d.hosting.seating import Seating
from alienwars3d.match.archive import new_match_path
from alienwars3d.match.bot_seats import BotSeats
from alienwars3d.match.pace import seconds_for
from alienwars3d.match.record import Step
from alienwars3d.match.tally import tallies
from alienwars3d.match.writing import MatchFile
from alienwars3d.rules.actions import Action, Place
from alienwars3d.rules.cards import CardId, Face, Seat
from alienwars3d.rules.deploy import automatic_placement
from alienwars3d.rules.legality import IllegalAction
from alienwars3d.rules.prompts import Deploying
from alienwars3d.rules.sightings import remember

THINKING_SECONDS = 0.6  # the same for every choice, so that a pause tells nothing
RACING_SECONDS = 2.0  # between a bot's cards, when it races people


class LiveMatch:
    """With a window, the window sets the pace. Without one, the clock does."""

    def __init__(
        self,
        order: Open,
        send: Callable[[FromHost], None],
        broadcast: Broadcast | None,
        window: bool,
    ) -> None:
        self.send, self.broadcast, self.window = send, broadcast, window
        self.file = MatchFile(order.file or new_match_path(), lambda text: send(Notice(text)))
        self.match = self.file.start(order.setup) if order.setup else self.file.resume()
        setup = self.match.setup
        try:
            self.bots = BotSeats(self.match, order.custom_bots)
        except BaseException:
            self.file.close()
            raise
        self.seating = Seating(setup, order.auto_deploy, order.streamer)
        self._rng = Random(setup.seed_for(f"deploy/{len(self.match.game.table.events)}"))
        self._updates = self._shown = 0
        self._due = self._next_racer = 0.0
        self._race_began = False
        self.match.listeners.append(self._on_step)
        send(Opened(order.ticket, setup.players, setup.ruleset, setup.physics, self.file.path))
        if broadcast:
            broadcast.show(self.match, setup.people)
            send(broadcast.links)
        self._update(news=False, looks=True)
        if problem := why_unplayable(setup.ruleset, setup.physics):
            send(Notice(problem))

    def from_window(self, request: Action | DeployFor) -> None:
        self._take(request, lambda reason: self.send(Refused(reason)))

    def from_page(self, request: FromPage) -> None:
        broadcast = self.broadcast
        if broadcast is None or request.seat not in self.seating.people:
            return
        if request.seat not in self.seating.on_pages:
            self.seating.on_pages.add(request.seat)
            self._update(news=False)
        if not isinstance(request, Joined):
            self._take(request, lambda reason: broadcast.tell(request.seat, reason))

    def take_back(self, seat: Seat) -> None:
        if self.broadcast and seat in self.seating.people:
            self.seating.take_back(seat)
            self.broadcast.revoke(seat)
            self.send(self.broadcast.links)
            self._update(news=False)

    def shown(self, updates: int) -> None:
        self._shown = updates
        waits = not self.match.motion and not isinstance(self.match.game.prompt, Deploying)
        self._due = time.monotonic() + THINKING_SECONDS * waits

    def next_move_in(self) -> float | None:
        """Seconds until the host has something to do, or None while it waits for someone."""
        prompt, due = self.match.game.prompt, self._due
        if isinstance(prompt, Deploying):
            racing = self.seating.is_race(prompt)
            if not self.seating.next_by_host(prompt) or (racing and not self._race_began):
                return None
            if racing:
                return max(0, self._next_racer - time.monotonic())
        elif not self.match.motion and prompt.seat not in self.bots.bots:
            return None
        if self.window and self._shown < self._updates:
            return None
        return max(0, due - time.monotonic())

    def move(self) -> None:
        prompt = self.match.game.prompt
        if isinstance(prompt, Deploying):
            self._next_racer = time.monotonic() + RACING_SECONDS
            for seat in self.seating.next_by_host(prompt):
                if seat in self.bots.bots:
                    self.bots.play(seat)
                else:
                    self.match.act(automatic_placement(self.match.game.view(seat), self._rng))
        elif self.match.motion:
            self.match.land()
        elif prompt.seat is not None:
            self.bots.play(prompt.seat)

    def close(self) -> None:
        self.file.close()

    def _take(self, request: Action | DeployFor, refuse: Callable[[str], None]) -> None:
        self._race_began |= isinstance(request, Place | DeployFor)
        if isinstance(request, DeployFor):
            self.seating.automatic.add(request.seat)
            self._update(news=False)
            return
        try:
            self.match.act(request)
        except IllegalAction as error:
            refuse(str(error))

    def _on_step(self, step: Step) -> None:
        if self.broadcast:
            self.broadcast.publish(self.match)
        self._update(news=True)

    def _update(self, news: bool, looks: bool = False) -> None:
        """`looks` repeats the last step's private looks, which leaving may have cut short."""
        match, prompt, at_mouse = self.match, self.match.game.prompt, self.seating.at_mouse
        public = match.frame("public", news)
        if not self.window:
            self.shown(self._updates)
            self._due += sum(seconds_for(event, public.motion) for event in public.events)
            return
        seen: dict[CardId, Face] = {}
        for event in match.history(at_mouse[0] if self._is_solo() else "public"):
            remember(seen, event)
        self._updates += 1
        self.send(
            Update(
                public,
                {seat: match.frame(seat, news or looks) for seat in at_mouse},
                tuple(sorted(self.seating.on_pages)),
                self.seating.next_by_hand(prompt) if isinstance(prompt, Deploying) else None,
                seen,
                tallies(match.history("public"), len(match.setup.players)) if match.is_over else [],
            )
        )

    def _is_solo(self) -> bool:
        return len(self.seating.people) == len(self.seating.at_mouse) == 1
