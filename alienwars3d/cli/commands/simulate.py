"""alienwars3d simulate"""

from argparse import Namespace
from typing import Any

import msgspec

from alienwars3d import __version__
from alienwars3d.bots.playability import why_unplayable
from alienwars3d.bots.roster import import_bot
from alienwars3d.cli import options as flags
from alienwars3d.cli.output import print_json, print_table, progress, warn
from alienwars3d.lab.tournament import Played, fixtures, play, summary
from alienwars3d.lab.workers import run_jobs
from alienwars3d.match.setup import Setup
from alienwars3d.physics.runner import expect

THROWS_A_MATCH = 300


def run(options: Namespace) -> None:
    setup, custom = flags.match_setup(options, "bot,bot")
    flags.require_bots(setup, "simulate")
    for name in custom.values():
        import_bot(name)
    if problem := why_unplayable(setup.ruleset, setup.physics):
        warn(problem)
    expect(THROWS_A_MATCH * (options.matches - 1))  # once here, and not in every worker
    matches = fixtures(setup, custom, options.matches, options.record)
    results: list[Played] = []
    try:
        with progress("Playing", options.matches) as advance:
            for result in run_jobs(play, matches, options.jobs, options.scheduler):
                results.append(result)
                for warning in result.warnings:
                    warn(warning)
                advance(1)
    except KeyboardInterrupt:
        _print(options, setup, custom, results)
        raise
    _print(options, setup, custom, results)


def _print(options: Namespace, setup: Setup, custom: dict[int, str], results: list[Played]) -> None:
    names = [custom.get(seat, f"bot:{p.control}") for seat, p in enumerate(setup.players)]
    totals: dict[str, Any] = summary(results, len(names))
    if options.json:
        settings = msgspec.to_builtins({"rules": setup.ruleset, "physics": setup.physics})
        stamp = {"settings": settings, "seed": setup.seed, "version": __version__}
        print_json(totals | {"players": names} | stamp)
        return
    rows = zip(names, totals["wins"], totals["win_intervals"], totals["hit_rate"], strict=True)
    print_table(
        ("player", "wins", "95% interval", "hit rate"),
        (
            (name, wins, f"{low:.0%} to {high:.0%}", f"{hit:.0%}")
            for name, wins, (low, high), hit in rows
        ),
    )
    print(f"{totals['matches']} matches, {totals['unfinished']} unfinished, seed {setup.seed}")
    print(f"mean length: {totals['mean_turns']:.1f} turns")
    print("wins by seat:", *totals["wins_by_seat"])
    print("wins by turn order:", *totals["wins_by_turn_order"])
