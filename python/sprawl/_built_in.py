"""The engine's components, for type checkers. scripts/reference.py writes this file."""

# fmt: off
# ruff: noqa
from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from sprawl._component import Component

if TYPE_CHECKING:
    from sprawl import Colour, Entity, Rotation, Vec3


class Action(Component):
    """`<action>`."""
    on: Literal["added", "switch", "enter", "leave", "event"]
    """'added' by default."""
    when: str
    """'' by default."""
    delay: float
    """0.0 by default, from 0, up to 86400, in s."""
    once: bool
    """False by default."""
    do: Literal["send", "set_switch", "destroy", "play", "stop", "start_sound", "stop_sound", "start_effect", "stop_effect", "fire_wave"]
    """'send' by default."""
    target: str
    """'' by default."""
    value: str
    """'' by default."""
    fade: float
    """0.0 by default, from 0, in s."""
    loop: bool
    """False by default."""
    spent: bool
    """False by default."""
    ticks_left: int
    """-1 by default, from -1."""


class Animator(Component):
    """`<animator>`."""
    rig: str
    """'' by default."""
    clip: str
    """'' by default."""
    time: float
    """0.0 by default, from 0, in s."""
    speed: float
    """1.0 by default."""
    loop: bool
    """True by default."""
    playing: bool
    """True by default."""
    blend_clip: str
    """'' by default."""
    blend: float
    """0.0 by default, from 0, up to 1."""
    clips_from: str
    """'' by default."""
    bone_map: str
    """'' by default."""
    since: int
    """0 by default."""
    fade: float
    """0.0 by default, from 0, in s."""
    faded: float
    """0.0 by default, from 0, in s."""
    old_clip: str
    """'' by default."""
    old_time: float
    """0.0 by default, from 0, in s."""
    old_speed: float
    """0.0 by default."""
    old_loop: bool
    """True by default."""
    old_blend_clip: str
    """'' by default."""
    old_blend: float
    """0.0 by default, from 0, up to 1."""


class Armour(Component):
    """`<armour>`."""
    front: float
    """10.0 by default, from 0, up to 10000, in mm."""
    side: float
    """10.0 by default, from 0, up to 10000, in mm."""
    rear: float
    """10.0 by default, from 0, up to 10000, in mm."""
    top: float
    """10.0 by default, from 0, up to 10000, in mm."""
    bottom: float
    """10.0 by default, from 0, up to 10000, in mm."""
    front_slope: float
    """0.0 by default, from 0, up to 85, in degrees."""
    side_slope: float
    """0.0 by default, from 0, up to 85, in degrees."""
    size: Vec3
    """Vec3(0, 0, 0) by default, from 0, up to 1000, in m."""
    centre: Vec3
    """Vec3(0, 0, 0) by default, from -1000, up to 1000, in m."""
    harm: float
    """1.0 by default, from 0, up to 100."""
    blast: float
    """0.15 by default, from 0, up to 1."""
    fire: float
    """0.2 by default, from 0, up to 1."""


class Assists(Component):
    """`<assists>`."""
    counter_steer: float
    """0.55 by default, from 0, up to 1."""
    handbrake_grip: float
    """0.25 by default, from 0, up to 1."""
    grip_return_seconds: float
    """0.5 by default, from 0.01, up to 10, in s."""
    coasting_brake: float
    """0.03 by default, from 0, up to 1."""
    holding_speed: float
    """1.0 by default, from 0.25, up to 5, in m/s."""
    top_reverse_speed: float
    """12.0 by default, from 0.5, up to 100, in m/s."""
    wading_depth: float
    """0.9 by default, from 0, up to 100, in m."""
    stranded_seconds: float
    """2.0 by default, from 0.1, up to 1e+06, in s."""
    falling_seconds: float
    """7.0 by default, from 0.1, up to 1e+06, in s."""


class Attachment(Component):
    """`<attachment>`."""
    joint: str
    """'' by default."""
    position: Vec3
    """Vec3(0, 0, 0) by default, from -10000, up to 10000, in m."""
    rotation: Rotation
    """Rotation(0, 0, 0, 1) by default."""


class Balance(Component):
    """`<balance>`."""
    lean: float
    """45.0 by default, from 0, up to 60, in deg."""
    lean_rate: float
    """120.0 by default, from 30, up to 300, in deg/s."""
    stand: float
    """8.0 by default, from -15, up to 15, in deg."""


