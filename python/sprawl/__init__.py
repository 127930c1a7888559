"""Make games with Sprawl, and test them."""

from _sprawl import DestroyedError, Error

from sprawl import sound, ui
from sprawl._actions import Actions
from sprawl._behaviour import Behaviour, Game, on, remote
from sprawl._camera import Camera
from sprawl._client import Client
from sprawl._combat_records import Damage, Explosion, Impact, Shot
from sprawl._component import Component
from sprawl._entity import Entity
from sprawl._fields import field
from sprawl._jobs import Task, Timer
from sprawl._kerbside import Crowd, Parking, ParkingPlace, Pedestrian
from sprawl._maths import Colour, Point, Rotation, Vec3
from sprawl._navigation import Target
from sprawl._online import ChatLine, Online
from sprawl._players import Input, Player, Players
from sprawl._records import Contact, Hit, RoadPlace
from sprawl._roads import Roads, Route, Where
from sprawl._simulation import TICK_SECONDS, Simulation
from sprawl._tables import Table, system
from sprawl._traffic import Traffic, TrafficCar, TrafficLight
from sprawl._waits import Wait

Error.__module__ = DestroyedError.__module__ = "sprawl"

__all__ = [
    "TICK_SECONDS",
    "Actions",
    "Behaviour",
    "Camera",
    "ChatLine",
    "Client",
    "Colour",
    "Component",
    "Contact",
    "Crowd",
    "Damage",
    "DestroyedError",
    "Entity",
    "Error",
    "Explosion",
    "Game",
    "Hit",
    "Impact",
    "Input",
    "Online",
    "Parking",
    "ParkingPlace",
    "Pedestrian",
    "Player",
    "Players",
    "Point",
    "RoadPlace",
    "Roads",
    "Rotation",
    "Route",
    "Shot",
    "Simulation",
    "Table",
    "Target",
    "Task",
    "Timer",
    "Traffic",
    "TrafficCar",
    "TrafficLight",
    "Vec3",
    "Wait",
    "Where",
    "field",
    "on",
    "remote",
    "sound",
    "system",
    "ui",
]
