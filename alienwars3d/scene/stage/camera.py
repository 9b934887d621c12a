"""A camera that eases to a good view, and leaves it alone once the player has moved it.

It never turns by itself: the players are remembering where the cards are.
"""

import cmath
import math
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Any

from ursina import camera

from alienwars3d.scene.stage.axes import to_ursina

HALF_FOV = math.radians(17)  # from the middle to the top
PLAYING_PITCH, TOP_PITCH = math.radians(56), math.radians(89.9)
NEAREST, FURTHEST = 0.2, 12.0
ROOM = 0.72, 0.79  # what the banner, the score and the buttons leave free
EASING = 4.0  # per second


@dataclass
class Viewpoint:
    target: complex = 0j
    distance: float = 1.4
    yaw: float = 0.0
    pitch: float = PLAYING_PITCH


class Rig:
    """Points on the table are complex numbers."""

    def __init__(self, app: Any) -> None:
        self._app = app
        self.now, self.goal = Viewpoint(), Viewpoint()
        self.is_manual = False
        self.is_held = False  # while a hand is on the table, the table must not move
        app.camLens.setNearFar(0.04, 80)

    @property
    def facing(self) -> complex:
        """What turns the screen's directions into the table's."""
        return cmath.rect(1, self.now.yaw)

    def reset(self) -> None:
        self.is_manual = False
        self.now.yaw = math.remainder(self.now.yaw, math.tau)
        self.goal = replace(self.goal, yaw=0, pitch=PLAYING_PITCH)

    def frame(
        self, points: Iterable[complex], margin: float, room: tuple[float, float] = ROOM
    ) -> None:
        """Fit the points into these shares of the window's width and height."""
        turn = cmath.rect(1, self.goal.yaw)
        seen = [point / turn for point in points]
        if self.is_manual or not seen:
            return
        low = complex(min(p.real for p in seen), min(p.imag for p in seen))
        high = complex(max(p.real for p in seen), max(p.imag for p in seen))
        half = (high - low) / 2 + complex(margin, margin)
        width, height = self._size()
        across = half.real / (room[0] * width / height)
        along = half.imag * math.sin(self.goal.pitch) / room[1]
        nearer = 0.5 * half.imag * math.cos(self.goal.pitch)
        self.goal.distance = min(FURTHEST, max(across, along) / math.tan(HALF_FOV) + nearer)
        self.goal.target = ((low + high) / 2 - 0.2j * nearer) * turn

    def orbit(self, yaw: float, pitch: float) -> None:
        self.goal.yaw += yaw
        self.goal.pitch = min(TOP_PITCH, max(0.12, self.goal.pitch + pitch))

    def zoom(self, steps: float) -> None:
        self.is_manual = True
        self.goal.distance = min(FURTHEST, max(NEAREST, self.goal.distance * 0.88**steps))

    def pan(self, pixels: tuple[float, float]) -> None:
        self.is_manual = True
        metres = 2 * self.now.distance * math.tan(HALF_FOV) / self._size()[1]
        target = self.goal.target - complex(pixels[0], -pixels[1]) * cmath.rect(
            metres, self.now.yaw
        )
        self.goal.target = target / max(1, abs(target) / FURTHEST)

    def toggle_top(self) -> None:
        self.goal.pitch = PLAYING_PITCH if self.goal.pitch == TOP_PITCH else TOP_PITCH

    def update(self, dt: float) -> None:
        share = 0 if self.is_held else 1 - math.exp(-EASING * dt)
        self.is_held = False
        for field in fields(Viewpoint):
            now, goal = getattr(self.now, field.name), getattr(self.goal, field.name)
            setattr(self.now, field.name, now + (goal - now) * share)
        view, (width, height) = self.now, self._size()
        eye = view.target - 1j * cmath.rect(view.distance * math.cos(view.pitch), view.yaw)
        camera.position = to_ursina(eye.real, eye.imag, view.distance * math.sin(view.pitch))
        camera.rotation = math.degrees(view.pitch), -math.degrees(view.yaw), 0
        wide = math.atan(math.tan(HALF_FOV) * width / height)
        self._app.camLens.setFov(2 * math.degrees(wide), 2 * math.degrees(HALF_FOV))

    def point_at(self, pixel: tuple[float, float], z: float = 0) -> complex:
        """What a pixel shows, on the level plane at this height."""
        view, (width, height) = self.now, self._size()
        unit = math.tan(HALF_FOV) / (height / 2)
        right, up = (pixel[0] - width / 2) * unit, (height / 2 - pixel[1]) * unit
        sin, cos = math.sin(view.pitch), math.cos(view.pitch)
        reach = (view.distance * sin - z) / max(0.02, sin - up * cos)
        seen = complex(reach * right, reach * (cos + up * sin) - view.distance * cos)
        return view.target + seen * cmath.rect(1, view.yaw)

    def pixel_of(self, point: complex, z: float = 0) -> tuple[float, float]:
        view, (width, height) = self.now, self._size()
        seen = (point - view.target) / cmath.rect(1, view.yaw)
        sin, cos = math.sin(view.pitch), math.cos(view.pitch)
        scale = (
            height / 2 / math.tan(HALF_FOV) / max(0.01, view.distance + seen.imag * cos - z * sin)
        )
        return width / 2 + seen.real * scale, height / 2 - (seen.imag * sin + z * cos) * scale

    def _size(self) -> tuple[int, int]:
        width, height = self._app.win.getSize()
        return max(1, width), max(1, height)
