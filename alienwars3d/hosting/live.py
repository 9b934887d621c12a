"""A live match: people's requests come in, and bots and landings follow by the clock."""

import time
from collections.abc import Callable, Collection, Mapping
from random import Random

from alienwars3d.hosting import waiting
from alienwars3d.hosting.clock import Clock
from alienwars3d.hosting.placing import Placing
from alienwars3d.hosting.publisher import Publisher
from alienwars3d.hosting.seats import Seats
from alienwars3d.match.bot_seats import BotSeats
from alienwars3d.match.match import Match
from alienwars3d.match.pace import FAST
from alienwars3d.match.record import Step
from alienwars3d.match.writing import MatchFile
from alienwars3d.protocol import requests as ask
from alienwars3d.protocol.frames import SeatStatus
from alienwars3d.rules import actions
from alienwars3d.rules.cards import CardId, Face, Seat
from alienwars3d.rules.deploy import automatic_placement
from alienwars3d.rules.events import Looked
from alienwars3d.rules.legality import IllegalAction, Refusal
from alienwars3d.rules.prompts import Deploying, InFlight, MustChoose, MustReveal
from alienwars3d.rules.sightings import remember
from alienwars3d.support.errors import InputError
from alienwars3d.support.language import _

THINKING_SECONDS = 0.6  # the same for every choice, so that a pause tells nothing
UNDO_LIMIT = 1000  # in a match, so that nobody can fill the host's disk


