"""A test for each line of docs/rules.md."""

import itertools
import math
from collections import Counter
from random import Random

import pytest
from scenario import Scenario, army, kinds_of

from alienwars3d.rules import events, gravity, prompts
from alienwars3d.rules.actions import (
    Choose,
    Concede,
    Decline,
    Lift,
    Look,
    Place,
    Reveal,
    Shoot,
    Swap,
)
from alienwars3d.rules.cards import Pose
from alienwars3d.rules.deploy import automatic_placement
from alienwars3d.rules.game import Game
from alienwars3d.rules.kinds import Kind
from alienwars3d.rules.legality import IllegalAction, Refusal
from alienwars3d.rules.ruleset import Ruleset
from alienwars3d.rules.throws import Nudge, Rest
from alienwars3d.rules.views import event_for
from alienwars3d.support.errors import InputError

MINE = None, "minefield"


def refusal_of(game, action):
    before = game.view("all")
    with pytest.raises(IllegalAction) as refused:
        game.apply(action)
    assert game.view("all") == before
    return refused.value.reason


@pytest.mark.parametrize("players", range(2, 7))
def test_r1_each_army_has_nine_cards_and_three_minefields_are_nobodys(players):
    owners = Counter(card.face.owner for card in Scenario(players).table.cards.values())
    assert owners == {None: 3} | dict.fromkeys(range(players), 9)


def test_r2_two_to_six_play_and_no_view_shows_a_face_down_card():
    for players in (1, 7):
        with pytest.raises(InputError, match="2 to 6"):
            Game(Ruleset(), players, 0)
    game = Scenario().game
    assert not any(
        card.face for viewer in (0, 1, "public") for card in game.view(viewer).cards.values()
    )


def test_r3_default_army_and_sizes():
    rules = Ruleset()
    assert Counter(rules.army.kinds()) == {
        "blaster": 3,
        "double_blaster": 2,
        "scanner": 2,
        "planet": 1,
        "avenger": 1,
    }
    assert (rules.card_width, rules.card_height, rules.disc_diameter, rules.table_size) == (
        0.06,
        0.06,
        0.06,
        1.2,
    )


def test_r4_minefields_start_in_a_triangle():
    points = [(card.pose.x, card.pose.y) for card in Game(Ruleset(), 2, 0).table.cards.values()]
    assert [math.dist(*pair) for pair in itertools.combinations(points, 2)] == pytest.approx(
        [0.25] * 3
    )


def test_r5_the_first_to_finish_takes_the_saucer_and_may_see_their_own_cards():
    game, rng = Game(Ruleset(), 3, 0), Random(0)
    for seat in [2] * 9 + [0] * 9 + [1] * 8:
        game.apply(automatic_placement(game.view(seat), rng))
    assert isinstance(game.prompt, prompts.Deploying)
    assert {card.face.owner for card in game.view(0).cards.values() if card.face} == {0}
    game.apply(automatic_placement(game.view(1), rng))
    assert game.prompt == prompts.MustReveal(2)


def test_r6_a_card_goes_near_another_and_only_its_owner_sees_the_kind():
    game = Game(Ruleset(), 2, 0)
    mine = next(iter(game.table.cards.values())).pose
    assert refusal_of(game, Place(0, Kind.PLANET, mine.shifted(0.059, 0))) == Refusal.OVERLAP
    assert refusal_of(game, Place(0, Kind.PLANET, mine.shifted(0.081, 0))) == Refusal.TOO_FAR
    assert refusal_of(game, Place(0, Kind.PLANET, Pose(math.nan, 0))) == Refusal.OFF_TABLE
    [placed] = game.apply(Place(0, Kind.PLANET, mine.shifted(0.079, 0)))
    assert (event_for(0, placed).kind, event_for(1, placed).kind, event_for(1, placed).seat) == (
        "planet",
        None,
        0,
    )


