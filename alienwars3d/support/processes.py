"""How a helper process behaves towards the one that started it."""

import contextlib
import os
import sys
import threading

import psutil


def step_back() -> None:
    """On few cores, the window's frames come first."""
    with contextlib.suppress(psutil.Error):
        me = psutil.Process()
        me.nice(psutil.BELOW_NORMAL_PRIORITY_CLASS if sys.platform == "win32" else me.nice() + 5)


def end_with(parent: int) -> None:
    """Do not outlive that process, however it ends."""

    def watch() -> None:
        with contextlib.suppress(psutil.Error):
            psutil.Process(parent).wait()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
