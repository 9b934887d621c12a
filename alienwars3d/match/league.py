"""The standings of a channel, where the same players meet in series after series."""

from collections.abc import Sequence

from msgspec import Struct

from alienwars3d.match.match import Match
from alienwars3d.match.tally import tallies
from alienwars3d.rules.prompts import Over


class Record(Struct, frozen=True):
    series: int = 0  # won
    matches: int = 0  # won
    played: int = 0
    kills: int = 0


def league_after(league: Sequence[Record], match: Match) -> tuple[Record, ...]:
    """With this match counted, if it is over."""
    ending, seats = match.game.prompt, len(match.setup.players)
    records = tuple(league) or (Record(),) * seats
    if not isinstance(ending, Over):
        return records
    champion = match.series.winner if match.series else ending.winner
    scores = tallies(match.history("public"), seats)
    return tuple(
        Record(
            old.series + (seat == champion), old.matches + (seat == ending.winner),
            old.played + 1, old.kills + scores[seat].kills,
        )
        for seat, old in enumerate(records)
    )  # fmt: skip


def ranking(league: Sequence[Record]) -> list[int]:
    """The seats, with the leader first."""
    scores = [(record.series, record.matches, record.kills) for record in league]
    return sorted(range(len(league)), key=scores.__getitem__, reverse=True)
