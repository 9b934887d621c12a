"""alienwars3d lab"""

from argparse import Namespace

from alienwars3d.cli import options as flags
from alienwars3d.cli.window import require_display
from alienwars3d.physics.settings import DEFAULT_PRESET, load_physics


def run(options: Namespace) -> None:
    physics = load_physics(options.physics or DEFAULT_PRESET)
    track = flags.track(options) if options.track else None
    require_display()
    from alienwars3d.scene import launch

    launch.lab(physics, track)