class Boat(Component):
    """`<boat>`."""
    draught: float
    """0.3 by default, from 0.1, up to 10, in m."""
    thrust: float
    """4500.0 by default, from 0, up to 1e+07, in N."""
    top_speed: float
    """16.0 by default, from 1, up to 80, in m/s."""
    turn_rate: float
    """50.0 by default, from 1, up to 180, in deg/s."""
    bank: float
    """10.0 by default, from -30, up to 30, in deg."""
    sink_seconds: float
    """12.0 by default, from 0, up to 3600, in s."""
    flooded: float
    """0.0 by default, from 0, up to 1."""


class Body(Component):
    """`<body>`."""
    kind: Literal["static", "kinematic", "dynamic"]
    """'dynamic' by default."""
    mass: float
    """100.0 by default, from 0.001, up to 1e+07, in kg."""
    friction: float
    """0.5 by default, from 0, up to 10."""
    bounce: float
    """0.0 by default, from 0, up to 1."""
    layer: int
    """0 by default, from 0, up to 31."""
    ignores: tuple[float, ...]
    """() by default, from 0, up to 31."""
    contacts: bool
    """False by default."""
    may_sleep: bool
    """True by default."""
    velocity: Vec3
    """Vec3(0, 0, 0) by default, from -1000, up to 1000, in m/s."""
    spin: Vec3
    """Vec3(0, 0, 0) by default, from -100, up to 100, in rad/s."""
    awake: bool
    """False by default."""


class Brakes(Component):
    """`<brakes>`."""
    torque: float
    """1500.0 by default, from 0, up to 1e+06, in N m."""
    handbrake_torque: float
    """3000.0 by default, from 0, up to 1e+06, in N m."""


class Breakable(Component):
    """`<breakable>`."""
    impulse: float
    """2000.0 by default, from 0, up to 1e+09, in N s."""
    crushed_by: float
    """15000.0 by default, from 0, up to 1e+09, in kg."""
    blast: float
    """30.0 by default, from 0, up to 1e+09."""
    topples: bool
    """False by default."""
    remains: str
    """'' by default."""
    pieces: str
    """'' by default."""
    effect: str
    """'' by default."""
    sound: str
    """'' by default."""


class CarPark(Component):
    """`<car_park>`."""
    size: Vec3
    """Vec3(40, 10, 40) by default, from 0, up to 500, in m."""
    capacity: int
    """20 by default, from 0."""


class Character(Component):
    """`<character>`."""
    walk_speed: float
    """1.6 by default, from 0, up to 50, in m/s."""
    run_speed: float
    """4.2 by default, from 0, up to 50, in m/s."""
    sprint_speed: float
    """6.8 by default, from 0, up to 50, in m/s."""
    swim_speed: float
    """1.7 by default, from 0, up to 50, in m/s."""
    acceleration: float
    """22.0 by default, from 0.1, up to 1000, in m/s2."""
    jump_height: float
    """1.0 by default, from 0, up to 20, in m."""
    step_height: float
    """0.4 by default, from 0, up to 20, in m."""
    climb_height: float
    """3.0 by default, from 0, up to 20, in m."""
    reach: float
    """2.5 by default, from 0, up to 20, in m."""
    height: float
    """1.8 by default, from 0.2, up to 20, in m."""
    radius: float
    """0.3 by default, from 0.05, up to 5, in m."""
    steepest: float
    """48.0 by default, from 5, up to 85, in deg."""
    mass: float
    """75.0 by default, from 1, up to 10000, in kg."""
    walk_pace: float
    """1.4 by default, from 0.1, up to 50, in m/s."""
    run_pace: float
    """4.0 by default, from 0.1, up to 50, in m/s."""
    clips: str
    """'' by default."""
    wanted_velocity: Vec3
    """Vec3(0, 0, 0) by default, from -1000, up to 1000, in m/s."""
    facing: Vec3
    """Vec3(0, 0, 0) by default, from -1e+06, up to 1e+06."""
    aim: Vec3
    """Vec3(0, 0, 0) by default, from -1e+06, up to 1e+06."""
    aiming: bool
    """False by default."""
    jump: bool
    """False by default."""
    dead: bool
    """False by default."""
    stance: Literal["standing", "airborne", "swimming", "climbing", "seated", "down", "rising"]
    """'standing' by default."""
    velocity: Vec3
    """Vec3(0, 0, 0) by default, from -1000, up to 1000, in m/s."""
    stride: Vec3
    """Vec3(0, 0, 0) by default, from -1000, up to 1000, in m/s."""
    ticks: int
    """0 by default, from 0, up to 1e+06."""
    limp: bool
    """False by default."""


