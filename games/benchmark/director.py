"""The camera's cuts and moves. They follow from the time alone, so every run has the same."""

from dataclasses import dataclass

import sprawl
from acts import act_at
from fighter import Fighter

type Point = tuple[float, float, float]


@dataclass(frozen=True)
class Shot:
    """Its points are metres east, up and south: of a tank if it names one, or else of the act."""

    seconds: float
    start: Point
    end: Point
    target: Point
    lens: float = 55
    tank: tuple[int, int] | None = None  # A side and a number.


SHOTS = {
    "Town": (
        Shot(8, (-330, 110, 70), (-215, 34, 4), (-60, 4, 0)),
        Shot(11, (-11, 3.6, 3.5), (-8, 4.4, 1.5), (30, 1.5, 0), tank=(-1, 0)),
        Shot(11, (-8, 15, 62), (22, 10, 46), (0, 2, 0), 58),
        Shot(11, (13, 4.5, -3.5), (10, 6, -2), (-30, 1, 0), tank=(1, 5)),
        Shot(11, (-112, 13, -4), (-88, 17, 3), (0, 2, 0), 42),
        Shot(8, (20, 22, 50), (70, 95, 130), (0, 2, 0)),
    ),
    "Wood": (
        Shot(8, (-260, 62, -60), (-200, 26, -2), (-80, 2, 0)),
        Shot(11, (9, 1.4, 6), (6, 2.2, 6.5), (-6, 1.8, -1), 60, tank=(-1, 0)),
        Shot(11, (-92, 9, 1), (-74, 12, -1), (0, 2, 0), 46),
        Shot(11, (-10, 4, 4), (-8, 5, 6), (30, 1.5, 3), tank=(-1, 2)),
        Shot(11, (98, 11, 0), (84, 16, 0), (0, 2, 0), 46),
        Shot(8, (-30, 36, 20), (-90, 80, 90), (10, 2, 0)),
    ),
    "Shore": (
        Shot(8, (230, 7, 150), (170, 5, 62), (110, 2, 0)),
        Shot(11, (12, 3.2, -5), (9, 4, -3), (-30, 1.5, 4), tank=(1, 1)),
        Shot(11, (-30, 5, 62), (30, 7, 58), (0, 3, 0), 60),
        Shot(11, (-11, 3.5, -5), (-9, 5, -3), (30, 1.5, 2), tank=(-1, 1)),
        Shot(11, (70, 12, -42), (40, 16, -50), (-5, 2, 8)),
        Shot(8, (90, 14, 30), (190, 60, 110), (0, 4, 0)),
    ),
}


class Director(sprawl.Client):
    def on_frame(self, seconds: float) -> None:
        self.show(self.sim.time)

    def show(self, seconds: float) -> None:
        act, seconds = act_at(seconds)
        for shot in SHOTS[act.name]:
            if seconds < shot.seconds:
                break
            seconds -= shot.seconds
        else:
            seconds = shot.seconds
        origin = act.at(0, 0, 0)
        for tank in self.sim.entities(Fighter) if shot.tank else ():
            if (tank[Fighter].side, tank[Fighter].number) == shot.tank:
                origin = tank.position
        start, end = origin + shot.start, origin + shot.end
        self.camera.field_of_view = shot.lens
        self.camera.look(start + (end - start) * (seconds / shot.seconds), origin + shot.target)