def test_r7_rotation_from_a_drawn_seat_and_deployment_that_tells_nothing():
    assert {Game(Ruleset(), 3, seed).prompt.seat for seed in range(20)} == {0, 1, 2}
    spots = []
    for rules in (Ruleset(), Ruleset(army(blaster=9))):
        game, rng, order = Game(rules, 3, 5), Random(5), []
        while isinstance(game.prompt, prompts.Deploying):
            order.append(game.prompt.seat)
            last = game.apply(automatic_placement(game.view(game.prompt.seat), rng))
        assert all(b == (a + 1) % 3 for a, b in itertools.pairwise(order))
        assert sum(isinstance(e, events.Looked) and len(e.faces) == 9 for e in last) == 3
        spots.append(game.table.layout())
    assert spots[0] == spots[1]


def test_r8_gravity_joins_the_galaxy_when_the_battle_starts():
    match = Scenario()
    assert "Tidied" in kinds_of(match.table.events)
    assert len(gravity.groups(match.table.layout(), 0.02)) == 1


def test_r10_the_order_after_the_disc_rests():
    match = Scenario()
    for _ in range(2):
        match.kill((0, "blaster"), (1, "blaster"))
    match.reveal(0, "blaster")
    happened = match.hit(match.card(1, "avenger")) + match.miss()
    assert kinds_of(happened) == ["Struck", "Landed", "Destroyed"]
    assert match.prompt == prompts.MaySense(1)
    assert kinds_of(match.do(Decline))[-1] == "TurnBegan"


def test_r10_nudged_cards_stay_and_knocked_ones_go_back_unseen():
    match = Scenario()
    nudged, knocked = match.card(1, "planet"), match.card(1, "scanner")
    there, back = match.table.cards[nudged].pose.shifted(0.002, 0), match.table.cards[knocked].pose
    match.reveal(0, "blaster")
    happened = match.miss(
        nudges=(Nudge(nudged, there), Nudge(knocked, Pose(0.9, 0), off_table=True))
    )
    assert (match.table.cards[nudged].pose, match.table.cards[knocked].pose) == (there, back)
    assert not any(hasattr(event, "face") for event in happened)


def test_r10_gravity_runs_between_a_double_blasters_shots():
    match = Scenario(army=army(double_blaster=2))
    match.reveal(0, "double_blaster", 1)
    match.hit(match.card(1, "double_blaster"))
    assert isinstance(match.prompt, prompts.MayShoot)
    assert len(gravity.groups(match.table.layout(), 0.02)) == 1


def test_r11_the_owner_uses_the_card_and_a_minefield_does_nothing():
    match = Scenario()
    card = match.reveal(1, "blaster")
    assert match.prompt == prompts.MayShoot(1, card)
    match.miss()
    assert not match.table.cards[card].face_up
    match.reveal(*MINE)
    assert match.prompt == prompts.MustReveal(0)


@pytest.mark.parametrize("kind", ["blaster", "double_blaster", "scanner", "avenger"])
def test_r12_all_see_the_card_it_can_be_declined_and_the_saucer_leaves_who_turned_it(kind):
    match = Scenario(4)
    match.game.apply(Concede(1))
    card = match.reveal(3, kind)
    assert match.game.view("public").cards[card].face.kind == kind
    match.do(Decline)
    assert match.prompt == prompts.MustReveal(2)


def test_r13_the_shooter_removes_one_covered_card_unseen_even_their_own():
    match = Scenario()
    first, second = match.card(0, "blaster"), match.card(0, "blaster", 1)
    match.reveal(0, "scanner")
    match.land(0.036, match.table.cards[first].pose.y)
    assert set(match.prompt.covered) == {first, second}
    assert match.game.view(0).cards[first].face is None
    match.do(Choose, first)
    assert first not in match.table.cards and second in match.table.cards


def test_r14_a_miss_or_a_lifted_finger_ends_the_turn():
    match = Scenario(strict_finger=True)
    match.reveal(0, "blaster")
    match.miss()
    target = match.table.cards[match.card(0, "planet")].pose
    match.reveal(1, "blaster")
    match.do(Shoot, match.release())
    match.do(Lift)
    assert match.game.apply(Rest(1, target.x, target.y, 0.03))[0].verdict == "foul"
    assert (match.prompt, len(match.table.cards)) == (prompts.MustReveal(0), 21)