class Chassis(Component):
    """`<chassis>`."""
    mass: float
    """1350.0 by default, from 10, up to 200000, in kg."""
    mass_height: float
    """0.36 by default, from 0, up to 10, in m."""
    front_weight: float
    """0.5 by default, from 0.1, up to 0.9."""
    size: Vec3
    """Vec3(0, 0, 0) by default, from 0, up to 50, in m."""
    clearance: float
    """0.0 by default, from 0, up to 5, in m."""
    shape: Literal["outline", "colliders"]
    """'outline' by default."""
    drag: float
    """0.62 by default, from 0, up to 100, in kg/m."""
    downforce: float
    """0.9 by default, from 0, up to 100, in kg/m."""


class Clearing(Component):
    """`<clearing>`."""
    size: Vec3
    """Vec3(4, 4, 4) by default, from 0, up to 100000, in m."""


class Collider(Component):
    """`<collider>`."""
    shape: Literal["box", "sphere", "capsule", "hull", "mesh"]
    """'box' by default."""
    size: Vec3
    """Vec3(1, 1, 1) by default, from 0.001, up to 10000, in m."""
    centre: Vec3
    """Vec3(0, 0, 0) by default, from -10000, up to 10000, in m."""
    mesh: str
    """'' by default."""
    surface: Literal["object", "road", "terrain", "building"]
    """'object' by default."""


class Combat(Component):
    """`<combat>`."""
    crash_damage: float
    """0.0 by default, from 0, up to 1e+06."""
    harmless_speed: float
    """5.0 by default, from 0, up to 1000, in m/s."""
    run_over_damage: float
    """9.0 by default, from 0, up to 1e+06."""
    blasts_a_tick: int
    """0 by default, from 0, up to 10000."""
    most_hazards: int
    """200 by default, from 0, up to 10000."""


class Controls(Component):
    """`<controls>`."""
    throttle: float
    """0.0 by default, from 0, up to 1."""
    brake: float
    """0.0 by default, from 0, up to 1."""
    steer: float
    """0.0 by default, from -1, up to 1."""
    handbrake: bool
    """False by default."""
    aim: Vec3
    """Vec3(0, 0, 0) by default, from -1e+09, up to 1e+09."""
    reset: bool
    """False by default."""
    stranded: bool
    """False by default."""


class Decal(Component):
    """`<decal>`."""
    shape: Literal["scorch", "blot", "tyre", "track", "disc", "ring", "rectangle", "arrow"]
    """'disc' by default."""
    colour: Colour
    """Colour(255, 255, 255, 255) by default."""
    width: float
    """2.0 by default, from 0.01, up to 1000, in m."""
    length: float
    """2.0 by default, from 0.01, up to 1000, in m."""
    depth: float
    """1.0 by default, from 0.01, up to 1000, in m."""
    opacity: float
    """1.0 by default, from 0, up to 1."""
    glow: float
    """0.0 by default, from 0, up to 100."""


class District(Component):
    """`<district>`."""
    kind: Literal["any", "country", "suburb", "town", "downtown", "industry"]
    """'any' by default."""
    size: Vec3
    """Vec3(0, 0, 0) by default, from 0, up to 100000, in m."""
    traffic: float
    """1.0 by default, from 0, up to 20."""
    pedestrians: float
    """1.0 by default, from 0, up to 20."""
    parked: float
    """1.0 by default, from 0, up to 20."""
    wealth: float
    """-1.0 by default, from -1, up to 1."""
    vehicles: str
    """'' by default."""
    people: str
    """'' by default."""
    boats: str
    """'' by default."""


class Effect(Component):
    """`<effect>`."""
    name: str
    """'' by default."""
    playing: bool
    """True by default."""
    scale: float
    """1.0 by default, from 0.01, up to 100."""
    strength: float
    """1.0 by default, from 0, up to 4."""


class Engine(Component):
    """`<engine>`."""
    torque: float
    """340.0 by default, from 1, up to 100000, in N m."""
    curve: tuple[float, ...]
    """(0.0, 0.8, 0.66, 1.0, 1.0, 0.8) by default, from 0, up to 1."""
    idle_rpm: float
    """900.0 by default, from 1, up to 10000, in rpm."""
    top_rpm: float
    """6800.0 by default, from 100, up to 30000, in rpm."""
    inertia: float
    """0.25 by default, from 0.001, up to 100, in kg m2."""
    damping: float
    """0.3 by default, from 0, up to 5, in 1/s."""


