"""Seeded random matches, with rest events in place of the physics."""

from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st
from invariants import check_invariants
from scenario import Scenario, army

from alienwars3d.rules import prompts
from alienwars3d.rules.actions import Choose, Concede, Decline, Look, Reveal, Shoot, Swap
from alienwars3d.rules.cards import Face
from alienwars3d.rules.deploy import automatic_placement
from alienwars3d.rules.game import Game
from alienwars3d.rules.release import Release
from alienwars3d.rules.ruleset import Ruleset
from alienwars3d.rules.throws import Nudge, Rest
from alienwars3d.rules.views import event_for

SMALL = Ruleset(army(blaster=1, double_blaster=1, scanner=1, planet=1, avenger=1))


def legal_input(game, rng, avoided=()):
    """It is never None, and the game takes it: some seat always has a legal action."""
    prompt = game.prompt
    seat, view = prompt.seat, game.view(prompt.seat)
    hidden = [card for card in view.face_down() if card not in avoided]
    match prompt:
        case prompts.Deploying():
            return automatic_placement(game.view(rng.choice(prompt.seats)), rng)
        case prompts.MustReveal():
            return (
                Concede(seat)
                if rng.random() < 0.01 and not avoided
                else Reveal(seat, rng.choice(hidden))
            )
        case prompts.MayShoot(scans=2) if rng.random() < 0.4 and len(hidden) > 1:
            return Look(seat, tuple(rng.sample(hidden, 2)))
        case prompts.MayShoot() if rng.random() < 0.9:
            gun = view.cards[prompt.card].pose
            return Shoot(seat, Release(x=gun.x, y=gun.y))
        case prompts.InFlight():
            target, pushed = (rng.choice([c for c in view.cards if c not in avoided]) for _ in "ab")
            pose, moved = (
                view.cards[target].pose,
                view.cards[pushed].pose.shifted(rng.gauss(0, 0.02), 0),
            )
            nudge = Nudge(pushed, moved, rng.random() < 0.1, rng.random() < 0.1)
            return Rest(
                1, pose.x + rng.gauss(0, 0.02), pose.y, 0.03, nudges=(nudge,), under=tuple(avoided)
            )
        case prompts.MustChoose():
            return Choose(seat, rng.choice(prompt.covered))
        case prompts.MaySwap():
            return Swap(seat, rng.choice(view.destroyed))
        case prompts.MaySense() if hidden:
            return Look(seat, (rng.choice(hidden),))
    return Decline(seat)


@settings(max_examples=20)
@given(st.integers(2, 6), st.integers(0, 10**6))
def test_cards_are_conserved_gravity_holds_and_someone_can_always_act(players, seed):
    game, rng = Game(SMALL, players, seed, turn_limit=80), Random(seed)
    while not isinstance(game.prompt, prompts.Over):
        game.apply(legal_input(game, rng))
        check_invariants(game)


@settings(max_examples=15)
@given(st.integers(0, 10**6))
def test_matches_that_differ_only_in_hidden_cards_look_the_same(seed):
    first, second, rng = Scenario(3), Scenario(3), Random(seed)
    swapped = second.card(1, "avenger"), second.card(2, "planet")
    for card, face in zip(swapped, (Face(2, "planet"), Face(1, "avenger")), strict=True):
        second.table.cards[card].face = face
    for _ in range(80):
        step = legal_input(first.game, rng, avoided=swapped)
        happened = first.game.apply(step), second.game.apply(step)
        for viewer in (0, "public"):
            assert first.game.view(viewer) == second.game.view(viewer)
            assert [event_for(viewer, e) for e in happened[0]] == [
                event_for(viewer, e) for e in happened[1]
            ]
    assert first.game.view("all") != second.game.view("all")


def test_a_cards_id_does_not_depend_on_its_face():
    assert list(Scenario().table.cards) == list(Scenario(army=army(avenger=9)).table.cards)
