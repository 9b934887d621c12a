"""How long each event takes to show, so that the window, the pages and videos keep one pace."""

from alienwars3d.match.motion import Motion
from alienwars3d.rules import events as ev

PULL_SECONDS, NUDGE_SECONDS = 1.1, 0.3
SLOW_MOTION, LONGEST_REPLAY = 0.3, 0.8  # the replay shows at most this much of a throw's end
SECONDS: dict[type, float] = {
    ev.Placed: 0.14,
    ev.TurnBegan: 0.6,
    ev.Revealed: 0.7,
    ev.Concealed: 0.5,
    ev.Declined: 0.6,
    ev.Landed: 0.5,
    ev.Struck: 1.0,
    ev.Destroyed: 0.7,
    ev.Swapped: 1.0,
    ev.Conceded: 1.0,
    ev.Eliminated: 1.0,
    ev.Ended: 1.5,
}


def replay_seconds(event: ev.Event, motion: Motion | None) -> float:
    """Where a match is directed, a kill is shown again before its card turns."""
    is_kill = isinstance(event, ev.Struck) and event.face.owner not in (None, event.seat)
    return min(motion.seconds, LONGEST_REPLAY) / SLOW_MOTION if is_kill and motion else 0


def move_seconds(reason: str) -> float:
    return PULL_SECONDS if reason == "gravity" else NUDGE_SECONDS


def seconds_for(event: ev.Event, motion: Motion | None) -> float:
    match event:
        case ev.Thrown():
            return motion.seconds if motion else 0
        case ev.Tidied():
            return sum(move_seconds(move.reason) for move in event.moves)
        case ev.Looked():
            return 0 if event.reason == "layout" else 1.4
    return SECONDS.get(type(event), 0)