class Explosive(Component):
    """`<explosive>`."""
    radius: float
    """8.0 by default, from 0, up to 200, in m."""
    damage: float
    """500.0 by default, from 0, up to 1e+09."""
    push: float
    """9.0 by default, from 0, up to 100, in m/s."""
    fuse: float
    """0.0 by default, from 0, up to 86400, in s."""
    lit: bool
    """False by default."""
    sensitive: bool
    """True by default."""
    effect: str
    """'explosion' by default."""
    pieces: str
    """'' by default."""
    leaves: str
    """'' by default."""
    owner: Entity | None
    """None by default."""


class Gearbox(Component):
    """`<gearbox>`."""
    ratios: tuple[float, ...]
    """(3.1, 2.0, 1.42, 1.08, 0.86) by default, from 0.1, up to 50."""
    reverse_ratio: float
    """3.3 by default, from 0.1, up to 50."""
    final_ratio: float
    """3.7 by default, from 0.1, up to 50."""
    shift_seconds: float
    """0.15 by default, from 0.01, up to 5, in s."""
    shift_up: float
    """0.88 by default, from 0.1, up to 0.99."""
    shift_down: float
    """0.42 by default, from 0.01, up to 0.9."""
    front_drive: float
    """0.4 by default, from 0, up to 1."""


class Generator(Component):
    """`<generator>`."""
    model: str
    """'' by default."""
    uses: int
    """-1 by default, from -1."""
    range: float
    """200.0 by default, from 0, up to 280, in m."""
    too_close: float
    """40.0 by default, from 0, up to 280, in m."""
    hidden: bool
    """False by default."""
    timer: float
    """0.0 by default, from 0, up to 86400, in s."""
    delay: float
    """60.0 by default, from 0, up to 86400, in s."""
    force: bool
    """False by default."""
    locked: float
    """0.0 by default, from 0, up to 1."""
    alarmed: float
    """0.0 by default, from 0, up to 1."""
    vehicle: int
    """0 by default."""
    made: int
    """0 by default, from 0, up to 1e+09."""
    waiting: Literal["vehicle", "uses", "timer", "player", "too_close", "seen", "ground", "model", "car_park", "space"]
    """'player' by default."""
    timed_to: int
    """0 by default, from 0."""


class Hazard(Component):
    """`<hazard>`."""
    kind: Literal["fire", "gas"]
    """'fire' by default."""
    radius: float
    """1.8 by default, from 0.1, up to 100, in m."""
    damage: float
    """40.0 by default, from 0, up to 1e+09, in 1/s."""
    seconds: float
    """10.0 by default, from 0, up to 86400, in s."""
    spreads: str
    """'' by default."""
    reach: int
    """0 by default, from 0, up to 100."""
    spread_seconds: float
    """1.0 by default, from 0, up to 86400, in s."""
    ticks: int
    """0 by default, from 0, up to 1e+09."""
    owner: Entity | None
    """None by default."""


class Health(Component):
    """`<health>`."""
    points: float
    """100.0 by default, from 0, up to 1e+09."""
    full: float
    """0.0 by default, from 0, up to 1e+09."""
    damaged_below: float
    """0.6 by default, from 0, up to 1."""
    burning_below: float
    """0.0 by default, from 0, up to 1."""
    burn_seconds: float
    """6.0 by default, from 0.01, up to 86400, in s."""
    remove_after: float
    """-1.0 by default, from -1, up to 86400, in s."""
    immune: bool
    """False by default."""
    shows: str
    """'' by default."""
    shows_at: Vec3
    """Vec3(0, 0, 0) by default, from -1000, up to 1000, in m."""
    shows_scale: float
    """1.0 by default, from 0.01, up to 100."""
    state: Literal["intact", "damaged", "burning", "wrecked"]
    """'intact' by default."""
    last_attacker: Entity | None
    """None by default."""
    last_cause: Literal["blast", "shot", "fire", "gas", "crash", "other"]
    """'other' by default."""


class HeldPose(Component):
    """`<held_pose>`."""
    turns: tuple[float, ...]
    """() by default, from -2, up to 2."""
    hips: Vec3
    """Vec3(0, 0, 0) by default, in m."""
    share: float
    """1.0 by default, from 0, up to 1."""