def test_r15_reach_height_and_speed():
    match = Scenario()
    match.reveal(0, "blaster")
    for change, reason in (
        ({"x": match.release().x + 0.081}, Refusal.OUT_OF_REACH),
        ({"height": 0.029}, Refusal.WRONG_HEIGHT),
        ({"height": 0.101}, Refusal.WRONG_HEIGHT),
        ({"speed": 0.49}, Refusal.DROPPED),
        ({"spin": math.nan}, Refusal.IMPOSSIBLE),
    ):
        assert refusal_of(match.game, Shoot(0, match.release(**change))) == reason
    match.do(Shoot, match.release(speed=0.5))
    assert refusal_of(match.game, Lift(0)) == Refusal.NOT_NOW


@pytest.mark.parametrize(
    ("depth", "details", "verdict"),
    [
        (0.0003, {}, "hit"),
        (0.0001, {}, "miss"),
        (0.01, {"off_table": True}, "off_table"),
        (0.01, {"under": True}, "miss"),
    ],
)
def test_r16_what_counts_as_covered(depth, details, verdict):
    match = Scenario(army=army(blaster=1))
    gun = match.reveal(0, "blaster")
    pose = match.table.cards[gun].pose
    details = {"under": (gun,)} if "under" in details else details
    assert match.land(pose.x, pose.y + 0.06 - depth, **details)[0].verdict == verdict


def test_r17_removal_is_compulsory_shown_to_all_and_then_only_counted():
    match = Scenario()
    match.reveal(0, "blaster")
    match.cover(planet := match.card(1, "planet"))
    assert refusal_of(match.game, Decline(0)) == Refusal.NOT_NOW
    assert event_for("public", match.do(Choose, planet)[0]).face.kind == "planet"
    mine, theirs = match.game.view(1), match.game.view(0)
    assert (mine.destroyed, theirs.destroyed, theirs.armies[1].destroyed) == (("planet",), (), 1)


@pytest.mark.parametrize("forgiving", [False, True])
def test_r18_a_first_miss_loses_the_second_shot_unless_the_switch_is_on(forgiving):
    match = Scenario(second_shot_after_miss=forgiving)
    match.reveal(0, "double_blaster")
    match.miss()
    assert isinstance(match.prompt, prompts.MayShoot) == forgiving


def test_r18_a_destroyed_double_blaster_loses_its_second_shot():
    match = Scenario()
    match.hit(match.reveal(0, "double_blaster"))
    assert match.prompt == prompts.MustReveal(1)


def test_r19_a_minefield_destroys_the_firing_card_and_stays():
    match = Scenario()
    gun, mine = match.reveal(0, "blaster"), match.card(*MINE)
    match.hit(mine)
    assert gun not in match.table.cards and not match.table.cards[mine].face_up


def test_r20_the_planet_swaps_in_secret_and_does_nothing_with_no_losses():
    match = Scenario()
    match.reveal(1, "planet")
    assert match.prompt == prompts.MustReveal(1)
    match.kill((0, "blaster"), (1, "scanner"))
    planet = match.reveal(1, "planet")
    pose = match.table.cards[planet].pose
    assert refusal_of(match.game, Swap(1, Kind.AVENGER)) == Refusal.NOT_DESTROYED
    swapped = match.do(Swap, Kind.SCANNER)[0]
    card = match.table.cards[planet]
    assert (card.face.kind, card.pose, card.face_up) == ("scanner", pose, False)
    assert (event_for(0, swapped).kind, match.table.destroyed[1]) == (None, ["planet"])
    assert isinstance(match.prompt, prompts.MustReveal)


