"""Build a house of two storeys, see that it stands, and bring it down with a disc."""

import math

from alienwars3d.api import Touched, World

WIDTH, THICKNESS, LEAN = 0.06, 0.00035, math.radians(17)
HEIGHT = WIDTH * math.cos(LEAN) + THICKNESS * math.sin(LEAN)
HALF_SPAN = (WIDTH * math.sin(LEAN) + THICKNESS * math.cos(LEAN)) / 2

world = World("felt")


def leaning_pair(x: float, floor: float) -> None:
    for side in (-1, 1):
        half_turn = side * (math.pi / 2 - LEAN) / 2
        about_y = 0, math.sin(half_turn), 0, math.cos(half_turn)
        world.add("card", (x + side * HALF_SPAN, 0, floor + HEIGHT / 2), about_y, shape="square")


def tallest() -> float:
    return max(world.state(piece).position[2] for piece in world.pieces)


leaning_pair(-0.025, 0)
leaning_pair(0.025, 0)
world.add("card", (0, 0, HEIGHT + THICKNESS / 2), shape="square")
leaning_pair(0, HEIGHT + THICKNESS)
world.step(60)
print(f"After a minute, the highest card's centre is {1000 * tallest():.0f} mm up.")

disc = world.add("disc", (-0.25, 0, 0.06), velocity=(2.5, 0, 0), angular_velocity=(0, 0, -40))
for event in world.step(3):
    if isinstance(event, Touched) and event.piece == disc and event.other is not None:
        print(f"At {event.time:.3f} s the disc hits card {event.other} at {event.speed:.1f} m/s.")
print(f"Now it is {1000 * tallest():.0f} mm up.")