class Journey(Component):
    """`<journey>`."""
    to: Vec3
    """Vec3(0, 0, 0) by default, from -1e+06, up to 1e+06, in m."""
    target: int
    """0 by default."""
    player: int
    """-1 by default, from -1."""
    speed: float
    """0.0 by default, from 0, up to 100, in m/s."""
    within: float
    """0.0 by default, from 0, up to 1000, in m."""
    roads: bool
    """True by default."""
    chase: bool
    """False by default."""
    ram: bool
    """False by default."""
    as_player: bool
    """False by default."""
    state: Literal["moving", "arrived", "unreachable", "stopped"]
    """'moving' by default."""
    serial: int
    """0 by default."""


class Light(Component):
    """`<light>`."""
    colour: Colour
    """Colour(255, 255, 255, 255) by default."""
    strength: float
    """20.0 by default, from 0, up to 100000."""
    radius: float
    """15.0 by default, from 0, up to 1000, in m."""
    size: float
    """1.0 by default, from 0.05, up to 100, in m."""
    angle: float
    """360.0 by default, from 2, up to 360, in deg."""
    softness: float
    """0.5 by default, from 0, up to 1."""
    offset: Vec3
    """Vec3(0, 0, 0) by default, from -1000, up to 1000, in m."""
    direction: Vec3
    """Vec3(0, 0, -1) by default, from -1e+06, up to 1e+06."""
    glare: float
    """0.0 by default, from 0, up to 100, in m."""
    flicker: float
    """0.0 by default, from 0, up to 1."""
    when: Literal["always", "night"]
    """'always' by default."""
    on: bool
    """True by default."""


class Listed(Component):
    """`<listed>`."""
    kind: Literal["building", "object", "vehicle", "pedestrian", "dummy"]
    """'object' by default."""
    centre: Vec3
    """Vec3(0, 0, 0) by default, from -10000, up to 10000, in m."""
    radius: float
    """1.0 by default, from 0, up to 10000, in m."""


class Lod(Component):
    """`<lod>`."""
    distances: Vec3
    """Vec3(50, 150, 400) by default, from 0, in m."""


class LodCase(Component):
    """`<lod_case>`."""
    to: int
    """3 by default, from 0, up to 3."""


class Name(Component):
    """`<name>`."""
    text: str
    """'' by default."""


class Population(Component):
    """`<population>`."""
    traffic: float
    """1.0 by default, from 0, up to 20."""
    pedestrians: float
    """1.0 by default, from 0, up to 20."""
    parked: float
    """1.0 by default, from 0, up to 20."""
    hour: float
    """15.5 by default, from 0, up to 24, in h."""
    day_minutes: float
    """0.0 by default, from 0, up to 1440, in min."""
    radius: float
    """600.0 by default, from 100, up to 16000, in m."""


class Projectile(Component):
    """`<projectile>`."""
    on_hit: Literal["stop", "bounce", "stick"]
    """'stop' by default."""
    speed: float
    """20.0 by default, from 0.1, up to 3000, in m/s."""
    gravity: float
    """1.0 by default, from 0, up to 10."""
    drag: float
    """0.0 by default, from 0, up to 30, in 1/s."""
    thrust: float
    """0.0 by default, from 0, up to 10000, in m/s²."""
    radius: float
    """0.0 by default, from 0, up to 2, in m."""
    mass: float
    """0.0 by default, from 0, up to 10000, in kg."""
    bounce: float
    """0.35 by default, from 0, up to 1."""
    friction: float
    """0.5 by default, from 0, up to 10."""
    damage: float
    """0.0 by default, from 0, up to 1e+09."""
    penetration: float
    """0.0 by default, from 0, up to 10000, in mm."""
    ricochet: float
    """90.0 by default, from 0, up to 90, in degrees."""
    lifetime: float
    """0.0 by default, from 0, up to 86400, in s."""
    timed: bool
    """False by default."""
    effect: str
    """'' by default."""
    sound: str
    """'' by default."""
    launched: bool
    """False by default."""
    velocity: Vec3
    """Vec3(0, 0, 0) by default, from -4000, up to 4000, in m/s."""
    age: float
    """0.0 by default, from 0, in s."""
    resting: bool
    """False by default."""
    sunk: bool
    """False by default."""
    owner: Entity | None
    """None by default."""
    shooter: Entity | None
    """None by default."""


class Properties(Component):
    """`<properties>`."""
    values: str
    """'' by default."""


