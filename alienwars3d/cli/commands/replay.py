"""alienwars3d replay"""

from argparse import Namespace

from alienwars3d.cli import options as flags
from alienwars3d.cli.output import print_json, progress, warn
from alienwars3d.cli.window import has_display, on_air, require_display
from alienwars3d.match.commentary import describe
from alienwars3d.match.export import exported
from alienwars3d.match.reading import read_match
from alienwars3d.match.reel import load_reel
from alienwars3d.support.errors import InputError


def run(options: Namespace) -> None:
    if (options.highlights or options.shot) and not options.video:
        raise InputError("--highlights and --shot need --video FILE")
    recording, air = read_match(options.file), on_air(options)
    summary = exported(recording)
    if options.video:
        _film(options)
    elif air and (options.headless or options.json or not has_display()):
        from alienwars3d.cli.headless import broadcast_replay

        broadcast_replay(options.file, air)
    elif options.headless and not options.json:
        names = [player.name for player in recording.header.setup.players]
        for event in recording.restored().history("public"):
            if sentence := describe(event, names):
                print(sentence)
    elif not options.json:
        require_display()
        from alienwars3d.scene import launch

        launch.replay(options.file, air)
    if options.json:
        if not recording.restored().is_over:
            warn("this match is unfinished, and what follows shows its hidden cards")
        print_json(summary)


def _film(options: Namespace) -> None:
    from alienwars3d.scene.video import encoder, script

    flags.check_output(options.video, options.file)
    encoder.check(options.video)
    reel = load_reel(options.file, "public")
    scenes = script.scenes(reel, options.highlights, options.shot)
    from alienwars3d.scene.video.filming import film

    with progress("Filming", sum(len(scene) - 1 for scene in scenes)) as advance:
        film(reel, scenes, options.video, advance)
