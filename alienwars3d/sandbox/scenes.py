"""Scene files. docs/sandbox.md describes them."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from alienwars3d.physics import placing, settings
from alienwars3d.physics.kernels.vectors import euler_turn
from alienwars3d.physics.settings import Physics
from alienwars3d.physics.world import MOST_PIECES, World
from alienwars3d.support import config
from alienwars3d.support.errors import InputError, unknown
from alienwars3d.support.folders import loose_stem, saved_files
from alienwars3d.support.textfiles import MEBIBYTE

FORMAT_VERSION = 1
SIZE_LIMIT = MEBIBYTE
BUILT_IN = saved_files(Path(__file__).parent / "built_in", ".toml")
SCENE_KEYS = "physics", "table_size", "pieces"
PIECE_KEYS = (
    "kind", "position", "turn", "velocity", "angular_velocity", "shape", "width", "thickness",
    "mass", "fixed",
)  # fmt: skip


class Scene(NamedTuple):
    world: World
    kinds: dict[int, str]  # of each piece, in the file's order


def open_scene(name: str) -> Scene:
    """A built-in scene by its name, or a file."""
    path = Path(name)
    if not path.suffix and len(path.parts) <= 1 and not path.is_file():
        if (stem := loose_stem(name)) not in BUILT_IN:
            raise unknown("scene", name, BUILT_IN)
        path = BUILT_IN[stem]
    with config.naming(path):
        return _scene(config.flat(config.read_table(path, FORMAT_VERSION, SIZE_LIMIT)))


def _scene(table: dict[str, Any]) -> Scene:
    if stray := [key for key in table if key.partition(".")[0] not in SCENE_KEYS]:
        raise unknown("key", stray[0], SCENE_KEYS)
    if any(key.startswith("table_size.") for key in table):
        raise InputError('table_size must be a width, or "plane"')
    pieces = table.get("pieces", [])
    if not isinstance(pieces, list) or any(key.startswith("pieces.") for key in table):
        raise InputError("pieces must be a list: begin each piece with [[pieces]]")
    if len(pieces) > MOST_PIECES:
        raise InputError(f"{len(pieces):,} pieces are more than the limit of {MOST_PIECES:,}")
    size = table.get("table_size", 1.2)
    scene = Scene(World(_physics(table), None if str(size).lower() == "plane" else size), {})
    for number, piece in enumerate(pieces, 1):
        try:
            _add(scene, piece)
        except InputError as error:
            raise InputError(f"piece {number}: {error}") from None
    return scene


def _physics(table: Mapping[str, Any]) -> Physics:
    """A scene is whole by itself, so it may name no file, nor a preset that a friend would lack."""
    changes = {key.partition(".")[2]: table[key] for key in table if key.startswith("physics.")}
    name = str(table.get("physics", changes.pop("preset", settings.DEFAULT_PRESET)))
    if (stem := loose_stem(name)) not in settings.BUILT_IN:
        raise unknown("built-in physics preset", name, settings.BUILT_IN)
    return config.changed(settings.load_physics(settings.BUILT_IN[stem]), changes)


def _add(scene: Scene, piece: object) -> None:
    if not isinstance(piece, Mapping):
        raise InputError("it must be a table, with a kind and a position")
    given = config.flat(piece)
    if stray := [key for key in given if key not in PIECE_KEYS]:
        raise unknown("key", stray[0], PIECE_KEYS)
    if "kind" not in given:
        raise InputError(f"it needs a kind: {' or '.join(placing.KINDS)}")
    turn = placing.numbers("turn", given.pop("turn", (0, 0, 0)), "xyz", 3600, "degrees")
    added = scene.world.add(**given, orientation=euler_turn(*map(math.radians, turn)))
    scene.kinds[added] = given["kind"].strip().lower()