class Quality(Component):
    """`<quality>`."""
    to: Literal["minimal", "medium", "ultra"]
    """'ultra' by default."""


class Render(Component):
    """`<render>`."""
    mesh: str
    """'' by default."""
    tint: Colour
    """Colour(255, 255, 255, 255) by default."""
    visible: bool
    """True by default."""


class Seat(Component):
    """`<seat>`."""
    driver: bool
    """False by default."""
    open: bool
    """False by default."""
    hidden: bool
    """False by default."""
    clip: str
    """'sit' by default."""


class Shader(Component):
    """`<shader>`."""
    name: str
    """'' by default."""
    colour: Colour
    """Colour(255, 255, 255, 255) by default."""
    values: Vec3
    """Vec3(0, 0, 0) by default."""


class Shattered(Component):
    """`<shattered>`."""
    ticks: int
    """0 by default, from 0, up to 10000."""
    push: Vec3
    """Vec3(0, 0, 0) by default, in m/s."""


class Sight(Component):
    """`<sight>`."""
    range: float
    """150.0 by default, from 0, up to 10000, in m."""
    field_of_view: float
    """360.0 by default, from 0, up to 360, in degrees."""
    eye_height: float
    """0.0 by default, from 0, up to 100, in m."""
    camouflage: float
    """0.0 by default, from 0, up to 1."""


class Sky(Component):
    """`<sky>`."""
    hour: float
    """15.5 by default, from 0, up to 24, in h."""
    day_minutes: float
    """0.0 by default, from 0, up to 1440, in min."""
    cloud_cover: float
    """0.35 by default, from 0, up to 1."""
    cloud_shadows: float
    """0.7 by default, from 0, up to 1."""
    haze: float
    """1.0 by default, from 0, up to 50."""
    latitude: float
    """41.0 by default, from -90, up to 90, in degrees."""
    day_of_year: float
    """114.0 by default, from 1, up to 366."""
    exposure: float
    """0.0 by default, from -4, up to 4, in stops."""
    priority: int
    """0 by default, from -1000, up to 1000."""


class Sound(Component):
    """`<sound>`."""
    name: str
    """'' by default."""
    playing: bool
    """True by default."""
    volume: float
    """1.0 by default, from 0, up to 4."""
    pitch: float
    """1.0 by default, from 0.05, up to 8."""
    fade: float
    """0.1 by default, from 0, up to 600, in s."""


class Steering(Component):
    """`<steering>`."""
    lock: float
    """39.0 by default, from 1, up to 60, in deg."""
    cornering: float
    """13.0 by default, from 0.5, up to 100, in m/s2."""
    seconds: float
    """0.22 by default, from 0.01, up to 5, in s."""
    centre_seconds: float
    """0.12 by default, from 0.01, up to 5, in s."""


class Stump(Component):
    """`<stump>`."""
    placement: int
    """0 by default."""


class Suspension(Component):
    """`<suspension>`."""
    travel: float
    """0.2 by default, from 0.01, up to 2, in m."""
    hertz: float
    """1.6 by default, from 0.5, up to 6, in Hz."""
    damping: float
    """0.6 by default, from 0.05, up to 2."""


class Switch(Component):
    """`<switch>`."""
    state: str
    """'' by default."""
    changed: bool
    """False by default."""


class SwitchCase(Component):
    """`<switch_case>`."""
    states: str
    """'' by default."""


class SwitchMesh(Component):
    """`<switch_mesh>`."""
    meshes: str
    """'' by default."""


class Toppling(Component):
    """`<toppling>`."""
    axis: Vec3
    """Vec3(1, 0, 0) by default, from -1.001, up to 1.001."""
    angle: float
    """0.0 by default, from 0, up to 4, in rad."""
    last_angle: float
    """0.0 by default, from 0, up to 4, in rad."""
    rate: float
    """0.0 by default, from 0, up to 20, in rad/s."""
    height: float
    """1.0 by default, from 0.09, up to 1000, in m."""


class Tracks(Component):
    """`<tracks>`."""
    turn_rate: float
    """45.0 by default, from 1, up to 180, in deg/s."""
    strength: float
    """100.0 by default, from 0.001, up to 1e+09."""
    repair_seconds: float
    """10.0 by default, from 0, up to 3600, in s."""
    left_broken: bool
    """False by default."""
    right_broken: bool
    """False by default."""
    left_damage: float
    """0.0 by default, from 0, up to 1e+09."""
    right_damage: float
    """0.0 by default, from 0, up to 1e+09."""
    repaired: float
    """0.0 by default, from 0, up to 3600, in s."""


