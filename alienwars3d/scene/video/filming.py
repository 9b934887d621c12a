"""Playing scenes off screen, one picture at a time."""

from collections.abc import Callable, Iterator
from pathlib import Path

from panda3d.core import GraphicsOutput, Texture

from alienwars3d.match.pace import style_of
from alienwars3d.match.reel import Reel
from alienwars3d.scene import display
from alienwars3d.scene.launch import open_shell
from alienwars3d.scene.video.encoder import RATE, encoding
from alienwars3d.scene.video.script import Scene

PAUSE_PICTURES = RATE // 2


def film(reel: Reel, scenes: list[Scene], path: Path, advance: Callable[[int], None]) -> None:
    """`advance` counts the scenes' frames."""
    shell = open_shell(display.SIZE, offscreen=True)
    from alienwars3d.scene.screens.match.hud import Hud
    from alienwars3d.scene.shell import Screen

    shell.stage.set_up(reel.ruleset.layout({}), reel.physics)
    hud = Hud(shell, reel.players)
    style = style_of(reel.players, is_directed=True)

    def pictures() -> Iterator[None]:
        for first, *rest in scenes:
            hud.performer.cut_to(first.view)
            hud.forget()
            view = first.view
            hud.aim_camera(view)
            shell.stage.end_frame(dt=60)  # a cut: the camera and the saucer arrive at once
            for frame in (None, *rest, None):
                if frame:
                    hud.performer.perform(frame, reel.timings(reel.frames.index(frame), style))
                    advance(1)
                waiting = 0 if frame else PAUSE_PICTURES
                while waiting > 0 or not hud.performer.is_idle:
                    waiting -= 1
                    hud.performer.advance(1 / RATE)
                    view = frame.view if frame and hud.performer.is_idle else view
                    hud.draw(view, 1 / RATE)
                    hud.aim_camera(view)
                    yield

    class Film(Screen):
        def update(self, dt: float) -> None:
            if next(script, "over") == "over":
                shell.quit()

    script, picture = pictures(), Texture()
    shell.app.win.addRenderTexture(picture, GraphicsOutput.RTMCopyRam)
    shell.push(Film(shell))
    with encoding(path, display.SIZE) as write:
        shell.update(1 / RATE)
        while shell.screens:
            shell.app.graphicsEngine.renderFrame()
            write(bytes(picture.getRamImageAs("BGRA")))
            shell.update(1 / RATE)
