"""Fit the chance to win on some bot matches, and check it on others: python tests/chances.py DIR

The matches are kept in DIR, so a second run is quick. It prints the weights for
alienwars3d/match/chances.py, and then checks the weights that are there now.
"""

import itertools
import sys
from pathlib import Path
from random import Random

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp

from alienwars3d.lab.tournament import Fixture, play
from alienwars3d.lab.workers import run_jobs
from alienwars3d.match.chances import WEIGHTS, chances, features
from alienwars3d.match.reading import read_match
from alienwars3d.match.setup import Setup, parse_players
from alienwars3d.match.story import Story
from alienwars3d.rules import events as ev
from alienwars3d.rules.ruleset import load_ruleset

RULES = "classic", "pro", "quick", "standard"
SIZES = 2, 2, 2, 2, 2, 3, 3, 4, 2, 3, 5, 2, 6
MATCHES = {"fit": 800, "check": 1000}
ENOUGH = 50  # matches that have a case in a tenth


def fixture(folder, purpose, number):
    rng = Random(f"{purpose}/{number}")
    levels = rng.choices(("bot:easy", "bot", "bot:hard"), k=SIZES[number % len(SIZES)])
    players, rules = parse_players(",".join(levels))[0], load_ruleset(RULES[number % len(RULES)])
    setup = Setup(players, rules, seed=rng.getrandbits(64))
    return Fixture(setup, {}, tuple(range(len(players))), folder / f"{purpose}-{number}.jsonl")


def cases(fixture):
    """The winner, and the forms at each moment when the bar moves."""
    if not fixture.record.exists():
        play(fixture)
    story, moments = Story(fixture.setup), []
    events = read_match(fixture.record).restored().history("public")
    for event in events:
        story.hear(event)
        is_open = sum(form.cards > 0 for form in story.forms) > 1
        if isinstance(event, ev.TurnBegan | ev.Destroyed) and is_open:
            moments.append(list(story.forms))
    return events[-1].winner, moments if events[-1].winner is not None else []


def fitted(matches):
    rows = [(winner, forms) for winner, moments in matches for forms in moments]
    table, is_out = np.zeros((len(rows), 6, len(WEIGHTS))), np.ones((len(rows), 6), bool)
    for row, (_, forms) in enumerate(rows):
        for seat, form in enumerate(forms):
            if form.cards:
                table[row, seat], is_out[row, seat] = features(form, forms), False
    winners = np.arange(len(rows)), [winner for winner, _ in rows]

    def surprise(weights):
        scores = np.where(is_out, -np.inf, table @ weights)
        return (logsumexp(scores, axis=1) - scores[winners]).mean()

    return minimize(surprise, np.zeros(len(WEIGHTS))).x.round(2).tolist()


def tenths(matches):
    """For each: the cases, the matches that they come from, the mean chance, and the share won."""
    rows = sorted(
        (min(9, int(10 * chance)), number, chance, seat == winner)
        for number, (winner, moments) in enumerate(matches)
        for forms in moments
        for seat, chance in enumerate(chances(forms))
        if forms[seat].cards
    )
    for tenth, group in itertools.groupby(rows, lambda row: row[0]):
        _, numbers, said, won = np.array(list(group)).T
        yield tenth, len(said), len(set(numbers)), 100 * said.mean(), 100 * won.mean()


def main(folder, jobs=None):
    folder.mkdir(exist_ok=True)
    played = {
        purpose: list(run_jobs(cases, (fixture(folder, purpose, n) for n in range(count)), jobs))
        for purpose, count in MATCHES.items()
    }
    print("unfinished, and left out:", sum(winner is None for winner, _ in played["check"]))
    print("weights:", fitted(played["fit"]))
    for row in tenths(played["check"]):
        print("tenth {}: {} cases in {} matches, said {:.1f}%, won {:.1f}%".format(*row))
    for index, name in enumerate(RULES):
        rows = [row for row in tenths(played["check"][index :: len(RULES)]) if row[2] >= ENOUGH]
        print(f"{name}: worst tenth {max(abs(said - won) for *_, said, won in rows):.1f} points")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