class Tree(Component):
    """`<tree>`."""
    sway: float
    """1.0 by default, from 0, up to 4."""
    period: float
    """2.4 by default, from 0.2, up to 20, in s."""
    damping: float
    """0.16 by default, from 0.05, up to 0.95."""
    flutter: float
    """1.0 by default, from 0, up to 4."""


class Trigger(Component):
    """`<trigger>`."""
    shape: Literal["box", "sphere", "capsule"]
    """'box' by default."""
    size: Vec3
    """Vec3(1, 1, 1) by default, from 0.001, up to 10000, in m."""
    centre: Vec3
    """Vec3(0, 0, 0) by default, from -10000, up to 10000, in m."""
    notices: Literal["bodies", "vehicles", "players"]
    """'bodies' by default."""
    inside: str
    """'' by default."""


class Turret(Component):
    """`<turret>`."""
    node: str
    """'turret' by default."""
    barrel: str
    """'barrel' by default."""
    traverse_rate: float
    """40.0 by default, from 0, up to 3600, in deg/s."""
    left: float
    """180.0 by default, from 0, up to 180, in deg."""
    right: float
    """180.0 by default, from 0, up to 180, in deg."""
    elevation_rate: float
    """25.0 by default, from 0, up to 3600, in deg/s."""
    up: float
    """25.0 by default, from 0, up to 90, in deg."""
    down: float
    """10.0 by default, from 0, up to 90, in deg."""
    yaw: float
    """0.0 by default, from -180, up to 180, in deg."""
    pitch: float
    """0.0 by default, from -90, up to 90, in deg."""
    on_target: bool
    """False by default."""


class Tyres(Component):
    """`<tyres>`."""
    radius: float
    """0.0 by default, from 0, up to 3, in m."""
    front_grip: float
    """1.25 by default, from 0.05, up to 5."""
    rear_grip: float
    """1.5 by default, from 0.05, up to 5."""
    traction: float
    """1.2 by default, from 0.05, up to 5."""
    grip_curve: tuple[float, ...]
    """(0.0, 0.6, 3.0, 1.0, 25.0, 0.95, 90.0, 0.7) by default, from 0, up to 90."""
    traction_curve: tuple[float, ...]
    """(0.0, 1.0, 0.3, 1.0, 1.0, 0.85) by default, from 0, up to 10."""
    road: float
    """1.0 by default, from 0, up to 2."""
    terrain: float
    """0.8 by default, from 0, up to 2."""
    building: float
    """1.0 by default, from 0, up to 2."""
    object: float
    """1.0 by default, from 0, up to 2."""


class Updatable(Component):
    """`<updatable>`."""
    before: str
    """'' by default."""
    after: str
    """'' by default."""


class UpperBody(Component):
    """`<upper_body>`."""
    clip: str
    """'' by default."""
    loop: bool
    """True by default."""
    since: int
    """1 by default."""
    share: float
    """1.0 by default, from 0, up to 1."""
    pitch: float
    """0.0 by default, from -4, up to 4, in rad."""
    twist: float
    """0.0 by default, from -4, up to 4, in rad."""


class Vacancy(Component):
    """`<vacancy>`."""
    seconds: float
    """60.0 by default, from 0, in s."""


class Vehicle(Component):
    """`<vehicle>`."""
    front_left: str
    """'' by default."""
    front_right: str
    """'' by default."""
    rear_left: str
    """'' by default."""
    rear_right: str
    """'' by default."""
    velocity: Vec3
    """Vec3(0, 0, 0) by default, from -1000, up to 1000, in m/s."""
    spin: Vec3
    """Vec3(0, 0, 0) by default, from -100, up to 100, in rad/s."""
    speed: float
    """0.0 by default, in m/s."""
    steering: float
    """0.0 by default, from -1, up to 1."""
    rpm: float
    """0.0 by default, from 0, in rpm."""
    gear: int
    """0 by default, from -1."""
    wheel_angles: tuple[float, ...]
    """() by default, from -7, up to 7."""
    awake: bool
    """False by default."""
    resets: int
    """0 by default, from 0, up to 1e+09."""
    kind: Literal["car", "bus", "motorcycle", "boat", "tank"]
    """'car' by default."""