class LiveMatch:
    def __init__(
        self, file: MatchFile, match: Match, custom_bots: Mapping[Seat, str], auto_deploy: bool,
        seats: Seats, publisher: Publisher, tell: Callable[[Seat, str], None],
    ) -> None:  # fmt: skip
        self.file, self._custom_bots = file, custom_bots
        self._seats, self._publisher, self._tell = seats, publisher, tell
        self.clock, self.waiting = Clock(), waiting.Waiting(seats)
        self.placing = Placing(seats, auto_deploy)
        self._rng = Random(match.setup.seed_for(f"deploy/{len(match.game.table.events)}"))
        self._conceding: set[Seat] = set()
        self._turned_down: set[Seat] = set()  # since the last step
        self._introduced = set(match.setup.people)
        self._moved_at: dict[Seat, int] = {}  # the serial of each seat's latest step
        self._undos = 0
        self._follow(match)

    def show(self, open_looks: Collection[Seat] = ()) -> None:
        """Send everyone the present moment, with these seats' latest looks open again."""
        for event in self.match.game.table.events:
            if isinstance(event, Looked) and event.seat in open_looks:
                self.waiting.open_look(event)
        self._publisher.show(self.match, self.waiting.looks)
        self._moved_at = dict.fromkeys(self._seats, self._publisher.serial)

    def take(self, asked: ask.Asked) -> None:
        """Raises InputError with the reason, if it is refused."""
        request, seat = asked.request, asked.request.seat
        is_late = asked.serial is not None and asked.serial < self._moved_at.get(seat, 0)
        if isinstance(request, ask.StepIn | ask.StepOut):
            is_out = isinstance(request, ask.StepOut)
            if is_out or self._seats.holder(seat) == "bot":
                self._seats.give(seat, "bot" if is_out else "device", is_chosen=is_out)
            return
        if self._seats.holder(seat) == "bot":
            raise InputError(_("A bot is playing this seat."))
        match request:
            case ask.CallBot():
                if request.other in self.waiting.overdue():
                    self._seats.give(request.other, "bot", is_chosen=False)
            case ask.Deploy():
                self.placing.automatic.add(seat)
                self.placing.has_begun = True
            case ask.TakeBack():
                self._call_vote(seat)
            case ask.Agree():
                self._count_vote(request)
            case actions.Concede():
                if not self.match.is_over and self._has_cards(seat):
                    self._conceding.add(seat)  # the rules allow it between turns (R28)
            case actions.Lift():
                prompt = self.match.game.prompt
                if isinstance(prompt, InFlight) and prompt.seat == seat:  # else it came too late
                    self.match.act(request)
            case ask.Done() if not is_late:
                self._end_look(seat)
            case ask.Done() | ask.Ready():
                pass
            case _ if not is_late:
                self._act(request)

    def skip(self) -> None:
        """Viewers jump with the window, so that they still tell one story."""
        if self._publisher.broadcast and self.clock.still_for < 0:
            self._publisher.show(self.match, self.waiting.looks)
        self.clock.skip()

    def next_move_in(self) -> float | None:
        """Seconds until the lobby has a move to make, or None while it waits for someone."""
        prompt, shown_in = self.match.game.prompt, -self.clock.still_for
        if self.clock.is_paused or prompt.seat is None:
            return None
        if self.match.motion:
            return shown_in
        if isinstance(prompt, Deploying):
            wait = self.placing.wait(prompt)
            return None if wait is None else max(wait, shown_in)
        if self.waiting.vote or self.waiting.looking():
            return None
        concedes = self._conceding if isinstance(prompt, MustReveal) else set()
        is_ours = self._seats.holder(prompt.seat) == "bot" or prompt.seat in self._conceding
        thinking = THINKING_SECONDS * (FAST if self._publisher.is_fast else 1)
        return shown_in + thinking if is_ours or concedes else None

    def tick(self) -> None:
        """Do whatever has become due."""
        self._follow_the_seats()
        if vote := self.waiting.vote:
            if not vote.undecided:
                self._take_back(vote.asker)
            elif self.waiting.is_vote_lapsed:
                self._turn_down(vote.asker, _("Not everyone answered, so the move stands."))
        if (wait := self.next_move_in()) is not None and wait <= 0:
            self._move()
        self.waiting.wait_for(self._awaited())
        for seat in self.waiting.overdue():
            has_company = self._seats.has_window or any(
                map(self._seats.is_here, self._seats.people)
            )
            if self._seats.gone_for(seat) > waiting.PATIENCE and has_company:
                self._seats.give(seat, "bot", is_chosen=False)

    def status_of(self, seat: Seat, is_ready: bool) -> SeatStatus:
        return SeatStatus(
            self._seats.holder(seat), self._seats.is_connected(seat),
            self._seats.holder(seat) == "bot" and seat in self._introduced,
            seat in self.placing.automatic, seat in self.waiting.looks,
            seat in self.waiting.looking(), seat in self.waiting.overdue(),
            seat in self._conceding, is_ready, self._last_decision(seat),
        )  # fmt: skip

    def _follow(self, match: Match) -> None:
        self.match, self.bots = match, BotSeats(match, self._custom_bots)
        match.listeners.append(self._on_step)

    def _act(self, action: actions.Action) -> None:
        if not isinstance(self.match.game.prompt, Deploying):
            if self.clock.is_paused:
                raise InputError(_("The host has paused the match."))
            if self.waiting.vote:
                raise InputError(_("The table is deciding whether to take a move back."))
        if isinstance(action, actions.Unplace):
            self._count_undo()
        self.match.act(action)
        self.placing.has_begun = True
        if isinstance(action, actions.Unplace):
            self.placing.automatic.discard(action.seat)
            self.bots = BotSeats(self.match, self._custom_bots)  # they saw that card go down

    def _move(self) -> None:
        match, prompt = self.match, self.match.game.prompt
        assert prompt.seat is not None
        if isinstance(prompt, Deploying):
            self.placing.raced_at = time.monotonic()
            for seat in self.placing.by_lobby(prompt):
                if self._seats.holder(seat) == "bot":
                    self.bots.play(seat)
                else:
                    match.act(automatic_placement(match.game.view(seat), self._rng))
        elif match.motion:
            match.land()
        elif self._conceding and isinstance(prompt, MustReveal):
            match.act(actions.Concede(min(self._conceding)))
        elif prompt.seat not in self._conceding or isinstance(prompt, MustChoose):
            self.bots.play(prompt.seat)
        else:
            match.act(actions.Decline(prompt.seat))

    def _on_step(self, step: Step) -> None:
        if step.action:
            self.waiting.looks.pop(step.action.seat, None)
            self.waiting.hear_from(step.action.seat)
            self._moved_at[step.action.seat] = self._publisher.serial + 1
        for event in self.match.frame("all").events:
            if isinstance(event, Looked):
                self.waiting.open_look(event)
        if self.match.is_over:
            self.waiting.looks.clear()
        self._conceding = set(filter(self._has_cards, self._conceding))
        self._turned_down.clear()
        self.clock.show(self._publisher.step())

    def _follow_the_seats(self) -> None:
        self.placing.automatic |= self._conceding
        for seat in {*self._seats.held_by("bot"), *self._conceding}:
            self._end_look(seat)
        for seat in set(self._seats.people) - self._introduced:
            self._introduced.add(seat)
            self._introduce(seat)

    def _introduce(self, seat: Seat) -> None:
        """A latecomer is shown, once, those of their own cards that the bot had seen."""
        if isinstance(self.match.game.prompt, Deploying) or self.match.is_over:
            return
        known: dict[CardId, Face] = {}
        for event in self.match.history(seat):
            remember(known, event)
        cards = self.match.game.table.cards
        if own := {
            i: face for i, face in sorted(known.items()) if face.owner == seat and i in cards
        }:
            self.waiting.open_look(Looked(seat, "layout", tuple(own), tuple(own.values())))
            self._publisher.repeat_to(seat)

    def _end_look(self, seat: Seat) -> None:
        if self.waiting.looks.pop(seat, None):
            self.waiting.hear_from(seat)
            self.clock.show(0)
            self._publisher.refresh()

    def _awaited(self) -> Collection[Seat]:
        prompt = self.match.game.prompt
        if isinstance(prompt, Deploying):
            return self.placing.by_hand(prompt)
        if self.clock.is_paused or self.waiting.vote or self.match.motion:
            return ()
        return self.waiting.looking() or [s for s in self._seats.people if s == prompt.seat]

    def _has_cards(self, seat: Seat) -> bool:
        return seat in self.match.game.table.survivors()

    def _last_decision(self, seat: Seat) -> int | None:
        step = self.match.last_decision.get(seat)
        if step is None or self.match.is_over or isinstance(self.match.game.prompt, Deploying):
            return None
        was_placed = isinstance(self.match.steps[step].action, actions.Place)
        return None if was_placed and seat in self.placing.automatic else step

    def _call_vote(self, seat: Seat) -> None:
        if self.waiting.vote or self._last_decision(seat) is None or seat in self._turned_down:
            raise IllegalAction(Refusal.NOT_NOW)
        self._count_undo()
        self.waiting.call_vote(seat)

    def _count_vote(self, answer: ask.Agree) -> None:
        if vote := self.waiting.vote:
            self.waiting.agree(answer.seat)
            if not answer.agrees:
                name = self.match.setup.players[answer.seat].name
                self._turn_down(vote.asker, _("{name} says no: the move stands.").format(name=name))

    def _turn_down(self, asker: Seat, reason: str) -> None:
        self.waiting.end_vote()
        self._turned_down.add(asker)
        self._tell(asker, reason)

    def _take_back(self, seat: Seat) -> None:
        self.waiting.end_vote()
        if (step := self._last_decision(seat)) is not None:  # the landing may have ended the match
            self._follow(self.file.take_back(self.match, step))
            self.waiting.looks.clear()
            self._conceding.clear()
            self.show()
            words = _("{name}'s move is taken back.").format(
                name=self.match.setup.players[seat].name
            )
            for other in self._seats.people:
                self._tell(other, words)

    def _count_undo(self) -> None:
        self._undos += 1
        if self._undos > UNDO_LIMIT:
            raise InputError(_("Nothing more can be undone in this match."))
