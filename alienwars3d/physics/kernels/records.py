"""What the kernels work on. Compiled, each of these is a numpy record with the same fields."""

from collections.abc import Sequence
from dataclasses import dataclass, field

ATTACKS = 181  # a curve has a value for each degree of attack from −90 to 90
Curve = Sequence[float]


@dataclass(slots=True)
class Model:
    """The settings as the forces use them. physics/model.py works them out."""

    gravity: float
    step_scale: float
    patience: float  # seconds from the first touch, after which the disc counts as it stands
    radius: float
    half_thickness: float
    tilt_ease: float  # the disc's mass over its inertia about a diameter
    spin_ease: float  # and about its axis

    wind_x: float
    wind_y: float
    wind_shear: float
    wind_height: float
    pressure: float  # ½ρπR² over the mass
    lift_slope: float
    lift_lever: float
    face_on_drag: float
    skin_drag: float
    tilt_drag: float
    spin_drag: float
    has_curves: bool
    curves_share: Curve  # 1 where the disc's own table holds, fading to 0 beyond it
    normal_curve: Curve
    forward_curve: Curve
    pitching_curve: Curve
    pitch_damping: float  # these four are a frisbee's
    roll_damping: float
    spin_roll: float
    spin_damping: float

    film_reach: float
    film_gap: float
    sink_viscous: float
    sink_inertial: float
    tilt_viscous: float
    tilt_inertial: float

    table_friction: float
    card_friction: float
    edge_friction: float
    bounce: float
    rolling: float
    give: float
    patch_depth: float  # the part of the face that is this near the surface presses on it
    wear: float  # a rim that arrives less than this under a card's top rides over its edge

    card_top: float
    card_lightness: float  # the disc's mass over a card's
    card_grip: float  # friction between a card and the table
    cards_stay_put: bool


@dataclass(slots=True)
class Body:
    """The disc: position, velocity, angular velocity, axis, and orientation as a quaternion."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    vx: float = 0.0
    vy: float = 0.0
    vz: float = 0.0
    wx: float = 0.0
    wy: float = 0.0
    wz: float = 0.0
    nx: float = 0.0
    ny: float = 0.0
    nz: float = 0.0
    qx: float = 0.0
    qy: float = 0.0
    qz: float = 0.0
    qw: float = 0.0


@dataclass(slots=True)
class Surface:
    """A card, or the table, which is the first of the surfaces."""

    x: float = 0.0
    y: float = 0.0
    cos: float = 0.0
    sin: float = 0.0
    half_width: float = 0.0
    half_height: float = 0.0
    is_round: bool = False
    reach: float = 0.0  # from its centre to its furthest point
    gyration: float = 0.0  # its inertia over its mass
    top: float = 0.0
    friction: float = 0.0  # with the disc's face
    lightness: float = 0.0  # the disc's mass over its own, or 0 if it cannot move

    vx: float = 0.0
    vy: float = 0.0
    spin: float = 0.0
    is_moving: bool = False
    is_gone: bool = False

    is_near: bool = False
    is_beneath: bool = False  # the disc is over it
    is_beside: bool = False  # its edge is in the rim's way
    closing: float = 0.0  # the rim's speed towards it
    is_awake: bool = False  # the solver may move it, or move another card against it

    load: float = 0.0  # the upward impulse that it gave the disc in this step
    blow: float = 0.0  # and the level one, from its edge, along blow_x and blow_y
    blow_x: float = 0.0
    blow_y: float = 0.0
    touch_x: float = 0.0
    touch_y: float = 0.0
    touch_speed: float = 0.0
    touched_at: float = 0.0

    is_new_touch: bool = False  # these two are what world.py has not yet heard, and has
    known_role: int = 0


Surfaces = Sequence[Surface]


@dataclass(slots=True)
class Step:
    """One step of a landing. While it is solved, the body's angular velocity has no spin in it."""

    dt: float = 0.0
    floor: float = 0.0  # the mean height of what is under the disc
    ceiling: float = 0.0  # the highest
    is_near_edge: bool = False  # of the table
    room: float = 0.0  # from the rim to the nearest card's edge that is in its way
    arrival: float = 0.0  # one over the time until the rim gets there
    card_speed: float = 0.0
    can_strike: bool = False
    cards_are_awake: bool = False
    cards_may_meet: bool = False  # each other, or the rim
    fall: float = 0.0
    spin: float = 0.0
    heaviness: float = 0.0  # the film resists a contact's push too, as if the disc were heavier
    tilt_ease: float = 0.0  # with the film's share


@dataclass(slots=True)
class Squeeze:
    """A blow that is still going on: its impulse so far, and the energy that it has taken."""

    lift: float = 0.0
    twist_x: float = 0.0
    twist_y: float = 0.0
    twist_z: float = 0.0
    energy: float = 0.0


@dataclass(slots=True)
class Throw:
    disc: Body = field(default_factory=Body)
    step: Step = field(default_factory=Step)
    squeeze: Squeeze = field(default_factory=Squeeze)
    time: float = 0.0
    first_time: float = 0.0  # of the first touch; negative until then
    first_x: float = 0.0
    first_y: float = 0.0
    looked_x: float = 0.0  # where the near cards were last looked up
    looked_y: float = 0.0
    cards_move: bool = False
    still_since: float = 0.0
    still_height: float = 0.0
    most_energy: float = 0.0
    energy_trimmed: float = 0.0
    is_watched: bool = False  # by world.py, which wants its orientation, samples and news
    has_news: bool = False
    sampled_at: float = 0.0
    samples: int = 0


@dataclass(slots=True)
class Prop:
    """A point where the stand-in solver holds the disc up."""

    surface: int = 0
    x: float = 0.0  # from the disc's centre
    y: float = 0.0
    least_climb: float = 0.0
    impulse: float = 0.0