class VehicleSound(Component):
    """`<vehicle_sound>`."""
    engine: str
    """'engine' by default."""
    skid: str
    """'skid' by default."""
    road: str
    """'road' by default."""
    gravel: str
    """'gravel' by default."""
    wind: str
    """'wind' by default."""
    bump: str
    """'bump' by default."""
    crash: str
    """'crash' by default."""
    volume: float
    """1.0 by default, from 0, up to 4."""
    pitch: float
    """1.0 by default, from 0.05, up to 8."""


class VehicleState(Component):
    """`<vehicle_state>`."""
    engine: Literal["off", "running", "dead"]
    """'off' by default."""
    locked: bool
    """False by default."""
    alarm: Literal["none", "armed", "sounding"]
    """'none' by default."""
    alarm_seconds: float
    """20.0 by default, from 0.1, up to 3600, in s."""
    alarm_sounded: float
    """0.0 by default, from 0, up to 3600, in s."""
    lamps: Literal["auto", "off", "on"]
    """'auto' by default."""
    hazards: bool
    """False by default."""
    siren: bool
    """False by default."""
    horn: bool
    """False by default."""


class Wave(Component):
    """`<wave>`."""
    radius: float
    """60.0 by default, from 0, up to 2000, in m."""
    strength: float
    """30.0 by default, from 0, up to 200, in m/s."""
    speed: float
    """70.0 by default, from 5, up to 1000, in m/s."""


class Weapon(Component):
    """`<weapon>`."""
    projectile: str
    """'bullet' by default."""
    reload: float
    """0.25 by default, from 0, up to 86400, in s."""
    ammo: int
    """-1 by default, from -1."""
    automatic: bool
    """True by default."""
    spread: float
    """0.0 by default, from 0, up to 45, in degrees."""
    lob: float
    """0.0 by default, from 0, up to 60, in degrees."""
    recoil: float
    """0.0 by default, from 0, up to 1e+07, in N s."""
    muzzle: str
    """'muzzle' by default."""
    offset: Vec3
    """Vec3(0, 1.4, 0) by default, from -100, up to 100, in m."""
    effect: str
    """'' by default."""
    noise: float
    """40.0 by default, from 0, up to 500, in m."""
    firing: bool
    """False by default."""
    ready_in: float
    """0.0 by default, from 0, up to 86400, in s."""


class Wind(Component):
    """`<wind>`."""
    direction: Vec3
    """Vec3(1, 0, 0) by default, from -1e+06, up to 1e+06."""
    strength: float
    """5.0 by default, from 0, up to 200, in m/s."""
    gusts: float
    """0.5 by default, from 0, up to 1."""
    box: Vec3
    """Vec3(0, 0, 0) by default, from 0, up to 100000, in m."""
    edge: float
    """2.0 by default, from 0, up to 100000, in m."""
    shelter: float
    """0.0 by default, from 0, up to 1."""
    drift: Vec3
    """Vec3(0, 0, 0) by default, from -2048, up to 2048, in m."""


class _Attributes:
    __slots__ = ()
    action: Action
    animator: Animator
    armour: Armour
    assists: Assists
    attachment: Attachment
    balance: Balance
    boat: Boat
    body: Body
    brakes: Brakes
    breakable: Breakable
    car_park: CarPark
    character: Character
    chassis: Chassis
    clearing: Clearing
    collider: Collider
    combat: Combat
    controls: Controls
    decal: Decal
    district: District
    effect: Effect
    engine: Engine
    explosive: Explosive
    gearbox: Gearbox
    generator: Generator
    hazard: Hazard
    health: Health
    held_pose: HeldPose
    journey: Journey
    light: Light
    listed: Listed
    lod: Lod
    lod_case: LodCase
    population: Population
    projectile: Projectile
    quality: Quality
    render: Render
    seat: Seat
    shader: Shader
    shattered: Shattered
    sight: Sight
    sky: Sky
    sound: Sound
    steering: Steering
    stump: Stump
    suspension: Suspension
    switch: Switch
    switch_case: SwitchCase
    switch_mesh: SwitchMesh
    toppling: Toppling
    tracks: Tracks
    tree: Tree
    trigger: Trigger
    turret: Turret
    tyres: Tyres
    updatable: Updatable
    upper_body: UpperBody
    vacancy: Vacancy
    vehicle: Vehicle
    vehicle_sound: VehicleSound
    vehicle_state: VehicleState
    wave: Wave
    weapon: Weapon
    wind: Wind
