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
    do: Literal["send", "set_switch", "destroy", "play", "stop", "start_sound", "stop_sound"]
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


class _Attributes:
    __slots__ = ()
    action: Action
    animator: Animator
    assists: Assists
    attachment: Attachment
    body: Body
    brakes: Brakes
    chassis: Chassis
    collider: Collider
    engine: Engine
    gearbox: Gearbox
    listed: Listed
    lod: Lod
    lod_case: LodCase
    quality: Quality
    render: Render
    sound: Sound
    steering: Steering
    suspension: Suspension
    switch: Switch
    switch_case: SwitchCase
    trigger: Trigger
    tyres: Tyres
    updatable: Updatable
    vehicle: Vehicle
    vehicle_sound: VehicleSound
