"""Which pieces are stepped together in a tick: all that could reach each other within it."""

from alienwars3d.physics.kernels import kernel
from alienwars3d.physics.kernels.body import velocity_of
from alienwars3d.physics.kernels.gaps import edge_speed, gap_between
from alienwars3d.physics.kernels.records import Indices, Piece, Pieces
from alienwars3d.physics.kernels.vectors import length

NEAR = 0.0002  # pieces this close are in one group, however still they are
HEADROOM = 1.5  # a piece that is struck can go faster than what struck it


@kernel
def form_groups(pieces: Pieces, gravity: float, tick: float, groups: Indices) -> int:
    """Lists the groups, each by its first piece. Returns how many there are."""
    for index in range(1, len(pieces)):
        piece = pieces[index]
        piece.must_look = not piece.is_asleep
        piece.group, piece.sweep = index * piece.must_look, 0.0
        if piece.must_look:
            speed = length(velocity_of(piece.body)) + edge_speed(piece) + gravity * tick
            piece.sweep = HEADROOM * speed * tick
    is_growing = True
    while is_growing:
        is_growing = False
        for index in range(1, len(pieces)):
            if pieces[index].must_look:
                _look_around(pieces, index)
                is_growing = True
    count = 0
    for index in range(1, len(pieces)):
        if pieces[index].group == index:
            groups[count], count = index, count + 1
    return count


@kernel
def _look_around(pieces: Pieces, index: int) -> None:
    """What a piece can reach joins its group, and may be pushed for the rest of its sweep."""
    piece = pieces[index]
    piece.must_look = False
    for number in range(1, len(pieces)):
        other = pieces[number]
        within = piece.sweep + other.sweep + NEAR
        if number == index or other.is_gone or is_far(piece, other, within):
            continue
        gap = gap_between(piece, other, within)
        if gap >= within:
            continue
        pushed = piece.sweep - max(gap, 0.0)
        if not other.group or pushed > other.sweep + NEAR:
            other.sweep, other.must_look = max(pushed, 0.0), True
        _merge(pieces, index, number)


@kernel
def is_far(a: Piece, b: Piece, within: float) -> bool:
    """The quickest test, which settles most pairs."""
    far = a.solid.reach + b.solid.reach + within
    return abs(a.body.x - b.body.x) > far or abs(a.body.y - b.body.y) > far


@kernel
def _merge(pieces: Pieces, index: int, number: int) -> None:
    other = pieces[number]
    other.group = other.group or number
    kept, lost = min(pieces[index].group, other.group), max(pieces[index].group, other.group)
    if kept != lost:
        for piece in pieces:
            if piece.group == lost:
                piece.group = kept