def test_r21_a_scanner_looks_at_two_different_face_down_cards():
    match = Scenario()
    scanner, cards = match.reveal(0, "scanner"), (match.card(1, "planet"), match.card(*MINE))
    for wrong in ((cards[0],), (cards[0], cards[0]), (cards[0], scanner)):
        assert refusal_of(match.game, Look(0, wrong))
    look = match.do(Look, cards)[0]
    assert [face.kind for face in event_for(0, look).faces] == ["planet", "minefield"]
    assert (event_for(1, look).cards, event_for(1, look).faces) == (cards, ())


def test_r22_avengers_chain_and_the_latest_is_settled_first():
    match = Scenario()
    first, second = match.card(1, "avenger"), match.card(0, "avenger")
    gun = match.reveal(0, "double_blaster")
    match.hit(first)
    assert match.prompt == prompts.MayShoot(1, first, last_shot=True)
    match.hit(second)
    happened = match.cover(first)
    assert happened[0].verdict == "miss"
    assert [event.card for event in happened if isinstance(event, events.Destroyed)] == [
        second,
        first,
    ]
    assert match.prompt == prompts.MayShoot(0, gun)


def test_r22_a_last_shot_at_a_minefield_destroys_nothing_more():
    match = Scenario()
    match.reveal(0, "blaster")
    match.hit(match.card(1, "avenger"))
    assert kinds_of(match.hit(match.card(*MINE))).count("Destroyed") == 1


def test_r23_any_disc_triggers_the_last_shot_but_a_minefield_does_not():
    match = Scenario()
    match.reveal(0, "blaster")
    match.hit(match.card(0, "avenger"))
    assert match.prompt.last_shot
    match.miss()
    match.reveal(1, "avenger")
    match.hit(match.card(*MINE))
    assert isinstance(match.prompt, prompts.MustReveal)


def test_r24_sixth_sense_comes_on_the_third_and_sixth_loss():
    match, offered = Scenario(army=army(blaster=8)), []
    for loss in range(1, 8):
        match.reveal(0, "blaster")
        match.hit(match.card(1, "blaster"))
        if match.prompt == prompts.MaySense(1):
            offered.append(loss)
            look = match.do(Look, (match.card(*MINE),))[0]
            assert event_for(1, look).faces and not event_for(0, look).faces
    assert offered == [3, 6]


def test_r25_a_swap_is_no_loss():
    match = Scenario()
    for _ in range(3):
        match.kill((0, "blaster"), (1, "blaster"))
    match.reveal(1, "planet")
    match.do(Swap, Kind.BLASTER)
    assert isinstance(match.prompt, prompts.MustReveal) and match.table.cards_lost(1) == 3


def test_r26_the_last_army_wins_at_once():
    match = Scenario(3, army=army(double_blaster=1))
    match.reveal(0, "double_blaster")
    assert "Eliminated" in kinds_of(match.hit(match.card(1, "double_blaster")))
    match.hit(match.card(2, "double_blaster"))
    assert match.prompt == prompts.Over(0)


def test_r27_a_dying_avenger_can_win():
    match = Scenario(army=army(avenger=1, blaster=1))
    match.kill((0, "blaster"), (1, "blaster"))
    match.reveal(0, "avenger")
    match.hit(match.card(*MINE))
    gun = match.reveal(0, "blaster")
    match.hit(match.card(1, "avenger"))
    match.hit(gun)
    assert match.prompt == prompts.Over(1)


def test_r28_conceding_between_turns_triggers_nothing():
    match = Scenario()
    match.reveal(0, "blaster")
    assert refusal_of(match.game, Concede(1))
    match.miss()
    assert kinds_of(match.game.apply(Concede(0))) == ["Conceded", "Eliminated", "Ended"]
    assert match.prompt == prompts.Over(1)


def test_r28_the_turn_limit_gives_no_winner():
    game, rng = Game(Ruleset(army(blaster=1)), 2, 0, turn_limit=3), Random(0)
    mine = next(iter(game.table.cards))
    for seat in (0, 1):
        game.apply(automatic_placement(game.view(seat), rng))
    for _ in range(3):
        game.apply(Reveal(game.prompt.seat, mine))
    assert game.prompt == prompts.Over(None)
