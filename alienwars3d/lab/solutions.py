"""A recorded release that solves each trick shot. The simulation still decides what it does."""

import math

from alienwars3d.lab.drills import GUN_POSE, Drill
from alienwars3d.rules.grips import Grip, natural_spin
from alienwars3d.rules.release import Release

# loft, nose, bank, height, speed, heading, and how far behind the firing card it starts
RECORDED: dict[str, tuple[float, ...]] = {
    "near": (70, -35, 0, 0.09, 1.73, 88, 0.04),
    "aside": (40, 20, 0, 0.08, 1.24, 47, 0.06),
    "over": (0, -10, -35, 0.09, 1.31, 101, 0.02),
    "pair": (30, 20, 0, 0.07, 0.98, 89, 0),
    "far": (40, 20, 0, 0.08, 1.83, 88, 0),
    "skim": (10, 5, 0, 0.05, 1.21, 86, 0.02),
    "perch": (65, -20, 0, 0.1, 1.3, 86, 0),
    "eclipse": (40, 20, 0, 0.08, 1.03, 90, 0.06),
    "triple": (20, -5, 0, 0.1, 1.01, 91, 0.04),
    "needle": (40, 20, 0, 0.08, 1.12, 92, 0.02),
    "curve": (30, -30, 35, 0.04, 1.46, 85, 0.06),
    "skip": (30, -15, 35, 0.08, 1.55, 94, 0.04),
    "shove": (10, -10, 15, 0.06, 1.46, 89, 0.04),
    "glass": (40, 20, 0, 0.08, 1.19, 93, 0.04),
    "chip": (20, -15, 0, 0.05, 1.26, 88, 0.06),
    "moon": (70, 5, 0, 0.05, 0.73, 86, 0),
    "sniper": (40, 20, 0, 0.08, 1.94, 90, 0.02),
    "crown": (55, -15, 0, 0.08, 1.42, 86, 0.02),
}


def grip_for(drill: Drill) -> Grip:
    return Grip(*RECORDED[drill.key][:4])


def solution_for(drill: Drill) -> Release:
    speed, heading, behind = RECORDED[drill.key][4:]
    start = complex(GUN_POSE.x, GUN_POSE.y - behind)
    return grip_for(drill).release(speed, natural_spin(speed), math.radians(heading), start)
