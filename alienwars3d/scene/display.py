"""Opening ursina's window, around its traps."""

import contextlib
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from panda3d.core import (
    GraphicsPipeSelection,
    Notify,
    StringStream,
    WindowProperties,
    loadPrcFileData,
    unloadPrcFile,
)

from alienwars3d.support.errors import InputError
from alienwars3d.support.folders import asset_folder
from alienwars3d.support.quiet import silenced

TITLE, SIZE = "Alien Wars 3D", (1280, 720)
NO_ANSWER = "the display does not answer"
USUAL_SCREEN = 1920, 1080  # on a larger one, the window grows in proportion
MOST_OF_THE_SCREEN = 0.85  # the rest is for its title and the task bar


class NoWindow(InputError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"cannot open the window: {cause}. `alienwars3d doctor` has advice")
        self.cause = cause


def chosen_quality(setting: str) -> str:
    """Multisampling must be chosen before the window opens, and is slow with no graphics card."""
    has_card = sys.platform != "linux" or Path("/dev/dri").exists()
    return ("high" if has_card else "medium") if setting == "auto" else setting


def open_display(quality: str, size: tuple[int, int] | None = None, offscreen: bool = False) -> Any:
    """Returns the ursina app. Raises NoWindow."""
    without_x = sys.platform == "linux" and not os.environ.get("DISPLAY")
    module = "p3headlessgl" if offscreen and without_x else "pandagl"
    options = [
        f"load-display {module}",
        "textures-power-2 none",
        "model-cache-dir",
        "driver-generate-mipmaps false",  # a software driver takes ten times as long
        "default-directnotify-level error",
        "notify-level error",
        "notify-level-egldisplay fatal",  # it complains at every exit
        f"framebuffer-multisample {int(quality == 'high')}",
        f"multisamples {4 if quality == 'high' else 0}",
    ]
    loadPrcFileData("", "\n".join([*options, *["audio-library-name null"] * offscreen]))
    # Silenced are banners, and fifty lines from OpenAL when there is no audio device.
    with _explaining_failure(), silenced():
        pipe = GraphicsPipeSelection.getGlobalPtr().makeModulePipe(module)
        if not pipe or not pipe.isValid():
            raise OSError(NO_ANSWER if pipe else "OpenGL could not be loaded")
        launcher, sys.argv[0] = sys.argv[0], str(asset_folder("models") / "game")
        try:  # ursina runs any settings.py beside the launcher, so it is shown a folder with none
            import ursina

            app = ursina.Ursina(
                title=TITLE, icon="", size=size or _fitting(pipe), borderless=False,
                development_mode=False, editor_ui_enabled=False,
                window_type="offscreen" if offscreen else "onscreen",
            )  # fmt: skip
        finally:
            sys.argv[0] = launcher
    ursina.window.input_entity.enabled = ursina.window.editor_ui.enabled = False
    ursina.camera.overlay.enabled = ursina.mouse.enabled = False
    for layer in app.win.getDisplayRegions():  # the game draws its own interface
        layer.setActive(layer.isActive() and layer.getSort() == 0)
    app.ignore("aspectRatioChanged")
    if not offscreen:
        app.win.requestProperties(WindowProperties(title=TITLE))
    return app


def screen_size(pipe: Any) -> tuple[int, int]:
    return pipe.getDisplayWidth() or SIZE[0], pipe.getDisplayHeight() or SIZE[1]


def window_size(screen: tuple[int, int], zoom: float) -> tuple[int, int]:
    """`zoom` is the system's scaling for a dense screen. Not every system tells it."""
    by_screen = min(screen[0] / USUAL_SCREEN[0], screen[1] / USUAL_SCREEN[1])
    most = MOST_OF_THE_SCREEN * min(screen[0] / SIZE[0], screen[1] / SIZE[1])
    scale = min(most, max(1, zoom, by_screen))
    return round(SIZE[0] * scale), round(SIZE[1] * scale)


def set_full_screen(app: Any, full: bool) -> None:
    size = screen_size(app.pipe) if full else _fitting(app.pipe)
    app.win.requestProperties(WindowProperties(fullscreen=full, size=size))


def _fitting(pipe: Any) -> tuple[int, int]:
    return window_size(screen_size(pipe), pipe.getDisplayZoom())


@contextlib.contextmanager
def _explaining_failure() -> Iterator[None]:
    """Panda3D raises only that it failed. The reason is in its log."""
    notify, log = Notify.ptr(), StringStream()
    notify.setOstreamPtr(log, False)
    level = loadPrcFileData("", "notify-level-display warning")  # a missing library is only that
    try:
        yield
    except Exception as error:
        logged = re.findall(r"\((?:warning|error|fatal)\): (.*)", log.data.decode(errors="replace"))
        raised = str(error) if type(error) in (Exception, OSError) else repr(error)
        causes = dict.fromkeys(cause.strip(" .\r") for cause in (*logged[:3], raised))
        raise NoWindow("; ".join(causes)) from error
    finally:
        unloadPrcFile(level)
        notify.setOstreamPtr(None, False)
