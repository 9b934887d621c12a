"""alienwars3d sandbox"""

from argparse import Namespace

from alienwars3d.cli.output import print_json, print_table
from alienwars3d.sandbox.scenes import open_scene
from alienwars3d.support import config

LONGEST = 3600


def run(options: Namespace) -> None:
    seconds = config.number("--seconds", options.seconds, 0, LONGEST, "s")
    world, kinds = open_scene(options.scene)
    world.step(seconds)
    states = {piece: world.state(piece) for piece in world.pieces}
    if options.json:
        pieces = [
            {"kind": kinds[piece], "position": state.position, "orientation": state.orientation}
            for piece, state in states.items()
        ]
        print_json({"time": world.time, "is_still": world.is_still, "pieces": pieces})
        return
    rows = (
        (piece, kinds[piece], *(f"{part:z.4f}" for part in state.position))
        for piece, state in states.items()
    )
    print_table(("piece", "kind", "x (m)", "y (m)", "z (m)"), rows)
    print(f"After {world.time:g} s, {'all is still' if world.is_still else 'some still move'}.")
