"""The course of a match: the birth of the galaxy, then turns until one army is left."""

import math
from typing import NoReturn

from alienwars3d.rules import events
from alienwars3d.rules.actions import Concede, Place, Reveal, Unplace
from alienwars3d.rules.cards import Face, Pose, Seat
from alienwars3d.rules.dealing import deal
from alienwars3d.rules.effects import take_effect
from alienwars3d.rules.kinds import Kind
from alienwars3d.rules.prompts import Deploying, MustReveal, Over
from alienwars3d.rules.ruleset import MINEFIELDS
from alienwars3d.rules.shooting import MatchOver, Play, eliminate
from alienwars3d.rules.table import Table


def whole_match(table: Table, seed: int, turn_limit: int | None, first: Seat | None) -> Play[None]:
    """`first` takes the saucer, whoever has earned it."""
    if table.ruleset.setup == "random":
        deal(table, seed)
        earned = table.first_to_place
    else:
        lay_minefields(table)
        earned = yield from deployment(table)
    try:
        yield from battle(table, earned if first is None else first, turn_limit)
    except MatchOver as over:
        table.announce(events.Ended(over.winner))
        yield Over(over.winner)


def lay_minefields(table: Table) -> None:
    radius = table.ruleset.minefield_spacing / math.sqrt(3)
    for corner in range(MINEFIELDS):
        bearing = math.tau * (0.25 + corner / MINEFIELDS)
        pose = Pose(round(radius * math.cos(bearing), 7), round(radius * math.sin(bearing), 7))
        table.announce(events.MinefieldLaid(table.lay(Face(None, Kind.MINEFIELD), pose).id, pose))


def deployment(table: Table) -> Play[Seat]:
    """Returns the seat that finished first (R5)."""
    finished: list[Seat] = []
    last = table.first_to_place - 1
    while waiting := tuple(seat for seat in table.leftwards_from(last) if table.hands[seat]):
        place = yield Deploying(waiting)
        if isinstance(place, Unplace):
            table.pick_up(place.seat)
            finished, last = [seat for seat in finished if seat != place.seat], place.seat - 1
            continue
        assert isinstance(place, Place)
        last = place.seat
        table.hands[last].remove(place.kind)
        card = table.lay(Face(last, place.kind), place.pose)
        table.announce(events.Placed(last, card.id, card.pose, place.kind))
        if not table.hands[last]:
            finished.append(last)
    for seat in finished:
        table.look(seat, "layout", (card.id for card in table.cards_of(seat)))
    return finished[0]


def battle(table: Table, seat: Seat, turn_limit: int | None) -> Play[NoReturn]:
    while True:
        table.tidy()
        if table.turn == turn_limit:
            raise MatchOver(None)
        table.turn += 1
        table.saucer = seat
        table.announce(events.TurnBegan(seat, table.turn))
        yield from turn(table, seat)
        seat = next(other for other in table.leftwards_from(seat) if other in table.survivors())


def turn(table: Table, seat: Seat) -> Play[None]:
    while isinstance(answer := (yield MustReveal(seat)), Concede):
        concede(table, answer.seat)
        if answer.seat == seat:
            return
        table.tidy()
    assert isinstance(answer, Reveal)
    card = table.cards[answer.card]
    card.face_up = True
    table.announce(events.Revealed(seat, card.id, card.face))
    yield from take_effect(table, card)
    table.conceal(card)


def concede(table: Table, seat: Seat) -> None:
    cards = table.cards_of(seat)
    for card in cards:
        table.remove(card)
    table.announce(events.Conceded(seat, tuple(card.id for card in cards)))
    eliminate(table, seat)
