"""What makes a field readable: distances on the ground, the wind, and a camera that follows."""

import cmath

from alienwars3d.physics.kernels.air import wind_share
from alienwars3d.physics.model import model_of
from alienwars3d.scene.screens.lab.workbench import Workbench
from alienwars3d.scene.shell import Screen
from alienwars3d.scene.stage.camera import Viewpoint
from alienwars3d.scene.ui import theme
from alienwars3d.scene.ui.theme import Rect, faded

RINGS, WIND_HEIGHTS = range(10, 111, 10), (0.5, 1.5, 3, 5, 8)


def draw_field(screen: Screen, bench: Workbench) -> None:
    stage, canvas, start = screen.stage, screen.canvas, bench.start
    for metres in RINGS:
        ring = (start + cmath.rect(metres, 0.05 * step) for step in range(-24, 25))
        points = ((point.real, point.imag, 0.02) for point in ring)
        stage.marks.line(("ring", start, metres), points, faded(theme.WHITE, 0.25))
        x, y = stage.rig.pixel_of(start + metres)
        label = Rect(x / canvas.scale, y / canvas.scale + 12, 0, 0).middle(50, 18)
        if canvas.area.inset(30).holds(label.centre) and not screen.ui.covers(complex(x, y)):
            canvas.text(f"{metres} m", label, 13, theme.DIM)
    air, model = bench.physics.air, model_of(bench.physics)
    for height in WIND_HEIGHTS:  # each is as long as the air goes in half a second
        share = 0.5 * wind_share(model, height)
        along = share * air.wind_x, share * air.wind_y, 0
        stage.marks.arrow((start.real, start.imag + 3, height), along, theme.BLUE)
    stage.marks.spot("ring", start, 0.02 * stage.rig.now.distance, theme.GOLD)


def follow_disc(screen: Screen, bench: Workbench) -> None:
    """From behind, while it flies. From the whole field's view it would be a dot."""
    rig, key = screen.stage.rig, screen.stage.disc.key
    rig.cutaway = None
    if key and bench.throws and not rig.is_manual and not screen.stage.calm:
        outcome, motion = bench.throws[-1]
        if bench.time < motion.seconds + 1:
            yaw = outcome.release.heading - 1.2
            size = outcome.physics.disc.radius
            rig.cutaway = Viewpoint(complex(*key[:2]), 30 * size, yaw, 0.22, 0.4, key[2])
            rig.cut()
