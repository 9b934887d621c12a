"""What a card does when it is revealed, by its traits."""

from alienwars3d.rules import events
from alienwars3d.rules.actions import Swap
from alienwars3d.rules.cards import Card, Face
from alienwars3d.rules.kinds import KINDS
from alienwars3d.rules.prompts import MaySwap
from alienwars3d.rules.shooting import Play, may_shoot
from alienwars3d.rules.table import Table


def take_effect(table: Table, card: Card) -> Play[None]:
    traits, rules = KINDS[card.face.kind], table.ruleset
    shots = min(traits.shots, rules.opening_shots) if table.turn == 1 else traits.shots
    for shot in range(shots):
        if shot:
            table.tidy()
        result = yield from may_shoot(table, card, 0 if shot else traits.scans)
        is_forgiven = result == "missed" and rules.second_shot_after_miss
        if not card.in_play or not (result == "hit" or is_forgiven):
            break
    if traits.swaps and card.in_play:
        yield from _may_swap(table, card)


def _may_swap(table: Table, card: Card) -> Play[None]:
    destroyed = table.destroyed[card.owner]
    if destroyed and isinstance(answer := (yield MaySwap(card.owner, card.id)), Swap):
        destroyed[destroyed.index(answer.kind)] = card.face.kind
        card.face, card.face_up = Face(card.owner, answer.kind), False
        table.announce(events.Swapped(card.owner, card.id, answer.kind))
