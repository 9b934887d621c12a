"""Playing scenes off screen, one picture at a time."""

import itertools
from collections.abc import Callable

from panda3d.core import GraphicsOutput, Texture

from alienwars3d.match.pace import Style
from alienwars3d.protocol.reel import load_reel
from alienwars3d.rules.ruleset import MAX_PLAYERS
from alienwars3d.scene.launch import open_shell
from alienwars3d.scene.video import script
from alienwars3d.scene.video.encoder import encoding
from alienwars3d.scene.video.mixer import Mixer
from alienwars3d.scene.video.order import Order

TALL_ZOOM = 1.9  # a tall picture is laid out 647 units wide
AS_FILMED = {"reduced_motion": False, "text_size": 1.0, "view": "room", "full_screen": False}


def film(order: Order, report: Callable[[float], None]) -> None:
    """`report` is told the share that is done, and may raise to give up."""
    just_now: dict[str, object] = {**AS_FILMED}
    shell = open_shell(
        order.size,
        offscreen=True,
        just_now=just_now | {"quality": order.quality} if order.quality else just_now,
    )
    from alienwars3d.scene.video.cut import Cut  # this loads ursina, which needs its window first

    style = Style(is_directed=True, bots=range(MAX_PLAYERS), repeats_all=order.is_clip)
    reel = load_reel(order.match, "public", style)
    shell.zoom = TALL_ZOOM if order.shape == "tall" else 1
    for _ in range(2):  # the room is furnished and lit
        shell.update(0)
    shell.push(cut := Cut(shell, reel, script.scenes(reel, order), order))
    picture, mixer = Texture(), Mixer(order.rate)
    shell.app.win.addRenderTexture(picture, GraphicsOutput.RTMCopyRam)
    with encoding(order.video, order.size, order.rate) as write:
        for count in itertools.count():
            report(min(0.99, count / order.rate / cut.seconds))
            shell.update(1 / order.rate)
            if not shell.screens:
                break
            shell.app.graphicsEngine.renderFrame()
            write(bytes(picture.getRamImageAs("BGRA")), mixer.mix(shell.sound.heard))
