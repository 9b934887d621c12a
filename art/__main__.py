"""Rebuild models/, textures/ and the sounds, in the checkout or in the folder that is given."""

import itertools
import sys
import wave
from collections.abc import Iterator
from pathlib import Path
from typing import get_args

from PIL import Image

from alienwars3d.match.armies import FACTIONS, shaped
from alienwars3d.rules.cards import Shape
from alienwars3d.rules.kinds import ARMY_KINDS
from art import cards, meshes, sounds, surfaces
from art.aliens import ALIENS, emblem
from art.brush import PAPER, Brush, ring_of


def glyphs() -> Iterator[tuple[str, Image.Image]]:
    star, chevron, cursor = Brush(128), Brush(96), Brush(128)
    star.shape(ring_of(50, 53, [49, 22] * 5), PAPER, 0)
    chevron.line([(36, 18), (68, 50), (36, 82)], PAPER, 17)
    cursor.shape([(8, 6), (8, 78), (26, 62), (39, 92), (53, 86), (40, 57), (64, 57)], PAPER, 6)
    for name, brush in (("star", star), ("chevron", chevron), ("cursor", cursor)):
        yield name, brush.finished()


def card_pictures() -> Iterator[tuple[str, Image.Image]]:
    for shape in get_args(Shape):
        yield shaped("back", shape), cards.back(shape)
        yield shaped("minefield", shape), cards.minefield(shape)
        for army, kind in itertools.product(FACTIONS, ARMY_KINDS):
            yield shaped(f"{army.key}-{kind}", shape), cards.face(army, kind, shape)


def pictures() -> Iterator[tuple[str, Image.Image]]:
    yield from card_pictures()
    yield from surfaces.spots().items()
    yield from {"cloth": surfaces.cloth(), "wood": surfaces.wood(), "sky": surfaces.sky()}.items()
    yield from glyphs()
    for army in FACTIONS:
        badge, portrait = Brush(128), Brush(256)
        emblem(badge, army.emblem, army.colour)
        ALIENS[army.key](portrait, army.colour)
        yield f"emblem-{army.key}", badge.finished()
        yield f"portrait-{army.key}", portrait.finished()
        yield f"disc-{army.key}", cards.disc(army)


def build(root: Path) -> None:
    models, textures, audio = root / "models", root / "textures", root / "alienwars3d/scene/sounds"
    for folder in (models, textures, audio):
        folder.mkdir(parents=True, exist_ok=True)
    for name, picture in pictures():
        if name == "cloth":  # as a PNG it would be a megabyte, and slow the start
            picture.save(textures / "cloth.jpg", quality=88, subsampling=0)
        else:
            picture.save(textures / f"{name}.png")
    for make in meshes.MESHES:
        (models / f"{make.__name__.replace('_', '-')}.egg").write_text(make().egg())
    for name, samples in sounds.sounds().items():
        with wave.open(str(audio / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, sounds.RATE, 0, "NONE", ""))
            file.writeframes((samples / abs(samples).max() * 26000).astype("<i2").tobytes())


if __name__ == "__main__":
    build(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent.parent)
