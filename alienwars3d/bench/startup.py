"""From the command to the menu, beside an empty ursina app."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from alienwars3d.bench.bare_scene import EMPTY_APP


def menu_over_empty_app(home: Path, starts: int) -> float:
    """The first start of each only fills the caches of bytecode and shaders."""
    environment = os.environ | {"PYTHONPYCACHEPREFIX": str(home / "bytecode")}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    pairs = [(_to_menu(home, environment), _to_app(home, environment)) for _ in range(starts + 1)]
    return statistics.median(menu / empty for menu, empty in pairs[1:])


def _to_menu(home: Path, environment: dict[str, str]) -> float:
    (probe := home / "probe.json").unlink(missing_ok=True)
    environment = environment | {"ALIENWARS3D_HOME": str(home), "ALIENWARS3D_PROBE": str(probe)}
    start, command = time.perf_counter(), [sys.executable, "-m", "alienwars3d"]
    with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as game:
        while not probe.exists() and game.poll() is None:
            time.sleep(0.005)
        seconds = time.perf_counter() - start
        game.kill()
    time.sleep(0.5)  # its host may have begun to load, and must not slow the next start
    return seconds


def _to_app(home: Path, environment: dict[str, str]) -> float:
    (folder := home / "empty" / "app").mkdir(parents=True, exist_ok=True)
    start, command = time.perf_counter(), [sys.executable, "-c", EMPTY_APP]
    with subprocess.Popen(
        command, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as app:
        next((line for line in app.stdout or () if line.strip() == b"up"), None)
        return time.perf_counter() - start
