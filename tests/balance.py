"""How much a steady hand matters under a ruleset. docs/balance.md has the figures.

python tests/balance.py cover RULES SEED
python tests/balance.py duel RULES SEED MATCHES
"""

import cmath
import math
import sys
from random import Random

import numpy as np
from msgspec.structs import replace

from alienwars3d.bots import levels
from alienwars3d.bots.aim import shaken
from alienwars3d.bots.player import ThinkingBot
from alienwars3d.lab.tournament import wilson_interval
from alienwars3d.lab.workers import run_jobs
from alienwars3d.match.bot_seats import BotSeats
from alienwars3d.match.match import Match
from alienwars3d.match.setup import Setup, parse_players
from alienwars3d.physics import runner
from alienwars3d.physics.predictor import predict
from alienwars3d.physics.settings import Physics
from alienwars3d.physics.world import simulate
from alienwars3d.rules.cards import Pose
from alienwars3d.rules.grips import Grip
from alienwars3d.rules.ruleset import load_ruleset
from alienwars3d.rules.throws import covered_cards, flight_length

HANDS = {
    "sloppy": levels.Hand(0.2, math.radians(10), 0),
    "expert": levels.Hand(0.06, math.radians(3), 0),
}
GUN, TARGET, APART = 0, 1, 0.071  # an automatic deployment's usual distance between neighbours
# Loft, nose, bank, height, speed, spin, heading, and the hand's distance and bearing from the gun.
LOW = np.array([-15, -35, -35, 0.03, 0.5, -90, -0.5, 0, 1.5])
HIGH = np.array([70, 35, 35, 0.1, 1.5, 90, 0.5, 0.0799, 4.8])


def table(rules, is_crowded):
    cells = [(0, 0), (1, 0)]
    cells += [
        (c, r) for c in range(-2, 4) for r in range(-2, 3) if is_crowded and (c, r) not in cells
    ]
    spots = (APART * (c + cmath.rect(r, math.pi / 3)) for c, r in cells)
    return rules.layout({i: Pose(spot.real, spot.imag) for i, spot in enumerate(spots)})


def throws(numbers, hand, count, rng):
    """One that is too slow is handed back (R15), so it does not count."""
    *grip, speed, spin, heading, away, bearing = numbers.tolist()
    meant = Grip(*grip).release(speed, spin, heading, cmath.rect(away, bearing))
    tries = (shaken(meant, hand, rng) for _ in range(50 * count))
    return [
        release
        for release, _ in zip((r for r in tries if r.speed >= 0.5), range(count), strict=False)
    ]


def predicted_chance(numbers, hand, rules, layout, seed):
    releases = throws(numbers, hand, 80, Random(seed))
    guess = predict(releases, Physics(), layout, GUN, rules.least_cover)
    starts = [(release.x, release.y) for release in releases]
    dropped = np.hypot(*(guess.first_contact - starts).T) < rules.min_flight
    hits = np.array([TARGET in covered for covered in guess.covered]) & ~dropped
    return hits.mean() * (1 + dropped.mean())  # a first drop is thrown again


def best_grip(hand, rules, layout, seed):
    """By the cross-entropy method, on the predictor."""
    rng, middle, spread = np.random.default_rng(seed), (LOW + HIGH) / 2, (HIGH - LOW) / 2.5
    for generation in range(14):
        tries = np.clip(rng.normal(middle, spread, (60, len(LOW))), LOW, HIGH)
        best = sorted(tries, key=lambda n: -predicted_chance(n, hand, rules, layout, generation))[
            :10
        ]
        middle, spread = np.mean(best, axis=0), 0.3 * spread + 0.8 * np.std(best, axis=0)
    return middle


def cover(job):
    rules, name, is_crowded, seed, shots = job
    runner.compiled()
    layout, rng, hits = table(rules, is_crowded), Random(seed), 0
    numbers = best_grip(HANDS[name], rules, layout, seed)
    for _ in range(shots):
        for release in throws(numbers, HANDS[name], 2, rng):
            outcome = simulate(release, Physics(), layout, GUN)
            if flight_length(release, outcome.contacts[0]) >= rules.min_flight:
                hits += TARGET in covered_cards(outcome.rest, layout, rules.least_cover)
                break
    among = "in a crowd" if is_crowded else "alone"
    grip = numbers.round(2).tolist()
    return f"{name}, {among}: {hits / shots:.3f} {wilson_interval(hits, shots)} with {grip}"


def duel(job):
    """Whether the expert wins, both having the hard bot's memory."""
    rules, seed = job
    runner.compiled()
    match, expert = Match(Setup(parse_players("bot,bot")[0], rules, seed=seed)), seed % 2
    bots = BotSeats(match, {})
    for seat, bot in bots._bots.items():
        hand = HANDS["expert" if seat == expert else "sloppy"]
        bots._bots[seat] = ThinkingBot(bot.briefing, replace(levels.HARD, hand=hand))
    bots.play_to_the_end()
    return match.game.prompt.winner == expert


if __name__ == "__main__":
    ruleset, first_seed = load_ruleset(sys.argv[2]), int(sys.argv[3])
    if sys.argv[1] == "cover":
        jobs = [
            (ruleset, name, crowd, first_seed, 600) for name in HANDS for crowd in (False, True)
        ]
        print(*run_jobs(cover, jobs), sep="\n")
    else:
        wins = list(run_jobs(duel, [(ruleset, first_seed + i) for i in range(int(sys.argv[4]))]))
        print(f"the expert wins {np.mean(wins):.3f} {wilson_interval(sum(wins), len(wins))}")
